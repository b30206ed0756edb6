"""`nodealer balance`: every pairing of a set's decks, and how far the set is from our aims."""

from argparse import Namespace
from collections.abc import Iterator
from typing import NamedTuple

from engines.lands.cards import card_name
from engines.sentences import Sentence
from node.arena.balance import LATE_ROUNDS, RoundRobin
from node.arena.contest import interval_text
from node.arena.figures import DEAR, SetFigures, Share
from node.cli.printing import in_columns, print_lines
from node.games.loading import read_terms
from node.view.captions import deck_name

_MISSED = "!"
_INTERVAL = Sentence("arena.interval", "95% interval")


class Aim(NamedTuple):
    """For a share."""

    least: float = 0
    most: float = 1

    def text(self) -> str:
        if self.most == 1:
            return Sentence("balance.at-least", "{least:.0%} or more", least=self.least)
        if self.least == 0:
            return Sentence("balance.at-most", "{most:.0%} or less", most=self.most)
        return Sentence(
            "balance.between", "{least:.0%} to {most:.0%}", least=self.least, most=self.most
        )

    def mark(self, share: Share) -> str:
        return "" if share.value is None or self.least <= share.value <= self.most else _MISSED


_PLAYED = Aim(1 / 5)
_ROUNDS, _COSTS = (14, 26), (0, 10)


def balance(args: Namespace) -> None:
    robin = RoundRobin(read_terms("lands", None, args.cards), args.level, args.seed)
    figures = SetFigures.of(robin.terms.cards, robin.pairings(), robin.run(args.games, args.jobs))
    heading = Sentence(
        "balance.heading",
        "{count} game of {bot} against itself, seed {seed}. {mark} marks a missed aim.",
        "{count} games of {bot} against itself, seed {seed}. {mark} marks a missed aim.",
        count=figures.games,
        bot=args.level,
        seed=args.seed,
        mark=_MISSED,
    )
    tables = [in_columns(list(rows(figures))) for rows in (overview, _cards)]
    print_lines(args, figures.plain(), heading, "", *tables[0], "", *tables[1])


def overview(figures: SetFigures) -> Iterator[tuple[str, ...]]:
    def row(
        name: str, share: Share, aim: Aim | None = None, *, luck: bool = True
    ) -> tuple[str, ...]:
        mark, text = (aim.mark(share), aim.text()) if aim else ("", "")
        return mark, name, _percent(share), _interval(share) if luck else "", text

    def span(ends: tuple[int, int]) -> str:
        return Sentence("balance.span", "{least} to {most}", least=ends[0], most=ends[1])

    yield "", "", "", _INTERVAL, Sentence("balance.aim", "aim")
    walkers = Sentence("balance.walkers", "walkers that go one cell")
    yield row(walkers, figures.walkers, Aim(0.6), luck=False)
    costs = figures.cost_range()
    name = Sentence("balance.costs", "costs")
    yield _MISSED * (costs != _COSTS), name, span(costs), "", span(_COSTS)
    dear = Sentence("balance.dear", "cards that cost {cost} or more", cost=DEAR)
    yield row(dear, figures.dear, Aim(1 / 5), luck=False)
    first, last = LATE_ROUNDS[0], LATE_ROUNDS[-1]
    spent = Sentence("balance.spent", "resource spent, rounds {a} to {b}", a=first, b=last)
    yield row(spent, figures.spent, Aim(1 / 2), luck=False)
    yield row(Sentence("balance.siege", "ended by siege"), figures.endings["siege"], Aim(2 / 3))
    yield row(Sentence("balance.famine", "ended by famine"), figures.endings["famine"])
    yield row(
        Sentence("balance.limit", "ended at the limit"), figures.endings["limit"], Aim(0, 0.02)
    )
    rounds, name = figures.median_rounds, Sentence("balance.rounds", "median rounds")
    yield _MISSED * (not _ROUNDS[0] <= rounds <= _ROUNDS[1]), name, str(rounds), "", span(_ROUNDS)
    yield row(Sentence("balance.first", "first player wins"), figures.first_player, Aim(0.45, 0.55))
    for deck, share in figures.decks.items():
        yield row(
            Sentence("balance.deck", "{deck} wins", deck=deck_name(deck)), share, Aim(0.4, 0.6)
        )
    for (a, b), share in figures.pairings.items():
        if a != b:
            beats = Sentence("balance.pairing", "{a} beats {b}", a=deck_name(a), b=deck_name(b))
            yield row(beats, share)


def _cards(figures: SetFigures) -> Iterator[tuple[str, ...]]:
    yield (
        "",
        Sentence("balance.card", "card"),
        Sentence("balance.cost", "cost"),
        Sentence("balance.drawn", "drawn"),
        Sentence("balance.played", "then played"),
        Sentence("balance.won", "then won"),
        _INTERVAL,
    )
    for name, (cost, played, won) in figures.cards.items():
        numbers = str(cost), str(played.whole), _percent(played), _percent(won), _interval(won)
        yield _PLAYED.mark(played), card_name(name), *numbers


def _percent(share: Share) -> str:
    return "-" if share.value is None else f"{share.value:.1%}"


def _interval(share: Share) -> str:
    return interval_text(*share) if share.whole else ""
