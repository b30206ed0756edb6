"""How often the bots beat each other, in the arena's own contests."""

import statistics
from collections.abc import Iterator

from ai.policy import policy_for
from benchmarks.figures.report import Row, Run, share
from engines import GAMES
from node.arena.contest import Contest, Outcome, Standings
from node.games.loading import read_terms

TARGETS = {  # percent of duels
    "random": {"shelfie": 99, "crazy": 95, "lands": 99},
    "greedy": {"shelfie": 75, "crazy": 60, "lands": 70},
    "easy": {"shelfie": 70, "crazy": 60, "lands": 70},
    "hard": {"shelfie": 60, "crazy": 55, "lands": 60},
}
USUAL_GAMES, TRADING_GAMES = 200, 40
HARD_GAMES = {"shelfie": 60, "crazy": 500, "lands": 40}  # nearly three hours of one core in all
MORE_GAMES = {"builder": 1000}  # where 200 cannot tell whether the target is met


def rows(run: Run) -> Iterator[Row]:
    for pairing in run.pairings:
        for game in run.games:
            yield from _pairing(run, pairing, game)


def _pairing(run: Run, pairing: str, game: str) -> Iterator[Row]:
    target = TARGETS.get(pairing, {}).get(game)
    match pairing:
        case "random" | "easy":
            yield _wins(run, game, ["normal", pairing], USUAL_GAMES, target)
        case "greedy":
            for script in _scripts(game):
                yield _wins(
                    run, game, ["normal", script], MORE_GAMES.get(script, USUAL_GAMES), target
                )
        case "hard":
            yield _wins(run, game, ["hard", "normal"], HARD_GAMES[game], target)
        case "four" if 4 in GAMES[game].players:
            yield _wins(run, game, ["normal", *["greedy"] * 3], USUAL_GAMES, target)
        case "trades" if game == "crazy":
            outcomes = _play(run, game, ["normal"] * 4, TRADING_GAMES)
            trades = statistics.fmean(outcome.verbs["accept"] for outcome in outcomes)
            figure = f"{GAMES[game].title}: accepted trades a game among four `normal`"
            yield Row(figure, f"{trades:.1f} over {len(outcomes)} games", "at least 1", trades >= 1)


def _scripts(game: str) -> list[str]:
    """Each script once: by its own name, where `greedy` is only another name for it."""
    scripts = policy_for(game).scripts
    others = [name for name in scripts if name != "greedy"]
    return others if scripts["greedy"] in map(scripts.get, others) else ["greedy", *others]


def _wins(run: Run, game: str, bots: list[str], games: int, target: int | None) -> Row:
    standings = Standings.of(_play(run, game, bots, games))
    figure = f"{GAMES[game].title}: `{bots[0]}` against {'three ' * (len(bots) == 4)}`{bots[1]}`"
    return share(figure, standings.wins[0], standings.games, target)


def _play(run: Run, game: str, bots: list[str], games: int) -> list[Outcome]:
    return Contest(read_terms(game, None, None), bots).run(run.times(games, len(bots)), run.jobs)
