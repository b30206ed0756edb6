"""A series of games between bots, and what can be said of its results."""

import math
import random
import statistics
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from ai.bot import Bot
from ai.levels import cores, read_bot
from ai.match import play_match
from ai.policy import Policy, policy_for
from engines import load
from engines.game import State
from engines.sentences import Sentence
from engines.terms import Move, Plain
from node.arena.progress import compile_aloud, with_bar
from node.arena.workers import spread
from node.failure import Failure
from node.games.loading import read_deck
from protocol.charter import Terms

_Z = statistics.NormalDist().inv_cdf(0.975)


class Diarist(Bot):
    """A bot on one thread, which keeps each view that it was given and the move that it made."""

    def __init__(self, policy: Policy, name: str, seed: int) -> None:
        super().__init__(policy, name, seed, threads=1)
        self.diary: list[tuple[State[Any], Move]] = []

    def choose(self, view: State[Any], seconds: float = math.inf) -> Move:
        move = super().choose(view, seconds)
        self.diary.append((view, move))
        return move


class Outcome(NamedTuple):
    shares: tuple[Fraction, ...]  # of the win, by bot. Exact, so the order of a sum cannot matter
    first: int  # the bot that went first
    rounds: int
    hit_limit: bool
    verbs: Counter[str]  # how often each kind of move was made


class Standings(NamedTuple):
    """The fields of `arena --json`."""

    games: int
    wins: list[float]
    first_player_wins: float
    median_rounds: float
    hit_limit: int

    @classmethod
    def of(cls, outcomes: Sequence[Outcome]) -> "Standings":
        by_bot = zip(*(outcome.shares for outcome in outcomes), strict=True)
        return cls(
            len(outcomes),
            [plain_number(sum(shares)) for shares in by_bot],
            plain_number(sum(outcome.shares[outcome.first] for outcome in outcomes)),
            plain_number(statistics.median(outcome.rounds for outcome in outcomes)),
            sum(outcome.hit_limit for outcome in outcomes),
        )


@dataclass(frozen=True)
class Contest:
    """A game's result depends on nothing but these fields and its number."""

    terms: Terms
    bots: Sequence[str]  # a name that `read_bot` knows, or one of the game's scripts
    decks: Sequence[Plain] = ()  # by bot. With none, each seat keeps its default for all in turn
    seed: int = 0

    def run(self, games: int, jobs: int | None = None) -> list[Outcome]:
        """In no particular order."""
        compile_aloud(*self.terms.edition)  # here, or every worker would compile for itself
        for name in set(self.bots) - set(policy_for(*self.terms.edition).scripts):
            try:
                read_bot(name)
            except ValueError as error:
                raise Failure(error.args[0]) from None
        self.start(0)
        return list(with_bar(spread(self.play, games, jobs or cores()), games))

    def seating(self, number: int) -> list[int]:
        """The bot in each seat."""
        return [(seat + number) % len(self.bots) for seat in range(len(self.bots))]

    def start(self, number: int) -> State[Any]:
        decks = [
            self.decks[bot] if self.decks else read_deck(self.terms, None, seat)
            for seat, bot in enumerate(self.seating(number))
        ]
        state: State[Any] = load(*self.terms.edition).start(self.terms.setup(decks))
        return state

    def match(self, number: int) -> tuple[State[Any], list[Diarist], int]:
        """A finished game, its bots by seat, and the seat that went first."""
        state, seeds = self.start(number), self._seeds(number)
        policy = policy_for(*self.terms.edition)
        bots = [Diarist(policy, self.bots[bot], next(seeds)) for bot in self.seating(number)]
        return state, bots, play_match(state, bots, next(seeds))

    def play(self, number: int) -> Outcome:
        (state, bots, first), seating = self.match(number), self.seating(number)
        verbs = Counter(move.verb for bot in bots for _, move in bot.diary)
        winners = [seating[seat] for seat in state.winners()]
        shares = tuple(Fraction(bot in winners, len(winners)) for bot in range(len(seating)))
        return Outcome(shares, seating[first], state.round_number, state.hit_limit(), verbs)

    def _seeds(self, number: int) -> Iterator[int]:
        rng = random.Random(f"{self.seed} {number}")
        while True:
            yield rng.getrandbits(64)


def interval(wins: float, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for the share of wins."""
    middle = wins + _Z**2 / 2
    margin = _Z * math.sqrt(wins * (games - wins) / games + _Z**2 / 4)
    return max((middle - margin) / (games + _Z**2), 0), min((middle + margin) / (games + _Z**2), 1)


def interval_text(wins: float, games: int) -> str:
    low, high = interval(wins, games)
    return Sentence("arena.span", "{low:.1%} to {high:.1%}", low=low, high=high)


def plain_number(number: Fraction | float) -> float:
    """A whole number is written without a point."""
    return int(number) if number == int(number) else float(number)
