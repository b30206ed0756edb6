"""The grid. Cell 0 is a1, cell 4 is e1 and cell 39 is e8; a set of cells has a bit for each."""

from engines.compiler import compiled

COLUMNS, ROWS = 5, 8
CELLS = COLUMNS * ROWS
LETTERS = "abcde"

ROW = (1 << COLUMNS) - 1
FIELD = sum(ROW << COLUMNS * row for row in range(1, ROWS - 1))  # where creatures can stand
BOARD = (1 << CELLS) - 1
COLUMN = sum(1 << COLUMNS * row for row in range(ROWS))  # column a
_COLUMN_E = COLUMN << COLUMNS - 1

# By seat: the cell in column a of its land row and of its home row, and one step forward.
LAND_ROW = (0, CELLS - COLUMNS)
HOME_ROW = (COLUMNS, CELLS - 2 * COLUMNS)
FORWARD = (COLUMNS, -COLUMNS)


@compiled
def spread(start: int, steps: int, through: int) -> int:
    """The cells of `start`, and those that so many orthogonal steps `through` lead to."""
    for _ in range(steps):
        sideways = (start & ~_COLUMN_E) << 1 | (start & ~COLUMN) >> 1
        start |= (sideways | start << COLUMNS | start >> COLUMNS) & through
    return start


def land_cells(seat: int) -> range:
    return range(LAND_ROW[seat], LAND_ROW[seat] + COLUMNS)


def home_cells(seat: int) -> range:
    return range(HOME_ROW[seat], HOME_ROW[seat] + COLUMNS)


def in_field(cell: int) -> bool:
    return COLUMNS <= cell < CELLS - COLUMNS


def distance(one: int, other: int) -> int:
    return abs(one // COLUMNS - other // COLUMNS) + abs(one % COLUMNS - other % COLUMNS)


def cell_name(cell: int) -> str:
    return f"{LETTERS[cell % COLUMNS]}{cell // COLUMNS + 1}"


CELL_NAMED = {cell_name(cell): cell for cell in range(CELLS)}
