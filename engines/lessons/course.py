"""A game's lessons, read from the file that its listing names. See docs/lessons.md."""

import re
import tomllib
from collections.abc import Iterator
from importlib import resources
from typing import Any, NamedTuple, get_args, get_origin

from engines.listing import Listing
from engines.sentences import Sentence, series
from engines.terms import BadSetup

FORMAT = 1
_ID = re.compile(r"[a-z][a-z0-9-]*")
_KINDS: dict[object, str] = {
    str: Sentence("course.text", "text"),
    int: Sentence("course.number", "a whole number"),
    bool: Sentence("course.flag", "true or false"),
    list[str]: Sentence("course.texts", "a list of texts"),
    list[dict[str, Any]]: Sentence("course.tables", "a list of tables"),
}


class BadCourse(BadSetup):
    """A file of lessons has a mistake, which is for its author to mend."""

    def __init__(self, file: str, place: str, flaw: str) -> None:
        super().__init__(
            Sentence("course.bad", "{file}, {place}: {flaw}", file=file, place=place, flaw=flaw)
        )


class Passage(Sentence):
    """A sentence that is written in a file of lessons, and not in the source."""


class Mistake(NamedTuple):
    moves: list[str]
    answer: Sentence


class LessonStep(NamedTuple):
    """With nothing to accept, it is only read."""

    place: str  # in the file, for its author
    text: Sentence
    task: Sentence | None
    before: list[str]  # moves that are made for whoever is due, as it begins
    accept: list[str]  # moves or patterns; the first is the model answer
    gain: int  # the least that such a move must add to the score, unless it is 0
    repeat: bool  # for as long as there is a move to accept
    mistakes: list[Mistake]
    otherwise: Sentence | None  # the answer to any other legal move


class Lesson(NamedTuple):
    place: str
    title: Sentence
    seed: int | None  # with none, it goes on from the model answers of the lesson before
    opening: list[str]  # the moves that lead to its position
    dice: list[list[int]]  # its first rolls, those of the opening too
    steps: list[LessonStep]


class Course(NamedTuple):
    listing: Listing
    decks: list[str]  # by seat
    lessons: list[Lesson]

    def sentences(self) -> Iterator[Sentence]:
        """All that there is to translate."""
        for lesson in self.lessons:
            yield lesson.title
            for step in lesson.steps:
                answers = (mistake.answer for mistake in step.mistakes)
                yield from filter(None, (step.text, step.task, *answers, step.otherwise))


def read_course(listing: Listing) -> Course:
    """Its moves are not tried yet. Raises BadSetup."""
    if not listing.lessons:
        raise BadSetup(
            Sentence(
                "course.none",
                "{title} has no lessons; `{command}` prints its rules",
                title=listing.title,
                command=f"nodealer rules {listing.name}",
            )
        )
    package, _, file = listing.lessons.partition(":")
    try:
        values = tomllib.loads((resources.files(package) / file).read_text(encoding="utf-8-sig"))
    except Exception as error:
        raise listing.broken(error) from error
    top = _Fields(listing.lessons, Sentence("course.top", "at the top"), values)
    if (form := top.need("format", int)) != FORMAT:
        raise top.flaw(Sentence("course.format", "this program cannot read format {n}", n=form))
    decks, tables = top.get("decks", list[str], []), top.need("lesson", list[dict[str, Any]])
    top.close()
    lessons: list[Lesson] = []
    for number, table in enumerate(tables, 1):
        place = Sentence("course.lesson", "lesson {number}", number=number)
        lessons.append(_lesson(top.within(place, table), listing.name, lessons))
    return Course(listing, decks, lessons)


class _Fields:
    """One table of the file, from which each key is taken as it is read."""

    def __init__(self, file: str, place: str, values: dict[str, Any]) -> None:
        self.place, self._file, self._values = place, file, dict(values)
        self._known: list[str] = []

    def within(self, place: str, values: dict[str, Any]) -> "_Fields":
        return _Fields(self._file, place, values)

    def flaw(self, what: str) -> BadCourse:
        return BadCourse(self._file, self.place, what)

    def get(self, key: str, kind: Any, default: Any = None) -> Any:
        self._known.append(key)
        if key not in self._values:
            return default
        if not _is_a(value := self._values.pop(key), kind):
            raise self.flaw(
                Sentence("course.wrong-kind", "`{key}` must be {kind}", key=key, kind=_KINDS[kind])
            )
        return value

    def need(self, key: str, kind: Any) -> Any:
        if not (value := self.get(key, kind)):
            raise self.flaw(Sentence("course.missing", "`{key}` is missing or empty", key=key))
        return value

    def passage(self, key: str, code: str) -> Sentence:
        """Line breaks in it are only the file's."""
        words = " ".join(self.need(key, str).split())
        return Passage(code, words.replace("{", "{{").replace("}", "}}"))

    def has(self, key: str) -> bool:
        return key in self._values

    def close(self) -> None:
        for key in self._values:
            raise self.flaw(
                Sentence(
                    "course.unknown-key",
                    "`{key}` means nothing here; the keys are {keys}",
                    key=key,
                    keys=series(self._known),
                )
            )


def _is_a(value: Any, kind: Any) -> bool:
    if type(value) is not (get_origin(kind) or kind):
        return False
    return type(value) is not list or all(_is_a(item, *get_args(kind)) for item in value)


def _lesson(fields: _Fields, game: str, earlier: list[Lesson]) -> Lesson:
    name = fields.need("id", str)
    code = f"lesson.{game}.{name}"
    if not _ID.fullmatch(name) or any(other.title.code == f"{code}.title" for other in earlier):
        raise fields.flaw(
            Sentence("course.bad-id", "`id` must be a lower-case word that no other lesson has")
        )
    title, seed = fields.passage("title", f"{code}.title"), fields.get("seed", int)
    if seed is None and not earlier:
        raise fields.flaw(Sentence("course.no-seed", "the first lesson needs a `seed`"))
    opening, rolls = fields.get("opening", list[str], []), fields.get("dice", list[str], [])
    if not all(re.fullmatch(r"[0-9]{1,3}( [0-9]{1,3})*", roll) for roll in rolls):
        raise fields.flaw(Sentence("course.bad-dice", 'each of `dice` is a roll, such as "1 2 4"'))
    steps = []
    for number, table in enumerate(fields.need("step", list[dict[str, Any]]), 1):
        place = Sentence("course.step", "{lesson}, step {n}", lesson=fields.place, n=number)
        steps.append(_step(fields.within(place, table), f"{code}.{number}"))
    fields.close()
    dice = [[*map(int, roll.split())] for roll in rolls]
    return Lesson(fields.place, title, seed, opening, dice, steps)


def _step(fields: _Fields, code: str) -> LessonStep:
    text, before = fields.passage("text", f"{code}.text"), fields.get("before", list[str], [])
    task, accept, gain, repeat, mistakes, otherwise = None, [], 0, False, [], None
    if fields.has("task") or fields.has("accept"):
        task, accept = fields.passage("task", f"{code}.task"), fields.need("accept", list[str])
        gain, repeat = fields.get("gain", int, 0), fields.get("repeat", bool, False)
        for number, table in enumerate(fields.get("wrong", list[dict[str, Any]], []), 1):
            wrong = fields.within(fields.place, table)
            moves = wrong.need("moves", list[str])
            mistakes.append(Mistake(moves, wrong.passage("say", f"{code}.wrong-{number}")))
            wrong.close()
        if fields.has("otherwise"):
            otherwise = fields.passage("otherwise", f"{code}.otherwise")
    fields.close()
    return LessonStep(fields.place, text, task, before, accept, gain, repeat, mistakes, otherwise)
