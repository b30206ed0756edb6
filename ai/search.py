"""Information-set MCTS (Cowling, Powley and Whitehouse, 2012), compiled once into each game.

Each move at the root has a tree of its own, and `ai/race.py` shares the simulations among them.

A tree is a hash table. A node's key is a hash of the moves that lead to it, so the worlds that
simulations deal, each with other moves on offer, share nodes without any lists of children.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ai.tree import Tree
from engines.compiler import compiled, inlined, overwrite, scratch
from engines.record import MAX_MOVES, MAX_PLAYERS, NOTHING
from engines.rng import Rng

Menu = NDArray[Any]  # of OPTION
Rewards = NDArray[np.float64]  # from 0 to 1: the chance of winning
Work = tuple[NDArray[Any], int, int, Any, NDArray[Any], Menu, Rewards, int]
# The view, the move's code, the seed, and what each playout is given: as a rule, the effort.
Task = tuple[NDArray[Any], int, int, Any]
Grow = Callable[[Work, int], None]

# A prior is the policy's opinion of a move. Higher ones are tried first, and a prior counts as
# that much extra reward in total, so it fades as the move is visited.
OPTION = np.dtype([("code", "i8"), ("prior", "f8")])
_NODE = np.dtype([("key", "i8"), ("visits", "i4"), ("available", "i4"), ("reward", "f8")])
_MAX_DEPTH = 64
_ROOT = 0x243F6A8885A308D3  # any key that looks like no move
_LOGS = np.log(np.maximum(np.arange(4096), 1))


class CompiledTree(Tree):
    stride = 256

    def __init__(self, grow: Grow, task: Task, prior: float) -> None:
        super().__init__(task[1], prior)
        self._search, self._task = grow, task
        self._nodes = np.zeros(0, _NODE)
        self._menu = np.zeros(0, OPTION)

    def make_room(self, visits: int) -> None:
        """A simulation adds one node, and the table stays half empty."""
        super().make_room(visits)
        if len(self._nodes) < 2 * visits:
            nodes, self._nodes = self._nodes, np.zeros(2 << visits.bit_length(), _NODE)
            _refile(nodes, self._nodes)
            self._menu = np.zeros(MAX_MOVES + 4 * visits, OPTION)

    def _simulate(self, simulations: int) -> None:
        work = (*self._task, self._nodes, self._menu, self._rewards, self.visits)
        self._search(work, simulations)

    def fell(self) -> None:
        del self._nodes, self._menu


@inlined
def search(
    work: Work,
    simulations: int,
    exploration: float,
    deal: Callable[[Any, Any, Rng], None],
    candidates: Callable[[Any, int, int, Menu], int],
    advance: Callable[[Any, int, Rng], bool | None],
    playout: Callable[[Any, Any, Any, Rng, Rewards], None],
) -> None:
    """Grow a tree. A game supplies four compiled functions:

    - `deal(view, world, rng)` fills in the unseen faces of a copy of the view: `deal_unseen`, or
      something that also reads what the other players' moves have given away.
    - `candidates(state, depth, visits, menu)` writes the moves worth trying in a position that has
      had this many visits, and returns their number. With one, it is simply played; with none,
      the playout starts here. The menu is the tree's own and starts as zeros, so a policy may
      keep notes in the end that it does not fill.
    - `advance(state, code, rng)` makes a move and serves what follows it. It may return True to
      start the playout, after chance so wide that no node beyond it would be met again.
    - `playout(state, view, effort, rng, rewards)` plays on or evaluates, also when the game is
      over. `effort` is the level's simulations: the more there are, the less their noise matters,
      and the more it pays to make each with care.
    """
    views, first_move, seed, effort, nodes, menu, results, earlier = work
    # What every simulation writes is on the thread's own stack, and so in no other's cache lines.
    worlds, rng = scratch(1, views.dtype), scratch(1, np.uint64)
    places, movers = scratch(_MAX_DEPTH, np.int64), scratch(_MAX_DEPTH, np.int64)
    rewards = scratch(MAX_PLAYERS, np.float64)
    view, world = views[0], worlds[0]
    for number in range(earlier, earlier + simulations):
        overwrite(world, view)
        rng[0] = np.uint64(_child(seed, 0, number))
        deal(view, world, rng)
        is_leaf = bool(advance(world, first_move, rng))
        key, depth, visits = _ROOT, 1, number
        while not is_leaf and visits > 0 and depth < _MAX_DEPTH and world.awaits != NOTHING:
            count = candidates(world, depth, visits, menu)
            if count == 0:
                break
            code = menu[0].code
            if count > 1:
                code = _select(nodes, key, world.seat, menu, count, exploration)
                key = _child(key, world.seat, code)
                place = _find(nodes, key)
                nodes[place].key = key
                visits = nodes[place].visits
                places[depth], movers[depth] = place, world.seat
                depth += 1
            is_leaf = bool(advance(world, code, rng))
        playout(world, view, effort, rng, rewards)
        results[number] = rewards[view.seat]
        for step in range(1, depth):
            node = nodes[places[step]]
            node.visits += 1
            node.reward += rewards[movers[step]]


@compiled
def insert(menu: Menu, count: int, length: int, code: int, value: float) -> int:
    """Add a move to a menu that is sorted, best first, and at most `length` long."""
    if count == length:
        if value <= menu[count - 1].prior:
            return count
        count -= 1
    place = count
    while place and menu[place - 1].prior < value:
        menu[place].code, menu[place].prior = menu[place - 1].code, menu[place - 1].prior
        place -= 1
    menu[place].code, menu[place].prior = code, value
    return count + 1


@inlined
def note_for(notes: Menu, key: int, span: int) -> Menu:
    """A key's place, `span` options long, in a hash table that is kept in a menu's spare end."""
    place = ((key >> 40 & 0xFFFFFF) * (len(notes) // span) >> 24) * span
    return notes[place : place + span]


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
def _refile(old: NDArray[Any], new: NDArray[Any]) -> None:
    for place in range(len(old)):
        if old[place].key:
            new[_find(new, old[place].key)] = old[place]
