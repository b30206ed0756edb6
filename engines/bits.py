"""Sets of small numbers, such as cards or cells, as the bits of one integer."""

import numpy as np

from engines.compiler import compiled
from engines.uncompiled import set_twin


@compiled
def size(bits: int) -> int:
    """Count them, in the form that LLVM turns into one instruction."""
    sums = np.uint64(bits)
    sums -= sums >> np.uint64(1) & np.uint64(0x5555555555555555)
    pairs = np.uint64(0x3333333333333333)
    sums = (sums & pairs) + (sums >> np.uint64(2) & pairs)
    sums = sums + (sums >> np.uint64(4)) & np.uint64(0x0F0F0F0F0F0F0F0F)
    return int(np.int64(sums * np.uint64(0x0101010101010101) >> np.uint64(56)))


set_twin(size, lambda bits: (int(bits) % (1 << 64)).bit_count())


@compiled
def lowest(bits: int) -> int:
    """The first member of a set that is not empty."""
    return size((bits & -bits) - 1)


def members(bits: int) -> list[int]:
    bits = int(bits)
    return [number for number in range(bits.bit_length()) if bits >> number & 1]
