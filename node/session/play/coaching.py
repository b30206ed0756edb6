"""After a game against bots: the level to play next."""

from ai.levels import LEVELS, RUNGS
from ai.ratings import rating_of
from node.net.background import in_thread
from node.saves.history import read_history
from node.session.desk import Desk
from node.view.events import Suggestion
from node.view.history import Rating, Verdict

_ENOUGH_GAMES = 3  # for a rating to be trusted with a step of two rungs


async def suggest_level(desk: Desk, table: str, name: str) -> None:
    history = await in_thread(lambda: read_history(desk.options.data_dir, name))
    for _, _, verdict in history.games:
        if verdict.table == table:
            desk.display.show(suggestion=suggestion_for(verdict, history.ratings[verdict.game]))


def suggestion_for(last: Verdict, rating: Rating) -> Suggestion | None:
    """The rung nearest to the rating, but never up after a loss, nor down after a win."""
    played = max((RUNGS.get(other.level, 0) for other in last.others), default=0)
    if not played:
        return None
    way = 1 if last.own.won else -1
    rungs = [played + way * step for step in range(3 if rating.games >= _ENOUGH_GAMES else 2)]
    near = [level for level in LEVELS if RUNGS[level] in rungs]
    level = near[-1] if last.own.won else near[0]
    if rating.games:
        level = min(near, key=lambda each: abs((rating_of(last.game, each) or 0) - rating.points))
    return Suggestion(level, rating.points if rating.games else None, RUNGS[level] != played)
