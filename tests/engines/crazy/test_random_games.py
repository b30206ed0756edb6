"""Many random games in a compiled loop, with the cards counted at every step.

PYTEST_DONT_REWRITE, for numba cannot compile what pytest makes of an assertion.
"""

import os

import numpy as np
import pytest

from engines.bits import size
from engines.compiler import compiled
from engines.crazy.codes import ACCEPT, list_moves, play
from engines.crazy.flow import resume
from engines.crazy.game import GAME
from engines.crazy.pieces import total
from engines.crazy.record import DISCARDING, cards_built, hand_of
from engines.record import EVERYONE, MAX_MOVES, NOBODY, NOTHING
from engines.rng import below, new_rng, serve
from tests.engines.crazy.pieces import SETUPS

GAMES = int(os.environ.get("NODEALER_GAMES", "600"))


@compiled
def cards_out_of_play(table):
    """Those in no deck, hand or building. Asserts that no card is in two places."""
    placed, count, laid_down = 0, 0, 0
    for slot in range(54):
        if slot >= table.top:
            assert table.holder[slot] == NOBODY and table.seen[slot] == 0
            placed, count = placed | 1 << table.face[slot], count + 1
        elif table.holder[slot] == NOBODY:
            assert table.seen[slot] == EVERYONE
            laid_down |= 1 << table.face[slot]
    for seat in range(table.players):
        placed |= hand_of(table, seat) | cards_built(table, seat)
        count += table.hand_size[seat]
        assert table.stock[seat] >= 0 and table.stock[seat] & 0x80808080 == 0
        settled = table.awaits != NOTHING and table.phase != DISCARDING and not table.has_rolled
        assert total(table.stock[seat]) <= 20 or not settled
    for building in range(table.built):
        count += size(table.made_of[building])
    assert size(placed) == count and placed | laid_down == 2**54 - 1
    return laid_down & ~placed


@compiled
def play_at_random(table, codes, rng):
    trades, gone = 0, 0
    serve(table, rng, resume)
    for _ in range(100 * 4 * 200):
        if table.awaits == NOTHING:
            break
        code = codes[below(rng, list_moves(table, codes))]
        trades += code == ACCEPT
        play(table, code)
        serve(table, rng, resume)
        assert cards_out_of_play(table) & gone == gone
        gone = cards_out_of_play(table)
    return trades


@pytest.mark.parametrize("setup", SETUPS)
def test_random_games_trade_end_and_account_for_every_card(setup):
    codes, games, trades = np.zeros(MAX_MOVES, np.int64), -(-GAMES // len(SETUPS)), 0
    for seed in range(games):
        state = GAME.start(setup)
        trades += play_at_random(state.record, codes, new_rng(seed))
        assert state.over, f"seed {seed}"
    assert trades > games
