"""What happens, or would, in sentences for the log and for previews."""

from collections.abc import Sequence

from engines.lands.battle import BY_FAMINE, BY_LIMIT
from engines.lands.board import FORWARD, cell_name, land_cells
from engines.lands.position import Unit
from engines.lands.rules import MAX_ROUNDS, weakest_land
from engines.lands.state import LandsState
from engines.record import UNKNOWN
from engines.sentences import Sentence, series
from engines.terms import Chance, Deal, Move, Show


class LandsStory:
    """One step, told from the views before and after it."""

    def __init__(self, before: LandsState, after: LandsState, names: Sequence[str]) -> None:
        self.before = before
        self.after = after
        self.names = names

    def preview(self, move: Move) -> list[str]:
        if move.verb == "summon":
            return [self._payment(move), *self._arrival(move)]
        if move.verb != "end":
            return [self._action(move, self._unit(move.args[0]).card.name)]
        lands = land_cells(self.before.active)
        if exposed := series(cell_name(land) for land in lands if self.after.besiegers(land)):
            return [
                Sentence(
                    "lands.preview.exposed",
                    "Your turn ends, with {cells} open to a siege.",
                    cells=exposed,
                )
            ]
        return [Sentence("lands.preview.end", "Your turn ends.")]

    def of_move(self, move: Move) -> list[str]:
        name = self.names[self.before.active]
        if move.verb == "end":
            return [Sentence("lands.ends-turn", "{name} ends the turn.", name=name), *self._dawn()]
        if move.verb == "summon":
            card, cell = self.before.card(move.cards[0]).name, cell_name(move.args[0])
            summons = Sentence(
                "lands.summons", "{name} summons {card} on {cell}.", name=name, card=card, cell=cell
            )
            return [summons, *self._arrival(move)]
        card = self._unit(move.args[0]).card.name
        actor = Sentence("lands.owned", "{name}'s {card}", name=name, card=card)
        last = [self._defeat(1 - self.after.active)] if self.after.over else []
        return [self._action(move, actor), *last]

    def of_request(self) -> list[str]:
        match self.before.awaits():
            case Chance():
                name = self.names[self.after.active]
                return [Sentence("lands.goes-first", "{name} is drawn to go first.", name=name)]
            case Deal(cards):
                slots = [slot for slot, _ in cards]
                return self._returns(slots) + self._losses(slots)
            case Show(slots):
                return self._losses(slots)
        return []

    def _payment(self, move: Move) -> str:
        before, after, lands = self.before, self.after, land_cells(self.after.active)
        card, cell = before.card(move.cards[0]).name, cell_name(move.args[0])
        count = sum(after.site(land).tapped != before.site(land).tapped for land in lands)
        left = int(after.record.resource)
        if taps := series(self._land(lands[column]) for column in after.record.paid[:count]):
            return Sentence(
                "lands.preview.summon",
                "{card} to {cell} taps {lands}; {left} resource left.",
                card=card,
                cell=cell,
                lands=taps,
                left=left,
            )
        return Sentence(
            "lands.preview.summon-untapped",
            "{card} to {cell} taps no land; {left} resource left.",
            card=card,
            cell=cell,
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
        """What a creature does as it is summoned."""
        card, land = self.before.card(move.cards[0]).name, move.args[0] - FORWARD[self.after.active]
        lines: list[str] = [
            Sentence(
                "lands.strikes",
                "{card} strikes {cell}: {outcome}.",
                card=card,
                cell=cell_name(cell),
                outcome=self._fate(cell),
            )
            for cell in move.args[1:]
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
        if isinstance(deal := self.after.awaits(), Deal):
            lines.append(
                Sentence(
                    "lands.draws",
                    "{card} draws a card.",
                    "{card} draws {count} cards.",
                    card=card,
                    count=len(deal.cards),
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
        last = [self._defeat(seat)] if after.record.ending == BY_FAMINE else []
        return [self._famine(self.names[seat], weakest_land(self.before.record, seat)), *last]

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

    def _returns(self, slots: Sequence[int]) -> list[str]:
        """Other draws go untold: they are routine, and the log is a few lines high."""
        name = self.names[self.after.active]
        looters = [self.after.card(slot).name for slot in slots if self.after.is_open(slot)]
        return [
            Sentence(
                "lands.looter-returns",
                "{name} draws {card}, back from looting.",
                name=name,
                card=card,
            )
            for card in looters
        ]

    def _losses(self, slots: Sequence[int]) -> list[str]:
        graveyard = self.after.graveyard(self.after.active)
        return [self._loss(slot) for slot in slots if slot in graveyard]

    def _loss(self, slot: int) -> str:
        name = self.names[self.after.active]
        if self.after.face(slot) == UNKNOWN:
            return Sentence(
                "lands.hand-full-unseen",
                "{name}'s hand is full, so it goes to the graveyard.",
                name=name,
            )
        return Sentence(
            "lands.hand-full",
            "{name}'s hand is full, so {card} goes to the graveyard.",
            name=name,
            card=self.after.card(slot).name,
        )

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
        card = self.before.site(cell).card.name
        return Sentence("lands.land-on-cell", "{card} on {cell}", card=card, cell=cell_name(cell))
