"""What can be picked after a half-typed command, and the line that each pick leads to."""

from collections.abc import Iterator

from engines.lands.board import CELL_NAMED, cell_name
from engines.lands.cards import folded
from engines.lands.commands import KEYWORDS, next_advance, read_card, split_commands
from engines.lands.options import SHOOT, SUMMON, VERBS, affordable
from engines.lands.referee import free_home_cells, strikable
from engines.lands.state import LandsState
from engines.terms import BadMove


def card_target(name: str) -> str:
    return f"summon {folded(name)}"


class OrderPicking:
    """The choices after a line. A target is a cell's name, a `card_target` or a button's word."""

    def __init__(self, view: LandsState, seat: int | None, typed: str) -> None:
        self._view = view
        self.chosen: set[str] = set()
        self.starts: dict[str, str] = {}  # picks that begin the command anew
        self.steps: dict[str, str] = {}  # picks that carry it on
        self.slot: int | None = None  # the card that is being summoned
        self._earlier: list[str] = []
        if seat is None or view.mover != seat:
            return
        *earlier, words = split_commands(view, typed) or [[]]
        self._earlier = [word for command in earlier for word in command]
        self.starts = {target: target for target in self._openings()}
        verb = KEYWORDS.get(words[0]) if words else None
        if verb == "summon":
            self._follow_summon(words[1:])
        elif verb in ("end", "advance"):
            self.chosen = {verb}
        else:
            self._follow_action(verb, words[bool(verb) :])

    def picks(self) -> dict[str, str]:
        return {target: self._line_after(target) for target in self.starts | self.steps}

    def _line_after(self, target: str) -> str:
        again = target in self.chosen and target not in self.steps  # picked twice: let go of it
        command = [] if again else [self.steps.get(target) or self.starts[target]]
        return " ".join([*self._earlier, *command])

    def _openings(self) -> Iterator[str]:
        view = self._view
        for cell, unit in view.units(view.active).items():
            if not unit.tapped and any(view.targets(action, cell) for action in range(SUMMON)):
                yield cell_name(cell)
        designs = affordable(view.record) if free_home_cells(view) else 0
        for slot in view.known_hand(view.active):
            if designs >> int(view.record.design[view.face(slot)]) & 1:
                yield card_target(view.card(slot).name)
        if next_advance(view):
            yield "advance"
        yield "end"

    def _follow_action(self, verb: str | None, words: list[str]) -> None:
        if not words or words[0] not in self.starts or words[0] not in CELL_NAMED:
            return
        cell, self.chosen = CELL_NAMED[words[0]], set(words[:2])
        for action in range(SUMMON):
            for aim in map(cell_name, self._view.targets(action, cell)):
                self.steps[aim] = f"{words[0]} {aim}"
        # Two bare cells attack an enemy beside a shooter, so a button offers the shot.
        if words[1:] and CELL_NAMED.get(words[1]) in self._view.targets(SHOOT, cell):
            self.steps[VERBS[SHOOT]] = f"shoot {words[0]} {words[1]}"
            self.chosen |= {verb or ""}

    def _follow_summon(self, words: list[str]) -> None:
        view = self._view
        homes = {cell_name(cell): cell for cell in free_home_cells(view)}
        spelt = {word: name for name in homes for word in (name, name[0])}
        length = next((i for i, word in enumerate(words) if i and word in spelt), len(words))
        try:
            self.slot = read_card(view, " ".join(words[:length])) if words else None
        except BadMove:
            return
        if self.slot is None or (card := card_target(view.card(self.slot).name)) not in self.starts:
            return
        self.chosen = {card, *(spelt.get(word, word) for word in words[length:])}
        self.steps = {name: f"{card} {name[0]}" for name in homes}
        if words[length:]:
            home = spelt[words[length]]
            for enemy in map(cell_name, strikable(view, self.slot, homes[home])):
                self.steps[enemy] = f"{card} {home[0]} {enemy}"
