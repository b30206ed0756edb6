"""How Five Lands' `standard` set plays: its balance, and how much the rungs fidget."""

from collections.abc import Iterator

from ai.levels import LEVELS
from benchmarks.fidgets import in_words, measure
from benchmarks.figures.report import Row, Run
from node.arena.balance import RoundRobin
from node.arena.figures import SetFigures
from node.cli.balance import overview
from node.games.loading import read_terms

_SEED = 6  # the cards were tuned on others
_BALANCE_GAMES = {"normal": 408, "hard": 102}
_FIDGET_GAMES = 24


def rows(run: Run) -> Iterator[Row]:
    terms = read_terms("lands", None, None)
    for level, games in _BALANCE_GAMES.items():
        robin = RoundRobin(terms, level, _SEED)
        figures = SetFigures.of(
            terms.cards, robin.pairings(), robin.run(run.times(games), run.jobs)
        )
        _, *lines = overview(figures)
        for missed, name, value, interval, aim in lines:
            figure = f"Five Lands, {figures.games} games of `{level}`: {name}"
            measured = f"{value} ({interval})" if interval else value
            yield Row(figure, measured, aim, not missed if aim else None)
    for level in LEVELS:
        found = measure(terms, level, run.times(_FIDGET_GAMES))
        yield Row(f"Five Lands: fidgets of `{level}`", in_words(found))
