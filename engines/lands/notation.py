"""Five Lands in words: commands, prompts and the view for programs."""

from collections.abc import Sequence

from engines.game import Notation
from engines.lands.aftermath import land_name
from engines.lands.board import cell_name, land_cells
from engines.lands.cards import Printed
from engines.lands.commands import next_advance, read_move, write_move
from engines.lands.dealing import tell_request
from engines.lands.examples import examples, rescue, winning_siege
from engines.lands.position import Unit
from engines.lands.state import LandsState
from engines.lands.story import LandsStory
from engines.lands.wording import effect_texts
from engines.lands.words import KEYWORDS, has_stray_words, split_commands, with_user_placed
from engines.sentences import Sentence, one_of
from engines.terms import Move, Plain


class LandsNotation(Notation[LandsState]):
    def split(self, line: str) -> list[str]:
        line = with_user_placed(self.view, line)
        if has_stray_words(parts := split_commands(self.view, line)):
            return [line]
        commands = [" ".join(words) for words in parts]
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
        return read_move(self.view, with_user_placed(self.view, text))

    def format(self, move: Move) -> str:
        return write_move(self.view, move)

    def prompt(self) -> str:
        if self._is_mover() and (saving := rescue(self.view)):
            land, command = saving
            return Sentence(
                "lands.prompt.rescue",
                "{land} is about to fall: '{command}' would guard it",
                land=land_name(self.view, land),
                command=command,
            )
        typed = examples(self.view) if self._is_mover() else ["end"]
        if typed == ["end"]:
            return Sentence(
                "lands.prompt.end", "type '{command}' to finish the turn", command="end"
            )
        return Sentence("lands.prompt", "type {examples}", examples=one_of(map(repr, typed)))

    def _is_mover(self) -> bool:
        seat = self.view.mover
        return seat is not None and len(self.view.known_hand(seat)) == len(self.view.hand(seat))

    def warning(self, move: Move) -> str | None:
        if move.verb == "end" and (win := winning_siege(self.view)):
            siege = " ".join(map(cell_name, win.args))
            return Sentence(
                "lands.warning.missed-win", "`{example}` would win the game.", example=siege
            )
        return None

    def preview(self, move: Move) -> list[str]:
        return LandsStory(self.view, move, self.names).preview()

    def tell_move(self, move: Move, after: LandsState) -> list[str]:
        return LandsStory(self.view, move, self.names).account()

    def tell_served(self, outcome: Sequence[int], after: LandsState) -> list[str]:
        return tell_request(self.view, after, self.names)

    def describe(self) -> dict[str, Plain]:
        view = self.view
        cards = {card.name: card for deck in view.decks for card in deck.creatures}
        return {
            "round": view.round_number,
            "active": view.active,
            "first": int(view.record.first),
            "resource": int(view.record.resource),
            "players": [self._describe_seat(seat) for seat in range(2)],
            "cards": {name: _describe(card) for name, card in cards.items()},
        }

    def _describe_seat(self, seat: int) -> dict[str, Plain]:
        view = self.view
        return {
            "lands": [self._describe_land(cell) for cell in land_cells(seat)],
            "creatures": [self._describe_unit(*placed) for placed in view.units(seat).items()],
            "hand": [view.card(slot).name for slot in view.known_hand(seat)],
            "hand_size": len(view.hand(seat)),
            "deck_size": len(view.deck(seat)),
            "looters": [view.card(slot).name for slot in view.looters(seat)],
            "graveyard": [view.card(slot).name for slot in view.graveyard(seat)],
            "deck_list": [card.name for card in view.decks[seat].creatures],
        }

    def _describe_unit(self, cell: int, unit: Unit) -> dict[str, Plain]:
        return {
            "cell": cell_name(cell),
            "name": unit.card.name,
            "life": unit.life,
            "tapped": unit.tapped,
            "attack": unit.card.attack,
            "full_life": unit.card.life,
            "stunned": self.view.is_stunned(cell),
        }

    def _describe_land(self, cell: int) -> dict[str, Plain]:
        card, _, life, tapped = self.view.site(cell)
        return _describe(card) | {
            "cell": cell_name(cell),
            "life": life,
            "printed_life": card.life,
            "tapped": tapped,
            "besiegers": [cell_name(enemy) for enemy in self.view.besiegers(cell)],
        }


def _describe(card: Printed) -> dict[str, Plain]:
    return card.plain() | {"text": effect_texts(card)}
