"""How a Five Lands set balances: one bot plays both sides of every pairing of its decks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise
from typing import Any, NamedTuple

from ai.levels import cores
from engines.lands.battle import BY_FAMINE, BY_LIMIT, BY_SIEGE
from engines.terms import Move
from node.arena.contest import Contest
from node.arena.progress import compile_aloud, with_bar
from node.arena.workers import spread
from node.games.loading import read_deck
from protocol.charter import Terms

ENDINGS = {BY_SIEGE: "siege", BY_FAMINE: "famine", BY_LIMIT: "limit"}
LATE_ROUNDS = range(6, 11)  # when there is resource enough for dear cards


class DeckResult(NamedTuple):
    """What one deck did in one game."""

    deck: str
    share: float  # of the win
    drawn: frozenset[str]
    played: frozenset[str]
    spent: int  # resource, in the late rounds
    unspent: int


class Duel(NamedTuple):
    sides: Sequence[DeckResult]  # the first player's first
    rounds: int
    ending: str


@dataclass(frozen=True)
class RoundRobin:
    """A game's result depends on nothing but these fields and its number."""

    terms: Terms
    bot: str
    seed: int = 0

    def pairings(self) -> list[tuple[str, ...]]:
        """A lone deck plays itself."""
        names = list(self.terms.cards["decks"])
        return list(combinations(names, 2)) or [(name, name) for name in names]

    def run(self, games: int, jobs: int | None = None) -> list[Duel]:
        """At least one game of each pairing, in no particular order."""
        read_deck(self.terms, None, 0)  # refuses a set with no decks
        compile_aloud(*self.terms.edition)
        games = max(games, len(self.pairings()))
        return list(with_bar(spread(self.play, games, jobs or cores()), games))

    def play(self, number: int) -> Duel:
        """The games go round the pairings, and change seats each time round."""
        pairings = self.pairings()
        lap, place = divmod(number, len(pairings))
        decks = [self.terms.cards["decks"][name] for name in pairings[place]]
        contest = Contest(self.terms, [self.bot] * 2, decks, self.seed * len(pairings) + place)
        state, bots, first = contest.match(lap)
        names, winners = [pairings[place][bot] for bot in contest.seating(lap)], state.winners()
        sides = [
            result_of(names[seat], (seat in winners) / len(winners), seat, bots[seat].diary)
            for seat in (first, 1 - first)
        ]
        return Duel(sides, state.round_number, ENDINGS[int(state.record.ending)])


def result_of(deck: str, share: float, seat: int, diary: Sequence[tuple[Any, Move]]) -> DeckResult:
    """From each view in which a seat moved, and its move."""
    drawn = {view.card(slot).name for view, _ in diary for slot in view.hand(seat)}
    played = {view.card(slot).name for view, move in diary for slot in move.cards}
    late = [(view, move) for view, move in diary if view.round_number in LATE_ROUNDS]
    unspent = sum(int(view.record.resource) for view, move in late if move.verb == "end")
    return DeckResult(deck, share, frozenset(drawn), frozenset(played), sum(_paid(late)), unspent)


def _paid(diary: Sequence[tuple[Any, Move]]) -> Iterator[int]:
    for (before, move), (after, _) in pairwise(diary):
        if move.verb != "end":
            yield max(0, int(before.record.resource) - int(after.record.resource))
