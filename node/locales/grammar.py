"""A sentence in a language. Beyond gettext's plurals, a translation can decline its words:

{card:acc}             the argument in the case named `acc`, as are the sentences within it
Крыс{а|acc=у|gen=ы}    what stands here by default, and in each case that may be asked for
{n:шаг|шага|шагов}     the form that agrees with a number, whichever argument it is

A space beside a place is for Latin letters and digits, and is left out between Chinese characters.
"""

import re
from collections.abc import Iterator
from functools import lru_cache, reduce
from gettext import NullTranslations
from string import Formatter
from typing import Any, NamedTuple
from unicodedata import east_asian_width

from engines.sentences import Sentence

_CASE = re.compile("[a-z]{3,}")
_FORMATTER = Formatter()
_WIDE = {"W", "F"}


class Placeholder(NamedTuple):
    name: str
    conversion: str | None = None
    spec: str = ""
    case: str = ""


class Endings(NamedTuple):
    usual: str
    by_case: dict[str, str]


class Agreement(NamedTuple):
    name: str
    forms: list[str]


Part = str | Placeholder | Endings | Agreement


def worded(text: object, language: NullTranslations, case: str = "") -> Any:
    """Anything but a sentence is returned as it is."""
    if not isinstance(text, Sentence):
        return text
    if len(text.forms) == 1:
        form = language.pgettext(text.code, text.forms[0])
    else:
        count: Any = text.arguments["count"]
        form = language.npgettext(text.code, text.forms[0], text.forms[1], count)
    return reduce(_joined, (_words(part, text, language, case) for part in parts_of(form)), "")


def _joined(left: str, right: str) -> str:
    """`{a} 和 {b}` makes `Ann 和 Bob`, but `狼和熊`."""
    before, after = left.removesuffix(" "), right.removeprefix(" ")
    is_spaceless = before and after and {*map(east_asian_width, before[-1] + after[0])} <= _WIDE
    return before + after if is_spaceless else left + right


def _words(part: Part, sentence: Sentence, language: NullTranslations, case: str) -> str:
    match part:
        case Placeholder(name, conversion, spec, asked):
            value = worded(sentence.arguments[name], language, asked or case)
            return format(_FORMATTER.convert_field(value, conversion), spec)
        case Endings(usual, by_case):
            return by_case.get(case, usual)
        case Agreement(name, forms):
            number, plural = str(sentence.arguments[name]), getattr(language, "plural", None)
            return str(forms[plural(int(number)) if plural and number.isdecimal() else -1])
    return part


@lru_cache(maxsize=4096)
def parts_of(form: str) -> tuple[Part, ...]:
    """Raises ValueError on a stray brace."""
    return tuple(_parts(form))


def _parts(form: str) -> Iterator[Part]:
    for literal, name, spec, conversion in _FORMATTER.parse(form):
        yield literal
        if name is None or spec is None:
            continue
        if "|" in name:
            usual, *others = name.split("|")
            yield Endings(usual, dict(other.partition("=")[::2] for other in others))
        elif "|" in spec:
            yield Agreement(name, spec.split("|"))
        elif _CASE.fullmatch(spec):
            yield Placeholder(name, conversion, case=spec)
        else:
            yield Placeholder(name, conversion, spec)
