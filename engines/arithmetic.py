"""Python's operators, with the results that they have in machine code.

There, two integer operands are widened to 64 bits, and a lone one keeps its width. A result wraps
around, and a store keeps the bits that fit. Python's integers never wrap, and numpy's may raise.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np

Operator = Callable[[Any, Any], Any]

_LEAST, _MOST = -(1 << 63), (1 << 63) - 1
_SIGNED = (np.int8, np.int16, np.int32, np.int64, np.longlong)
_UNSIGNED = {np.uint8, np.uint16, np.uint32, np.uint64}
_WIDER: dict[type, type] = dict.fromkeys((*_SIGNED, *_UNSIGNED), int)
_WIDER[np.bool_] = bool


def cast(kind: type[np.integer[Any]], number: Any) -> Any:
    """As in `np.int8(300)`."""
    return np.uint64(int(number) % (1 << 64)).astype(kind)


def boxed(value: Any) -> Any:
    """A result, as machine code hands it to Python."""
    if type(value) is tuple:
        return tuple(map(boxed, value))
    return value.item() if isinstance(value, np.number | np.bool_) else value


def store(place: Any, key: Any, value: Any) -> None:
    try:
        place[key] = value
    except OverflowError:
        place[key] = cast(place[key].dtype.type, value)


def invert(value: Any) -> Any:
    return not value if isinstance(value, bool | np.bool_) else _widened(~value)


def negate(value: Any) -> Any:
    if isinstance(value, np.integer):
        return _widened(cast(type(value), -int(value)))
    return _subtract(0, value)


def absolute(value: Any) -> Any:
    return negate(value) if value < 0 else value


def _widened(value: Any) -> Any:
    return np.uint64(value) if isinstance(value, np.unsignedinteger) else boxed(value)


def binary(name: str, *, in_place: bool = False) -> Operator:
    """By its name in the module `operator`."""
    operate: Operator = getattr(operator, f"__{'i' * in_place}{name}__")
    is_shift = name.endswith("shift")

    def apply(left: Any, right: Any) -> Any:
        is_unsigned = False
        if type(left) is not int or type(right) is not int:
            is_unsigned = type(left) in _UNSIGNED and (is_shift or type(right) in _UNSIGNED)
            if wider := _WIDER.get(type(left)):
                left = wider(left)
            if wider := _WIDER.get(type(right)):
                right = wider(right)
        try:
            result = operate(left, right & 63 if is_shift else right)
        except ZeroDivisionError:
            with np.errstate(all="ignore"):
                result = operate(np.array(left)[()], right).item()
        if type(result) is not int:
            return result
        if is_unsigned:
            return np.uint64(result % (1 << 64))
        return result if _LEAST <= result <= _MOST else (result - _LEAST) % (1 << 64) + _LEAST

    return apply


_subtract = binary("sub")
