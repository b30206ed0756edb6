"""The line being typed, with its history and completion."""

from collections.abc import Callable, Iterable

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document

from node.view.commands import last_word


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
        whole, begun = last_word(self.text)
        words = dict.fromkeys(self._next_words(whole))
        return [word for word in words if word.lower().startswith(begun.lower())]

    def suggestions(self) -> list[str]:
        """The words that Tab would add to what has been typed."""
        begun = last_word(self.text)[1].lower()
        return [word for word in self._fitting() if word.lower() != begun] if self.text else []

    def complete(self, step: int) -> None:
        """Finish the only word that fits, or go round those that do."""
        if self.text in self._cycle:
            self.replace(self._cycle[(self._cycle.index(self.text) + step) % len(self._cycle)])
            return
        lines = [last_word(self.text)[0] + word for word in self._fitting()]
        self._cycle = lines if len(lines) > 1 else []
        if lines:
            self.replace(lines[min(step, 0)] if self._cycle else f"{lines[0]} ")
