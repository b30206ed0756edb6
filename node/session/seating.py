"""Who is to sit where at a table of our own."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from node.games.editions import as_sent, choose_decks, with_older
from node.games.loading import read_terms
from node.session.desk.options import Options
from protocol.charter import Terms
from protocol.lobby.chairs import Chair, Spot

_BOT_NAMES = ("Ada", "Bix", "Cog", "Dot", "Echo")


class Layout(NamedTuple):
    editions: Sequence[Terms]  # the best first
    chairs: Sequence[Spot]


def bot_chair(editions: Sequence[Terms], level: str, seat: int, taken: Iterable[str]) -> Chair:
    return Chair(_bot_name(taken), choose_decks(editions, None, seat), level)


def _bot_name(taken: Iterable[str]) -> str:
    names = {name.casefold() for name in taken}
    return next(name for name in _BOT_NAMES if name.casefold() not in names)


@dataclass(frozen=True)
class Seating:
    """The table that `play` or `host` is to set."""

    game: str
    players: int
    bots: int
    variant: str | None = None
    cards: Path | None = None
    decks: Sequence[str] = ()  # for the seats on this machine, in order

    def lay_out(self, options: Options, *, local: bool) -> Layout:
        """Guests are offered the older editions too, as far as the decks here are legal in them."""
        terms = read_terms(self.game, self.variant, self.cards, self.decks)
        editions = [as_sent(terms)] if local or self.cards else with_older(terms)
        people = self.players - self.bots
        chairs: list[Spot] = [None] * self.players
        own_seats = [seat for seat in range(self.players) if local or not 0 < seat < people]
        names: list[str] = []
        for seat, deck in zip_longest(own_seats, self.decks):
            decks, is_bot = choose_decks(editions, deck, seat), seat >= people
            editions = [terms for terms in editions if terms.rules_version in decks]
            names.append(_bot_name(names) if is_bot else _name_for(seat, options.name))
            chairs[seat] = Chair(names[-1], decks, options.level if is_bot else "")
        return Layout(editions, chairs)


def _name_for(seat: int, own_name: str) -> str:
    """Of a person at this keyboard."""
    if seat == 0:
        return own_name
    name = f"Player {seat + 1}"
    return f"Guest {seat + 1}" if name.casefold() == own_name.casefold() else name
