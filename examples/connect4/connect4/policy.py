"""The compiled search, with random playouts."""

from ai.compiled import CompiledPolicy
from ai.search import Menu, Rewards, Work, search
from connect4.rules import COLUMNS, ROWS, Grid, play
from engines.compiler import compiled
from engines.record import NOBODY, NOTHING
from engines.rng import Rng, below, deal_unseen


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


POLICY = CompiledPolicy(
    grow, candidates, simulations={"easy": 100, "normal": 10_000, "hard": 400_000}
)
