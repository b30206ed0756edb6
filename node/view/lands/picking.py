"""What can be picked after a half-typed command, and the line that each pick leads to."""

from collections.abc import Iterator
from functools import cached_property

from engines.lands.board import CELL_NAMED, CELLS, cell_name, in_field
from engines.lands.cards import Land, Playable, Spell, folded
from engines.lands.commands import fitting_action, next_advance, read_move
from engines.lands.options import SHOOT, SUMMON, VERBS
from engines.lands.state import LandsState
from engines.lands.words import KEYWORDS, read_card, split_commands
from engines.terms import BadMove, Move
from node.view.lands.cards import lingering


def card_target(card: Playable) -> str:
    return f"{'cast' if isinstance(card, Spell) else 'summon'} {folded(card.name)}"


def piece_in(view: LandsState, cell: int) -> Playable | Land | None:
    """The creature in a cell, or the land if it stands."""
    if in_field(cell):
        return unit.card if (unit := view.unit(cell)) else None
    return site.card if (site := view.site(cell)).life else None


class OrderPicking:
    """The choices after a line. A target is a cell's name, a `card_target` or a button's word."""

    def __init__(self, view: LandsState, seat: int | None, typed: str) -> None:
        self._view = view
        self.chosen: set[str] = set()
        self.starts: dict[str, str] = {}  # picks that begin the command anew
        self.steps: dict[str, str] = {}  # picks that carry it on
        self.deeds: dict[str, str] = {}  # by cell, the verb of the action that its pick would be
        self.command = ""  # the last one on the line
        self.slot: int | None = None  # the card of the hand that it names
        self.subject: Playable | Land | None = None  # that card, or the piece that it begins with
        self._readable: dict[str, str] = {}  # picks that begin no move, and only show a card
        self._earlier: list[str] = []
        self._moves: list[Move] = []
        if seat is None or view.mover != seat:
            return
        *earlier, words = split_commands(view, typed) or [[]]
        self._earlier = [word for command in earlier for word in command]
        self._moves, self.command = view.moves(), " ".join(words)
        self.starts = dict(self._openings())
        verb = KEYWORDS.get(words[0]) if words else None
        if verb in ("summon", "cast"):
            self._follow_card(words[1:])
        elif verb in ("end", "advance"):
            self.chosen = {verb}
        else:
            self._follow_piece(verb, words[bool(verb) :])
        self._readable = {target: target for target in self._cards_to_read()}

    def picks(self) -> dict[str, str]:
        lines = self._readable | self.starts | self.steps
        let_go = self.chosen - set(self.steps)  # by a second pick
        return {
            target: " ".join([*self._earlier, *([] if target in let_go else [line])])
            for target, line in lines.items()
        }

    def lit(self) -> list[str]:
        """The targets that carry the command on, or if none do, that begin one."""
        return list(self.steps or self.starts)

    def lines(self) -> list[str]:
        """The commands, whole or begun, that the picks lead to."""
        uses = [f"use {cell_name(move.args[0])}" for move in self._moves if move.verb == "use"]
        return [*self.steps.values(), *self.starts.values(), *uses]

    @cached_property
    def outcome(self) -> LandsState | None:
        """The view after the command, if it is a legal move within the turn."""
        after = self._view.copy()
        if not self.command or "end" in self.chosen:
            return None
        try:
            after.check(move := read_move(after, self.command))
        except BadMove:
            return None
        after.apply(move)
        while "advance" in self.chosen and (walk := next_advance(after)):
            after.apply(walk)
        return after

    def _openings(self) -> Iterator[tuple[str, str]]:
        for verb, cells, slots in self._moves:
            if slots:
                yield (card_target(self._view.card(slots[0])),) * 2
            elif cells:
                name = cell_name(cells[0])
                yield name, name if in_field(cells[0]) else f"{verb} {name}"
        if next_advance(self._view):
            yield "advance", "advance"
        yield "end", "end"

    def _cards_to_read(self) -> Iterator[str]:
        """While a move is being aimed, a stray pick on the board does not undo it."""
        view = self._view
        yield from (card_target(view.card(slot)) for slot in view.known_hand(view.active))
        for cell in () if self.steps else range(CELLS):
            if (card := piece_in(view, cell)) and lingering(card):
                yield cell_name(cell)

    def _follow_piece(self, verb: str | None, words: list[str]) -> None:
        if not words or words[0] not in CELL_NAMED:
            return
        name, cell = words[0], CELL_NAMED[words[0]]
        self.subject = piece_in(self._view, cell)
        self.chosen = {name} if self.subject else set()
        if name not in self.starts:
            return
        self.chosen |= {*words[:2], *filter(None, [verb])}
        uses = [move.args for move in self._moves if move.verb == "use" and move.args[0] == cell]
        aims = [aim for cells in uses for aim in cells[1:]]
        if verb == "use":
            self.steps = {aim: f"use {name} {aim}" for aim in map(cell_name, aims)}
            return
        for action in range(SUMMON if in_field(cell) else 0):
            aims += self._view.targets(action, cell)
        self.steps = {aim: f"{name} {aim}" for aim in map(cell_name, aims)}
        self.deeds = {cell_name(aim): VERBS[fitting_action(self._view, cell, aim)] for aim in aims}
        # Two bare cells mean the plainest action, so buttons offer the others.
        aimed = CELL_NAMED.get(words[1]) if words[1:] else None
        if in_field(cell) and aimed in self._view.targets(SHOOT, cell):
            self.steps["shoot"] = f"shoot {name} {words[1]}"
        if uses:
            self.steps["use"] = " ".join(["use", *words[: 1 + ((cell, aimed) in uses)]])

    def _follow_card(self, words: list[str]) -> None:
        view = self._view
        length = next((i for i, word in enumerate(words) if i and _is_place(word)), len(words))
        try:
            self.slot = read_card(view, " ".join(words[:length])) if words else None
        except BadMove:
            return
        if self.slot is None:
            return
        self.subject = card = view.card(self.slot)
        start, places = card_target(card), words[length:]
        self.chosen = {start}
        for _, cells, slots in self._moves:
            if not (cells and slots and view.card(slots[0]).name == card.name):
                continue
            first, *aims = map(cell_name, cells)
            word = first if isinstance(card, Spell) else first[0]
            self.steps.setdefault(first, f"{start} {word}")
            if places[:1] in ([first], [word]):
                self.chosen |= {first, *(aim for aim in aims if aim in places[1:])}
                self.steps |= {aim: f"{start} {word} {aim}" for aim in aims}


def _is_place(word: str) -> bool:
    return word in CELL_NAMED or f"{word}1" in CELL_NAMED
