"""One game between bots, served by a seeded dealer."""

from collections.abc import Sequence
from typing import Any

from ai.bot import Bot
from engines.dealer import Dealer
from engines.game import State


def play_match(state: State[Any], bots: Sequence[Bot], seed: int) -> int:
    """Play `state` to its end, with a bot for each seat. Returns the seat that went first."""
    dealer = Dealer(seed)
    dealer.serve(state)
    first = state.active
    while (seat := state.mover) is not None:
        move = bots[seat].choose(state.view(seat))
        state.check(move)
        state.apply(move)
        dealer.serve(state)
    return first
