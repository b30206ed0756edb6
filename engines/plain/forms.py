"""An author's moves and dataclass as the log signs and hashes them. These forms never change."""

from collections import deque
from dataclasses import fields, is_dataclass
from enum import Enum
from fractions import Fraction
from typing import Any

from engines.plain.pieces import Card, FaceDown, Player
from engines.terms import Move

# A move's verb is all its words, with these in the places of what `cards` and `args` hold.
SHOWN, FACE_DOWN, PLAYER = "<card>", "<face-down>", "<player>"


def words_of(choice: Any) -> tuple[Any, ...]:
    return choice if type(choice) is tuple else (choice,)


def logged(choice: Any) -> Move:
    verb, args, cards = [], [], []
    for word in words_of(choice):
        if isinstance(word, Card):
            verb.append(SHOWN)
            cards.append(word._slot)
        elif isinstance(word, FaceDown):
            verb.append(FACE_DOWN)
            args.append(word.card._slot)
        elif isinstance(word, Player):
            verb.append(PLAYER)
            args.append(int(word))
        elif isinstance(word, list | set) or type(word) is tuple:
            raise TypeError(f"a move is one flat tuple of words: unpack {word!r} with *")
        else:
            verb += text_of(word).split()
    if not verb:
        raise ValueError("a move has at least one word")
    return Move(" ".join(verb), tuple(args), tuple(cards))


def face_down_in(move: Move) -> list[int]:
    """The slots that a move plays without showing them."""
    places = [word for word in move.verb.split() if word in (FACE_DOWN, PLAYER)]
    return [slot for place, slot in zip(places, move.args, strict=True) if place == FACE_DOWN]


def bare(choice: Any) -> Any:
    """A move as `play` gets it."""
    if type(choice) is tuple:
        return tuple([word.card if type(word) is FaceDown else word for word in choice])
    return choice.card if type(choice) is FaceDown else choice


def text_of(word: Any) -> str:
    """An enum that has no words of its own goes by its name."""
    if isinstance(word, Enum) and type(word).__str__ is Enum.__str__:
        return word.name.lower()
    return str(word)


def canonical(value: Any) -> str:
    """The same text on every node that has the same value."""
    if isinstance(value, Card):
        return f"#{value._slot}"
    if isinstance(value, Enum):
        return f".{value.name}"
    if isinstance(value, str | bytes):
        return ascii(value)
    if value is None or isinstance(value, int | float | Fraction):
        return str(value)
    if isinstance(value, list | tuple | deque | range):
        return f"[{','.join(map(canonical, value))}]"
    if isinstance(value, set | frozenset):
        return f"{{{','.join(sorted(map(canonical, value)))}}}"
    if isinstance(value, dict):
        return canonical([*value.items()])
    if is_dataclass(value) and not isinstance(value, type):
        return canonical([getattr(value, field.name) for field in fields(value)])
    raise TypeError(
        f"a {type(value).__name__} cannot be part of a game's state. That is a dataclass of "
        "numbers, strings, enums, cards, lists, tuples, sets, dicts and other dataclasses"
    )
