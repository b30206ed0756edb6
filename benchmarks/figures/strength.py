"""How often the bots beat each other, and whether their chances come true."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, pairwise
from statistics import fmean

from ai.levels import LEVELS, RUNGS, cores
from ai.policy import policy_for
from ai.ratings import NORMAL_RATING
from ai.review import LEVEL as REVIEWER
from ai.review import effort_of
from benchmarks.calibration import fifths
from benchmarks.figures.plans import PLANS, Plan
from benchmarks.figures.report import Row, Run, share
from benchmarks.match import Game, Match
from engines import GAMES

_LEAST_STEP, _GREATEST_STEP = 57, 85  # percent, of a rung against the one below
_LEAST_LEAD = 10  # in Elo points: luck may hide a step, but the ratings must keep their order
_LIKE_TIME = 1.05  # the most that ours may take of the release's
_HONEST = 0.07  # the most by which a fifth of the range of chances may be out
_TRADING_GAMES = 40


class _Series:
    """A game's matches. Each has the seed 0, on which no bot is tuned."""

    def __init__(self, run: Run, game: str, plan: Plan) -> None:
        self.run, self.game, self.plan = run, game, plan

    def play(self, bots: Sequence[str], games: int = 0, adviser: str = "") -> list[Game]:
        has_release = any(bot.startswith("released:") for bot in bots)
        table = self.plan.released_table if has_release else self.plan.table
        count = self.run.times(games or self.plan.games, len(bots))
        return Match.of(table, *bots, adviser=adviser).run(count, self.run.jobs or cores())

    def row(self, bots: Sequence[str], games: list[Game], percent: int | None = None) -> Row:
        rivals = ("", "two ", "three ")[len(bots) - 2] + f"`{bots[1]}`"
        row = share(self.title(f"`{bots[0]}` against {rivals}"), _wins(games), len(games), percent)
        ours, theirs = _seconds(games)
        return row._replace(measured=f"{row.measured}; {ours:.3f} s and {theirs:.3f} s a game")

    def wins(self, *bots: str, percent: int | None = None) -> Row:
        return self.row(bots, self.play(bots), percent)

    def title(self, figure: str) -> str:
        return f"{GAMES[self.game].title}: {figure}"


def rows(run: Run) -> Iterator[Row]:
    for pairing in run.pairings:
        for game in run.games:
            if game in PLANS:
                yield from _PARTS[pairing](_Series(run, game, PLANS[game]))


def _wins(games: list[Game]) -> float:
    return sum(game.shares[0] for game in games)


def _seconds(games: list[Game]) -> list[float]:
    return [fmean(game.seconds[place] for game in games) for place in range(2)]


def _baselines(series: _Series) -> Iterator[Row]:
    games = series.play(("1", "random"))
    yield series.row(("1", "random"), games)._replace(
        target="over 50%", met=2 * _wins(games) > len(games)
    )
    games = series.play(("1", "greedy"))
    yield series.row(("1", "greedy"), games)._replace(
        target="under 50%", met=2 * _wins(games) < len(games)
    )
    for script in series.plan.scripts:
        yield series.wins("normal", script)


def _ladder(series: _Series) -> Iterator[Row]:
    steps, plan = [], series.plan
    for lower, upper in pairwise(LEVELS):
        games = series.play((upper, lower), plan.top_games if RUNGS[upper] > 6 else 0)
        least = plan.upper_step if RUNGS[upper] > RUNGS["normal"] else _LEAST_STEP
        is_met = least * len(games) <= 100 * _wins(games) <= _GREATEST_STEP * len(games)
        row = series.row((upper, lower), games)
        yield row._replace(target=f"{least} to {_GREATEST_STEP}%", met=is_met)
        steps.append(max(_LEAST_LEAD, elo_of(_wins(games), len(games))))
    heights = list(accumulate(steps, initial=0.0))
    ratings = [round(NORMAL_RATING + it - heights[RUNGS["normal"] - 1], -1) for it in heights]
    yield Row(series.title("ratings of rungs 1 to 8"), ", ".join(f"{it:.0f}" for it in ratings))


def _sprint(series: _Series) -> Iterator[Row]:
    """The ladder on Five Lands' old cards, but for its top step, which alone takes hours."""
    if series.game == "lands":
        plan = series.plan._replace(table=series.plan.released_table)
        for lower, upper in pairwise(["greedy", *LEVELS][:-1]):
            row = _Series(series.run, series.game, plan).wins(upper, lower)
            yield row._replace(figure=f"{row.figure}, in `sprint`")


def elo_of(wins: float, games: int) -> float:
    """The lead that these wins show. One draw is added, which keeps it finite."""
    return 400 * math.log10((wins + 0.5) / (games - wins + 0.5))


def _release(series: _Series) -> Iterator[Row]:
    yield series.wins("normal", "released:normal", percent=50)
    games = series.play(bots := series.plan.equal_time)
    row, (ours, theirs) = series.row(bots, games, series.plan.equal_time_target), _seconds(games)
    is_met = row.met and ours <= _LIKE_TIME * theirs
    yield row._replace(target=f"{row.target}, in no more time", met=is_met)


def _fourfold(series: _Series) -> Iterator[Row]:
    games = series.play(bots := series.plan.fourfold, series.plan.fourfold_games)
    yield series.row(bots, games)._replace(target="over 50%", met=2 * _wins(games) > len(games))


def _crowds(series: _Series) -> Iterator[Row]:
    for players in GAMES[series.game].players[1:]:
        yield series.wins("normal", *[series.plan.crowd] * (players - 1))


def _chances(series: _Series) -> Iterator[Row]:
    """In duels of the reviewer against itself, which is the play that both commands assume."""
    reviewer = f"{REVIEWER}@{effort_of(policy_for(series.game))}"
    for command, adviser in (("review", reviewer), ("hint", series.plan.hint)):
        games = series.play((REVIEWER, REVIEWER), adviser=adviser)
        found = fifths([forecast for game in games for forecast in game.forecasts])
        yield Row(
            series.title(f"chances of `{command}` (`{adviser}`), in {len(games)} games"),
            "; ".join(f"{it.said:.0%} won {it.won:.0%} of {it.positions}" for it in found),
            f"within {100 * _HONEST:.0f} points",
            all(abs(it.said - it.won) <= _HONEST for it in found),
        )


def _trades(series: _Series) -> Iterator[Row]:
    if series.game == "crazy":
        games = series.play(["normal"] * 4, _TRADING_GAMES)
        trades = fmean(sum(verbs["accept"] for verbs in game.verbs) for game in games)
        figure = series.title("accepted trades a game among four `normal`")
        yield Row(figure, f"{trades:.1f} over {len(games)} games", "at least 1", trades >= 1)


def _others(series: _Series) -> Iterator[Row]:
    return (series.wins(*bots) for bots in series.plan.others)


_PARTS: dict[str, Callable[[_Series], Iterator[Row]]] = {
    "baselines": _baselines,
    "ladder": _ladder,
    "sprint": _sprint,
    "release": _release,
    "fourfold": _fourfold,
    "crowds": _crowds,
    "chances": _chances,
    "trades": _trades,
    "others": _others,
}
