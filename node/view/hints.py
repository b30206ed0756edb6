"""The best few moves for a person, as `hard` sees them from that person's view."""

from collections.abc import Sequence
from typing import Any

from ai.bot import Bot
from ai.levels import LEVELS
from ai.policy import policy_for
from engines import load
from engines.game import State
from engines.haste import hurried
from node.view.events import Hint, Hints

_COUNT = 3


@hurried(False)
def hints_for(edition: tuple[str, int], view: State[Any], names: Sequence[str]) -> Hints:
    """Slow: keep it off the event loop."""
    notation = load(*edition).notation(view, names, view.mover)
    best = Bot(policy_for(*edition), "hard", seed=0).advise(view, _COUNT, LEVELS["hard"].seconds)
    best.sort(key=lambda advice: -advice.chance)  # they come by visits, which nobody is shown
    return Hints(tuple(Hint(notation.format(move), round(chance, 3)) for move, chance in best))
