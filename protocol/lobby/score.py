"""The running score of an evening, which goes from table to table with its players.

It is nobody's proof: each node adds a game's winners by itself, and is only told what came before.
"""

from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import NamedTuple

from engines.terms import Plain
from protocol.charter import Charter
from protocol.effects import Effects, Send
from protocol.keys import Keys
from protocol.letters import is_letter, read_letter, write_letter
from protocol.peers import BEAT_SECONDS
from protocol.text import MAX_NAME, printable
from protocol.wire import COUNT, Frame, Many, Unreadable, read

_MOST_PLAYERS = 32
_GAMES = range(2**16)


class Tally(NamedTuple):
    name: str
    wins: int  # a shared one counts for each
    played: int


class Score(NamedTuple):
    games: int = 0
    players: tuple[Tally, ...] = ()  # the best first

    @classmethod
    def read(cls, value: Plain) -> "Score":
        games, rows = read(value, (_GAMES, Many((str, _GAMES, _GAMES), _MOST_PLAYERS)))
        return cls(games, tuple(Tally(printable(n)[: 2 * MAX_NAME], *rest) for n, *rest in rows))

    def after(self, names: Sequence[str], winners: Collection[int]) -> "Score":
        """With one more game. People are known by name, as their keys are new at each table."""
        tallies = {tally.name.casefold(): tally for tally in self.players}
        for seat, name in enumerate(names):
            _, wins, played = tallies.pop(name.casefold(), (name, 0, 0))
            tallies[name.casefold()] = Tally(
                name, _counted(wins, seat in winners), _counted(played)
            )
        kept = list(tallies.values())[-_MOST_PLAYERS:]
        ranked = sorted(kept, key=lambda tally: (-tally.wins, tally.played, tally.name.casefold()))
        return Score(_counted(self.games), tuple(ranked))


def _counted(count: int, more: int = 1) -> int:
    return min(count + more, _GAMES[-1])


class Scorekeeper:
    """At a running table: the score before its game, for those whom the lobby has not told."""

    def __init__(self) -> None:
        self._told = float("-inf")

    def tell(self, keys: Keys, table: bytes, score: Score, now: float) -> Effects:
        if score.games and now - self._told >= BEAT_SECONDS:
            self._told = now
            yield Send(write_letter(keys, table, "score", (0, score)))

    def hear(self, data: bytes, charter: Charter) -> Score | None:
        """What a player has told, if that is what this frame is."""
        with suppress(Unreadable):
            frame = Frame.read(data)
            if is_letter(frame) and charter.node_of(frame.key) is not None:
                letter = read_letter(frame, charter.table)
                if letter.kind == "score":
                    return Score.read(read(letter.payload, (COUNT, object))[1])
        return None
