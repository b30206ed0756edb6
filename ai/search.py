"""Information-set MCTS (Cowling, Powley and Whitehouse, 2012), compiled once into each game.

The tree is a hash table. A node's key is a hash of the moves that lead to it, so the worlds that
simulations deal, each with other moves on offer, share nodes without any lists of children.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engines.compiler import compiled, inlined
from engines.dealer import Rng, deal_unseen, new_rng
from engines.game import State
from engines.record import MAX_MOVES, MAX_PLAYERS, NOTHING

Menu = NDArray[Any]  # of OPTION
Rewards = NDArray[np.float64]  # by seat, from 0 to 1: the chance of winning
Work = tuple[NDArray[Any], NDArray[Any], Menu, Menu, NDArray[np.int64], Rewards, Rng]

# A prior is the policy's opinion of a move. Higher ones are tried first, and a prior counts as
# that much extra reward in total, so it fades as the move is visited.
OPTION = np.dtype([("code", "i8"), ("prior", "f8")])
_NODE = np.dtype([("key", "i8"), ("visits", "i4"), ("available", "i4"), ("reward", "f8")])
_MAX_DEPTH = 64
_ROOT = 0x243F6A8885A308D3  # any key that looks like no move
_LOGS = np.log(np.maximum(np.arange(4096), 1))


class Tree:
    """One search of one position, which can be grown a little at a time."""

    def __init__(self, view: State[Any], root: Menu, simulations: int, seed: int) -> None:
        self._seat = view.record.seat
        self._root = root
        self._nodes = np.zeros(2 << simulations.bit_length(), _NODE)  # never over half full
        states = np.concatenate([view.array, view.array], dtype=view.array.dtype)
        path = np.zeros((_MAX_DEPTH, 2), np.int64)
        menu = np.zeros(MAX_MOVES, OPTION)
        rng = np.repeat(new_rng(seed), 2)  # the generator's state, and the seed that restarts it
        self.work: Work = (states, self._nodes, root, menu, path, np.zeros(MAX_PLAYERS), rng)

    def tally(self) -> NDArray[np.float64]:
        """The visits and the total reward of each move at the root, as two rows."""
        totals = np.zeros((2, len(self._root)))
        _tally(self._nodes, self._root, int(self._seat), totals)
        return totals


@inlined
def search(
    work: Work,
    simulations: int,
    exploration: float,
    candidates: Callable[[Any, int, int, Menu], int],
    advance: Callable[[Any, int, Rng], None],
    playout: Callable[[Any, Rng, Rewards], None],
) -> None:
    """Grow a tree. A game supplies three compiled functions:

    - `candidates(state, depth, visits, menu)` writes the moves worth trying in a position that has
      had this many visits, and returns their number. With one, it is simply played; with none,
      the playout starts here. The menu is the tree's own and starts as zeros, so a policy may
      keep notes in the end that it does not fill.
    - `advance(state, code, rng)` makes a move and serves what follows it.
    - `playout(state, rng, rewards)` plays on or evaluates, also when the game is over.
    """
    states, nodes, root, menu, path, rewards, rng = work
    world = states[1]
    for _ in range(simulations):
        states[1] = states[0]
        key, depth, visits = _ROOT, 0, 1
        while visits > 0 and depth < _MAX_DEPTH and world.awaits != NOTHING:
            options = root if depth == 0 else menu
            count = len(root) if depth == 0 else candidates(world, depth, visits, menu)
            if count == 0:
                break
            code = options[0].code
            if count > 1 or depth == 0:
                code = _select(nodes, key, world.seat, options, count, exploration)
                key = _child(key, world.seat, code)
                place = _find(nodes, key)
                nodes[place].key = key
                visits = nodes[place].visits
                if depth == 0:
                    # The nth try of every move meets the same cards and dice, so that luck cancels
                    # out when moves are compared.
                    rng[0] = np.uint64(_child(int(np.int64(rng[1])), 0, visits))
                    deal_unseen(states[0], world, rng)
                path[depth, 0], path[depth, 1] = place, world.seat
                depth += 1
            advance(world, code, rng)
        playout(world, rng, rewards)
        for step in range(depth):
            node = nodes[path[step, 0]]
            node.visits += 1
            node.reward += rewards[path[step, 1]]


@compiled
def _select(
    nodes: NDArray[Any], key: int, seat: int, options: Menu, count: int, exploration: float
) -> int:
    """UCB1, with the times that a move was available in place of its parent's visits."""
    choice, best = 0, -math.inf
    for i in range(count):
        node = nodes[_find(nodes, _child(key, seat, options[i].code))]
        if node.visits == 0:
            score = 1e6 + options[i].prior
        else:
            node.available += 1
            times = node.available + 1
            log = _LOGS[times] if times < len(_LOGS) else math.log(times)
            share = 1.0 / node.visits
            score = (node.reward + options[i].prior) * share + exploration * math.sqrt(log * share)
        if score > best:
            choice, best = i, score
    return int(options[choice].code)


@compiled
def _child(key: int, seat: int, code: int) -> int:
    mixed = (np.uint64(key ^ code) + np.uint64(seat << 58)) * np.uint64(0x2545F4914F6CDD1D)
    mixed = (mixed ^ mixed >> np.uint64(29)) * np.uint64(0x5851F42D4C957F2D)
    return int(np.int64(mixed) | 1)  # never 0, which marks a free place


@compiled
def _find(nodes: NDArray[Any], key: int) -> int:
    """Where this key's node is, or the free place where it belongs."""
    mask = len(nodes) - 1
    place = key >> 32 & mask
    while nodes[place].key != key and nodes[place].key != 0:
        place = place + 1 & mask
    return place


@compiled
def _tally(nodes: NDArray[Any], root: Menu, seat: int, totals: NDArray[np.float64]) -> None:
    for i in range(len(root)):
        node = nodes[_find(nodes, _child(_ROOT, seat, root[i].code))]
        totals[0, i], totals[1, i] = node.visits, node.reward
