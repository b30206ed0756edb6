"""The first release's bots, for `benchmarks.match`. This runs in a checkout of that commit.

It follows a game with its own rules and dealer, on the same seed. Orders are pickled on standard
input, and each gets one answer.
"""

import pickle
import sys
import time
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ai.bot import Bot
from ai.policy import policy_for
from engines import load
from engines.dealer import Dealer
from engines.terms import Move, Setup


class Follower:
    def start(self, game: str, setup: tuple[Any, ...], seed: int) -> None:
        self._game, self._bots = game, dict[int, Bot]()
        self._state, self._dealer = load(game).start(Setup(*setup)), Dealer(seed)
        self._dealer.serve(self._state)

    def seat(self, seat: int, level: str, simulations: int | None, seed: int) -> None:
        policy = policy_for(self._game)
        if simulations and level in policy.simulations:
            policy = replace(policy, simulations={level: simulations})
        self._bots[seat] = Bot(policy, level, seed, threads=1)

    def apply(self, move: tuple[Any, ...]) -> None:
        self._state.apply(Move(*move))
        self._dealer.serve(self._state)

    def choose(self, seat: int) -> tuple[tuple[Any, ...], float, Any]:
        """Its move, the processor time that it took, and the position as it has it."""
        view, began = self._state.view(seat), time.process_time()
        move = self._bots[seat].choose(view)
        return tuple(move), time.process_time() - began, view.public()


if __name__ == "__main__":
    follower = Follower()
    with suppress(EOFError):
        while True:
            order, *arguments = pickle.load(sys.stdin.buffer)
            pickle.dump(getattr(follower, order)(*arguments), sys.stdout.buffer)
            sys.stdout.flush()
