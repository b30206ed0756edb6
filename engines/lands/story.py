"""What a move does, or would, in sentences for the log and for previews."""

from collections.abc import Sequence

from engines.lands.aftermath import land_name, tell_chain
from engines.lands.battle import BY_LIMIT
from engines.lands.board import FORWARD, cell_name, land_cells
from engines.lands.position import Unit
from engines.lands.rules import MAX_ROUNDS, weakest_land
from engines.lands.state import LandsState
from engines.sentences import Sentence, series
from engines.terms import Move


class LandsStory:
    """One move, told from the view before it. `after` is still short of the move's effects."""

    def __init__(self, before: LandsState, move: Move, names: Sequence[str]) -> None:
        self.before, self.move, self.names = before, move, names
        self.stages = [*before.stages(move)]
        self.after = self.stages[0]

    def preview(self) -> list[str]:
        move = self.move
        if move.cards:
            return [self._payment(move), *self._arrival(move), *self._chain()]
        if move.verb != "end":
            return [self._action(move, self._actor()), *self._chain()]
        lands, last = land_cells(self.before.active), self.stages[-1]
        if exposed := series(cell_name(land) for land in lands if last.besiegers(land)):
            return [
                Sentence(
                    "lands.preview.exposed",
                    "Your turn ends, with {cells} open to a siege.",
                    cells=exposed,
                )
            ]
        return [Sentence("lands.preview.end", "Your turn ends.")]

    def account(self) -> list[str]:
        beaten = [seat for seat, lands in enumerate(self.stages[-1].scores()) if not lands]
        return [*self._opening(self.move), *self._chain(), *map(self._defeat, beaten)]

    def _opening(self, move: Move) -> list[str]:
        name = self.names[self.before.active]
        if move.verb == "end":
            return [Sentence("lands.ends-turn", "{name} ends the turn.", name=name), *self._dawn()]
        if not move.cards:
            actor = Sentence("lands.owned", "{name}'s {card}", name=name, card=self._actor())
            return [self._action(move, actor)]
        card = self.before.card(move.cards[0]).name
        if move.verb == "cast":
            return [Sentence("lands.casts", "{name} casts {card}.", name=name, card=card)]
        cell = cell_name(move.args[0])
        summons = Sentence(
            "lands.summons", "{name} summons {card} on {cell}.", name=name, card=card, cell=cell
        )
        return [summons, *self._arrival(move)]

    def _chain(self) -> list[str]:
        return [*tell_chain(self.stages, self.names)]

    def _actor(self) -> str:
        piece = self.before.piece(self.move.args[0])
        assert piece is not None
        return piece.card.name

    def _payment(self, move: Move) -> str:
        before, after, lands = self.before, self.after, land_cells(self.after.active)
        card = before.card(move.cards[0]).name
        if move.verb == "summon":
            cell = cell_name(move.args[0])
            card = Sentence("lands.preview.entering", "{card} to {cell}", card=card, cell=cell)
        count = sum(after.site(land).tapped != before.site(land).tapped for land in lands)
        left = int(after.record.resource)
        if taps := series(self._land(lands[column]) for column in after.record.paid[:count]):
            return Sentence(
                "lands.preview.payment",
                "{card} taps {lands}; {left} resource left.",
                card=card,
                lands=taps,
                left=left,
            )
        return Sentence(
            "lands.preview.payment-untapped",
            "{card} taps no land; {left} resource left.",
            card=card,
            left=left,
        )

    def _action(self, move: Move, actor: str) -> str:
        origin, goal = move.args[0], move.args[-1]
        cell, target = cell_name(origin), cell_name(goal)
        match move.verb:
            case "move":
                return Sentence(
                    "lands.moves",
                    "{actor} moves from {cell} to {target}.",
                    actor=actor,
                    cell=cell,
                    target=target,
                )
            case "teleport":
                return Sentence(
                    "lands.teleports",
                    "{actor} teleports from {cell} to {target}.",
                    actor=actor,
                    cell=cell,
                    target=target,
                )
            case "use":
                return Sentence(
                    "lands.uses", "{actor} on {cell} uses its ability.", actor=actor, cell=cell
                )
            case "siege":
                return self._siege(actor, origin, goal)
        other, outcome = self._unit(goal).card.name, self._fate(goal)
        match move.verb:
            case "heal":
                return Sentence(
                    "lands.heals",
                    "{actor} on {cell} heals: {outcome}.",
                    actor=actor,
                    cell=cell,
                    outcome=outcome,
                )
            case "mend":
                return Sentence(
                    "lands.mends",
                    "{actor} on {cell} mends {other} on {target}: {outcome}.",
                    actor=actor,
                    cell=cell,
                    other=other,
                    target=target,
                    outcome=outcome,
                )
            case "shoot":
                return Sentence(
                    "lands.shoots",
                    "{actor} on {cell} shoots {other} on {target}: {outcome}.",
                    actor=actor,
                    cell=cell,
                    other=other,
                    target=target,
                    outcome=outcome,
                )
        if self.after.unit(origin) or self.after.unit(goal):
            outcome = series([outcome, self._fate(origin)])
        else:
            outcome = Sentence("lands.both-die", "both die")
        return Sentence(
            "lands.attacks",
            "{actor} on {cell} attacks {other} on {target}: {outcome}.",
            actor=actor,
            cell=cell,
            other=other,
            target=target,
            outcome=outcome,
        )

    def _siege(self, actor: str, origin: int, goal: int) -> str:
        land, card = self._land(goal), self._unit(origin).card.name
        if life := self.after.site(goal).life:
            return Sentence(
                "lands.besieges",
                "{actor} besieges {land}: {life} life left, {card} dies.",
                actor=actor,
                land=land,
                life=life,
                card=card,
            )
        return Sentence(
            "lands.loots",
            "{actor} besieges {land}: it falls, and is looted.",
            actor=actor,
            land=land,
        )

    def _arrival(self, move: Move) -> list[str]:
        """What a creature does as it is summoned, before its effects."""
        if move.verb != "summon":
            return []
        seat, summoned = self.after.active, self.before.card(move.cards[0])
        card, land = summoned.name, move.args[0] - FORWARD[seat]
        lines: list[str] = [
            Sentence(
                "lands.strikes",
                "{card} strikes {cell}: {outcome}.",
                card=card,
                cell=cell_name(cell),
                outcome=self._fate(cell),
            )
            for cell in move.args[1:]
            if summoned.strike
        ]
        if (life := self.after.site(land).life) > self.before.site(land).life:
            lines.append(
                Sentence(
                    "lands.repairs",
                    "{card} repairs {land} to {life} life.",
                    card=card,
                    land=self._land(land),
                    life=life,
                )
            )
        if count := min(summoned.draw, len(self.after.deck(seat))):
            lines.append(
                Sentence(
                    "lands.draws",
                    "{card} draws a card.",
                    "{card} draws {count} cards.",
                    card=card,
                    count=count,
                )
            )
        return lines

    def _dawn(self) -> list[str]:
        """What happens between one turn and the next."""
        after, seat = self.after, self.after.active
        if after.record.ending == BY_LIMIT:
            return [
                Sentence(
                    "lands.out-of-rounds",
                    "The {count} round is played.",
                    "All {count} rounds are played.",
                    count=MAX_ROUNDS,
                )
            ]
        if after.deck(seat):
            return []
        return [self._famine(self.names[seat], weakest_land(self.before.record, seat))]

    def _famine(self, name: str, cell: int) -> str:
        land = self._land(cell)
        if life := self.after.site(cell).life:
            return Sentence(
                "lands.famine",
                "Famine: {name}'s {land} has {life} life left.",
                name=name,
                land=land,
                life=life,
            )
        return Sentence(
            "lands.famine-fells", "Famine: {name}'s {land} falls.", name=name, land=land
        )

    def _defeat(self, seat: int) -> str:
        return Sentence("lands.no-land-left", "{name} has no land left.", name=self.names[seat])

    def _unit(self, cell: int) -> Unit:
        unit = self.before.unit(cell)
        assert unit is not None
        return unit

    def _fate(self, cell: int) -> str:
        card = self._unit(cell).card.name
        if survivor := self.after.unit(cell):
            return Sentence(
                "lands.survives", "{card} has {life} life", card=card, life=survivor.life
            )
        return Sentence("lands.dies", "{card} dies", card=card)

    def _land(self, cell: int) -> str:
        return land_name(self.before, cell)
