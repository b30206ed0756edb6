"""The lines of a deck list, as people type them and spreadsheets save them: which are cards."""

import csv
import re
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from engines.lands.cards import folded

_COMMENT = re.compile(r"#|//")
_DELIMITERS = "\t;|,"  # the first of these that a line has is the one that parts its cells
_PACKING = re.compile(r'[",;|`]|\*\*|__')  # what a program puts around words
_MARKER = re.compile(r"^(?:[-–—*•·+>]|[0-9]+[.)]|(?P<column>[a-e])[.):](?= ))(?: |(?=[^\W\d]))")
_NUMBER = r"(?P<count>[0-9]+)(?:\.0+)?"
_COUNTED = [
    re.compile(rf"{_NUMBER} ?[x×х*:–—-] (?P<name>.+)"),
    re.compile(rf"{_NUMBER} ?(?P<name>\D.*)"),
    re.compile(rf"{_NUMBER} ?[x×х*](?P<name>.+)"),
    re.compile(rf"(?P<name>.+?)(?::| [:=–—-])? [(\[]?[x×х*]? ?{_NUMBER}[x×х]?[)\]]?"),
]
# A full stop, or a remark in brackets, after which other games' exports put a collector's number.
_AFTERWORD = re.compile(r"(?: [(\[][^\W\d][^()\[\]]*[)\]](?: [0-9]+)?| ?\.)$")
_BARE = re.compile(r"([-*•] )?([0-9]+ ?[x×*]? ?)?NAME(:? \(?[x×*]? ?[0-9]+[x×]?\)?)?")
_COUNT_TITLES = {"count", "copies", "quantity", "qty", "amount", "количество", "кол-во", "数量"}
_NAME_TITLES = {"name", "card", "card name", "название", "карта", "名称"}


class Entry(NamedTuple):
    name: str
    copies: int
    column: str = ""  # the letter in front of it, if it has one


class ListLine(NamedTuple):
    number: int
    text: str  # without its comment, its bullet and its commas
    entries: Sequence[Entry] = ()
    name: str = ""  # of a line with no entries: what stands where a card's name would
    bare: bool = False  # a card and its count with no more around them, so that it is no title


class LineReader:
    """Reads from the top down, since a table's header says how to take the rows below it."""

    def __init__(self, names: Iterable[str]) -> None:
        self._known = {folded(name): name for name in names}
        self._count_place: int | None = None
        self._name_place: int | None = None

    def read(self, number: int, line: str) -> ListLine:
        words, cells = _COMMENT.split(line)[0], _cells(line)
        if entry := self._entry(words):
            around = folded(re.sub('[",;|]', " ", words)).replace(folded(entry.name), "NAME", 1)
            return ListLine(number, _plain(words), [entry], bare=bool(_BARE.fullmatch(around)))
        if entries := self._several(words) or self._row(cells):
            return ListLine(number, _plain(words), entries)
        titles = [folded(cell).rstrip(".:") for cell in cells]
        if len(cells) > 1 and {*titles} & (_COUNT_TITLES | _NAME_TITLES):
            self._count_place = _place(titles, _COUNT_TITLES)
            self._name_place = _place(titles, _NAME_TITLES)
            return ListLine(number, "")
        text = _MARKER.sub("", _plain(words), 1)
        name = _plain(_cell(cells, self._name_place)) if len(cells) > 1 else ""
        return ListLine(number, text, name=name or _without_count(_AFTERWORD.sub("", text)))

    def _entry(self, words: str) -> Entry | None:
        text, column = folded(_plain(words)), ""
        if marker := _MARKER.match(text):
            text, column = text[marker.end() :], marker["column"] or ""
        for form in (text, _AFTERWORD.sub("", text)):
            if form in self._known:
                return Entry(self._known[form], 1, column)
            for pattern in _COUNTED:
                if (match := pattern.fullmatch(form)) and match["name"] in self._known:
                    return Entry(self._known[match["name"]], int(match["count"][:9]), column)
        return None

    def _several(self, words: str) -> list[Entry]:
        """Cards side by side, perhaps after a label: `Lands: Village, 2 Town`."""
        for listed in (words, re.sub(r"^[^\W\d][^:,]*:", "", words.lstrip())):
            entries = [self._entry(cell) for cell in _cells(listed) if cell]
            if entries and all(entries):
                return [entry for entry in entries if entry]
        return []

    def _row(self, cells: Sequence[str]) -> list[Entry]:
        """A card among other columns. With no header to go by, it must have just one number."""
        named = cells if self._name_place is None else [_cell(cells, self._name_place)]
        names = [self._known[name] for cell in named if (name := folded(cell)) in self._known]
        if self._count_place is not None:
            counts = [_whole(_cell(cells, self._count_place))]
        elif self._name_place is not None and not any(map(_whole, cells)):
            counts = [1]
        else:
            counts = [count for count in map(_whole, cells) if count is not None]
        if len(names) != 1 or len(counts) != 1 or counts[0] is None:
            return []
        return [Entry(names[0], counts[0])]


def _plain(words: str) -> str:
    return " ".join(_PACKING.sub(" ", words).split())


def _cells(line: str) -> list[str]:
    """A `#` that fills a header's cell is a column's title, and any other begins a comment."""
    line = re.split(r'#(?!"?[\t;|,])|//', line)[0]
    delimiter = next((sign for sign in _DELIMITERS if sign in line), ",")
    row = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    return [cell.strip() for cell in row]


def _cell(cells: Sequence[str], place: int | None) -> str:
    return cells[place] if place is not None and place < len(cells) else ""


def _place(titles: Sequence[str], wanted: Collection[str]) -> int | None:
    return next((place for place, title in enumerate(titles) if title in wanted), None)


def _whole(cell: str) -> int | None:
    """A count as a spreadsheet may write it: `2`, `2x`, `2.0`, `2,00` or `2.0E+00`."""
    text = folded(cell).strip("x×").replace(",", ".")
    if re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?(e\+?[0-9]{1,2})?", text) and float(text).is_integer():
        return int(float(text))
    return None


def _without_count(text: str) -> str:
    matches = (pattern.fullmatch(text) for pattern in _COUNTED)
    return next((match["name"] for match in matches if match), text)
