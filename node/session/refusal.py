"""A typed line that cannot be carried out."""

from typing import Any

from ai.levels import read_bot
from engines.sentences import Explained, Sentence
from node.view.answers import unknown_word
from node.view.commands import takes_nothing
from node.view.events import Refused, Snapshot
from protocol.text import printable

GAME_OVER = Sentence("game.over", "the game is over")


class Refusal(Explained):
    """The reason says why not."""


def refused(error: Explained, line: str) -> Refused:
    return Refused(_cleaned(error.reason), line)


def refused_move(error: Explained, move: str, line: str, snapshot: Snapshot) -> Refused:
    """With a better reason, if it was never a move at all."""
    return Refused(_cleaned(unknown_word(snapshot, move) or error.reason), line)


def check_stands_alone(word: str, rest: str, snapshot: Snapshot) -> None:
    """`quit dawdling` is chat, and must not be obeyed."""
    if rest and takes_nothing(word, snapshot):
        raise Refusal(
            Sentence(
                "command.stands-alone",
                "type `{command}` by itself; to chat, start with `say`",
                command=word,
            )
        )


def read_level(text: str) -> str:
    try:
        return read_bot(text)
    except ValueError as error:
        raise Refusal(error.args[0]) from None


def _cleaned(words: Any) -> Any:
    """A reason may quote what was typed. A sentence stays one, with its code."""
    if not isinstance(words, str) or words == printable(words):
        return words
    if not isinstance(words, Sentence):
        return printable(words)
    arguments = {place: _cleaned(value) for place, value in words.arguments.items()}
    return type(words)(words.code, *words.forms, **arguments)
