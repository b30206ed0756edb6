"""Answers to the commands that only show something."""

from collections.abc import Sequence
from typing import Any

from engines import GAMES, rules_text
from engines.terms import BadMove
from node.console.panels import panel_for
from node.console.panels.panel import Panel
from node.view import commands
from node.view.events import Asked, Snapshot
from node.view.logbook import Logbook

MOST_MOVES = 200


class NoAnswer(Exception):
    """The message says why not."""


def answer(asked: Asked, snapshot: Snapshot, log: Logbook, most_moves: int) -> list[str]:
    """Lines of text. Raises NoAnswer."""
    match asked.command:
        case "help":
            return [
                line
                for heading, entries in help_sections(snapshot)
                for line in (f"{heading}:", *(f"  {usage}: {what}" for usage, what in entries))
            ]
        case "rules":
            return _rules(asked.argument.lower() or snapshot.game, snapshot)
        case "moves":
            return some_moves(snapshot, most_moves)
        case "board":
            return panel_of(snapshot).spoken()
        case "look":
            return look(panel_of(snapshot), asked.argument)
        case "preview":
            return preview(snapshot, asked.argument)
        case "recap":
            return [line.text for line in log.recap(snapshot.seat)] or ["Nothing has happened yet."]


def usable_commands(snapshot: Snapshot) -> list[commands.Command]:
    by_phase: dict[str, Sequence[commands.Command]] = {
        "lobby": commands.HOSTING if snapshot.hosting else (),
        "playing": commands.PLAYING,
        "over": commands.AFTERWARDS,
    }
    return [*by_phase.get(snapshot.phase, ()), *commands.ANYWHERE]


def help_sections(snapshot: Snapshot) -> list[tuple[str, Sequence[tuple[str, str]]]]:
    sections: list[tuple[str, Sequence[tuple[str, str]]]] = []
    if snapshot.view is not None and snapshot.phase == "playing":
        sections.append(("Moves", panel_for(snapshot.game, snapshot.rules_version).commands))
    return [*sections, ("Commands", usable_commands(snapshot))]


def panel_of(snapshot: Snapshot) -> Panel[Any]:
    if snapshot.view is None:
        raise NoAnswer("the game has not begun")
    bots = [sitter.bot for sitter in snapshot.seats]
    return panel_for(snapshot.game, snapshot.rules_version)(
        snapshot.view, snapshot.names, snapshot.seat, bots
    )


def look(panel: Panel[Any], what: str) -> list[str]:
    try:
        return panel.look(what)
    except BadMove as refusal:
        raise NoAnswer(str(refusal)) from None


def some_moves(snapshot: Snapshot, most: int) -> list[str]:
    """If there are too many, an even sample, so that every kind of move is likely to show."""
    moves = _view_to_move(snapshot).moves()
    if len(moves) > most:
        moves = [moves[index * (len(moves) - 1) // (most - 1)] for index in range(most)]
    return list(dict.fromkeys(map(snapshot.notation().format, moves)))


def preview(snapshot: Snapshot, line: str) -> list[str]:
    """What the first move on a line would do. Raises NoAnswer if it would be refused."""
    view, notation = _view_to_move(snapshot), snapshot.notation()
    parts = [part.strip() for part in line.split(";") if part.strip()]
    if not parts:
        raise NoAnswer("say which move: `preview`, and then the move")
    try:
        first, *rest = notation.split(parts[0]) or parts[:1]
        view.check(move := notation.parse(first))
    except BadMove as refusal:
        raise NoAnswer(str(refusal)) from None
    lines = [*notation.preview(move), *filter(None, [notation.warning(move)])]
    later = "; ".join([*rest, *parts[1:]])
    return (lines or ["That move is allowed."]) + (
        [f"Then, not yet checked: {later}"] if later else []
    )


def _view_to_move(snapshot: Snapshot) -> Any:
    if snapshot.view is None:
        raise NoAnswer("the game has not begun")
    if snapshot.view.over:
        raise NoAnswer("the game is over")
    if snapshot.seat is None or snapshot.view.mover != snapshot.seat:
        raise NoAnswer("it is not your turn")
    return snapshot.view


def _rules(game: str, snapshot: Snapshot) -> list[str]:
    if game not in GAMES:
        raise NoAnswer(f"say which game: `rules` and one of {', '.join(GAMES)}")
    return rules_text(game, snapshot.rules_version if game == snapshot.game else None).splitlines()
