"""The moves that the prompt gives as examples. A newcomer will type them, so none is a blunder."""

from collections.abc import Iterable, Iterator

from engines.bits import members
from engines.lands.battle import card_at
from engines.lands.board import COLUMNS, FORWARD, cell_name, distance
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
    action = _best_blow(view, blows) or next(_safe_steps(view, steps), None)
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


def rescue(view: LandsState) -> tuple[int, str] | None:
    """A land that would fall next turn, and the move that saves it at the least loss."""
    seat = view.active
    if winning_siege(view) or not (doomed := _doomed(view, seat)):
        return None
    outcomes = [(move, _after(view, move)) for move in view.moves() if move.verb != "end"]
    saving = [(move, after) for move, after in outcomes if _doomed(after, seat) < doomed]
    if not saving:
        return None
    move, after = min(saving, key=lambda o: (len(_doomed(o[1], seat)), -_profit(view, o[1])))
    return min(doomed - _doomed(after, seat)), _typed(view, move)


def _typed(view: LandsState, move: Move) -> str:
    if move.verb in ("siege", "attack"):
        return " ".join(map(cell_name, move.args))
    return write_move(view, move)


def _after(view: LandsState, move: Move) -> LandsState:
    (after := view.copy()).apply(move)
    return after


def _best_summon(view: LandsState, moves: Iterable[Move]) -> Move | None:
    """The dearest creature that harms no friend, where it shields the lands best."""

    def flaws(move: Move, after: LandsState) -> tuple[object, ...]:
        cell, *aims = move.args
        return (
            _danger(after, view.active),
            -_profit(view, after),
            -sum(unit.card.cost for unit in map(view.unit, aims) if unit),
            not view.site(cell - FORWARD[view.active]).life,
            abs(cell % COLUMNS - COLUMNS // 2),
        )

    summons = [move for move in moves if move.verb == "summon"]
    for slot in sorted({move.cards[0] for move in summons}, key=lambda s: -view.card(s).cost):
        outcomes = [(move, _after(view, move)) for move in summons if move.cards[0] == slot]
        if harmless := [pair for pair in outcomes if _loses_nothing(view, pair[1])]:
            return min(harmless, key=lambda pair: flaws(*pair))[0]
    return None


def _best_blow(view: LandsState, moves: Iterable[Move]) -> Move | None:
    """One that destroys a land, or else the best kill that loses nothing and is worth its price."""
    seat, enemy = view.active, 1 - view.active
    kills: list[tuple[float, Move]] = []
    for move in moves:
        after = _after(view, move)
        if move.verb == "siege":
            if after.scores()[enemy] < view.scores()[enemy]:
                return move
        elif _army(after, enemy) < _army(view, enemy) and (
            _loses_nothing(view, after) and _danger(after, seat) <= _danger(view, seat)
        ):
            kills.append((_profit(view, after), move))
    profit, best = max(kills, key=lambda kill: kill[0], default=(0, None))
    return best if profit >= 0 else None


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


def _profit(view: LandsState, after: LandsState) -> float:
    """In resource: what a move takes from the enemy, less what it costs the mover."""

    def taken(seat: int) -> float:
        gone = _army(view, seat) - _army(after, seat)  # one in a hand can be summoned again
        dead = after.graveyard(seat)
        return sum((view.card(slot).cost + 1) / (1 if slot in dead else 2) for slot in gone)

    seat = view.active
    summoned = sum(after.card(slot).cost for slot in _army(after, seat) - _army(view, seat))
    spent = int(view.record.resource) - int(after.record.resource) - summoned
    return taken(1 - seat) - taken(seat) - spent


def _doomed(view: LandsState, seat: int) -> set[int]:
    """The lands of a seat that one enemy could destroy with its next action."""
    return {
        land
        for cell in members(view.record.army[1 - seat])
        for land in view.targets(SIEGE, cell)
        if not view.is_stunned(cell)
        and (enemy := view.unit(cell))
        and enemy.card.attack >= view.site(land).life
    }


def _danger(view: LandsState, seat: int) -> tuple[int, int]:
    """How many of a seat's lands the enemy could besiege in one move, and how many in two."""
    battle, soon, later = view.record, 0, 0
    free = free_cells(battle)
    for cell in members(battle.army[1 - seat]):
        if view.is_stunned(cell):
            continue
        steps = stride(battle, card_at(battle, cell))
        soon |= siege_targets(battle, 1 - seat, cell, steps, free)
        later |= siege_targets(battle, 1 - seat, cell, 2 * steps, free)
    return soon.bit_count(), later.bit_count()
