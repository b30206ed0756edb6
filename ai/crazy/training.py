"""Self-play for the two networks: `python -m ai.training crazy`."""

from collections.abc import Iterator
from functools import partial
from itertools import cycle, product
from pathlib import Path
from typing import Any

import numpy as np

from ai.crazy.designs import covers
from ai.crazy.encoding import encode, inputs_for
from ai.crazy.options import MOST_OPTIONS, free_card, plain_move
from ai.crazy.prior import rank_options, value_after
from ai.crazy.requests import MOST_UNITS, REQUESTS, tradable
from ai.crazy.scripts import builder, racer
from ai.network import Floats, NeuralNet, chance
from ai.search import OPTION
from ai.training.episode import Notes, explore
from ai.training.recipe import Recipe
from engines.compiled import CompiledState
from engines.compiler import compiled, overwrite, scratch
from engines.crazy.codes import ACCEPT, NONE, ROLL, play, proposal
from engines.crazy.defaults import cards_to_give
from engines.crazy.flow import resume
from engines.crazy.game import GAME
from engines.crazy.pieces import NO_WAY, VP, amount, goods_of
from engines.crazy.record import ACTING, TABLETOP, Tabletop, hand_of
from engines.record import MAX_PLAYERS, NOTHING
from engines.rng import Rng, below, serve
from engines.terms import Setup

# A network that has met only itself misjudges rivals who play otherwise. Game by game:
_ITSELF, _BUILDERS, _RACERS = range(3)
_RIVALS = np.array([_ITSELF] * 8 + [_BUILDERS] * 4 + [_RACERS])
_VARIANTS = (*[None] * 13, "original", "tame-jokers", "original,tame-jokers")
_TRADING = 30  # a trade is forced after one in this many decisions
_TRIES = 2  # to find one that both sides can meet


@compiled
def _force_a_trade(table: Tabletop, rng: Rng) -> None:
    """Any request at any price, so that the network learns what good and bad trades leave."""
    trial, active = scratch(1, TABLETOP)[0], table.active
    for _ in range(_TRIES):
        other = (active + 1 + below(rng, table.players - 1)) % table.players
        proposer, partner = (active, other) if below(rng, 2) else (other, active)
        wants, wish = REQUESTS[below(rng, len(REQUESTS))]
        purse, gives = tradable(table, proposer), 0
        for _ in range(1 + below(rng, MOST_UNITS)):
            resource = below(rng, 3 * VP + 1) // 3
            if covers(purse, gives + goods_of(resource, 1)) and not amount(wants, resource):
                gives += goods_of(resource, 1)
        overwrite(trial, table)
        trial.seat = proposer
        play(trial, proposal(partner, gives, wants, NONE, NONE, wish))
        if cards_to_give(trial, hand_of(trial, partner)) != NO_WAY:
            play(trial, ACCEPT)
            if trial.awaits != NOTHING and trial.phase == ACTING:
                overwrite(table, trial)
                return


@compiled
def _play(
    table: Tabletop, number: int, network: NeuralNet, rng: Rng, rows: Floats, notes: Notes
) -> int:
    """Each choice is an example for the mover, and each roll and trade is one for every learner."""
    menu, regrets = scratch(MOST_OPTIONS, OPTION), scratch(MAX_PLAYERS, np.float64)
    rivals, count = _RIVALS[number % len(_RIVALS)], 0
    learners = table.players if rivals == _ITSELF else 1
    serve(table, rng, resume)
    while table.awaits != NOTHING:
        mover, code = table.seat, plain_move(table) or free_card(table)
        is_choice, is_trade, regrets[:] = mover < learners and not code, False, 0.0
        if mover >= learners:
            code = builder(table, rng) if rivals == _BUILDERS else racer(table, rng)
        elif is_choice:
            choice = explore(rank_options(table, network, menu), 0, rng)
            code, regret = menu[choice].code, menu[0].prior - menu[choice].prior
            is_trade = not table.offers and below(rng, _TRADING) == 0
            for seat in range(learners):  # what the mover gives away, the others gain
                regrets[seat] = regret if seat == mover else -regret / (table.players - 1)
                if is_trade:  # less the value that the trade leaves, once that is known
                    regrets[seat] = value_after(table, menu[0].code, seat, network)
        if is_trade:
            _force_a_trade(table, rng)
        else:
            play(table, code)
        for seat in range(learners if table.awaits != NOTHING else 0):
            if code == ROLL or regrets[seat] or (is_choice and seat == mover):
                encode(table, seat, rows[count])
                note = notes[count]
                note.seat, note.value = seat, chance(network, rows[count])
                note.regret = regrets[seat] - is_trade * note.value
                count += 1
        serve(table, rng, resume)
    return count


def _openings(*tables: int) -> Iterator[CompiledState[Any]]:
    starts = [GAME.start(Setup(size, variant)) for variant, size in product(_VARIANTS, tables)]
    return (start.copy() for start in cycle(starts))


def _recipe(name: str, *tables: int) -> Recipe:
    return Recipe(
        path=Path(__file__).with_name(name).with_suffix(".npz"),
        inputs=inputs_for(tables[0]),
        openings=partial(_openings, *tables),
        play=_play,
        longest_game=20_000,
        trace=0.4,
        haste=0.9998,
        examples=100_000,
        rounds=2000,
    )


RECIPES = (_recipe("duel", 2), _recipe("crowd", 3, 4))
