"""The decorators that compile rules and searches with numba.

This file and `cache.py` reach into numba, which is why its version is pinned.
"""

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar, TypeVar, cast

import numba
import numpy as np
from numba.core import cgutils, types
from numba.core.base import BaseContext
from numba.core.registry import CPUDispatcher
from numba.extending import intrinsic
from numpy.typing import NDArray

from engines.arithmetic import boxed
from engines.cache import MachineCode
from engines.haste import is_hurried
from engines.uncompiled import set_twin, twin_of

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}

# numba names machine code after a record type's serial number, which differs between processes.
# Code that two processes cached for two games could then share a name in a third.
types.Record.mangling_args = property(lambda kind: ("Record", (zlib.crc32(kind.name.encode()),)))


def _aligned_constant(context: Any, builder: Any, kind: Any, array: Any) -> Any:
    """Start a constant array on a cache line, or half of a network's loads would straddle two."""
    known = set(builder.module.globals)
    value = _constant(context, builder, kind, array)
    for name in builder.module.globals.keys() - known:
        builder.module.globals[name].align = 64
    return value


_constant, BaseContext.make_constant_array = BaseContext.make_constant_array, _aligned_constant


def compiled(function: Function) -> Function:
    """Compile on first use, and keep the result for every later process.

    The function cannot make arrays, except by `scratch`. In return it counts no references to
    them, which numba does with an atomic instruction at nearly every call.
    """
    return _compile(function, allocates=False)


def allocating(function: Function) -> Function:
    """Like `compiled`, for a function that makes arrays or lists."""
    return _compile(function, allocates=True)


def inlined(function: Function) -> Function:
    """Compile into each caller: the only way to cache a function that takes functions."""
    return cast(Function, numba.njit(inline="always", **_OPTIONS)(function))


def _compile(function: Function, *, allocates: bool) -> Function:
    options = {"nopython": True, "_nrt": allocates, **_OPTIONS}
    return cast(Function, _Compiled(function, targetoptions=options))


class _Compiled(CPUDispatcher):  # type: ignore[misc]
    """A function that runs as its twin in Python if its caller cannot wait (see `haste.py`)."""

    _under_way: ClassVar[list["_Compiled"]] = []  # numba compiles or loads one thing at a time

    def __init__(self, *args: Any, **named: Any) -> None:
        super().__init__(*args, **named)
        self._cache = MachineCode(self.py_func, self.targetoptions["_nrt"])
        self._files: dict[tuple[Any, ...], Path | None] = {}  # by arguments; None once loaded

    def __call__(self, *args: Any, **named: Any) -> Any:
        can_wait = not is_hurried() or self._is_at_hand((*args, *named.values()))
        if can_wait or (twin := twin_of(self)) is self:
            return super().__call__(*args, **named)
        return boxed(twin(*args, **named))

    def _is_at_hand(self, args: tuple[Any, ...]) -> bool:
        """Whether there is machine code for these, loaded or free to be loaded at once."""
        kinds = tuple([arg.dtype if type(arg) is np.ndarray else type(arg) for arg in args])
        if kinds not in self._files:
            signature = tuple(map(numba.typeof, args))
            self._files[kinds] = self._cache.path(signature, self.targetctx.codegen())
        if (file := self._files[kinds]) and not self._under_way and file.exists():
            self._files[kinds] = None
        return self._files[kinds] is None

    def compile(self, signature: Any) -> Any:
        self._under_way.append(self)
        try:
            return super().compile(signature)
        finally:
            self._under_way.remove(self)

    def get_call_template(self, args: Any, named: Any) -> Any:
        return super().get_call_template(tuple(map(_widen, args)), named)


def _widen(kind: Any) -> Any:
    """Pass small and constant integers as int64, or each would get a compilation of its own."""
    kind = types.unliteral(kind)
    return types.int64 if isinstance(kind, types.Integer) and kind.bitwidth < 64 else kind


def _scratch(typing: Any, length: Any, item: Any) -> Any:
    if not isinstance(length, types.IntegerLiteral):
        return None
    kind = types.Array(item.dtype, 1, "C")

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        cell = context.get_data_type(kind.dtype)
        data = cgutils.alloca_once(builder, cell, size=length.literal_value)
        data.align, stride = 32, context.get_abi_sizeof(cell)
        array = context.make_array(kind)(context, builder)
        shape, strides = ([cgutils.intp_t(number)] for number in (length.literal_value, stride))
        context.populate_array(
            array, data=data, shape=shape, strides=strides, itemsize=stride, meminfo=None
        )
        return array._getvalue()

    return kind(length, item), generate


# `np.empty` on the stack, for compiled code. The length is a constant, and the array lasts until
# the function that made it returns.
scratch: Callable[[int, Any], NDArray[Any]] = intrinsic(prefer_literal=True)(_scratch)
set_twin(scratch, np.zeros)


def _overwrite(typing: Any, target: Any, source: Any) -> Any:
    if not isinstance(target, types.Record) or target != source:
        return None

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        cgutils.raw_memcpy(builder, *arguments, cgutils.intp_t(target.size), 1)
        return context.get_dummy_value()

    return types.none(target, source), generate


def _overwrite_in_python(target: Any, source: Any) -> None:
    for name in source.dtype.names:
        target[name] = source[name]


# Copy the second record onto the first. For `records[0] = record`, numba has LLVM move each byte
# by itself, which takes seconds to compile, and again in every caller.
overwrite: Callable[[Any, Any], None] = intrinsic(_overwrite)
set_twin(overwrite, _overwrite_in_python)
