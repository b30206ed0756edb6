"""Past games and a player's record, as plain data and in words."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from engines.sentences import Sentence, all_of, series
from node.view.captions import aside, game_title, level_name, tally

NO_GAMES = Sentence("history.none", "You have not finished a game yet.")
GAMES_HEADING = Sentence("history.games", "Past games")
RECORD_HEADING = Sentence("history.record", "Your record")
_RATINGS_HEADING = Sentence("history.ratings", "Your ratings")


class Finisher(NamedTuple):
    """A seat, as the game left it."""

    name: str
    score: int
    won: bool
    resigned: bool
    level: str  # of the bot that it was meant for; empty for a person
    is_own_work: bool  # nearly all its moves were made by that person or bot


class Verdict(NamedTuple):
    """What a save's log comes to."""

    table: str
    game: str
    seats: tuple[Finisher, ...]
    you: int
    practice: bool
    met_understudy: bool = False  # a bot was not compiled yet, and a simpler one moved for it

    @property
    def own(self) -> Finisher:
        return self.seats[self.you]

    @property
    def others(self) -> list[Finisher]:
        return [other for seat, other in enumerate(self.seats) if seat != self.you]

    @property
    def winners(self) -> list[int]:
        return [seat for seat, finisher in enumerate(self.seats) if finisher.won]

    @property
    def counts(self) -> bool:
        return self.own.is_own_work and not (self.practice or self.met_understudy)


class PastGame(NamedTuple):
    save: Path
    played: float  # as time.time() has it
    verdict: Verdict


class HeadToHead(NamedTuple):
    """In the other games, you shared the win or a third player had it."""

    against: str  # a person's name, or a level
    bot: bool
    games: int
    won: int
    lost: int


class Rating(NamedTuple):
    points: int
    games: int  # that it rests on


class History(NamedTuple):
    games: Sequence[PastGame]  # newest first
    record: Sequence[HeadToHead]
    ratings: Mapping[str, Rating]  # by game
    skipped: Sequence[str]  # why, for each save that could not be read


def game_row(game: PastGame) -> tuple[str, ...]:
    verdict, day = game.verdict, f"{datetime.fromtimestamp(game.played):%Y-%m-%d}"
    return day, game_title(verdict.game), _your_result(verdict), _details(verdict)


def summary(history: History) -> list[tuple[str, list[tuple[str, str]]]]:
    """Headings, each with its rows."""
    ratings = [(game_title(game), _rated(rating)) for game, rating in history.ratings.items()]
    parts = [(_RATINGS_HEADING, ratings), (RECORD_HEADING, _record_rows(history))]
    return [(heading, rows) for heading, rows in parts if rows]


def unread(count: int) -> str:
    return Sentence(
        "history.unread",
        "{count} save could not be read; `nodealer saves` says why.",
        "{count} saves could not be read; `nodealer saves` says why.",
        count=count,
    )


def _your_result(verdict: Verdict) -> str:
    own, winners = verdict.own, verdict.winners
    if own.resigned:
        return Sentence("history.resigned", "resigned")
    if winners == [verdict.you]:
        return Sentence("history.won", "won")
    if own.won or not winners:
        return Sentence("history.drew", "drew")
    return Sentence("history.lost", "lost")


def _details(verdict: Verdict) -> str:
    scores = series(
        tally(aside(seat.name, level_name(seat.level)) if seat.level else seat.name, seat.score)
        for seat in verdict.seats
    )
    if verdict.practice:
        return Sentence("history.practice", "practice: {scores}", scores=scores)
    if verdict.met_understudy:
        return Sentence("history.understudy", "against a stand-in: {scores}", scores=scores)
    if not verdict.counts:
        return Sentence("history.uncounted", "not counted: {scores}", scores=scores)
    return scores


def who_won(verdict: Verdict) -> str:
    winners = [seat.name for seat in verdict.seats if seat.won]
    losers = [seat.name for seat in verdict.seats if not seat.won]
    if winners and losers:
        return Sentence(
            "saves.beat",
            "{winners} won against {losers}",
            winners=all_of(winners),
            losers=all_of(losers),
        )
    if verdict.own.resigned:
        others = all_of(seat.name for seat in verdict.others)
        return Sentence(
            "saves.resigned",
            "{name} resigned against {others}",
            name=verdict.own.name,
            others=others,
        )
    return Sentence("saves.drew", "{names} drew", names=all_of(winners or losers))


def _record_rows(history: History) -> list[tuple[str, str]]:
    return [
        (
            Sentence("history.level", "{level} bots", level=level_name(against))
            if bot
            else against,
            Sentence(
                "history.head-to-head",
                "won {won}, lost {lost} of {count} game",
                "won {won}, lost {lost} of {count} games",
                won=won,
                lost=lost,
                count=games,
            ),
        )
        for against, bot, games, won, lost in history.record
    ]


def _rated(rating: Rating) -> str:
    if not rating.games:
        return Sentence("history.unrated", "none yet: play against a bot of level 1 to 8")
    return Sentence(
        "history.rated",
        "{points}, from {count} game",
        "{points}, from {count} games",
        points=rating.points,
        count=rating.games,
    )
