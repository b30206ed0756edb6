"""The order in which lands tap to pay for a summon."""

from engines.compiler import compiled
from engines.record import Ints

_SINGLE_KIN = 1 << 32  # outranks any amount


@compiled
def choose_lands(output: Ints, untapped: int, kin: int, need: int, order: Ints) -> int:
    """Write the lands that tap into `order`. Returns how many, or -1 if they fall short.

    `output` is by land and kin, and `untapped` has a bit for each land.
    """
    count = 0
    while need > 0:
        choice, best = -1, 0
        for land in range(output.shape[0]):
            if untapped >> land & 1 and output[land, kin]:
                total = 0
                for other in range(output.shape[1]):
                    total += output[land, other]
                rank = output[land, kin] + (_SINGLE_KIN if total == output[land, kin] else 0)
                if rank > best:
                    choice, best = land, rank
        if choice < 0:
            return -1
        untapped ^= 1 << choice
        need -= output[choice, kin]
        order[count] = choice
        count += 1
    return count
