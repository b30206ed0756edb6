"""How a game is won, with this table's own figures."""

from engines.sentences import Sentence, series
from engines.shelfie.personal import MATCH_POINTS
from engines.shelfie.scoring import match_points
from engines.shelfie.shelf import GROUP_POINTS
from engines.shelfie.state import ShelfieState

AIM = Sentence("shelfie.win.aim", "To win: have the most points when a shelf is full.")


def ways_to_score(view: ShelfieState) -> list[str]:
    for_cells = (match_points(view.record, cells) for cells in range(1, len(MATCH_POINTS)))
    return [
        Sentence(
            "shelfie.win.groups",
            "Groups: 3, 4, 5, and 6 or more touching tiles of one type score {points}.",
            points=series(map(str, GROUP_POINTS[3:])),
        ),
        Sentence(
            "shelfie.win.card",
            "Personal goal: 1 to 6 tiles in the cells that your card marks score {points}.",
            points=series(map(str, for_cells)),
        ),
        Sentence(
            "shelfie.win.end",
            "The first full shelf scores 1, and that round is the last. The fullest has {count} "
            "free cell.",
            "The first full shelf scores 1, and that round is the last. The fullest has {count} "
            "free cells.",
            count=min(sum(view.space(seat)) for seat in range(view.players)),
        ),
        Sentence("shelfie.win.goals", "Whoever meets a common goal takes its highest token."),
    ]
