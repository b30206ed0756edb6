"""Crazy Development: build, trade and roll with an ordinary pack of cards."""

from collections.abc import Sequence
from numbers import Integral

from engines.crazy import dice as _dice

__all__ = ["produces"]


def produces(rank_a: int, rank_b: int, dice: Sequence[int]) -> bool:
    """Whether a building of these two ranks, from 1 (ace) to 13 (king), produces on this roll."""
    if not (_is_within(rank_a, 13) and _is_within(rank_b, 13)):
        raise ValueError(f"a rank is a whole number from 1 to 13, not {rank_a!r} and {rank_b!r}")
    if len(dice) != 3 or not all(_is_within(die, 6) for die in dice):
        raise ValueError(f"a roll is three whole numbers from 1 to 6, not {dice!r}")
    return _dice.produces(int(rank_a), int(rank_b), *map(int, dice))


def _is_within(number: object, highest: int) -> bool:
    return isinstance(number, Integral) and 1 <= int(number) <= highest
