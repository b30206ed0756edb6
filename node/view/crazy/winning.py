"""How a game is won, and how near each way is."""

from collections.abc import Sequence

from engines.crazy.pieces import HEARTS, VP
from engines.crazy.record import GOAL
from engines.crazy.state import CrazyState
from engines.sentences import Sentence, series
from node.view.captions import tally

AIM = Sentence(
    "crazy.win.aim",
    "To win: reach {goal} VP, or have the most VP and hearts when the deck runs out.",
    goal=GOAL,
)


def ways_to_win(view: CrazyState, names: Sequence[str]) -> list[str]:
    seats = range(view.players)
    in_sight = sum(1 << face for face in view.record.face.tolist() if face >= 0)
    return [
        Sentence(
            "crazy.win.points",
            "{goal} victory points (VP) win at once. VP so far: {players}.",
            goal=GOAL,
            players=series(tally(names[seat], view.stock(seat)[VP]) for seat in seats),
        ),
        Sentence(
            "crazy.win.deck",
            "The deck has {count} card, and the game ends as it is taken.",
            "The deck has {count} cards, and the game ends as the last is taken.",
            count=view.cards_left,
        ),
        Sentence(
            "crazy.win.hearts",
            "Then you score your VP, and 1 for each heart or joker in your hand or your buildings. "
            "Of those {all} cards, you have not seen {unseen}.",
            all=HEARTS.bit_count(),
            unseen=(HEARTS & ~in_sight).bit_count(),
        ),
        Sentence("crazy.win.buildings", "A building yields when your roll makes both its ranks:"),
    ]
