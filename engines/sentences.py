"""What the program tells a person: a code with arguments, which the edge puts into words.

A sentence is written once, where it arises, whole and in English. Its code is its name for
programs, and its context for gettext. Code never branches on the words.
"""

from collections.abc import Iterable, Mapping
from functools import reduce
from typing import Any, Self


class Sentence(str):
    """As a string it is the English. Joining or cutting it gives a bare string, which can no longer
    be translated: make it an argument of another sentence instead.

    An argument is a number, another sentence, or a string that stays as it is in every language,
    such as a name or a word to type.
    """

    code: str
    forms: tuple[str, ...]  # the English with its {places}; for a plural, of one and of many
    arguments: Mapping[str, object]

    def __new__(cls, code: str, english: str, many: str = "", /, **arguments: object) -> Self:
        """With a second form, the argument `count` chooses between them."""
        form = many if many and arguments["count"] != 1 else english
        self = super().__new__(cls, form.format_map(arguments))
        self.code, self.arguments = code, arguments
        self.forms = (english, many) if many else (english,)
        return self

    def __getnewargs_ex__(self) -> tuple[tuple[str, ...], dict[str, Any]]:
        return (self.code, *self.forms), dict(self.arguments)


def verbatim(text: str) -> Sentence:
    """Words that are not ours to translate: the system's, a peer's, or another package's."""
    return text if isinstance(text, Sentence) else Sentence("verbatim", "{text}", text=text)


def series(items: Iterable[str]) -> str:
    """`a, b, c`."""
    first, *rest = [*items] or [""]
    return reduce(lambda a, b: Sentence("list.comma", "{a}, {b}", a=a, b=b), rest, first)


def all_of(items: Iterable[str]) -> str:
    """`a`, `a and b`, or `a, b and c`."""
    *others, last = [*items] or [Sentence("list.nothing", "nothing")]
    return Sentence("list.and", "{a} and {b}", a=series(others), b=last) if others else last


def one_of(items: Iterable[str]) -> str:
    """`a`, `a or b`, or `a, b or c`."""
    *others, last = [*items] or [Sentence("list.nothing", "nothing")]
    return Sentence("list.or", "{a} or {b}", a=series(others), b=last) if others else last


class Explained(Exception):
    """An error that a person is meant to read. With bare words, its class gives the code."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason

    @property
    def code(self) -> str:
        reason = self.reason
        return reason.code if isinstance(reason, Sentence) else type(self).__name__.lower()
