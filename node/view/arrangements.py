"""How a lobby is arranged, in words: what can be chosen there, and what has changed."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from engines import GAMES
from engines.registry import installed
from engines.sentences import Sentence, all_of
from node.view import captions
from node.view.captions import deck_name
from node.view.events import Snapshot

if TYPE_CHECKING:
    from protocol.lobby.offer import Listed, Offer

NO_VARIANT, NO_CLOCK = "none", "off"  # as they are typed
_CLOCKS = (15, 30, 60, 120, 300)
_NO_CLOCK = Sentence("choice.no-clock", "no clock")
_STANDARD = Sentence("choice.standard", "standard rules")
OWN_DECK = Sentence("choice.own-deck", "own deck")


class Choice(NamedTuple):
    label: str
    line: str  # that chooses it
    is_chosen: bool


class Setting(NamedTuple):
    word: str  # the command that lists its choices
    title: str
    value: str
    choices: Sequence[Choice]
    is_ours: bool  # to change


def deck_title(name: str) -> str:
    return deck_name(name) or OWN_DECK


def settings(snapshot: Snapshot) -> list[Setting]:
    """Those that this table has."""
    if snapshot.arrangement is None:
        return []
    offer, seat, decks = snapshot.arrangement
    terms, hosting = offer.terms, snapshot.hosting
    listing = GAMES.get(terms.game)
    variants, numbers = (listing.variant_choices, listing.players) if listing else ([], range(0))
    deck = None if seat is None else offer.seats[seat].deck

    def setting(word: str, title: str, value: str, choices: Sequence[tuple[str, str]]) -> Setting:
        listed = [Choice(label, f"{word} {typed}", label == value) for label, typed in choices]
        return Setting(word, title, value, listed, hosting or word == "deck")

    found = [
        setting(
            "game",
            Sentence("setting.game", "Game"),
            captions.game_title(terms.game),
            [(each.title, game) for game, each in GAMES.items()],
        ),
        setting(
            "variant",
            Sentence("setting.variant", "Variant"),
            terms.variant or _STANDARD,
            [(variant or _STANDARD, variant or NO_VARIANT) for variant in variants],
        ),
        setting(
            "seats",
            Sentence("setting.seats", "Seats"),
            str(len(offer.seats)),
            [(str(number), str(number)) for number in numbers],
        ),
        setting(
            "clock",
            Sentence("setting.clock", "Clock"),
            _clock(offer.agreed_clock),
            [(_clock(seconds), str(seconds or NO_CLOCK)) for seconds in (0, *_CLOCKS)],
        ),
    ]
    if decks and seat is not None:
        value = Sentence("choice.any-deck", "choose") if deck is None else deck_title(deck)
        title = Sentence("setting.deck", "Deck")
        found.append(setting("deck", title, value, [(deck_name(name), name) for name in decks]))
    return found


def is_picking(snapshot: Snapshot) -> bool:
    """Whether the game is waiting for our choice of a deck."""
    lobby = snapshot.arrangement
    return bool(
        lobby and lobby.seat is not None and lobby.offer.seats[lobby.seat].note == "picking"
    )


def _clock(seconds: int) -> str:
    return Sentence("choice.clock", "{seconds} s a turn", seconds=seconds) if seconds else _NO_CLOCK


def remarks(offer: "Offer") -> list[str]:
    """Why the table is not just as its host would have it."""
    said: list[str] = []
    old = [seat.name for seat in offer.seats if seat.is_old and seat.sitter]
    if offer.clock and old:
        said.append(
            Sentence(
                "lobby.clock-kept-off",
                "The clock is off: the older nodealer of {names} keeps none.",
                names=all_of(old),
            )
        )
    if rules := _older_rules(offer):
        said.append(_why_older(rules, old, is_forced=offer.chosen > 0))
    return said


def _older_rules(offer: "Offer") -> str:
    terms = offer.terms
    listing = installed().games.get(terms.game, {}).get(terms.rules_version)
    if listing and listing.card_set != GAMES[terms.game].card_set:
        return Sentence("lobby.older-set", "the older cards `{word}`", word=listing.card_set)
    if offer.chosen:
        return Sentence("lobby.older-rules", "rules version {version}", version=terms.rules_version)
    return ""


def _why_older(rules: str, old: Sequence[str], *, is_forced: bool) -> str:
    if old:
        return Sentence(
            "lobby.older-node",
            "The table plays with {rules}: the nodealer of {names} has no newer.",
            rules=rules,
            names=all_of(old),
        )
    if is_forced:
        return Sentence(
            "lobby.older-deck",
            "The table plays with {rules}: a player's deck or program is for no newer.",
            rules=rules,
        )
    return Sentence("lobby.older-edition", "The table plays with {rules}.", rules=rules)


def news_between(before: "Offer | None", now: "Offer") -> Iterator[str]:
    """With no `before`, what a newcomer cannot see from the list of seats."""
    was = before or now._replace(clock=0, chosen=0, waits=False, seats=_unheld(now.seats))
    terms = now.terms
    if (was.terms.game, was.terms.variant) != (terms.game, terms.variant):
        game = captions.game_title(terms.game, terms.variant)
        yield Sentence("lobby.game", "The game is now {game}.", game=game)
    elif was.chosen > now.chosen == 0:
        yield Sentence("lobby.newest", "The table plays with the newest rules again.")
    yield from _news_of_seats(was.seats, now.seats, is_same_game=was.terms == terms)
    if len(was.seats) != len(now.seats):
        yield Sentence("lobby.seats-now", "The table has {seats} seats.", seats=len(now.seats))
    if now.agreed_clock not in (0, was.agreed_clock):
        yield Sentence("lobby.clock-on", "Each turn has {seconds} seconds.", seconds=now.clock)
    elif was.clock and not now.clock:
        yield Sentence("lobby.clock-off", "The clock is off.")
    yield from (remark for remark in remarks(now) if not before or remark not in remarks(before))
    if now.waits and not was.waits and all(seat.sitter for seat in now.seats):
        yield Sentence("lobby.waits", "All are here: the host can `start`.")


def _unheld(seats: Sequence["Listed"]) -> tuple["Listed", ...]:
    return tuple(seat._replace(name=seat.sitter, note="") for seat in seats)


def _news_of_seats(
    before: Sequence["Listed"], now: Sequence["Listed"], *, is_same_game: bool
) -> Iterator[str]:
    were, are = ({seat.name: seat for seat in seats if seat.name} for seats in (before, now))
    for name in sorted(were.keys() | are.keys()):
        was, seat = were.get(name), are.get(name)
        if was and was.sitter and not (seat and seat.sitter):
            yield Sentence("lobby.gone", "{name} has gone.", name=name)
        elif seat and seat.sitter and not (was and was.sitter):
            yield Sentence("lobby.sits-down", "{name} sits down.", name=name)
        elif seat is None:
            yield Sentence("lobby.freed", "The seat is no longer held for {name}.", name=name)
        elif was and is_same_game and None is not was.deck != seat.deck is not None:
            deck = deck_title(seat.deck)
            yield Sentence("lobby.deck", "{name} changes decks: {deck}.", name=name, deck=deck)
        if seat and seat.note != (was.note if was else "") and (note := _note(seat)):
            yield note


def _note(seat: "Listed") -> str:
    match seat.note:
        case "held":
            return Sentence("lobby.held-for", "A seat is held for {name}.", name=seat.name)
        case "picking":
            return Sentence("lobby.picking", "{name} is choosing a deck.", name=seat.name)
        case "unfit":
            return Sentence(
                "lobby.unfit", "{name} lacks this game, or a deck for it.", name=seat.name
            )
    return ""
