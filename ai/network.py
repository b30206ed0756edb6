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


class Network(NamedTuple):
    """Each layer has a row of weights for each of its inputs, and then a row of biases."""

    first: Floats
    second: Floats
    last: Floats

    @classmethod
    def read(cls, path: Path) -> "Network":
        with np.load(path) as layers:
            return cls(*(np.ascontiguousarray(layers[name]) for name in cls._fields))


def _layer_code(typing: Any, inputs: Any, weights: Any, outputs: Any, units: Any) -> Any:
    """A row of the layer is one LLVM vector. Loops by numba take five times as long."""
    if not isinstance(units, types.IntegerLiteral):
        return None
    row = ir.VectorType(ir.FloatType(), units.literal_value)
    zeros, first_lane = row(None), ir.VectorType(ir.IntType(32), row.count)(None)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        sources, rows, result = (
            context.make_array(kind)(context, builder, value)
            for kind, value in zip(signature.args[:3], arguments, strict=False)
        )

        def row_at(array: Any, index: Any) -> Any:
            return builder.gep(builder.bitcast(array.data, row.as_pointer()), [index])

        biases = builder.load(row_at(rows, sources.nitems), align=4)
        sums = cgutils.alloca_once_value(builder, biases)
        with cgutils.for_range(builder, sources.nitems) as loop:
            source = builder.load(builder.gep(sources.data, [loop.index]))
            lane = builder.insert_element(zeros, source, ir.IntType(32)(0))
            spread = builder.shuffle_vector(lane, zeros, first_lane)
            weighted = builder.fmul(
                spread, builder.load(row_at(rows, loop.index), align=4), **fused
            )
            builder.store(builder.fadd(builder.load(sums), weighted, **fused), sums)
        total = builder.load(sums)
        signals = builder.select(builder.fcmp_ordered(">", total, zeros), total, zeros)
        builder.store(signals, row_at(result, cgutils.intp_t(0)), align=4)
        return context.get_dummy_value()

    fused = {"flags": ["contract"]}
    return types.void(inputs, weights, outputs, units), generate


# outputs[:] = np.maximum(inputs @ weights[:-1] + weights[-1], 0), for a constant number of units
_layer: Callable[[Floats, Floats, Floats, int], None] = intrinsic(prefer_literal=True)(_layer_code)


@compiled
def chance(network: Network, features: Floats) -> float:
    wide, narrow = scratch(WIDE, np.float32), scratch(NARROW, np.float32)
    assert network.first.shape == (len(features) + 1, WIDE)  # `_layer` checks no bounds
    assert network.second.shape == (WIDE + 1, NARROW)
    _layer(features, network.first, wide, WIDE)
    _layer(wide, network.second, narrow, NARROW)
    odds = network.last[NARROW, 0]
    for source in range(NARROW):
        odds += narrow[source] * network.last[source, 0]
    return 1 / (1 + math.exp(-odds))
