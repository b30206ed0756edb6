"""The course of a game: setting up, a turn, and the end."""

from engines.compiler import compiled
from engines.record import (
    CHANCE,
    DEAL,
    MOVE,
    NOBODY,
    NOTHING,
    SCORE,
    SHUFFLE,
    Ints,
    ask,
    ask_for,
)
from engines.shelfie.board import (
    MOST_TILES,
    ask_for_tiles,
    cell_of,
    column_of,
    count_of,
    lay_tiles,
    lift,
    list_takes,
    needs_refill,
)
from engines.shelfie.common import GOAL_COUNT, TOKENS, meets
from engines.shelfie.personal import CARD_COUNT
from engines.shelfie.record import Room
from engines.shelfie.shelf import COLUMNS, ROWS, WHOLE_SHELF, filled, height, landing


@compiled
def ask_for_lots(room: Room) -> None:
    """The first request of a game: who starts, and the common goals."""
    ask(room, CHANCE, NOBODY)
    ask_for(room, room.players, NOBODY)
    for i in range(room.goal_count):
        ask_for(room, GOAL_COUNT - i, NOBODY)


@compiled
def resume(room: Room) -> None:
    if room.first == NOBODY:
        _read_lots(room)
        ask(room, SHUFFLE, NOBODY)
        for slot in range(CARD_COUNT):
            ask_for(room, slot, NOBODY)
    elif room.awaits == SHUFFLE:
        _ask_for_personal_goals(room, DEAL)
    elif room.awaits == DEAL:
        ask_for_tiles(room)
    elif room.awaits == CHANCE:
        lay_tiles(room)
        ask(room, MOVE, room.active)
    else:
        ask(room, NOTHING, NOBODY)


@compiled
def list_moves(room: Room, codes: Ints) -> int:
    cells, count = filled(room.shelf[room.active]), 0
    for column in range(COLUMNS):
        most = min(ROWS - height(cells, column), MOST_TILES)
        count = list_takes(room, column, most, codes, count)
    return count


@compiled
def play(room: Room, code: int) -> None:
    seat = room.active
    shelf = room.shelf[seat]
    for i in range(count_of(code)):
        shelf[lift(room, cell_of(code, i))] |= landing(filled(shelf), column_of(code))
    for i in range(room.goal_count):
        if not room.token[seat, i] and meets(shelf, room.goal[i]):
            room.token[seat, i] = top_token(room, i)
    if room.finisher == NOBODY and filled(shelf) == WHOLE_SHELF:
        room.finisher = seat
    _pass_the_turn(room)


@compiled
def top_token(room: Room, stack: int) -> int:
    gone = 0
    for seat in range(room.players):
        gone += room.token[seat, stack] > 0
    return int(TOKENS[room.players, gone])


@compiled
def _read_lots(room: Room) -> None:
    room.first = room.active = room.ask[0]
    room.goal[0] = room.ask[1]
    if room.goal_count > 1:
        room.goal[1] = room.ask[2] + (room.ask[2] >= room.ask[1])


@compiled
def _ask_for_personal_goals(room: Room, request: int) -> None:
    ask(room, request, NOBODY)
    for seat in range(room.players):
        ask_for(room, seat, seat)


@compiled
def _pass_the_turn(room: Room) -> None:
    following = (room.active + 1) % room.players
    if following == room.first and room.finisher != NOBODY:
        _ask_for_personal_goals(room, SCORE)
        return
    room.active = following
    room.round_number += following == room.first
    if needs_refill(room):
        ask_for_tiles(room)
    else:
        ask(room, MOVE, following)
