"""Rows that stay together, set beside one another for as long as there is room."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from node.console.toolkit.widgets import Row, Span, row_width

Block = Sequence[Row]


def flow(widths: Sequence[int], cells: int, gap: int) -> list[tuple[int, int]]:
    """The column and the row of each thing, when they are set like words."""
    places, x, row = [], 0, 0
    for needed in widths:
        if x and x + needed > cells:
            x, row = 0, row + 1
        places.append((x, row))
        x += needed + gap
    return places


def side_by_side(blocks: Sequence[Block], cells: int, gap: int) -> list[Row]:
    """With their tops in line."""
    places = flow([max(map(row_width, block), default=0) for block in blocks], cells, gap)
    bands: dict[int, list[Row]] = {}
    for block, (x, band) in zip(blocks, places, strict=True):
        pairs = zip_longest(bands.get(band, ()), block, fillvalue=())
        bands[band] = [[*left, Span(" " * (x - row_width(left))), *right] for left, right in pairs]
    return [row for band in bands.values() for row in band]


def in_line(spans: Iterable[Span], cells: int, gap: int) -> list[Row]:
    return side_by_side([[[span]] for span in spans], cells, gap)
