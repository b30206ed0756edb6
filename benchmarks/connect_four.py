"""Connect Four against the engine interface: a whole game and its bots in one file.

Each player's discs are one integer. A column takes seven bits, from the bottom; the seventh is
always empty, so that no line runs on into the next column.
"""

from collections.abc import Sequence
from typing import Protocol

from ai.policy import Policy
from ai.search import Menu, Rewards, Work, search
from engines.compiler import compiled
from engines.dealer import Rng, below, deal_unseen
from engines.game import Game, Notation, Rules, State
from engines.record import MOVE, NOBODY, NOTHING, Ints, Record, ask, blank, layout
from engines.terms import Illegal, Malformed, Move, Plain, Setup

COLUMNS, ROWS = 7, 6


# The state


class Grid(Record, Protocol):
    discs: Ints  # by seat
    height: Ints  # by column
    played: int
    winner: int


GRID = layout(
    [("discs", "i8", 2), ("height", "i1", COLUMNS), ("played", "i1"), ("winner", "i1")],
    slots=1,
    asks=1,
)


# The rules


@compiled
def has_line(discs: int) -> bool:
    found = 0
    for step in (1, ROWS, ROWS + 1, ROWS + 2):
        pairs = discs & discs >> step
        found |= pairs & pairs >> 2 * step
    return found != 0


@compiled
def list_moves(grid: Grid, codes: Ints) -> int:
    count = 0
    for column in range(COLUMNS):
        if grid.height[column] < ROWS:
            codes[count] = column
            count += 1
    return count


@compiled
def play(grid: Grid, column: int) -> None:
    seat = grid.active
    grid.discs[seat] |= 1 << column * (ROWS + 1) + grid.height[column]
    grid.height[column] += 1
    grid.played += 1
    if has_line(grid.discs[seat]):
        grid.winner = seat
        ask(grid, NOTHING, NOBODY)
    elif grid.played == COLUMNS * ROWS:
        ask(grid, NOTHING, NOBODY)
    else:
        grid.active = 1 - seat
        grid.round_number += seat
        ask(grid, MOVE, grid.active)


@compiled
def resume(grid: Grid) -> None:
    """Never called: this game asks for no chance and no cards."""


class ConnectFourState(State[Grid]):
    rules = Rules(list_moves, play, resume)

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

    def move_for(self, code: int) -> Move:
        return Move("drop", (code,))

    def scores(self) -> list[int]:
        return [int(seat == self.record.winner) for seat in range(2)]

    def winners(self) -> list[int]:
        return [0, 1] if self.record.winner == NOBODY else [int(self.record.winner)]


# The notation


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
        return {"discs": self.view.record.discs.tolist()}


class ConnectFour(Game[ConnectFourState]):
    notation = ConnectFourNotation

    def start(self, setup: Setup) -> ConnectFourState:
        state = ConnectFourState(blank(GRID, players=2))
        state.record.winner = NOBODY
        ask(state.record, MOVE, 0)
        return state


GAME = ConnectFour()


# The policy


@compiled
def candidates(grid: Grid, depth: int, visits: int, menu: Menu) -> int:
    count = 0
    for column in range(COLUMNS):
        if grid.height[column] < ROWS:
            menu[count].code, menu[count].prior = column, 0.0
            count += 1
    return count


@compiled
def advance(grid: Grid, column: int, rng: Rng) -> None:
    play(grid, column)  # a game with chance or cards then calls `serve(grid, rng, resume)`


@compiled
def playout(grid: Grid, view: Grid, effort: int, rng: Rng, rewards: Rewards) -> None:
    while grid.awaits != NOTHING:
        column = below(rng, COLUMNS)
        if grid.height[column] < ROWS:
            play(grid, column)
    for seat in range(2):
        rewards[seat] = 0.5 if grid.winner == NOBODY else int(grid.winner == seat)


@compiled
def grow(work: Work, simulations: int) -> None:
    search(work, simulations, 0.7, deal_unseen, candidates, advance, playout)


POLICY = Policy(grow, candidates, {"easy": 100, "normal": 10_000, "hard": 400_000}, scripts={})
