"""The few moves worth searching, out of a hundred or more.

A glance at each move makes a shortlist, and the evaluation then puts that in order.
"""

import numpy as np

from ai.search import Menu
from ai.shelfie.distance import distance
from ai.shelfie.evaluation import worth
from ai.shelfie.features import Floats
from engines.compiler import compiled, inlined
from engines.record import MAX_MOVES, Ints
from engines.shelfie.board import MOST_TILES, cell_of, count_of, list_takes
from engines.shelfie.common import meets
from engines.shelfie.personal import CARDS
from engines.shelfie.record import ROOM, Room
from engines.shelfie.rules import play
from engines.shelfie.scoring import token_points
from engines.shelfie.shelf import COLUMNS, TYPES, UP, WHOLE_SHELF, beside, filled, landing

# What a glance makes of a tile, and of a goal met, roughly in points.
_TILE, _TOUCH, _MATCH, _MISMATCH, _GOAL = 0.5, 1.2, 2.0, -1.2, 5.0


@inlined
def best_moves(
    room: Room, menu: Menu, evaluated: int, kept: int, every_place: bool, weights: Floats
) -> int:
    """Write the best moves, each with the lead that it gives, and return how many.

    Without `every_place`, takes that differ only in where their tiles lie count as one.
    """
    return _rank(room, menu, _shortlist(room, menu, evaluated, every_place), kept, weights)


@compiled
def _shortlist(room: Room, menu: Menu, length: int, every_place: bool) -> int:
    shelf, card = room.shelf[room.active], CARDS[room.face[room.active]]
    cells, marked = filled(shelf), filled(card)
    near = _fewest_missing(room)
    takes = np.empty(MAX_MOVES // 2, np.int64)
    count, seen = 0, 0
    for take in range(list_takes(room, 0, MOST_TILES, takes, 0)):
        code, tiles = takes[take], count_of(takes[take])
        if tiles < MOST_TILES and not every_place:
            kinds = 1 << _kinds(room, code)
            if seen & kinds:
                continue
            seen |= kinds
        for column in range(COLUMNS):
            lowest = landing(cells, column)
            if not lowest << tiles - 1 & WHOLE_SHELF:
                continue
            value, under = 0.0, -1
            for i in range(tiles):
                tile, cell = room.board[cell_of(code, i)], lowest << i * UP
                value += _TILE + _TOUCH * (tile == under or beside(cell) & shelf[tile] != 0)
                if cell & marked:
                    value += _MATCH if cell & card[tile] else _MISMATCH
                under = tile
            if tiles >= near and _meets_a_goal(room, code, lowest):
                value += _GOAL
            count = _insert(menu, count, length, code | column, value)
    return count


@compiled
def _rank(room: Room, menu: Menu, count: int, length: int, weights: Floats) -> int:
    """Keep the best of the menu's moves, with the lead over the next seat that each gives."""
    trial = np.empty(1, ROOM)
    rival = np.full(MOST_TILES + 1, np.nan)  # what the next seat is worth, by tiles taken
    seat, following, kept = room.active, (room.active + 1) % room.players, 0
    for i in range(count):
        code, trial[0] = menu[i].code, room
        after, tiles = trial[0], count_of(code)
        play(after, code)
        if token_points(after, seat) > token_points(room, seat):  # that leaves the rival less
            theirs = worth(after, following, weights)
        else:
            if np.isnan(rival[tiles]):
                rival[tiles] = worth(after, following, weights)
            theirs = rival[tiles]
        kept = _insert(menu, kept, length, code, worth(after, seat, weights) - theirs)
    return kept


@compiled
def _insert(menu: Menu, count: int, length: int, code: int, value: float) -> int:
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


@compiled
def _kinds(room: Room, code: int) -> int:
    """A number under 64 for the types, in order, of a take of one or two tiles."""
    number = 0
    for i in range(count_of(code)):
        number = number * TYPES + room.board[cell_of(code, i)] + 1
    return number


@compiled
def _fewest_missing(room: Room) -> int:
    fewest = MOST_TILES + 1
    for i in range(room.goal_count):
        if not room.token[room.active, i]:
            fewest = min(fewest, distance(room.shelf[room.active], room.goal[i])[0])
    return fewest


@compiled
def _meets_a_goal(room: Room, code: int, lowest: int) -> bool:
    shelf, met = room.shelf[room.active], False
    _toggle(room, shelf, code, lowest)
    for i in range(room.goal_count):
        met |= not room.token[room.active, i] and meets(shelf, room.goal[i])
    _toggle(room, shelf, code, lowest)
    return met


@compiled
def _toggle(room: Room, shelf: Ints, code: int, lowest: int) -> None:
    for i in range(count_of(code)):
        shelf[room.board[cell_of(code, i)]] ^= lowest << i * UP
