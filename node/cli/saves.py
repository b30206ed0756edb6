"""`nodealer saves`: the games in the data folder."""

from argparse import Namespace
from datetime import datetime

from engines.sentences import Sentence, series
from node.cli.printing import print_rows
from node.saves.reader import save_paths, saves_folder, summarize
from node.view.lists import save_status
from protocol.text import printable


def saves(args: Namespace) -> None:
    games = [summarize(path) for path in save_paths(args.data_dir)]
    rows = [
        (
            f"{datetime.fromtimestamp(game.played):%Y-%m-%d %H:%M}",
            game.game,
            series(game.names),
            save_status(game),
            printable(game.path.name),
        )
        for game in games
    ]
    objects = [game._asdict() | {"path": str(game.path)} for game in games]
    print_rows(
        args,
        objects,
        rows,
        Sentence(
            "saves.none", "There are no saves in {folder}.", folder=saves_folder(args.data_dir)
        ),
    )
