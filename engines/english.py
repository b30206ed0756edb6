"""Lists and numbers of things, as every game and console writes them."""

from collections.abc import Iterable


def listed(items: Iterable[str], last: str = "and", none: str = "nothing") -> str:
    """`a`, `a and b`, or `a, b and c`."""
    *others, final = [*items] or [none]
    return f"{', '.join(others)} {last} {final}" if others else final


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
