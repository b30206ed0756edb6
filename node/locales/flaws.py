"""What can be wrong with one translation."""

import re
from collections import Counter
from collections.abc import Iterator

from babel.messages import Message

from node.locales import PAGE
from node.locales.grammar import Agreement, Placeholder, parts_of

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
                yield from _misplaced(form, english, plurals)


def _misplaced(form: str, english: tuple[str, ...], plurals: int) -> Iterator[str]:
    """A plural's form for 1 may be the form for 21 too, so each needs all the places."""
    try:
        found = _places(form)
    except ValueError:
        yield "it has a stray brace"
        return
    wanted = {place for source in english for place in _places(source)}
    known = wanted | ({Placeholder("count")} if len(english) > 1 else set())
    yield from (f"it lacks {_written(place)}" for place in wanted - found)
    yield from (f"{_written(place)} is not in the English" for place in found - known)
    for part in parts_of(form):
        if isinstance(part, Agreement):
            if part.name not in {place.name for place in known}:
                yield f"{{{part.name}}} is not in the English"
            if len(part.forms) != plurals:
                yield f"what agrees with {{{part.name}}} needs {plurals} forms"


def _places(form: str) -> set[Placeholder]:
    return {part._replace(case="") for part in parts_of(form) if isinstance(part, Placeholder)}


def _written(place: Placeholder) -> str:
    conversion, spec = f"!{place.conversion}" * bool(place.conversion), f":{place.spec}"
    return f"{{{place.name}{conversion}{spec.rstrip(':')}}}"


def _typed(form: str) -> Counter[str]:
    return Counter(" ".join(words.split()) for words in _TYPED.findall(form))
