"""How the value network is trained: both seats mostly take the step with the best prior."""

from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from ai.lands.encoding.inputs import INPUTS, MOST_SIGNALS
from ai.lands.encoding.position import describe
from ai.lands.openings import openings
from ai.lands.prior import rate
from ai.lands.steps import list_step, make_move, suppose
from ai.lands.value import PART, PARTS, emptied, value
from ai.network import SIGNAL, NeuralNet, Signals
from ai.search import OPTION
from ai.training.episode import Notes, explore
from ai.training.recipe import Recipe, shares_of_the_win
from engines.compiler import compiled, overwrite, scratch
from engines.game import State
from engines.lands.battle import BATTLE, Battle
from engines.lands.board import COLUMNS
from engines.lands.options import END
from engines.lands.rules import resume
from engines.record import MAX_MOVES, NOTHING
from engines.rng import Rng, below, serve

_SIGNALS = 240  # a rare position with more is no example
_LONGEST_GAME = 120 * 100  # steps
# The part of a result that goes by lands, so that a decided game is still played well.
_MARGIN = 0.25
# In some games north takes this percentage of its steps at random, as people blunder too.
_BLUNDERS = (0, 0, 0, 0, 0, 0, 0, 0, 0, 25, 0, 0, 0, 0, 0, 0, 0, 0, 70)


@compiled
def _record(battle: Battle, rng: Rng, example: Signals) -> bool:
    """Encode a position, or say that it is skipped. Half are, as neighbours are much alike."""
    if below(rng, 2):
        return True
    row = scratch(MOST_SIGNALS, SIGNAL)
    length = describe(battle, row)
    for i in range(min(length, _SIGNALS)):
        example[i] = row[i]
    return length > _SIGNALS


@compiled
def _play(
    battle: Battle, number: int, network: NeuralNet, rng: Rng, rows: Signals, notes: Notes
) -> int:
    """It notes the start of each turn, and what each step leaves."""
    codes, menu = scratch(MAX_MOVES, np.int64), scratch(MAX_MOVES, OPTION)
    after, blunders, count, code = scratch(1, BATTLE), _BLUNDERS[number % len(_BLUNDERS)], 0, END
    cache = emptied(scratch(PARTS, PART))
    serve(battle, rng, resume)
    while battle.awaits != NOTHING:
        if code == END:
            note = notes[count]
            note.seat, note.value = battle.active, value(battle, network, cache)
            note.is_skipped = _record(battle, rng, rows[count])
            count += 1
        options = rate(battle, network, cache, codes[: list_step(battle, codes)], menu, 0)
        choice = menu[explore(options, blunders * battle.active, rng) if menu[0].prior < 1 else 0]
        overwrite(after[0], battle)
        code = choice.code
        suppose(after[0], code)
        if after[0].awaits != NOTHING:
            note = notes[count]
            note.seat, note.value = battle.active, choice.prior
            note.regret = menu[0].prior - choice.prior
            note.is_skipped = _record(after[0], rng, rows[count])
            count += 1
        make_move(battle, code, rng)
    return count


def _results(state: State[Any]) -> list[float]:
    south, north = state.scores()
    margin = (1 + (south - north) / COLUMNS) / 2
    result = (1 - _MARGIN) * shares_of_the_win(state)[0] + _MARGIN * margin
    return [result, 1 - result]


RECIPES = tuple(
    Recipe(
        path=Path(__file__).with_name(name).with_suffix(".npz"),
        inputs=INPUTS,
        signals=_SIGNALS,
        openings=partial(openings, version),
        play=_play,
        longest_game=_LONGEST_GAME,
        is_duel=True,
        results=_results,
        trace=0.85,
        haste=0.9993,
        examples=examples,
        rounds=2000,
        rate=7e-4,
        damping=1e-4,
    )
    for version, name, examples in ((1, "sprint", 30_000), (2, "standard", 15_000))
)
