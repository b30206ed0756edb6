"""What past games come to: a record against each opponent, and a rating in each game."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence

from ai import ratings
from node.view.history import Finisher, HeadToHead, Rating, Verdict

_START = 1000
_LATEST = 30  # games that a rating rests on, so that it follows a player who improves


def points_against(own: Finisher, other: Finisher) -> float | None:
    """1, a half or 0. A third player's win says nothing of these two."""
    if own.resigned or other.resigned:
        return float(not own.resigned)
    if own.won and other.won:
        return 0.5
    return float(own.won) if own.won or other.won else None


def record_of(verdicts: Iterable[Verdict]) -> list[HeadToHead]:
    """People first, and the most played first. A game counts once for each level in it."""
    names: dict[tuple[bool, str], str] = {}
    results: dict[tuple[bool, str], list[float | None]] = defaultdict(list)
    for verdict in verdicts:
        met: dict[tuple[bool, str], list[float]] = {}
        for other in verdict.others:
            key = (bool(other.level), other.level or other.name.casefold())
            names.setdefault(key, other.level or other.name)
            points = points_against(verdict.own, other)
            met.setdefault(key, []).extend([] if points is None else [points])
        for key, each in met.items():
            results[key].append(min(each, default=None))
    record = [
        HeadToHead(names[key], key[0], len(each), each.count(1), each.count(0))
        for key, each in results.items()
    ]
    return sorted(record, key=lambda row: (row.bot, -row.games))


def rating_of(verdicts: Sequence[Verdict]) -> Rating:
    """The Elo rating at which the points that were made are the points to be expected.

    One draw against the starting rating is added, which keeps it finite. Newest games first.
    """
    games = [meetings for meetings in map(_rated_meetings, verdicts) if meetings][:_LATEST]
    meetings = [(_START, 0.5), *(meeting for game in games for meeting in game)]

    def surplus(rating: int) -> float:
        return sum(1 / (1 + 10 ** ((other - rating) / 400)) - points for other, points in meetings)

    return Rating(bisect_left(range(3000), 0.0, key=surplus), len(games))


def _rated_meetings(verdict: Verdict) -> list[tuple[int, float]]:
    """Only the rungs have a known strength."""
    return [
        (rating, points)
        for other in verdict.others
        if (rating := ratings.rating_of(verdict.game, other.level)) is not None
        and other.is_own_work
        and (points := points_against(verdict.own, other)) is not None
    ]
