"""Connect Four as the program sees it: a state, its notation, and how it starts."""

from collections.abc import Sequence

from connect4 import LISTING
from connect4.rules import COLUMNS, GRID, ROWS, Grid, list_moves, play, resume
from engines.compiled import CompiledRules, CompiledState
from engines.game import Game, Notation
from engines.record import MOVE, NOBODY, ask, blank
from engines.terms import Illegal, Malformed, Move, Plain, Setup


class ConnectFourState(CompiledState[Grid]):
    rules = CompiledRules(list_moves, play, resume)

    def _check(self, move: Move) -> None:
        if move.verb != "drop" or len(move.args) != 1:
            raise Malformed("a move drops a disc into one column")
        if not 0 <= move.args[0] < COLUMNS:
            raise Illegal(f"the columns are 1 to {COLUMNS}")
        if self.record.height[move.args[0]] == ROWS:
            raise Illegal("that column is full")

    def _apply(self, move: Move) -> None:
        play(self.record, move.args[0])

    def _public(self) -> Plain:
        return self.record.discs.tolist()

    def rows(self) -> list[str]:
        """From the top: `X` is the first player's disc, `O` the second's, and `.` a free cell."""
        first, second = self.record.discs.tolist()
        bits = [range(row, COLUMNS * (ROWS + 1), ROWS + 1) for row in reversed(range(ROWS))]
        return [
            "".join(".XO"[(first >> b & 1) + 2 * (second >> b & 1)] for b in row) for row in bits
        ]

    def move_for(self, code: int) -> Move:
        return Move("drop", (code,))

    def scores(self) -> list[int]:
        return [int(seat == self.record.winner) for seat in range(2)]

    def winners(self) -> list[int]:
        return [0, 1] if self.record.winner == NOBODY else [int(self.record.winner)]


class ConnectFourNotation(Notation[ConnectFourState]):
    def parse(self, text: str) -> Move:
        if text.strip() not in set("1234567"):
            raise Malformed(self.prompt())
        return Move("drop", (int(text) - 1,))

    def format(self, move: Move) -> str:
        return str(move.args[0] + 1)

    def tell_move(self, move: Move, after: ConnectFourState) -> list[str]:
        return [f"{self.names[self.view.active]} drops a disc into column {self.format(move)}."]

    def tell_served(self, outcome: Sequence[int], after: ConnectFourState) -> list[str]:
        return []

    def prompt(self) -> str:
        return "type a column, 1 to 7"

    def describe(self) -> dict[str, Plain]:
        return {"grid": self.view.rows()}


class ConnectFour(Game[ConnectFourState]):
    notation = ConnectFourNotation

    def start(self, setup: Setup) -> ConnectFourState:
        LISTING.check(setup)
        state = ConnectFourState(blank(GRID, players=2))
        state.record.winner = NOBODY
        ask(state.record, MOVE, 0)
        return state


GAME = ConnectFour()
