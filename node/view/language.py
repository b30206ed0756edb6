"""The one place where sentences are put into words, in the language of whoever will read them."""

from collections.abc import Callable, Mapping
from contextvars import ContextVar
from functools import cache
from gettext import NullTranslations
from typing import Any, TypeVar, cast

from engines.sentences import Sentence
from engines.terms import Plain
from node.locales import PAGE, blocks_of
from node.locales.grammar import worded
from node.locales.typed import typed_words

T = TypeVar("T")

_WORDLESS = {str, int, bool, type(None)}  # most of a board, which is spared a call each

ENGLISH = NullTranslations()
# A task inherits it from the one that starts it, so each front end in a process can have its own.
LANGUAGE = ContextVar("language", default=ENGLISH)


def speak(tag: str) -> None:
    """Use this one of `LANGUAGES` from now on, in this task and in those that it starts."""
    LANGUAGE.set(catalogue(tag))


def spoken() -> str:
    """The tag of the language in use."""
    return LANGUAGE.get().info().get("language", "en")


@cache
def catalogue(tag: str) -> NullTranslations:
    if tag == "en":
        return ENGLISH
    from node.locales.catalogue import translations  # English starts without Babel

    return translations(tag)


def say(text: str) -> str:
    """A sentence in words, which may then be measured, cut and joined. Other text is unchanged."""
    language = LANGUAGE.get()
    if language is ENGLISH and isinstance(text, Sentence):
        return str(text)
    words: str = worded(text, language)
    return words


def capital(text: str) -> str:
    """In words, as the start of a line."""
    words = say(text)
    return words[:1].upper() + words[1:]


def as_typed(word: str, game: str) -> str:
    """An English command word as it can be typed in this language."""
    return typed_words(spoken(), game).get(word, [word])[0]


def say_page(page: str) -> str:
    language = LANGUAGE.get()
    if language is ENGLISH:
        return page
    return "\n\n".join(language.pgettext(PAGE, block) for block in blocks_of(page)) + "\n"


def code_of(text: str) -> str:
    """A sentence's name for programs. Words that are another's have none."""
    return text.code if isinstance(text, Sentence) and text.code != "verbatim" else ""


def in_words(data: T) -> T:
    """Lists, mappings and named tuples, with every sentence in them put into words."""
    found: Any = data
    if isinstance(data, str):
        found = say(data)
    elif isinstance(data, Mapping):
        found = {key: in_words(value) for key, value in data.items()}
    elif isinstance(data, list | tuple):
        found = getattr(data, "_make", type(data))(map(in_words, data))
    return cast(T, found)


def as_json(data: object, word: Callable[[str], str] = say) -> Plain:
    """The same in words and in JSON's types: a named tuple becomes an object."""
    if isinstance(data, str):
        return word(data)
    if isinstance(data, (list, tuple)):
        items = [item if type(item) in _WORDLESS else as_json(item, word) for item in data]
        return dict(zip(data._fields, items, strict=True)) if hasattr(data, "_fields") else items
    if isinstance(data, Mapping):
        return {key: as_json(value, word) for key, value in data.items()}
    return data
