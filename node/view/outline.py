"""Any game's description, sorted into what a front end can lay out without knowing the game."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from engines.sentences import Sentence, series
from engines.terms import Plain

_PLAYING_CARD = re.compile(r"(10|[2-9tjqka])([dsch♦♠♣♥])|([♦♠♣♥])(10|[2-9tjqka])", re.IGNORECASE)
_SUITS = str.maketrans("DSCH", "♦♠♣♥")
UNSEEN = "?"  # how a description writes a card whose face is not known
_SINGULAR = {"hands": "hand", "scores": "score"}
_MOST_ITEMS = 120  # of one list


class ShownCard(NamedTuple):
    word: str  # as the game writes it, which is also its target
    rank: str  # the whole word, unless it is one of the 52 playing cards
    suit: str


class Detail(NamedTuple):
    key: str  # to type after `look`
    text: str
    cards: Sequence[ShownCard] = ()  # if it is a hand, or playing cards
    unseen: int = 0  # further cards, face down
    rows: Sequence[Sequence[str]] = ()  # if it is a grid

    @property
    def size(self) -> int:
        return len(self.cards) + self.unseen


class Outline(NamedTuple):
    mover: int | None
    table: Sequence[Detail]
    seats: Sequence[Sequence[Detail]]
    hand: Detail | None  # of the seat whose view it is
    buttons: Sequence[tuple[str, str]]  # moves, or the starts of them, each with its target


def sort_out(
    description: Mapping[str, Plain], names: Sequence[str], seat: int | None
) -> tuple[list[Detail], list[list[Detail]], Detail | None]:
    """What is on the table, what each seat has, and this seat's hand."""
    table: dict[str, Plain] = {}
    seats: list[dict[str, Plain]] = [{} for _ in names]
    for key, value in description.items():
        if (shares := _by_seat(key, value, names)) is None:
            table[key] = value
        for own, share in zip(seats, shares or (), strict=False):
            whole = key == "players" and isinstance(share, Mapping)
            own |= share if whole else {_SINGULAR.get(key, key): share}
            own.pop("name", None)
    hand = table.pop("hand", None)
    if seat is not None:
        # By any other name, a hand is what the others have face down.
        hidden = (key for own in seats for key, value in own.items() if UNSEEN in _items(value))
        keys = (
            key for key in ("hand", *hidden) if UNSEEN not in _items(seats[seat].get(key, UNSEEN))
        )
        hand = seats[seat].pop(next(keys, ""), hand)
    return (
        list(_details(table)),
        [list(_details(own)) for own in seats],
        next(_details({"hand": hand}), None),
    )


def face_down(key: str, count: int) -> Detail:
    text = Sentence("outline.unseen", "{count} card", "{count} cards", count=count)
    return Detail(key, text, unseen=count)


def _by_seat(key: str, value: Plain, names: Sequence[str]) -> list[Plain] | None:
    if isinstance(value, Mapping) and set(value) == set(names):
        return [value[name] for name in names]
    fits = isinstance(value, list | tuple) and len(value) == len(names)
    return list(value) if fits and key in ("players", *_SINGULAR) else None


def _details(values: Mapping[str, Plain]) -> Iterator[Detail]:
    for key, value in values.items():
        if value is None:
            continue
        name, items = key.replace("_", " "), _items(value)
        seen = [item for item in items if item != UNSEEN]
        unseen = len(items) - len(seen)
        if all(isinstance(item, str) for item in seen) and (
            key == "hand" or unseen or all(map(_PLAYING_CARD.fullmatch, seen))
        ):
            down = face_down(name, unseen).text
            more = Sentence("outline.some-unseen", "{cards} face down", cards=down)
            text = _text([*seen, more] if seen and unseen else down if unseen else seen)
            yield Detail(name, text, [_card(item) for item in seen], unseen)
        elif _is_grid(key, value):
            rows = [["·" if cell in (None, "") else _text(cell) for cell in row] for row in value]
            yield Detail(name, _text(value), rows=rows)
        else:
            yield Detail(name, _text(value))


def _items(value: Plain) -> Sequence[Plain]:
    return value if isinstance(value, list | tuple) else [value]


def _is_grid(key: str, value: Plain) -> bool:
    kinds = (list, tuple, str) if key in ("board", "grid", "rows") else (list, tuple)
    rows = _items(value)
    even = all(isinstance(row, kinds) for row in rows) and len(set(map(len, rows))) == 1
    return even and len(rows) > 1 and not any(isinstance(c, list | Mapping) for c in rows[0])


def _card(word: str) -> ShownCard:
    if not (found := _PLAYING_CARD.fullmatch(word.upper())):
        return ShownCard(word, word, "")
    return ShownCard(word, found[1] or found[4], (found[2] or found[3]).translate(_SUITS))


def _text(value: Plain) -> str:
    if isinstance(value, bool):
        return Sentence("outline.yes", "yes") if value else Sentence("outline.no", "no")
    if isinstance(value, Mapping):
        value = [
            Sentence("outline.pair", "{key} {value}", key=key, value=_part(item))
            for key, item in value.items()
        ]
    if isinstance(value, list | tuple) and value:
        return series([*map(_part, value[:_MOST_ITEMS]), *["…"] * (len(value) > _MOST_ITEMS)])
    if value in (None, "", [], ()):
        return Sentence("outline.none", "none")
    return value if isinstance(value, str) else str(value)


def _part(value: Plain) -> str:
    nested = isinstance(value, list | tuple | Mapping) and value
    return Sentence("outline.group", "({items})", items=_text(value)) if nested else _text(value)
