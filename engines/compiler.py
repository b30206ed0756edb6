"""The decorators that compile rules and searches with numba.

This file and `cache.py` reach into numba, which is why its version is pinned.
"""

import zlib
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core import cgutils, types
from numba.core.base import BaseContext
from numba.extending import intrinsic
from numpy.typing import NDArray

from engines.cache import MachineCode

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
    dispatcher = numba.njit(_nrt=allocates, **_OPTIONS)(function)
    dispatcher._cache = MachineCode(function, allocates)
    resolve = dispatcher.get_call_template
    dispatcher.get_call_template = lambda args, named: resolve(tuple(map(_widen, args)), named)
    return cast(Function, dispatcher)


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


def _overwrite(typing: Any, target: Any, source: Any) -> Any:
    if not isinstance(target, types.Record) or target != source:
        return None

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        cgutils.raw_memcpy(builder, *arguments, cgutils.intp_t(target.size), 1)
        return context.get_dummy_value()

    return types.none(target, source), generate


# Copy the second record onto the first. For `records[0] = record`, numba has LLVM move each byte
# by itself, which takes seconds to compile, and again in every caller.
overwrite: Callable[[Any, Any], None] = intrinsic(_overwrite)
