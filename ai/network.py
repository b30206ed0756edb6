"""A small neural network, from a position's features to a chance of winning."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic
from numpy.typing import NDArray

from engines.compiler import compiled, scratch

Floats = NDArray[np.float32]

WIDE, NARROW = 64, 32  # units in the two hidden layers

# Where most of a network's inputs are 0, the features are a list of those that are not.
SIGNAL = np.dtype([("input", "i4"), ("level", "f4")])
Signals = NDArray[Any]
_SIGNAL = ir.LiteralStructType([ir.IntType(32), ir.FloatType()])


class NeuralNet(NamedTuple):
    """Each layer has a row of weights for each of its inputs, and then a row of biases."""

    first: Floats
    second: Floats
    last: Floats

    @classmethod
    def read(cls, path: Path) -> "NeuralNet":
        with np.load(path) as layers:
            return cls(*(np.ascontiguousarray(layers[name]) for name in cls._fields))


@compiled
def emit(row: Signals, count: int, source: int, level: float) -> int:
    """Add a signal to a row of so many. Returns the new count."""
    signal = row[np.uint64(count)]
    signal.input, signal.level = source, level
    return count + 1


def _weigh_code(typing: Any, inputs: Any, weights: Any, start: Any, sums: Any, units: Any) -> Any:
    """A row of the layer is one LLVM vector. Loops by numba take five times as long."""
    if not isinstance(units, types.IntegerLiteral):
        return None
    row = ir.VectorType(ir.FloatType(), units.literal_value)
    zeros, first_lane = row(None), ir.VectorType(ir.IntType(32), row.count)(None)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        sources, rows, first, result = (
            context.make_array(kind)(context, builder, value)
            for kind, value in zip(signature.args[:4], arguments, strict=False)
        )

        def row_at(array: Any, index: Any) -> Any:
            return builder.gep(builder.bitcast(array.data, row.as_pointer()), [index])

        def input_and_level(index: Any) -> tuple[Any, Any]:
            item = builder.gep(sources.data, [index])
            if isinstance(inputs.dtype, types.Float):
                return index, builder.load(item)
            signal = builder.load(builder.bitcast(item, _SIGNAL.as_pointer()))
            return builder.extract_value(signal, 0), builder.extract_value(signal, 1)

        total = cgutils.alloca_once_value(builder, builder.load(row_at(first, zero), align=4))
        with cgutils.for_range(builder, sources.nitems) as loop:
            source, level = input_and_level(loop.index)
            lane = builder.insert_element(zeros, level, ir.IntType(32)(0))
            spread = builder.shuffle_vector(lane, zeros, first_lane)
            weighted = builder.fmul(spread, builder.load(row_at(rows, source), align=4), **fused)
            builder.store(builder.fadd(builder.load(total), weighted, **fused), total)
        builder.store(builder.load(total), row_at(result, zero), align=4)
        return context.get_dummy_value()

    fused, zero = {"flags": ["contract"]}, cgutils.intp_t(0)
    return types.void(inputs, weights, start, sums, units), generate


# sums[:] = start + inputs @ weights, for a constant number of units. It checks no bounds.
_weigh: Callable[[Floats | Signals, Floats, Floats, Floats, int], None]
_weigh = intrinsic(prefer_literal=True)(_weigh_code)


@compiled
def excite(network: NeuralNet, features: Floats | Signals, sums: Floats) -> None:
    """The first layer's sums for the signals that many positions share: see `chance_after`."""
    assert network.first.shape[1] == len(sums) == WIDE and len(features) < len(network.first)
    _weigh(features, network.first, network.first[-1], sums, WIDE)


@compiled
def log_odds_after(network: NeuralNet, sums: Floats, features: Floats | Signals) -> float:
    wide, narrow = scratch(WIDE, np.float32), scratch(NARROW, np.float32)
    assert network.first.shape[1] == len(sums) == WIDE and len(features) < len(network.first)
    assert network.second.shape == (WIDE + 1, NARROW)
    _weigh(features, network.first, sums, wide, WIDE)
    for unit in range(WIDE):
        wide[unit] = max(wide[unit], np.float32(0))
    _weigh(wide, network.second, network.second[-1], narrow, NARROW)
    odds = network.last[NARROW, 0]
    for unit in range(NARROW):
        odds += max(narrow[unit], np.float32(0)) * network.last[unit, 0]
    return float(odds)


@compiled
def chance_after(network: NeuralNet, sums: Floats, features: Floats | Signals) -> float:
    return 1 / (1 + math.exp(-log_odds_after(network, sums, features)))


@compiled
def chance(network: NeuralNet, features: Floats | Signals) -> float:
    is_whole_row = features.itemsize == network.first.itemsize  # and no list of signals
    assert not is_whole_row or len(network.first) == len(features) + 1
    return chance_after(network, network.first[-1], features)
