"""Who is to sit where at a table of our own."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

from node.games.loading import read_deck, read_terms
from node.session.desk.options import Options
from protocol.charter import Terms
from protocol.lobby.parties import Chair

_BOT_NAMES = ("Ada", "Bix", "Cog", "Dot", "Echo")


def bot_chair(terms: Terms, level: str, seat: int, taken: Iterable[str]) -> Chair:
    names = {name.casefold() for name in taken}
    name = next(name for name in _BOT_NAMES if name.casefold() not in names)
    return Chair(name, read_deck(terms, None, seat), level)


@dataclass(frozen=True)
class Seating:
    """The table that `play` or `host` is to set."""

    game: str
    players: int
    bots: int
    variant: str | None = None
    cards: Path | None = None
    decks: Sequence[str] = ()  # for the seats on this machine, in order

    def chairs(self, options: Options, *, local: bool) -> tuple[Terms, list[Chair | None]]:
        terms = read_terms(self.game, self.variant, self.cards)
        people = self.players - self.bots
        chairs: list[Chair | None] = [None] * self.players
        own_seats = [seat for seat in range(self.players) if local or not 0 < seat < people]
        names: list[str] = []
        for seat, deck in zip_longest(own_seats, self.decks):
            if seat < people:
                chair = Chair(_name_for(seat, options.name), None)
            else:
                chair = bot_chair(terms, options.level, seat, names)
            chair.deck = read_deck(terms, deck, seat)
            chairs[seat] = chair
            names.append(chair.name)
        return terms, chairs


def _name_for(seat: int, own_name: str) -> str:
    """Of a person at this keyboard."""
    if seat == 0:
        return own_name
    name = f"Player {seat + 1}"
    return f"Guest {seat + 1}" if name.casefold() == own_name.casefold() else name
