"""What a person should know before putting tiles where their own card wants others."""

from itertools import permutations, product

from engines.sentences import Sentence, all_of
from engines.shelfie.notation import write_take
from engines.shelfie.shelf import COLUMNS
from engines.shelfie.state import ShelfieState, take
from engines.terms import Move
from node.view.presenter import Caution
from node.view.shelfie.board import TILES, landings


def cautions(view: ShelfieState, move: Move) -> list[Caution]:
    """Good play often gives a cell up, so it asks only if the same tiles could do better."""
    if not (spoilt := _spoilt(view, move)):
        return []
    tiles, points = all_of(TILES[letter] for letter in spoilt), _points(view, move)
    *cells, column = move.args
    space = view.space(view.active)
    nearest_first = sorted(range(COLUMNS), key=lambda other: abs(other - column))
    others = [
        take(order, other)
        for other, order in product(nearest_first, permutations(cells))
        if space[other] >= len(cells)
    ]
    sparing = [other for other in others if not _spoilt(view, other)]
    best = max(sparing, key=lambda other: _points(view, other), default=None)
    if best and _points(view, best) >= points:
        text = Sentence(
            "shelfie.caution.needless",
            "This spoils your personal goal ({tiles}); `{example}` would not.",
            tiles=tiles,
            example=write_take(best.args[:-1], best.args[-1]),
        )
        return [Caution(text, asks=True)]
    text = Sentence(
        "shelfie.caution.spoils", "This spoils your personal goal ({tiles}).", tiles=tiles
    )
    return [Caution(text, asks=False)]


def _spoilt(view: ShelfieState, move: Move) -> list[str]:
    """The tiles that the mover's card wants in the cells that would get others."""
    if not (card := view.card(view.active)):
        return []
    *cells, column = move.args
    placed = landings(view, cells, column).items()
    return [card[row][column] for row, tile in placed if card[row][column] not in (".", tile)]


def _points(view: ShelfieState, move: Move) -> int:
    (after := view.copy()).apply(move)
    return after.scores()[view.active]
