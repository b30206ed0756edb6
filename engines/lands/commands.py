"""A typed command into a move, and a move into its command."""

from collections.abc import Sequence

from engines.lands.aiming import NO_TARGET
from engines.lands.board import (
    CELL_NAMED,
    COLUMNS,
    FORWARD,
    HOME_ROW,
    LETTERS,
    cell_name,
    distance,
    in_field,
)
from engines.lands.cards import folded, nearest, quoted
from engines.lands.options import (
    ATTACK,
    CAST,
    HEAL,
    MEND,
    SHOOT,
    SIEGE,
    SUMMON,
    TELEPORT,
    USE,
    VERBS,
    WALK,
)
from engines.lands.referee import check_actor, check_payment, check_user, free_home_cells, strikable
from engines.lands.state import LandsState, order
from engines.lands.words import KEYWORDS, name_length, read_card, words_of
from engines.sentences import Sentence, series
from engines.terms import Ambiguous, Illegal, Malformed, Move

_USAGE = Sentence(
    "lands.usage",
    "try '{example}', two cells such as '{example_cells}', '{command_advance}' or '{command_end}'",
    example="summon CARD COLUMN",
    example_cells="c3 c4",
    command_advance="advance",
    command_end="end",
)


def read_move(view: LandsState, text: str) -> Move:
    words = words_of(text)
    verb = KEYWORDS.get(words[0]) if words else None
    rest = words[1:] if verb else words
    if verb == "summon":
        return _read_summon(view, rest)
    if verb == "cast":
        return _read_cast(view, rest)
    if verb == "end" and not rest:
        return Move("end")
    if verb == "advance" and not rest:
        if move := next_advance(view):
            return move
        raise Illegal(
            Sentence(
                "lands.cannot-advance",
                "none of your creatures can advance: each is tapped, blocked or a flyer",
            )
        )
    if verb in ("end", "advance"):
        raise Malformed(
            Sentence(
                "lands.stray-word",
                "'{command}' stands alone, and {word} begins no other command",
                command=verb,
                word=quoted(rest[0]),
            )
        )
    if not words:
        raise Malformed(_USAGE)
    if not verb and words[0][1:2].isalpha():
        word = quoted(words[0])
        if near := nearest(words[0], [*VERBS, "advance"]):
            raise Malformed(
                Sentence(
                    "lands.misspelt-command",
                    "{word} is not a command; did you mean {command}?",
                    word=word,
                    command=near,
                )
            )
        raise Malformed(
            Sentence(
                "lands.unknown-command", "{word} is not a command; {usage}", word=word, usage=_USAGE
            )
        )
    return _read_action(view, verb, [_read_cell(word) for word in rest])


def _read_cell(word: str) -> int:
    if word not in CELL_NAMED:
        raise Malformed(
            Sentence(
                "lands.not-a-cell", "{word} is not a cell: they are a1 to e8", word=quoted(word)
            )
        )
    return CELL_NAMED[word]


def _read_action(view: LandsState, verb: str | None, cells: Sequence[int]) -> Move:
    if verb == "heal":
        if len(cells) != 1:
            raise Malformed(
                Sentence(
                    "lands.heal-usage",
                    "name the one creature that heals itself, as in '{example}'",
                    example="heal c3",
                )
            )
        return order(HEAL, cells[0], cells[0])
    if verb == "use":
        if len(cells) not in (1, 2):
            raise Malformed(
                Sentence(
                    "lands.use-usage",
                    "name a creature or a land, and any target, as in '{example}'",
                    example="use c3 c5",
                )
            )
        check_user(view, cells[0])
        return order(USE, cells[0], _target(cells[1:], view.use_targets(cells[0])))
    if len(cells) != 2:
        example = f"{verb or ''} c3 c4".strip()
        raise Malformed(
            Sentence(
                "lands.action-usage",
                "name a creature's cell and then its target, as in '{example}'",
                example=example,
            )
        )
    cell, target = cells
    action = fitting_action(view, cell, target) if verb in (None, "move") else VERBS.index(verb)
    if verb == "move" and action not in (SIEGE, TELEPORT):
        action = WALK
    return order(action, cell, target)


def _target(named: Sequence[int], possible: Sequence[int]) -> int:
    """A lone one need not be named."""
    return named[0] if named else possible[0] if len(possible) == 1 else NO_TARGET


def fitting_action(view: LandsState, cell: int, target: int) -> int:
    """What two bare cells mean. If no action is legal, the one whose refusal says most."""
    piece = view.piece(cell)
    if piece and piece.card.aim("action") and not in_field(cell):
        return USE
    action = _plain_action(view, cell, target)
    is_use = target not in view.targets(action, cell) and target in view.use_targets(cell)
    return USE if is_use else action


def _plain_action(view: LandsState, cell: int, target: int) -> int:
    card, other = check_actor(view, cell), view.unit(target)
    if target == cell:
        return HEAL
    if not in_field(target):
        return WALK if view.site(target).seat == view.active else SIEGE
    if other is None:
        return TELEPORT if card.teleport and target not in view.targets(WALK, cell) else WALK
    if other.seat == view.active:
        return MEND if card.mend else WALK
    return SHOOT if card.shot and distance(cell, target) > 1 else ATTACK


def _read_summon(view: LandsState, words: Sequence[str]) -> Move:
    length = name_length(view, words)
    if not length or len(words) > length + 2:
        raise Malformed(
            Sentence(
                "lands.summon-usage",
                "name a card in your hand and a column, as in '{example}'",
                example="summon wolf c",
            )
        )
    slot = read_card(view, " ".join(words[:length]), SUMMON)
    check_payment(view, slot, SUMMON)
    cell = _read_entry(view, words[length] if words[length:] else None)
    struck = [_read_cell(word) for word in words[length + 1 :]]
    return order(SUMMON, cell, _target(struck, strikable(view, slot, cell)), slot)


def _read_cast(view: LandsState, words: Sequence[str]) -> Move:
    length = name_length(view, words)
    if not length or len(words) > length + 1:
        raise Malformed(
            Sentence(
                "lands.cast-usage",
                "name a spell in your hand, and any target, as in '{example}'",
                example="cast fireball c5",
            )
        )
    slot = read_card(view, " ".join(words[:length]), CAST)
    check_payment(view, slot, CAST)
    named = [_read_cell(word) for word in words[length:]]
    return order(CAST, 0, _target(named, view.cast_targets(slot)), slot)


def _read_entry(view: LandsState, word: str | None) -> int:
    if word is None:
        free = free_home_cells(view) or [HOME_ROW[view.active]]
        if len(free) > 1:
            columns = series(LETTERS[cell % COLUMNS] for cell in free)
            raise Ambiguous(
                Sentence(
                    "lands.which-column",
                    "add the column where it enters: {columns}",
                    columns=columns,
                )
            )
        return free[0]
    if word in CELL_NAMED:
        return CELL_NAMED[word]
    if word not in set(LETTERS):
        raise Malformed(
            Sentence(
                "lands.not-a-column", "{word} is not a column: they are a to e", word=quoted(word)
            )
        )
    return HOME_ROW[view.active] + LETTERS.index(word)


def next_advance(view: LandsState) -> Move | None:
    """The foremost creature that can walk straight on goes as far as it can, short of a siege."""
    step = FORWARD[view.active]
    units = sorted(view.units(view.active).items(), key=lambda item: -step * (item[0] // COLUMNS))
    for cell, unit in units:
        reach, goal = [] if unit.tapped else view.targets(WALK, cell), cell
        while goal + step in reach:
            goal += step
        if goal != cell:
            return order(WALK, cell, goal)
    return None


def write_move(view: LandsState, move: Move) -> str:
    cells = [cell_name(cell) for cell in move.args]
    if move.verb == "summon":
        return " ".join(["summon", folded(view.card(move.cards[0]).name), cells[0][0], *cells[1:]])
    if move.verb == "cast":
        return " ".join(["cast", folded(view.card(move.cards[0]).name), *cells])
    return " ".join(cells if move.verb == "move" else [move.verb, *cells])
