"""A whole position."""

from ai.lands.encoding.creatures import describe_creatures
from ai.lands.encoding.reserves import describe_reserves
from ai.lands.encoding.threats import describe_threats
from ai.lands.encoding.units import units_of
from ai.network import Signals
from engines.compiler import compiled
from engines.lands.battle import Battle


@compiled
def describe(battle: Battle, row: Signals) -> int:
    """Returns the number of signals."""
    units = units_of(battle)
    count, summons = describe_reserves(battle, units, row)
    count = describe_creatures(battle, units, battle.army[0] | battle.army[1], row, count)
    return describe_threats(battle, units, summons, row, count)
