"""A place in a recorded game, and the commands that move it."""

from typing import Any

from engines.seats import read_seat
from engines.terms import BadMove
from node.console.panels import panel_for
from node.console.panels.panel import Panel
from node.view import captions
from node.view.answers import NoAnswer
from node.view.commands import split_command
from node.view.events import Replay

COMMANDS = (
    ("next [N]", "go forward; so does Enter alone"),
    ("back [N]", "go back"),
    ("start, end", "the first position, or the last"),
    ("go N", "the position after move N; so does the number alone"),
    ("seat NAME", "see the table from that player's side"),
    ("hint", "the best few moves for the player who was to move"),
    ("board", "the position in words"),
    ("look THING", "details of a card, cell, goal or player"),
    ("rules", "how the game is played"),
    ("quit", "stop"),
)


class Reel:
    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        self.index = 0
        self.last = len(replay.positions) - 1
        self.seat = replay.seat

    def panel(self) -> Panel[Any]:
        replay = self.replay
        view = replay.positions[self.index].view
        return panel_for(replay.game, replay.rules_version)(
            view, replay.names, self.seat, replay.bots
        )

    def place(self) -> str:
        return f"Move {self.index} of {self.last}"

    def outcome(self) -> list[str]:
        """The scores and the winners, if this position is the end of the game."""
        view, names = self.replay.positions[self.index].view, self.replay.names
        if not view.over:
            return []
        return [
            captions.final_scores(names, view.scores()),
            captions.verdict(names, view.winners()),
        ]

    def step(self, moves: int) -> None:
        self.index = max(0, min(self.index + moves, self.last))

    def next_seat(self) -> None:
        self.seat = 0 if self.seat is None else (self.seat + 1) % len(self.replay.names)

    def obey(self, line: str) -> None:
        """Carry out a command that moves or turns the view. Raises NoAnswer for any other."""
        word, rest = split_command(line)
        match word:
            case "" | "next" | "n":
                self.step(self._number(rest or "1"))
            case "back" | "b":
                self.step(-self._number(rest or "1"))
            case "start" | "end":
                self.index = self.last if word == "end" else 0
            case "seat":
                self.seat = self._seat_named(rest)
            case _ if word == "go" or word.isdecimal():
                index = self._number(rest if word == "go" else word)
                if index > self.last:
                    raise NoAnswer(f"the last move is number {self.last}")
                self.index = index
            case _:
                raise NoAnswer(f"a replay has no command '{word[:20]}': try next, back or help")

    def _number(self, text: str) -> int:
        if not text.isdecimal() or len(text) > 9:
            raise NoAnswer(f"a number is needed, from 0 to {self.last}")
        return int(text)

    def _seat_named(self, text: str) -> int:
        try:
            return read_seat(text.split(), self.replay.names)[0]
        except BadMove as refusal:
            raise NoAnswer(str(refusal)) from None
