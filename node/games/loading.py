"""Getting a game ready to play: its terms, and the player's files."""

from pathlib import Path

from engines import GAMES, listing_of, load
from engines.registry import MissingGame
from engines.sentences import Sentence
from engines.terms import BadSetup, Plain, Source
from node.failure import Failure
from protocol.charter import OtherVersion, Terms
from protocol.wire import VERSION

_MAX_SOURCE = 1024 * 1024  # more than any game accepts, so that the game can name its own limit


def check_table(terms: Terms, protocol: int = VERSION) -> None:
    """Raise Failure unless this program can play at another's table."""
    try:
        if protocol != VERSION:
            raise OtherVersion("protocol", protocol, VERSION)
        listing_of(*terms.edition)
    except OtherVersion as error:
        raise Failure(str(error)) from None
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


def read_terms(game: str, variant: str | None, cards: Path | None) -> Terms:
    card_set = None
    if GAMES[game].has_decks:
        card_set = load(game).read_cards(read_source(cards) if cards else None)
    return Terms(game, GAMES[game].rules_version, variant or "", card_set)


def read_deck(terms: Terms, choice: str | None, seat: int) -> Plain:
    """A deck from a file, by name, or with no choice the default for this seat."""
    if not (listing := listing_of(*terms.edition)).has_decks:
        if choice is not None:
            raise BadSetup(
                Sentence("deck.not-used", "{title} is not played with --deck", title=listing.title)
            )
        return None
    deck: Source | str | None = choice
    if choice and ((path := Path(choice)).is_file() or path.suffix or path.name != choice):
        deck = read_source(path)
    return load(*terms.edition).read_deck(terms.cards, deck, seat)
