"""The moves that the prompt gives as examples. A newcomer will type them, so none is a blunder."""

from collections.abc import Iterable, Iterator

from engines.bits import members
from engines.lands.battle import card_at
from engines.lands.board import FORWARD, cell_name, distance
from engines.lands.commands import next_advance, write_move
from engines.lands.options import SIEGE, free_cells, siege_targets, stride
from engines.lands.state import LandsState
from engines.terms import Move

_BLOWS = ("siege", "shoot", "attack", "use", "cast")


def examples(view: LandsState) -> list[str]:
    """For the mover, whose hand the view knows. With a win in reach, only that."""
    moves = view.moves()
    if win := winning_siege(view):
        return [_typed(view, win)]
    blows = [move for verb in _BLOWS for move in moves if move.verb == verb]
    ahead = FORWARD[view.active]
    steps = [m for m in moves if m.verb == "move" and m.args[1] - m.args[0] == ahead]
    action = next(_good_blows(view, blows), None) or next(_safe_steps(view, steps), None)
    typed = [_typed(view, move) for move in (_best_summon(view, moves), action) if move]
    return [*typed, *["advance"] * _may_advance(view), "end"]


def winning_siege(view: LandsState) -> Move | None:
    if view.scores()[1 - view.active] > 1:
        return None
    for cell, unit in view.units(view.active).items():
        for land in view.targets(SIEGE, cell):
            if not unit.tapped and unit.card.attack >= view.site(land).life:
                return Move("siege", (cell, land))
    return None


def _typed(view: LandsState, move: Move) -> str:
    if move.verb in ("siege", "attack"):
        return " ".join(map(cell_name, move.args))
    return write_move(view, move)


def _after(view: LandsState, move: Move) -> LandsState:
    (after := view.copy()).apply(move)
    return after


def _best_summon(view: LandsState, moves: Iterable[Move]) -> Move | None:
    """The dearest creature that harms no friend, where it shields the lands best."""
    summons = [move for move in moves if move.verb == "summon"]
    for slot in sorted({move.cards[0] for move in summons}, key=lambda s: -view.card(s).cost):
        by_cell = {move.args[0]: move for move in summons if move.cards[0] == slot}
        outcomes = [(move, _after(view, move)) for move in by_cell.values()]
        move, after = min(outcomes, key=lambda pair: _danger(pair[1], view.active))
        if _loses_nothing(view, after):
            return move
    return None


def _good_blows(view: LandsState, moves: Iterable[Move]) -> Iterator[Move]:
    """Those that destroy a land, or kill at no loss."""
    seat, enemy = view.active, 1 - view.active
    for move in moves:
        after = _after(view, move)
        if move.verb == "siege":
            if after.scores()[enemy] < view.scores()[enemy]:
                yield move
        elif _army(after, enemy) < _army(view, enemy) and (
            _loses_nothing(view, after) and _danger(after, seat) <= _danger(view, seat)
        ):
            yield move


def _safe_steps(view: LandsState, moves: Iterable[Move]) -> Iterator[Move]:
    """Those that uncover no land, and end beside no enemy that would win the fight."""
    for move in moves:
        after, goal = _after(view, move), move.args[1]
        mine = after.unit(goal)
        assert mine is not None
        is_prey = any(
            distance(cell, goal) == 1
            and enemy.card.attack - mine.card.armor >= mine.life
            and mine.card.attack - enemy.card.armor < enemy.life
            for cell, enemy in after.units(1 - view.active).items()
        )
        if not is_prey and _danger(after, view.active) <= _danger(view, view.active):
            yield move


def _may_advance(view: LandsState) -> bool:
    if not (move := next_advance(view)):
        return False
    while move and any(_safe_steps(view, [move])):
        move = next_advance(view := _after(view, move))
    return move is None


def _loses_nothing(view: LandsState, after: LandsState) -> bool:
    return _army(after, view.active) >= _army(view, view.active)


def _army(view: LandsState, seat: int) -> set[int]:
    """Its slots."""
    return {int(view.record.board[cell]) for cell in members(view.record.army[seat])}


def _danger(view: LandsState, seat: int) -> tuple[int, int]:
    """How many of a seat's lands the enemy could besiege in one move, and how many in two."""
    battle, soon, later = view.record, 0, 0
    free = free_cells(battle)
    for cell in members(battle.army[1 - seat]):
        steps = stride(battle, card_at(battle, cell))
        soon |= siege_targets(battle, 1 - seat, cell, steps, free)
        later |= siege_targets(battle, 1 - seat, cell, 2 * steps, free)
    return soon.bit_count(), later.bit_count()
