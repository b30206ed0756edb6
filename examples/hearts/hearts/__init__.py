"""Hearts, as nodealer lists it: compiled rules with hidden hands, and every optional part."""

from engines import Listing

LISTING = Listing(
    "Hearts",
    blurb="follow suit, and duck the hearts and the queen of spades",
    players=range(4, 5),
    game="hearts.game:GAME",
    variants=("short", "single"),
    text="hearts:rules.md",
    policy="hearts.policy:POLICY",
    panel="hearts.panel:draw",
    presenter="hearts.presenter:HeartsPresenter",
)
