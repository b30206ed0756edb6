"""Random games end, and every card is in exactly one place at every step."""

import os

import numpy as np
import pytest

from engines.compiler import compiled
from engines.lands.options import list_moves
from engines.lands.rules import play, resume
from engines.record import MAX_MOVES, NOTHING
from engines.rng import below, new_rng, serve
from tests.engines.lands.pieces import SETUPS, SPRINT_SETUPS, start

GAMES = int(os.environ.get("NODEALER_GAMES", "400"))
ALL_SETUPS = [*SETUPS, *SPRINT_SETUPS]
# In a turn, each card is played once and acts twice, each land is used, and there is the end.
MOST_MOVES = 60 * 2 * (30 * 3 + 5 + 1)


@compiled
def all_there(battle, places):
    for slot in range(2 * battle.pack_size):
        places[slot] = (battle.holder[slot] == slot // battle.pack_size) + (
            battle.buried >> slot & 1
        )
    for cell in range(40):
        if battle.board[cell] >= 0:
            places[battle.board[cell]] += battle.health[cell] > 0
    for seat in range(2):
        for place in range(battle.deck_size[seat]):
            places[battle.deck[seat, place]] += 1
    for slot in range(2 * battle.pack_size):
        if places[slot] != 1:
            return False
    return True


@compiled
def ends_with_every_card(battle, rng, codes, places):
    serve(battle, rng, resume)
    for _ in range(MOST_MOVES):
        play(battle, codes[below(rng, list_moves(battle, codes))])
        serve(battle, rng, resume)
        if not all_there(battle, places):
            return False
        if battle.awaits == NOTHING:
            return True
    return False


@pytest.mark.parametrize("number", range(len(ALL_SETUPS)))
def test_random_games_end_with_every_card_accounted_for(number):
    fresh, codes, places = start(ALL_SETUPS[number]), np.zeros(MAX_MOVES, int), np.zeros(60, int)
    for seed in range(number, GAMES, len(ALL_SETUPS)):
        assert ends_with_every_card(fresh.copy().record, new_rng(seed), codes, places), seed


def test_a_card_in_two_places_is_noticed():
    state = start(SETUPS[0])
    state.record.buried = 1
    assert not all_there(state.record, np.zeros(60, int))
