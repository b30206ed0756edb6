"""What goes on from one table to the next."""

from dataclasses import dataclass

from protocol.charter import Terms
from protocol.keys import Keys
from protocol.lobby.score import Score


@dataclass
class Evening:
    score: Score = Score()  # noqa: RUF009 (it cannot be changed); before the game at hand
    is_hosts: bool = False  # that score is the one that this table's host has named
    keys: Keys | None = None  # ours at this table
    editions: tuple[Terms, ...] = ()  # that the last lobby offered
    clock: int = 0  # as it was last wanted, even if an old node has kept it off
    has_begun: bool = False  # we come from a game, and a lobby with no seat for us lets us watch
