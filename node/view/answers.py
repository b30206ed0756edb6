"""Answers to the commands that only show something."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from engines import GAMES, Listing, rules_text
from engines.sentences import Explained, Sentence, series
from engines.terms import BadMove
from node.locales.typed import typed_words
from node.view.arrangements import Setting, settings
from node.view.blanks import blanks_said
from node.view.commands import moves_in, usable_commands
from node.view.events import Asked, Sitter, Snapshot
from node.view.language import say_page, spoken
from node.view.logbook import NOTHING_YET, Logbook
from node.view.presenter import Parts, Presenter
from node.view.score import score_lines
from node.view.spelling import misspelling

if TYPE_CHECKING:
    from engines.game import Notation, State

T = TypeVar("T")
Sections = Sequence[tuple[str, Sequence[tuple[str, str]]]]

MOST_MOVES = 200
COMMANDS_HEADING = Sentence("commands.commands", "Commands")


class NoAnswer(Explained):
    """The reason says why not."""


class Preview(NamedTuple):
    lines: Sequence[str]
    cautions: Sequence[str]


def answer(asked: Asked, snapshot: Snapshot, log: Logbook, most_moves: int) -> list[str]:
    """Lines of text. Raises NoAnswer, or BadMove for a thing or a move that the game refuses."""
    asked = as_answered(asked, snapshot)
    match asked.command:
        case "help":
            return [
                line
                for heading, entries in help_sections(snapshot)
                for line in (
                    Sentence("commands.heading", "{heading}:", heading=heading),
                    *(help_entry(f"  {usage}", meaning) for usage, meaning in entries),
                )
            ]
        case "rules":
            return _rules(asked.argument.lower() or snapshot.game, snapshot)
        case "moves" if most_moves < MOST_MOVES:
            return _moves_in_brief(snapshot, most_moves)
        case "moves":
            return some_moves(snapshot, most_moves)
        case "board":
            return presenter_of(snapshot).spoken()
        case "goal":
            presenter = presenter_of(snapshot)
            return [presenter.aim, *presenter.how_to_win()]
        case "look":
            return presenter_of(snapshot).look(asked.argument)
        case "preview":
            return [line for lines in preview(snapshot, asked.argument) for line in lines]
        case "recap":
            return [line.text for line in log.recap(snapshot.seat)] or [NOTHING_YET]
        case "sit":
            return [help_entry(*seat) for seat in seats_to_ask_for(snapshot)]
        case "score":
            return score_lines(snapshot.score)
        case word:
            setting = setting_for(word, snapshot)
            choices = setting.choices if setting.is_ours else ()
            return [
                help_entry(setting.title, setting.value),
                *(help_entry(f"  {choice.line}", choice.label) for choice in choices),
            ]


def as_answered(asked: Asked, snapshot: Snapshot) -> Asked:
    """`look scoring` is `goal`, and a game that does not sum that up has its rules."""
    if asked.command == "goal" or (asked.command, asked.argument.lower()) == ("look", "scoring"):
        return Asked("goal" if presenter_of(snapshot).aim else "rules", "")
    return asked


def setting_for(word: str, snapshot: Snapshot) -> Setting:
    for setting in settings(snapshot):
        if setting.word == word:
            return setting
    raise NoAnswer(Sentence("answer.no-decks", "you have no deck to choose here"))


def help_entry(usage: str, meaning: str) -> str:
    return Sentence("commands.entry", "{usage}: {meaning}", usage=usage, meaning=meaning)


def seats_to_ask_for(snapshot: Snapshot) -> list[tuple[str, str]]:
    """The line to type for each, and who has it. Those that nobody would miss come first."""
    seats = sorted(snapshot.seats, key=lambda sitter: not (sitter.bot or sitter.away))
    return [(f"sit {sitter.name}", _holder(sitter)) for sitter in seats]


def _holder(sitter: Sitter) -> str:
    if sitter.bot:
        return Sentence("seats.bot", "a bot is playing it")
    if sitter.away:
        return Sentence("seats.away", "its player has gone silent")
    return Sentence("seats.person", "its player is here, and would have to give it up")


def help_sections(snapshot: Snapshot) -> Sections:
    playing = snapshot.view is not None and snapshot.phase == "playing"
    moves = presenter_of(snapshot).examples() if playing else {}
    sections: Sections = [
        (Sentence("commands.game", "Moves"), list(moves.items())),
        (COMMANDS_HEADING, usable_commands(snapshot)),
    ]
    return [(title, in_own_words(entries, snapshot.game)) for title, entries in sections if entries]


def in_own_words(entries: Sequence[tuple[str, str]], game: str) -> list[tuple[str, str]]:
    """Usages and their meanings, as help gives them in the language in use."""
    return [(blanks_said(usage), _with_own_words(usage, what, game)) for usage, what in entries]


def _with_own_words(usage: str, meaning: str, game: str) -> str:
    """Those that the language in use has for the first word, or for each of `accept, decline`."""
    known = typed_words(spoken(), game)
    own = [known[word][0] for each in usage.split(", ") if (word := each.split()[0]) in known]
    return help_entry(series(own), meaning) if own else meaning


def present(listing: Listing, notation: "Notation[Any]", bots: Sequence[bool]) -> Presenter[Any]:
    kind = listing.fetch(listing.presenter) if listing.presenter else Presenter
    return kind(notation, bots)


def presenter_of(snapshot: Snapshot) -> Presenter[Any]:
    _begun(snapshot)
    return present(snapshot.listing, snapshot.notation(), [sitter.bot for sitter in snapshot.seats])


def breakdown(snapshot: Snapshot) -> Parts:
    """A game that was conceded has not been scored."""
    return [] if snapshot.is_conceded else presenter_of(snapshot).breakdown()


def some_moves(snapshot: Snapshot, most: int) -> list[str]:
    if snapshot.lesson and snapshot.lesson.moves:
        return _sample([*snapshot.lesson.moves], most)
    moves = _sample(_view_to_move(snapshot).moves(), most)
    return list(dict.fromkeys(map(snapshot.notation().format, moves)))


def preview(snapshot: Snapshot, line: str) -> Preview:
    """What the first move on a line would do. Raises NoAnswer or BadMove."""
    view, notation = _view_to_move(snapshot), snapshot.notation()
    parts = moves_in(line)
    if not parts:
        raise NoAnswer(Sentence("preview.no-move", "say which move: `preview`, and then the move"))
    first, *rest = notation.split(parts[0]) or parts[:1]
    try:
        move = notation.parse(first)
    except BadMove as refusal:
        raise NoAnswer(unknown_word(snapshot, first) or refusal.reason) from None
    view.check(move)
    lines = notation.preview(move) or [Sentence("preview.allowed", "That move is allowed.")]
    if later := "; ".join([*rest, *parts[1:]]):
        lines.append(Sentence("preview.later", "Then, not yet checked: {moves}", moves=later))
    return Preview(lines, [caution.text for caution in presenter_of(snapshot).cautions(move)])


def unknown_word(snapshot: Snapshot, line: str) -> Sentence | None:
    """For a refused line: a better reason, if it was never a move at all."""
    verbs = presenter_of(snapshot).verbs() if snapshot.view is not None else ()
    commands = (command.word for command in usable_commands(snapshot))
    return misspelling(line, snapshot.game, commands, verbs)


def _moves_in_brief(snapshot: Snapshot, most: int) -> list[str]:
    """To be read out. Unlike the long list, whose every line is a move, it says what it omits."""
    moves = some_moves(snapshot, len(_view_to_move(snapshot).moves()))
    if len(moves) <= most:
        return moves
    more = Sentence(
        "answer.more-moves",
        "There is {count} more move.",
        "There are {count} more moves.",
        count=len(moves) - most,
    )
    return [*_sample(moves, most), more]


def _sample(moves: list[T], most: int) -> list[T]:
    """If there are too many, an even sample, so that every kind of move is likely to show."""
    if len(moves) <= most:
        return moves
    return [moves[index * (len(moves) - 1) // (most - 1)] for index in range(most)]


def _begun(snapshot: Snapshot) -> "State[Any]":
    if snapshot.view is None:
        raise NoAnswer(Sentence("answer.not-begun", "the game has not begun"))
    return snapshot.view


def _view_to_move(snapshot: Snapshot) -> "State[Any]":
    view = _begun(snapshot)
    if view.over or snapshot.phase == "over":
        raise NoAnswer(Sentence("answer.game-over", "the game is over"))
    if snapshot.seat is None or view.mover != snapshot.seat:
        raise NoAnswer(Sentence("answer.out-of-turn", "it is not your turn"))
    return view


def _rules(game: str, snapshot: Snapshot) -> list[str]:
    if game not in GAMES:
        games = ", ".join(GAMES)
        raise NoAnswer(
            Sentence("rules.which-game", "say which game: `rules` and one of {games}", games=games)
        )
    version = snapshot.rules_version if game == snapshot.game else None
    return say_page(rules_text(game, version)).splitlines()
