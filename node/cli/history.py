"""`nodealer history`: past games with their results, and your record."""

from argparse import Namespace
from collections.abc import Iterator, Sequence
from typing import Any

from node.arena.progress import with_bar
from node.cli.printing import complain, in_columns, print_lines
from node.console.standard import run_async, wants_ascii, wants_full_screen
from node.saves.history import read_history
from node.saves.settings import Settings
from node.view import history as view
from node.view.history import History, PastGame


def history(args: Namespace) -> None:
    name = args.name or Settings(args.data_dir).name
    past = read_history(args.data_dir, name, only=bool(args.name), progress=with_bar)
    if wants_full_screen(args) and past.games:
        from node.console.screens.history import browse

        run_async(browse(past, ascii_only=wants_ascii(args)))
    else:
        print_lines(args, _fields(past), *_lines(past))
    for reason in past.skipped:
        complain(reason)


def _fields(past: History) -> dict[str, Any]:
    return {
        "games": [_game_fields(game) for game in past.games],
        "ratings": {game: rating.points for game, rating in past.ratings.items()},
        "rated_games": {game: rating.games for game, rating in past.ratings.items()},
        "record": past.record,
    }


def _game_fields(game: PastGame) -> dict[str, Any]:
    verdict, seats = game.verdict, game.verdict.seats
    return {
        "game": verdict.game,
        "names": [seat.name for seat in seats],
        "scores": [seat.score for seat in seats],
        "winners": verdict.winners,
        "save": str(game.save),
        "played": game.played,
        "seat": verdict.you,
        "levels": [seat.level or None for seat in seats],
        "resigned": [index for index, seat in enumerate(seats) if seat.resigned],
        "practice": verdict.practice,
        "met_stand_in": verdict.met_understudy,
        "counted": verdict.counts,
    }


def _lines(past: History) -> Iterator[str]:
    """The newest game and the record come last, where they stay in sight."""
    if not past.games:
        yield view.NO_GAMES
        return
    yield view.GAMES_HEADING
    yield from _indented([view.game_row(game) for game in reversed(past.games)])
    for heading, rows in view.summary(past):
        yield from ("", heading, *_indented(rows))


def _indented(rows: Sequence[Sequence[str]]) -> list[str]:
    return [f"  {line}" for line in in_columns(rows)]
