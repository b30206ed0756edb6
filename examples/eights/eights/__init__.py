"""Crazy Eights, as nodealer lists it. Every start imports this file, so it imports no rules."""

from engines import Listing

LISTING = Listing(
    "Crazy Eights",
    blurb="match the suit or the rank, and be rid of your cards",
    players=range(2, 5),
    game="eights.rules:Eights",
    text="eights:rules.md",
    lessons="eights:lessons.toml",
)
