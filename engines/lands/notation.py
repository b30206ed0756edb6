"""Five Lands in words: commands, the log, previews, and the view for programs."""

from collections.abc import Sequence
from dataclasses import asdict

from engines.game import Notation
from engines.lands.battle import BY_FAMINE, BY_LIMIT
from engines.lands.board import FORWARD, cell_name, land_cells
from engines.lands.commands import KEYWORDS, next_advance, read_move, split_commands, write_move
from engines.lands.options import SIEGE
from engines.lands.rules import MAX_ROUNDS, weakest_land
from engines.lands.state import LandsState, Unit
from engines.record import UNKNOWN
from engines.terms import Chance, Deal, Move, Plain, Show

_DEEDS = {
    "move": "moves from {0} to {1}",
    "teleport": "teleports from {0} to {1}",
    "siege": "besieges {2} on {1}",
    "attack": "on {0} attacks {2} on {1}",
    "shoot": "on {0} shoots {2} on {1}",
    "mend": "on {0} mends {2} on {1}",
    "heal": "on {0} heals",
}


class LandsNotation(Notation[LandsState]):
    def split(self, line: str) -> list[str]:
        commands = [" ".join(words) for words in split_commands(self.view, line)]
        while commands and KEYWORDS.get(commands[0]) == "advance" and self.view.mover is not None:
            if walks := self._advance():
                return walks + commands[1:]
            if len(commands) == 1:
                break
            del commands[0]
        return commands or [line]

    def _advance(self) -> list[str]:
        """Walking shows no card and asks for nothing, so every step can be foreseen."""
        ahead, walks = self.view.copy(), []
        while move := next_advance(ahead):
            walks.append(self.format(move))
            ahead.apply(move)
        return walks

    def parse(self, text: str) -> Move:
        return read_move(self.view, text)

    def format(self, move: Move) -> str:
        return write_move(self.view, move)

    def prompt(self) -> str:
        moves = {move.verb: move for move in self.view.moves()} if self._is_mover() else {}
        fights = [
            verb for verb in ("siege", "attack", "shoot", "move", "teleport") if verb in moves
        ]
        examples = [self.format(moves["summon"])] if "summon" in moves else []
        examples += [" ".join(map(cell_name, moves[verb].args)) for verb in fights[:1]]
        examples += ["advance"] if moves and next_advance(self.view) else []
        if not examples:
            return "type 'end' to finish the turn"
        return f"type {', '.join(map(repr, examples))} or 'end'"

    def _is_mover(self) -> bool:
        seat = self.view.mover
        return seat is not None and len(self.view.known_hand(seat)) == len(self.view.hand(seat))

    def warning(self, move: Move) -> str | None:
        if move.verb != "end" or self.view.scores()[1 - self.view.active] > 1:
            return None
        for cell, unit in self.view.units(self.view.active).items():
            for land in self.view.targets(SIEGE, cell):
                if not unit.tapped and unit.card.attack >= self.view.site(land).life:
                    return f"'{cell_name(cell)} {cell_name(land)}' would win the game"
        return None

    def preview(self, move: Move) -> list[str]:
        after = self.view.copy()
        after.apply(move)
        if move.verb == "end":
            lands = land_cells(self.view.active)
            exposed = ", ".join(cell_name(land) for land in lands if after.besiegers(land))
            return [f"Your turn ends{f', with {exposed} open to a siege' if exposed else ''}."]
        if move.verb != "summon":
            return [self._action(move, after)]
        card = self.view.card(move.cards[0])
        taps = ", ".join(map(self._land, self._tapped_by(after))) or "no land"
        payment = f"taps {taps}; {after.record.resource} resource left"
        return [f"{card.name} to {cell_name(move.args[0])} {payment}.", *self._arrival(move, after)]

    def _tapped_by(self, after: LandsState) -> list[int]:
        lands = land_cells(after.active)
        count = sum(after.site(land).tapped != self.view.site(land).tapped for land in lands)
        return [lands[column] for column in after.record.paid[:count].tolist()]

    def tell_move(self, move: Move, after: LandsState) -> list[str]:
        name = self.names[self.view.active]
        if move.verb == "end":
            return [f"{name} ends the turn.", *self._dawn(after)]
        if move.verb == "summon":
            card = self.view.card(move.cards[0])
            summons = f"{name} summons {card.name} on {cell_name(move.args[0])}."
            return [summons, *self._arrival(move, after)]
        last = [f"{self.names[1 - after.active]} has no land left."] if after.over else []
        return [f"{name}'s {self._action(move, after)}", *last]

    def _action(self, move: Move, after: LandsState) -> str:
        cell, target = move.args[0], move.args[-1]
        actor, other = self._unit(cell).card.name, self.view.unit(target)
        victim = other.card.name if other else ""
        if move.verb == "siege":
            victim, left = self.view.site(target).card.name, after.site(target).life
            outcome = f": {left} life left, {actor} dies" if left else ": it falls, and is looted"
        elif move.verb == "attack":
            both_die = not after.unit(cell) and not after.unit(target)
            fates = f"{self._fate(target, after)}, {self._fate(cell, after)}"
            outcome = ": both die" if both_die else f": {fates}"
        else:
            outcome = f": {self._fate(target, after)}" if other else ""
        deed = _DEEDS[move.verb].format(cell_name(cell), cell_name(target), victim)
        return f"{actor} {deed}{outcome}."

    def _arrival(self, move: Move, after: LandsState) -> list[str]:
        """What a creature does as it is summoned."""
        name, land = self.view.card(move.cards[0]).name, move.args[0] - FORWARD[after.active]
        lines = [
            f"{name} strikes {cell_name(cell)}: {self._fate(cell, after)}."
            for cell in move.args[1:]
        ]
        if (life := after.site(land).life) > self.view.site(land).life:
            lines.append(f"{name} repairs {self._land(land)} to {life} life.")
        if isinstance(deal := after.awaits(), Deal):
            cards = "a card" if len(deal.cards) == 1 else f"{len(deal.cards)} cards"
            lines.append(f"{name} draws {cards}.")
        return lines

    def _dawn(self, after: LandsState) -> list[str]:
        """What happens between one turn and the next."""
        if after.record.ending == BY_LIMIT:
            return [f"All {MAX_ROUNDS} rounds are played."]
        if after.deck(after.active):
            return []
        name, land = self.names[after.active], weakest_land(self.view.record, after.active)
        left = after.site(land).life
        fate = f"has {left} life left" if left else "falls"
        last = [f"{name} has no land left."] if after.record.ending == BY_FAMINE else []
        return [f"Famine: {name}'s {self._land(land)} {fate}.", *last]

    def _unit(self, cell: int) -> Unit:
        unit = self.view.unit(cell)
        assert unit is not None
        return unit

    def _fate(self, cell: int, after: LandsState) -> str:
        name, survivor = self._unit(cell).card.name, after.unit(cell)
        return f"{name} has {survivor.life} life" if survivor else f"{name} dies"

    def _land(self, cell: int) -> str:
        return f"{self.view.site(cell).card.name} on {cell_name(cell)}"

    def tell_served(self, outcome: Sequence[int], after: LandsState) -> list[str]:
        match self.view.awaits():
            case Chance():
                return [f"{self.names[after.active]} is drawn to go first."]
            case Deal(cards):
                slots = [slot for slot, _ in cards]
                return self._returns(slots, after) + self._losses(slots, after)
            case Show(slots):
                return self._losses(slots, after)
        return []

    def _returns(self, slots: Sequence[int], after: LandsState) -> list[str]:
        """Other draws go untold: they are routine, and the log is a few lines high."""
        looters = [after.card(slot).name for slot in slots if after.is_open(slot)]
        return [f"{self.names[after.active]} draws {name}, back from looting." for name in looters]

    def _losses(self, slots: Sequence[int], after: LandsState) -> list[str]:
        lost = [slot for slot in slots if slot in after.graveyard(after.active)]
        names = [after.card(slot).name if after.face(slot) != UNKNOWN else "it" for slot in lost]
        owner = self.names[after.active]
        return [f"{owner}'s hand is full, so {name} goes to the graveyard." for name in names]

    def describe(self) -> dict[str, Plain]:
        view = self.view
        cards = {card.name: asdict(card) for deck in view.decks for card in deck.creatures}
        return {
            "round": view.round_number,
            "active": view.active,
            "first": int(view.record.first),
            "resource": int(view.record.resource),
            "players": [self._describe_seat(seat) for seat in range(2)],
            "cards": cards,
        }

    def _describe_seat(self, seat: int) -> dict[str, Plain]:
        view = self.view
        return {
            "lands": [self._describe_land(cell) for cell in land_cells(seat)],
            "creatures": [
                {"cell": cell_name(cell), "name": card.name, "life": life, "tapped": tapped}
                for cell, (card, _, life, tapped) in view.units(seat).items()
            ],
            "hand": [view.card(slot).name for slot in view.known_hand(seat)],
            "hand_size": len(view.hand(seat)),
            "deck_size": len(view.deck(seat)),
            "looters": [view.card(slot).name for slot in view.looters(seat)],
            "graveyard": [view.card(slot).name for slot in view.graveyard(seat)],
            "deck_list": [card.name for card in view.decks[seat].creatures],
        }

    def _describe_land(self, cell: int) -> dict[str, Plain]:
        card, _, life, tapped = self.view.site(cell)
        return {
            "cell": cell_name(cell),
            "name": card.name,
            "produces": dict(card.produces),
            "life": life,
            "printed_life": card.life,
            "tapped": tapped,
            "besiegers": [cell_name(enemy) for enemy in self.view.besiegers(cell)],
        }
