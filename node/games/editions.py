"""What a table can offer of a game: its editions, and a seat's deck in each of them."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import TypeVar

from engines import listing_of, load
from engines.registry import installed
from engines.terms import BadSetup, Plain
from node.failure import Failure
from node.games.loading import origin_of, read_deck
from protocol.charter import Terms
from protocol.lobby.chairs import Decks, SeatDeck
from protocol.lobby.offer import MAX_EDITIONS
from protocol.wire import pack, unpack

T = TypeVar("T")


def with_older(best: Terms) -> list[Terms]:
    """These terms, and then each older edition that has their variant, with its own cards."""
    editions, versions = [best], installed().games[best.game]
    players = versions[best.rules_version].players
    for version, listing in sorted(versions.items(), reverse=True):
        base = versions.get(listing.extends)
        is_needless = base is not None and best.variant in base.variant_choices
        fits = best.variant in listing.variant_choices and listing.players == players
        if version < best.rules_version and fits and not is_needless:
            with suppress(BadSetup):  # a broken old edition is no reason not to play the new
                cards = load(*listing.edition).read_cards(None) if listing.has_decks else None
                editions.append(Terms(*listing.edition, best.variant, cards, origin_of(listing)))
    return [as_sent(terms) for terms in editions[:MAX_EDITIONS]]


def as_sent(terms: Terms) -> Terms:
    """So that terms are equal whether they were read from a file or from a charter."""
    return Terms.read(unpack(pack(terms.write())))


def in_each(editions: Iterable[Terms], read: Callable[[Terms], T]) -> dict[int, T]:
    """By the rules versions for which it works. If for none, the first one's error is raised."""
    found, errors = {}, []
    for terms in editions:
        try:
            found[terms.rules_version] = read(terms)
        except (BadSetup, Failure) as error:
            errors.append(error)
    if errors and not found:
        raise errors[0]
    return found


def choose_decks(editions: Sequence[Terms], choice: str | None, seat: int) -> Decks:
    return in_each(editions, lambda terms: check_deck(terms, read_deck(terms, choice, seat), seat))


def decks_like(editions: Sequence[Terms], played: Terms, deck: Plain) -> Decks:
    """A ready-made deck goes by its name in each edition, and a player's own where it is legal."""
    name = check_deck(played, deck, 0).name

    def like_it(terms: Terms) -> SeatDeck:
        cards = load(*terms.edition).read_deck(terms.cards, name, 0) if name else deck
        return check_deck(terms, cards, 0)

    return in_each(editions, like_it)


def check_deck(terms: Terms, deck: Plain, seat: int) -> SeatDeck:
    """With none, the seat's default. Raises BadSetup."""
    if not listing_of(*terms.edition).has_decks:
        return SeatDeck()
    game = load(*terms.edition)
    deck = game.read_deck(terms.cards, None, seat) if deck is None else deck
    written = game.write_deck(terms.cards, deck)  # it refuses all but a deck of these cards
    for name in deck_names(terms):
        if game.write_deck(terms.cards, game.read_deck(terms.cards, name, seat)) == written:
            return SeatDeck(deck, name)
    return SeatDeck(deck, "")


def deck_names(terms: Terms) -> list[str]:
    """A card set names its ready-made decks under the key `decks`."""
    decks = terms.cards.get("decks") if isinstance(terms.cards, dict) else None
    return [name for name in decks if isinstance(name, str)] if isinstance(decks, dict) else []
