"""Getting a game ready to play: its terms, and the player's files."""

import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from engines import listing_of, load
from engines.listing import OUR_PACKAGE, Listing, Misfit, OtherRules
from engines.registry import MissingGame, installed, listing_for
from engines.sentences import Sentence
from engines.sources import sources_digest
from engines.terms import BadSetup, Plain, Source
from node.failure import Failure
from protocol.advert import Advert
from protocol.charter import OtherVersion, Terms
from protocol.origin import Origin, package_name
from protocol.wire import VERSION

_MAX_SOURCE = 1024 * 1024  # more than any game accepts, so that the game can name its own limit


def check_advert(advert: Advert) -> None:
    """Raise Failure if this program could not play at that table."""
    if advert.version != VERSION:
        raise Failure(OtherVersion("protocol", advert.version, VERSION).reason)
    offered, ours = (*advert.newer, advert.rules_version), installed().games.get(advert.game, {})
    _installed(advert.game, next((v for v in offered if v in ours), offered[0]), advert.package)


def check_table(terms: Terms) -> None:
    """Raise Failure unless this program has the very rules that another's table has."""
    listing = _installed(*terms.edition, terms.package)
    if has_other_rules(terms):
        raise Failure(
            Sentence(
                "game.other-copy",
                "the host's copy of {title} differs from yours: "
                "both of you need the same release of the package '{package}', unedited",
                title=listing.title,
                package=terms.package or OUR_PACKAGE,
            )
        )
    try:
        listing.check_variant(terms.variant)
    except BadSetup as unknown:
        raise Failure(unknown.reason) from None


def has_other_rules(terms: Terms) -> bool:
    """Whether these were set with another copy of the rules than the one that is installed."""
    ours, theirs = origin_of(listing_of(*terms.edition)), terms.origin
    return (ours and ours.fingerprint) != (theirs and theirs.fingerprint)


@cache
def origin_of(listing: Listing) -> Origin | None:
    """Our own games have none: every release with the same rules version plays alike."""
    if listing.package == OUR_PACKAGE:
        return None
    source = listing.source_of(listing.game)
    return Origin(package_name(listing.package), sources_digest(source, with_ours=False))


def _installed(game: str, version: int, package: str) -> Listing:
    try:
        return listing_of(game, version, package=package)
    except MissingGame as missing:
        raise Failure(missing.reason) from None


def read_source(path: Path) -> Source:
    try:
        with path.open("rb") as file:
            return Source(str(path), file.read(_MAX_SOURCE))
    except OSError as error:
        raise Failure(
            Sentence(
                "source.unreadable",
                "cannot read {path}: {cause}",
                path=str(path),
                cause=error.strerror,
            )
        ) from None


def read_terms(
    game: str, variant: str | None, cards: Path | None, decks: Sequence[str] = ()
) -> Terms:
    """For a new table, which takes the newest rules unless its cards choose. Raises BadSetup.

    With no `cards`, it takes the newest built-in set in which all these decks are legal.
    """
    variant = listing_of(game).read_variant(variant)
    listing, card_set = listing_for(game, variant), None
    if listing.has_decks:
        listing, card_set = _read_cards(listing, cards) if cards else _cards_for(listing, decks)
    return Terms(*listing.edition, variant, card_set, origin_of(listing))


def older_set_note(terms: Terms) -> str:
    """For whoever chose a deck, and with it unawares the rules of an older built-in set."""
    if (name := listing_of(*terms.edition).card_set) == listing_of(terms.game).card_set:
        return ""
    return Sentence(
        "deck.older-set", "This deck plays by the older rules of the set {word}.", word=name
    )


def _editions(game: str) -> list[Listing]:
    """The newest first."""
    versions = installed().games[game]
    return [versions[version] for version in sorted(versions, reverse=True)]


def _read_cards(newest: Listing, cards: Path) -> tuple[Listing, Plain]:
    for listing in _editions(newest.name):
        if listing.card_set == str(cards).casefold() and not cards.is_file():
            return listing, load(*listing.edition).read_cards(None)
    source = read_source(cards)
    try:
        return newest, load(*newest.edition).read_cards(source)
    except OtherRules as other:
        listing = listing_of(newest.name, other.version)
        return listing, load(*listing.edition).read_cards(source)


def _cards_for(newest: Listing, decks: Sequence[str]) -> tuple[Listing, Plain]:
    """If no set has them all, the one that they come nearest to, which will say what is wrong."""
    misses = []
    for listing in _editions(newest.name) if decks else [newest]:
        terms = Terms(*listing.edition, cards=load(*listing.edition).read_cards(None))
        if not (missed := sum(_misses(terms, choice, seat) for seat, choice in enumerate(decks))):
            return listing, terms.cards
        misses.append((missed, listing, terms.cards))
    return min(misses, key=lambda entry: entry[0])[1:]


def _misses(terms: Terms, choice: str, seat: int) -> int:
    try:
        read_deck(terms, choice, seat)
    except BadSetup as refusal:
        return 1 + (refusal.misses if isinstance(refusal, Misfit) else 0)
    return 0


def read_deck(terms: Terms, choice: str | None, seat: int) -> Plain:
    """A deck from a file, by name, or with no choice the default for this seat."""
    if not (listing := listing_of(*terms.edition)).has_decks:
        if choice is not None:
            raise BadSetup(
                Sentence("deck.not-used", "{title} is not played with --deck", title=listing.title)
            )
        return None
    deck = read_source(Path(choice)) if choice and names_a_file(choice) else choice
    return load(*terms.edition).read_deck(terms.cards, deck, seat)


def names_a_file(choice: str) -> bool:
    """Rather than a ready-made deck."""
    path = Path(choice)
    is_there = os.path.isfile(path)  # noqa: PTH113, as Path's own raises if the name is too long
    return is_there or bool(path.suffix) or path.name != choice
