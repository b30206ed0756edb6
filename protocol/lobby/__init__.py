"""Before the charter."""

CLOCKS = range(5, 3601)  # seconds for a turn
