"""The words of a typed line: which of them make each command, and which card they name."""

import re
from collections.abc import Sequence
from itertools import takewhile

from engines.lands.board import CELL_NAMED, cell_name, land_cells
from engines.lands.cards import folded, quoted
from engines.lands.options import (
    CAST,
    SUMMON,
    VERBS,
    slot_for,
)
from engines.lands.state import LandsState
from engines.sentences import Sentence, one_of, series
from engines.terms import Ambiguous, BadMove, Illegal

KEYWORDS = {verb: verb for verb in (*VERBS, "advance")} | {
    "s": "summon",
    "adv": "advance",
    "besiege": "siege",
    "shot": "shoot",
    "tp": "teleport",
}
_PLACE = re.compile(r"[a-z][0-9]*")  # a column or a cell, or a slip for one
_JOINED_CELLS = re.compile(r"\b([a-e][1-8])[-x]?([a-e][1-8])\b")


def words_of(text: str) -> list[str]:
    return _JOINED_CELLS.sub(r"\1 \2", folded(text).replace(",", " ")).split()


def with_user_placed(view: LandsState, line: str) -> str:
    """`use barracks a2` as `use e1 a2`, if the mover has just one card of that name in play."""
    verb, *rest = words_of(line) or [""]
    if verb != "use" or _cells_in(rest):
        return line
    cells = [*land_cells(view.active), *view.units(view.active)]
    names = {cell: words_of(piece.card.name) for cell in cells if (piece := view.piece(cell))}
    named = [cell for cell, name in names.items() if rest[: len(name)] == name]
    if len(named) != 1:
        return line
    return " ".join([verb, cell_name(named[0]), *rest[len(names[named[0]]) :]])


def split_commands(view: LandsState, line: str) -> list[list[str]]:
    """The words of each command in a line. What is no command stays with the words after it."""
    words, commands = words_of(line), []
    while words:
        length = _first_command(view, words)
        commands.append(words[:length])
        words = words[length:]
    return commands


def _first_command(view: LandsState, words: Sequence[str]) -> int:
    """How many words it takes."""
    verb = KEYWORDS.get(words[0])
    if verb in ("end", "advance"):
        return 1
    if verb == "summon":
        length = 1 + name_length(view, words[1:])
        length += any(map(_PLACE.fullmatch, words[length : length + 1]))
        return length + _cells_in(words[length:]) % 2  # cells pair up; an odd one is a target
    if verb == "cast":
        length = 1 + name_length(view, words[1:])
        return length + _target_length(words[length:], _is_aimed(view, words[1:length]))
    if verb == "use" and _cells_in(words[1:]):
        piece = view.piece(CELL_NAMED[words[1]])
        return 2 + _target_length(words[2:], bool(piece and piece.card.aim("action")))
    if verb:
        return 1 + min(_cells_in(words[1:]), 1 if verb == "heal" else 2)
    return 2 if _cells_in(words) > 1 else len(words)


def _target_length(words: Sequence[str], is_aimed: bool) -> int:
    """A slip for a cell stays with the command too, or a lone target would be taken unasked."""
    if is_aimed or _cells_in(words) < 2:
        return int(bool(words) and words[0] not in KEYWORDS)
    return _cells_in(words) % 2


def _is_aimed(view: LandsState, name: Sequence[str]) -> bool:
    try:
        return bool(view.card(read_card(view, " ".join(name), CAST)).aim("cast"))
    except BadMove:
        return False


def has_stray_words(commands: Sequence[Sequence[str]]) -> bool:
    """Whether what follows the first command is no command, and so may be meant to change it."""
    if len(commands) < 2:
        return False
    words = commands[1]
    return words[0] not in KEYWORDS and _cells_in(words) < 2


def _cells_in(words: Sequence[str]) -> int:
    return len(list(takewhile(CELL_NAMED.__contains__, words)))


def name_length(view: LandsState, words: Sequence[str]) -> int:
    """How many of these words name a card, in full or in part."""
    names = [words_of(card.name) for card in view.decks[view.active].creatures]
    whole = max((len(name) for name in names if words[: len(name)] == name), default=0)
    start = whole or min(len(words), 1)
    more = takewhile(lambda word: not (word in KEYWORDS or _PLACE.fullmatch(word)), words[start:])
    return start + len(list(more))


def read_card(view: LandsState, typed: str, action: int = SUMMON) -> int:
    """The slot in the mover's hand that a name, or the start of one of its words, stands for."""
    hand = view.known_hand(view.active)
    slots = {view.card(slot).name: _copy_to_play(view, slot) for slot in hand}
    spelt = {" ".join(words_of(name)): name for name in sorted(slots)}
    if typed in spelt:
        return slots[spelt[typed]]
    fitting = [spelt[name] for name in spelt if name.startswith(typed)]
    fitting = fitting or [spelt[name] for name in spelt if f" {typed}" in name]
    kind = "spell" if action == CAST else "creature"
    fitting = [name for name in fitting if view.card(slots[name]).type == kind] or fitting
    if len(fitting) > 1:
        raise Ambiguous(
            Sentence(
                "lands.which-card",
                "{word} could be {cards}",
                word=quoted(typed),
                cards=one_of(fitting),
            )
        )
    if not spelt:
        raise Illegal(
            Sentence(
                "lands.hand-empty",
                "{word} is not in your hand; you hold no cards",
                word=quoted(typed),
            )
        )
    if not fitting:
        raise Illegal(
            Sentence(
                "lands.not-in-hand",
                "{word} is not in your hand; you hold {cards}",
                word=quoted(typed),
                cards=series(spelt.values()),
            )
        )
    return slots[fitting[0]]


def _copy_to_play(view: LandsState, slot: int) -> int:
    copy = slot_for(view.record, view.record.design[view.face(slot)])
    return slot if copy < 0 else copy
