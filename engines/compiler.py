"""The decorators that compile rules and searches with numba.

This file and `cache.py` reach into numba, which is why its version is pinned.
"""

import zlib
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core import types

from engines.cache import MachineCode

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}

# numba names machine code after a record type's serial number, which differs between processes.
# Code that two processes cached for two games could then share a name in a third.
types.Record.mangling_args = property(lambda kind: ("Record", (zlib.crc32(kind.name.encode()),)))


def compiled(function: Function) -> Function:
    """Compile on first use, and keep the result for every later process."""
    dispatcher = numba.njit(**_OPTIONS)(function)
    dispatcher._cache = MachineCode(function)
    resolve = dispatcher.get_call_template
    dispatcher.get_call_template = lambda args, named: resolve(tuple(map(_widen, args)), named)
    return cast(Function, dispatcher)


def inlined(function: Function) -> Function:
    """Compile into each caller: the only way to cache a function that takes functions."""
    return cast(Function, numba.njit(inline="always", **_OPTIONS)(function))


def _widen(kind: Any) -> Any:
    """Pass small and constant integers as int64, or each would get a compilation of its own."""
    kind = types.unliteral(kind)
    return types.int64 if isinstance(kind, types.Integer) and kind.bitwidth < 64 else kind
