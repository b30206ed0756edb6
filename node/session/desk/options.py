"""What the command line has asked of a session."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple


class WantedSeat(NamedTuple):
    table: bytes
    name: str  # as typed; empty if it is yet to be picked


@dataclass(frozen=True)
class Options:
    data_dir: Path
    name: str
    name_is_fixed: bool = True  # else a guest adds a number to a name that is taken
    name_is_chosen: bool = True  # else it is only the login's
    seat: WantedSeat | None = None  # of a running game
    level: str = "normal"
    auto: str | None = None
    deck: str | None = None
    clock: int = 0  # seconds for a turn at a table of our own; 0 for no clock
    bind: str | None = None
    password: str | None = None
    drop_after: float | None = None
    person: bool = False  # somebody is typing, rather than a script or a program
    suggests_lessons: bool = False  # at the first turn
    narrated: bool = True
    pace: float | None = 0.0  # the least time that a bot's move takes; None paces by the turn
