"""A game of Five Lands behind the common interface."""

from collections.abc import Iterator

from engines.bits import members
from engines.compiled import CompiledRules
from engines.lands import options, rules
from engines.lands.aiming import NO_TARGET
from engines.lands.battle import BY_LIMIT, EMPTY
from engines.lands.board import land_cells
from engines.lands.effects import resolve_next
from engines.lands.options import CAST, END, HEAL, SUMMON, VERBS
from engines.lands.position import LandsPosition
from engines.lands.referee import check_move
from engines.terms import Move, Plain


def order(action: int, cell: int, target: int, *cards: int) -> Move:
    """A move as the log records it."""
    cells = {END: [], HEAL: [cell], CAST: [target]}.get(action, [cell, target])
    return Move(VERBS[action], tuple(cell for cell in cells if cell != NO_TARGET), cards)


class LandsState(LandsPosition):
    rules = CompiledRules(options.list_moves, rules.play, rules.resume)

    def _check(self, move: Move) -> None:
        check_move(self, move)

    def _apply(self, move: Move) -> None:
        self._begin(move)
        rules.settle(self.record)

    def _begin(self, move: Move) -> None:
        action = VERBS.index(move.verb)
        cells = {HEAL: move.args * 2, CAST: (0, *move.args)}.get(action, move.args)
        cell, target, *_ = (*cells, NO_TARGET, NO_TARGET)
        rules.begin(self.record, action, cell, target, sum(move.cards))

    def stages(self, move: Move) -> Iterator["LandsState"]:
        """A copy as a move leaves it before any effect, and then after each link of its chain."""
        (stage := self.copy())._begin(move)
        yield stage
        while stage.record.resolved < stage.record.triggered and not stage.record.ending:
            resolve_next((stage := stage.copy()).record)
            yield stage

    def public(self) -> Plain:
        turn, *by_slot, own = super().public()
        return [turn, *(values[: 2 * self.cards.deck_size] for values in by_slot), own]

    def _public(self) -> Plain:
        battle = self.record
        shared = [
            int(battle.first),
            int(battle.resource),
            battle.board.tolist(),
            battle.health.tolist(),
            members(battle.ready),
            [self.deck(seat) for seat in range(2)],
            members(battle.buried),
        ]
        if battle.version == 1:
            return shared
        faces = battle.face[battle.board[battle.board != EMPTY]]
        marks = map(members, (battle.played, battle.woken, battle.stunned))
        return [*shared, battle.attack[faces].tolist(), battle.life[faces].tolist(), *marks]

    def move_for(self, code: int) -> Move:
        action, cell, target, design = options.decode(code)
        if action in (SUMMON, CAST):
            return order(action, cell, target, options.slot_for(self.record, design))
        return order(action, cell, target)

    def scores(self) -> list[int]:
        return [sum(self.site(cell).life > 0 for cell in land_cells(seat)) for seat in range(2)]

    def winners(self) -> list[int]:
        might = [rules.might(self.record, seat) for seat in range(2)]
        return [seat for seat in range(2) if might[seat] == max(might)]

    def hit_limit(self) -> bool:
        return bool(self.record.ending == BY_LIMIT)
