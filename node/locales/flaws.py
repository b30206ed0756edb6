"""What can be wrong with one translation."""

import re
from collections import Counter
from collections.abc import Iterator
from string import Formatter

from babel.messages import Message

from node.locales import PAGE

_TYPED = re.compile(r"`[^`]+`")


def forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    """A message's English or its translation: one form, or those of a plural."""
    return (text,) if isinstance(text, str) else tuple(text or ())


def flaws_of(message: Message, plurals: int) -> Iterator[str]:
    """`plurals` is the number of forms that the language has."""
    english, translated = forms(message.id), forms(message.string)
    if not any(translated):
        yield "it is missing"
    elif message.fuzzy:
        yield "its English has changed since it was translated"
    elif len([*filter(None, translated)]) != (wanted := plurals if message.pluralizable else 1):
        yield f"it needs {wanted} forms"
    else:
        for form in translated:
            if _typed(form) not in map(_typed, english):
                yield "the words in backticks differ from the English"
            if message.context != PAGE:
                yield from _misplaced(form, english)


def _misplaced(form: str, english: tuple[str, ...]) -> Iterator[str]:
    """A plural's form for 1 may be the form for 21 too, so each needs all the places."""
    try:
        found = _places(form)
    except ValueError:
        yield "it has a stray brace"
        return
    wanted = {place for source in english for place in _places(source)}
    known = wanted | ({"{count}"} if len(english) > 1 else set())
    yield from (f"it lacks {place}" for place in sorted(wanted - found))
    yield from (f"{place} is not in the English" for place in sorted(found - known))


def _places(form: str) -> set[str]:
    return {
        f"{{{name}{'!' + turn if turn else ''}{':' + spec if spec else ''}}}"
        for _, name, spec, turn in Formatter().parse(form)
        if name is not None
    }


def _typed(form: str) -> Counter[str]:
    return Counter(" ".join(words.split()) for words in _TYPED.findall(form))
