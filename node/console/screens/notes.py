"""What to say round the log: whose turn it is, and a prompt or a verdict on what is typed."""

import time
from typing import NamedTuple

from engines.english import counted, listed
from node.console.screens.command_line import last_move
from node.console.toolkit.widgets import DIM, Row, Span, spinner
from node.view import captions, commands
from node.view.answers import NoAnswer, preview, usable_commands
from node.view.events import Snapshot
from node.view.logbook import Remark


class Note(NamedTuple):
    line: Remark
    legal: bool = False  # what is typed is a whole move, and allowed


def note_on(snapshot: Snapshot, typed: str) -> Note:
    word, _ = commands.split_command(typed)
    for command in usable_commands(snapshot):
        if word == command.word != "preview":
            return Note(Remark(f"`{command.usage}`: {command.meaning}", DIM))
    if not snapshot.my_turn or snapshot.view is None:
        return Note(Remark(_advice(snapshot), DIM))
    line = typed.lstrip()[len(word) :] if word == "preview" else typed
    if last_move(typed)[1] or ";" in line:
        try:
            outcome = preview(snapshot, line[: commands.MAX_LINE])
            return Note(
                Remark("✓ " + "\n  ".join(map(captions.capital, outcome)), "class:good"), legal=True
            )
        except NoAnswer as refusal:
            # While the first word is still being typed, a complaint would only flicker.
            if " " in typed.lstrip():
                return Note(Remark(f"… {refusal}", "class:warn"))
    return Note(Remark(captions.capital(snapshot.notation().prompt()), "bold"))


def status_of(snapshot: Snapshot, now: float) -> Row:
    busy = [Span(f" {snapshot.busy} "), Span(f"{spinner(now)} ", "class:accent")]
    if snapshot.my_turn and snapshot.seat is not None:
        turn = Span(f" ▶ Your turn, {snapshot.names[snapshot.seat]} ", "class:turn")
        return [turn, *busy] if snapshot.busy else [turn]
    if snapshot.busy and snapshot.phase != "opening":
        return busy
    if snapshot.phase == "over":
        return [Span(" The game is over ", "bold")]
    if snapshot.waiting:
        names, since = snapshot.waiting
        begun = f"since {time.strftime('%H:%M', time.localtime(since))}, " * (now - since >= 60)
        clock = f"({begun}{captions.duration(now - since)}) " * (now - since >= 2)
        return [Span(f" Waiting for {listed(names)} ", "bold"), Span(clock, DIM)]
    return [Span(f" {_lobby_status(snapshot)} ", "bold")] if snapshot.phase == "lobby" else []


def _lobby_status(snapshot: Snapshot) -> str:
    free = snapshot.names.count("")
    return f"Waiting for {counted(free, 'more player')}" if free else "Everyone is here"


def _advice(snapshot: Snapshot) -> str:
    match snapshot.phase:
        case "lobby":
            return "The game begins when the seats are full. Type `say hello` to chat."
        case "playing" if not snapshot.people:
            return "You are watching. Type `say hello` to chat, or `quit`."
        case "playing" if snapshot.seat is not None and snapshot.seats[snapshot.seat].bot:
            return "A bot is playing for you. Type `back` to take your seat again."
        case "over" if not snapshot.alert:
            again = "Type `rematch` to play again, or `quit`."
            return again if snapshot.people else "Type `quit` to stop watching."
    return ""
