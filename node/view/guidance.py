"""Help with the line being typed: a prompt or a verdict on it, and the words that could follow."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from ai.levels import SPELLINGS
from engines import GAMES
from engines.sentences import Explained, Sentence
from node.view.answers import presenter_of, preview
from node.view.arrangements import is_picking, settings
from node.view.blanks import blanks_said
from node.view.commands import MAX_LINE, is_command, last_move, split_command, usable_commands
from node.view.events import Snapshot


class Guidance(NamedTuple):
    """A whole move that is allowed is `legal`, or `warning` if it is costly. One that is not
    allowed, or not yet, is `doubt`.
    """

    tone: Literal["advice", "prompt", "legal", "warning", "doubt", "refusal", "question", "busy"]
    lines: Sequence[str]

    @property
    def is_playable(self) -> bool:
        return self.tone in ("legal", "warning")


def guidance_on(snapshot: Snapshot, typed: str) -> Guidance:
    word, _ = split_command(typed)
    for command in usable_commands(snapshot):
        if word == command.word != "preview":
            usage, what = blanks_said(command.usage), command.meaning
            text = Sentence("advice.command", "`{usage}`: {what}", usage=usage, what=what)
            return Guidance("advice", [text])
    if not snapshot.my_turn or snapshot.view is None:
        return Guidance("advice", [] if snapshot.lesson else [_advice(snapshot)])
    line = typed.lstrip()[len(word) :] if word == "preview" else typed
    if last_move(typed)[1] or ";" in line:
        try:
            lines, cautions = preview(snapshot, line[:MAX_LINE])
            return Guidance("warning" if cautions else "legal", [*cautions, *lines])
        except Explained as refusal:
            # While the first word is still being typed, a complaint would only flicker.
            if " " in typed.lstrip():
                return Guidance("doubt", [refusal.reason])
    return Guidance("prompt", [] if snapshot.lesson else [snapshot.notation().prompt()])


def _advice(snapshot: Snapshot) -> str:
    match snapshot.phase:
        case "lobby" if is_picking(snapshot):
            return Sentence(
                "advice.picking",
                "Pick a deck, or type `ready`. If not, the game begins in a moment.",
            )
        case "lobby" if snapshot.arrangement and snapshot.arrangement.seat is None:
            return Sentence(
                "advice.looking-on",
                "You are watching. Type `sit` to take a free seat, or `say hello`.",
            )
        case "lobby" if snapshot.arrangement and snapshot.arrangement.offer.waits:
            return Sentence(
                "advice.host-starts", "The host begins with `start`. Type `say hello` to chat."
            )
        case "lobby":
            return Sentence(
                "advice.lobby", "The game begins when the seats are full. Type `say hello` to chat."
            )
        case "playing" if not (snapshot.people or snapshot.alert):
            return Sentence(
                "advice.watching",
                "You are watching. Type `sit` to ask for a seat, `say hello` or `quit`.",
            )
        case "playing" if snapshot.seat in snapshot.resigned:
            return Sentence(
                "advice.resigned",
                "You have resigned. Watch on, or type `{word}`.",
                word="leave" if snapshot.table else "quit",
            )
        case "playing" if snapshot.seat is not None and snapshot.seats[snapshot.seat].bot:
            return Sentence(
                "advice.bot", "A bot is playing for you. Type `back` to take your seat again."
            )
        case "playing" if snapshot.view is not None and not snapshot.alert:
            return presenter_of(snapshot).aim
        case "over" if not snapshot.alert and snapshot.people:
            return Sentence("advice.rematch", "Type `rematch` to play again, or `quit`.")
        case "over" if not snapshot.alert:
            return Sentence("advice.watched", "Type `quit` to stop watching.")
    return ""


def next_words(snapshot: Snapshot, typed: str) -> list[str]:
    """What could follow these whole words."""
    word, rest = split_command(typed)
    if is_command(word, snapshot) and word != "preview":
        return _arguments(snapshot, word, rest)
    playing = snapshot.my_turn and snapshot.view is not None
    moves = presenter_of(snapshot).completions(last_move(typed)[1]) if playing else []
    return moves if word else [*moves, *(command.word for command in usable_commands(snapshot))]


def _arguments(snapshot: Snapshot, word: str, rest: str) -> list[str]:
    if word == "level" and rest:
        return [] if rest.split()[-1] in SPELLINGS else list(SPELLINGS)
    names = tuple(filter(None, snapshot.names))
    choices = {
        **dict.fromkeys(("add", "bot"), tuple(SPELLINGS)),
        **dict.fromkeys(("level", "remove", "drop", "keep", "look", "sit"), names),
        **dict.fromkeys(("rematch", "rules"), tuple(GAMES)),
        **dict.fromkeys(("offers", "questions"), ("on", "off")),
        **{s.word: tuple(split_command(c.line)[1] for c in s.choices) for s in settings(snapshot)},
    }
    return [] if rest else list(choices.get(word, ()))
