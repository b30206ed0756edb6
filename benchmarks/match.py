"""Matches for tuning and measuring bots: python -m benchmarks.match GAME BOT BOT...

A BOT is as in `arena`, or LEVEL@SIMULATIONS, or LEVEL@SIMULATIONS/OVERSIGHT. With `released:`
before it, it is the first release's. Seats rotate, and each rotation has the same deal.
"""

import argparse
import random
import re
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple, Self

from ai.bot import Bot
from ai.levels import SPELLINGS
from ai.policy import Policy, policy_for
from ai.training.recipe import shares_of_the_win
from benchmarks import release
from benchmarks.calibration import Forecast, best_fit, fifths
from engines import load
from engines.dealer import Dealer
from engines.game import State
from engines.terms import Move
from node.arena.contest import interval_text
from node.arena.progress import compile_aloud, with_bar
from node.arena.workers import spread
from node.games.loading import read_deck, read_terms
from protocol.charter import Terms

_FORECAST_ROUNDS = 3  # a seat is asked for its chances once in so many rounds
_warm: set[object] = set()


class Entrant(NamedTuple):
    is_released: bool
    level: str
    simulations: int | None
    oversight: float | None

    @classmethod
    def read(cls, text: str) -> Self:
        found = re.fullmatch(r"(released:)?([^@]+)(?:@(\d+)(?:/([\d.]+))?)?", text)
        if not found:
            raise ValueError(f"no bot is called '{text}'")
        released, level, simulations, oversight = found.groups()
        return cls(
            bool(released),
            SPELLINGS.get(level, level),
            int(simulations) if simulations else None,
            float(oversight) if oversight else None,
        )

    def bot(self, policy: Policy, seed: int) -> Bot:
        if self.simulations:
            policy = replace(policy, simulations={self.level: self.simulations})
        if self.oversight is not None:
            policy = replace(policy, oversights={self.level: self.oversight})
        return Bot(policy, self.level, seed, threads=1)


class Game(NamedTuple):
    """Each list is by entrant."""

    shares: list[float]
    scores: list[int]
    seconds: list[float]  # of the processor
    verbs: list[Counter[str]]
    forecasts: list[Forecast]


@dataclass(frozen=True)
class Match:
    terms: Terms
    bots: Sequence[str]
    seed: int = 0
    adviser: str = ""  # a bot whose chances are noted as the games go

    @classmethod
    def of(cls, table: str, *bots: str, seed: int = 0, adviser: str = "") -> Self:
        """The table is GAME, or GAME:CARDS."""
        game, _, cards = table.partition(":")
        return cls(read_terms(game, None, Path(cards) if cards else None), bots, seed, adviser)

    def run(self, games: int, jobs: int = 1) -> list[Game]:
        compile_aloud(*self.terms.edition)
        if self._has_the_release:
            release.checkout()
        return list(with_bar(spread(self.play, games, jobs), games))

    def play(self, number: int) -> Game:
        if (lineup := (self.terms.edition, *self.bots)) not in _warm:
            _warm.add(lineup)  # a short game first loads all machine code off the clock
            entrants = map(Entrant.read, self.bots)
            brief = [f"{'released:' * it.is_released}{it.level}@24" for it in entrants]
            Match(self.terms, brief)._play(0)
        return self._play(number)

    @property
    def _has_the_release(self) -> bool:
        return any(Entrant.read(text).is_released for text in self.bots)

    def _play(self, number: int) -> Game:
        players, policy = len(self.bots), policy_for(*self.terms.edition)
        seating = [(seat + number) % players for seat in range(players)]
        entrants = [Entrant.read(self.bots[each]) for each in seating]
        deal = random.Random(f"{self.seed} deal {number // players}").getrandbits(64)
        seeds = random.Random(f"{self.seed} bots {number}")
        setup = self.terms.setup([read_deck(self.terms, None, seat) for seat in range(players)])
        state, dealer = load(*self.terms.edition).start(setup), Dealer(deal)
        order = release.order if self._has_the_release else lambda *words: None
        order("start", self.terms.game, (players, None, setup.cards, setup.decks), deal)
        bots = {}
        for seat, entrant in enumerate(entrants):
            if entrant.is_released:
                order("seat", seat, entrant.level, entrant.simulations, seeds.getrandbits(64))
            else:
                bots[seat] = entrant.bot(policy, seeds.getrandbits(64))
        seconds, verbs = [0.0] * players, [Counter[str]() for _ in seating]
        chances: dict[tuple[int, int], float] = {}  # by seat and round
        dealer.serve(state)
        while (mover := state.mover) is not None:
            view, turn = state.view(mover), (mover, state.round_number)
            is_asked = self.adviser and (sum(turn) + number) % _FORECAST_ROUNDS == 0
            if is_asked and turn not in chances:
                adviser = Entrant.read(self.adviser).bot(policy, seeds.getrandbits(64))
                chances[turn] = adviser.advise(view, 1)[0].chance
            move, spent = _choose(bots.get(mover), view)
            seconds[mover] += spent
            verbs[mover][move.verb] += 1
            state.check(move)
            state.apply(move)
            dealer.serve(state)
            order("apply", tuple(move))
        shares, scores = shares_of_the_win(state), state.scores()
        seats = [seating.index(each) for each in range(players)]
        return Game(
            [shares[seat] for seat in seats],
            [scores[seat] for seat in seats],
            [seconds[seat] for seat in seats],
            [verbs[seat] for seat in seats],
            [Forecast(chance, shares[seat]) for (seat, _), chance in chances.items()],
        )


def _choose(bot: Bot | None, view: State[Any]) -> tuple[Move, float]:
    """With no bot, it is the release's move."""
    if bot:
        began = time.process_time()
        return bot.choose(view), time.process_time() - began
    move, seconds, position = release.order("choose", view.mover)
    assert position == view.public(), "the release plays these rules otherwise"
    return Move(*move), seconds


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.match", description=__doc__)
    add = parser.add_argument
    add("table", metavar="GAME[:CARDS]")
    add("bots", nargs="+", metavar="BOT")
    add("--games", type=int, default=200)
    add("--seed", type=int, default=1, help="the published figures have 0, so tune on others")
    add("--jobs", type=int, default=1)
    add("--adviser", default="", metavar="BOT", help="check the chances that this one gives")
    args = parser.parse_args()
    match = Match.of(args.table, *args.bots, seed=args.seed, adviser=args.adviser)
    games = match.run(args.games, args.jobs)
    for place, name in enumerate(args.bots):
        wins = sum(game.shares[place] for game in games)
        verbs = sum((game.verbs[place] for game in games), Counter[str]())
        print(
            f"{name}: {wins / len(games):.1%} ({interval_text(wins, len(games))}),"
            f" score {fmean(game.scores[place] for game in games):.2f},"
            f" {fmean(game.seconds[place] for game in games):.3f} s a game;",
            ", ".join(f"{verb} {count / len(games):.1f}" for verb, count in verbs.most_common()),
        )
    if forecasts := [forecast for game in games for forecast in game.forecasts]:
        for fifth in fifths(forecasts):
            print(f"said {fifth.said:.1%}, won {fifth.won:.1%}, in {fifth.positions} positions")
        sharpness, optimism = best_fit(forecasts, len(args.bots))
        print(f"The best fit has a further sharpness of {sharpness} and optimism of {optimism}.")


if __name__ == "__main__":
    main()
