"""Five Lands in words: commands, prompts and the view for programs."""

from collections.abc import Sequence
from dataclasses import asdict

from engines.game import Notation
from engines.lands.board import cell_name, land_cells
from engines.lands.commands import KEYWORDS, next_advance, read_move, split_commands, write_move
from engines.lands.options import SIEGE
from engines.lands.state import LandsState
from engines.lands.story import LandsStory
from engines.sentences import Sentence, one_of
from engines.terms import Move, Plain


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
            return Sentence(
                "lands.prompt.end", "type '{command}' to finish the turn", command="end"
            )
        return Sentence(
            "lands.prompt", "type {examples}", examples=one_of(map(repr, [*examples, "end"]))
        )

    def _is_mover(self) -> bool:
        seat = self.view.mover
        return seat is not None and len(self.view.known_hand(seat)) == len(self.view.hand(seat))

    def warning(self, move: Move) -> str | None:
        if move.verb != "end" or self.view.scores()[1 - self.view.active] > 1:
            return None
        for cell, unit in self.view.units(self.view.active).items():
            for land in self.view.targets(SIEGE, cell):
                if not unit.tapped and unit.card.attack >= self.view.site(land).life:
                    siege = f"{cell_name(cell)} {cell_name(land)}"
                    return Sentence(
                        "lands.warning.missed-win", "'{example}' would win the game", example=siege
                    )
        return None

    def preview(self, move: Move) -> list[str]:
        after = self.view.copy()
        after.apply(move)
        return LandsStory(self.view, after, self.names).preview(move)

    def tell_move(self, move: Move, after: LandsState) -> list[str]:
        return LandsStory(self.view, after, self.names).of_move(move)

    def tell_served(self, outcome: Sequence[int], after: LandsState) -> list[str]:
        return LandsStory(self.view, after, self.names).of_request()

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
