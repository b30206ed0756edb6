"""A game of Five Lands behind the common interface."""

from engines.bits import members
from engines.compiled import CompiledRules
from engines.lands import options, rules
from engines.lands.battle import BY_LIMIT
from engines.lands.board import land_cells
from engines.lands.options import END, HEAL, NO_TARGET, SUMMON, VERBS
from engines.lands.position import LandsPosition
from engines.lands.referee import check_move
from engines.terms import Move, Plain


def order(action: int, cell: int, target: int) -> Move:
    """A creature's action as the log records it."""
    return Move(VERBS[action], (cell,) if action == HEAL else (cell, target))


class LandsState(LandsPosition):
    rules = CompiledRules(options.list_moves, rules.play, rules.resume)

    def _check(self, move: Move) -> None:
        check_move(self, move)

    def _apply(self, move: Move) -> None:
        action = VERBS.index(move.verb)
        if action == END:
            rules.end_turn(self.record)
        elif action == SUMMON:
            cell, target = (*move.args, NO_TARGET)[:2]
            rules.summon(self.record, move.cards[0], cell, target)
        else:
            rules.act(self.record, action, move.args[0], move.args[-1])

    def _public(self) -> Plain:
        battle = self.record
        return [
            int(battle.first),
            int(battle.resource),
            battle.board.tolist(),
            battle.health.tolist(),
            members(battle.ready),
            [self.deck(seat) for seat in range(2)],
            members(battle.buried),
        ]

    def move_for(self, code: int) -> Move:
        action, cell, target, design = options.decode(code)
        if action == END:
            return Move("end")
        if action == SUMMON:
            cells = (cell,) if target == NO_TARGET else (cell, target)
            return Move("summon", cells, (options.slot_for(self.record, design),))
        return order(action, cell, target)

    def scores(self) -> list[int]:
        return [sum(self.site(cell).life > 0 for cell in land_cells(seat)) for seat in range(2)]

    def winners(self) -> list[int]:
        might = [rules.might(self.record, seat) for seat in range(2)]
        return [seat for seat in range(2) if might[seat] == max(might)]

    def hit_limit(self) -> bool:
        return bool(self.record.ending == BY_LIMIT)
