"""The protocol as a session may use it: a status to read, and commands.

No other module here may import `Table` or `Spectator`, so the type checker keeps all of them from
reaching inside.
"""

import secrets
import time
from collections.abc import Iterable
from typing import Protocol

from engines import load
from engines.terms import Move, Plain
from protocol.charter import Charter, Place
from protocol.effects import Effects
from protocol.keys import SECRET_SIZE, Keys
from protocol.spectator import Spectator
from protocol.status import Status
from protocol.table import Table


class Machine(Protocol):
    def receive(self, data: bytes, now: float) -> Effects: ...
    def tick(self, now: float) -> Effects: ...


class GameMachine(Machine, Protocol):
    def status(self) -> Status: ...


class WatchersMachine(GameMachine, Protocol):
    def say(self, name: str, text: str) -> Effects: ...


class PlayersMachine(GameMachine, Protocol):
    def is_light(self) -> bool: ...
    def move_to(self, place: Place) -> None: ...
    def seat_bots(self, seats: Iterable[int]) -> None: ...
    def vote(self, node: int, *, against: bool) -> None: ...
    def vote_unasked(self, after: float | None) -> None: ...
    def begin(self) -> Effects: ...
    def restore(self, records: Iterable[Plain]) -> Effects: ...
    def play(self, move: Move) -> Effects: ...
    def say(self, text: str) -> Effects: ...
    def propose_rematch(self, table: bytes, game: str) -> Effects: ...
    def leave(self) -> Effects: ...
    def beat(self) -> Effects: ...


def new_keys() -> Keys:
    return Keys(secrets.token_bytes(SECRET_SIZE))


def new_table(charter: Charter, keys: Keys) -> PlayersMachine:
    game = load(*charter.terms.edition)
    return Table(charter, game, keys, secrets.token_bytes(8), time.monotonic())


def new_spectator(charter: Charter) -> WatchersMachine:
    return Spectator(charter, load(*charter.terms.edition), new_keys(), time.monotonic())
