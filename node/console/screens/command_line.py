"""The line being typed, with its history and completion."""

from collections.abc import Callable, Iterable

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document

from ai.levels import LEVELS
from engines import GAMES
from node.view import commands
from node.view.answers import panel_of, usable_commands
from node.view.events import Snapshot


class CommandLine:
    def __init__(self, buffer: Buffer, next_words: Callable[[str], Iterable[str]]) -> None:
        self._buffer = buffer
        self._next_words = next_words
        self._history: list[str] = []
        self._recalled = 0  # how far back in the history the line is from
        self._draft = ""  # what was being typed before that
        self._cycle: list[str] = []  # the lines that Tab is going round

    @property
    def text(self) -> str:
        return self._buffer.text

    def replace(self, text: str) -> None:
        self._buffer.set_document(Document(text), bypass_readonly=True)

    def take(self) -> str:
        """The line, which moves to the history."""
        text = self.text
        if text.strip() and self._history[-1:] != [text]:
            self._history.append(text)
        self.clear()
        return text

    def clear(self) -> None:
        self._buffer.reset()
        self._recalled = 0

    def forget(self) -> None:
        """Leave nothing for the next person to find."""
        self.clear()
        self._history, self._cycle, self._draft = [], [], ""

    def recall(self, step: int) -> None:
        if not self._recalled:
            self._draft = self.text
        self._recalled = max(0, min(self._recalled + step, len(self._history)))
        self.replace(self._history[-self._recalled] if self._recalled else self._draft)

    def _fitting(self) -> list[str]:
        """The words that the last word could become."""
        whole, begun = _last_word(self.text)
        words = dict.fromkeys(self._next_words(whole))
        return [word for word in words if word.lower().startswith(begun.lower())]

    def suggestions(self) -> list[str]:
        """The words that Tab would add to what has been typed."""
        begun = _last_word(self.text)[1].lower()
        return [word for word in self._fitting() if word.lower() != begun] if self.text else []

    def complete(self, step: int) -> None:
        """Finish the only word that fits, or go round those that do."""
        if self.text in self._cycle:
            self.replace(self._cycle[(self._cycle.index(self.text) + step) % len(self._cycle)])
            return
        lines = [_last_word(self.text)[0] + word for word in self._fitting()]
        self._cycle = lines if len(lines) > 1 else []
        if lines:
            self.replace(lines[min(step, 0)] if self._cycle else f"{lines[0]} ")


def _last_word(text: str) -> tuple[str, str]:
    start = max(text.rfind(" "), text.rfind(";")) + 1
    return text[:start], text[start:]


def last_move(line: str) -> tuple[str, str]:
    """The line as far as its last move, and that move, which is empty if it is a command."""
    word, _ = commands.split_command(line)
    if word in commands.WORDS and word != "preview":
        return "", ""
    move = (line.lstrip()[len(word) :] if word == "preview" else line).rpartition(";")[2].lstrip()
    return line[: len(line) - len(move)], move


def next_words(snapshot: Snapshot, typed: str) -> list[str]:
    """What could follow these whole words."""
    word, rest = commands.split_command(typed)
    if word in commands.WORDS and word != "preview":
        return _arguments(snapshot, word, rest)
    playing = snapshot.my_turn and snapshot.view is not None
    moves = panel_of(snapshot).completions(last_move(typed)[1]) if playing else []
    return moves if word else [*moves, *(command.word for command in usable_commands(snapshot))]


def _arguments(snapshot: Snapshot, word: str, rest: str) -> list[str]:
    if word == "level" and rest:
        return [] if rest.split()[-1] in LEVELS else list(LEVELS)
    names = tuple(filter(None, snapshot.names))
    choices = {
        **dict.fromkeys(("add", "bot"), tuple(LEVELS)),
        **dict.fromkeys(("level", "remove", "drop", "keep", "look"), names),
        **dict.fromkeys(("rematch", "rules"), tuple(GAMES)),
        "offers": ("on", "off"),
    }
    return [] if rest else list(choices.get(word, ()))
