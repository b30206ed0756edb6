"""`nodealer saves`: the games in the data folder."""

from argparse import Namespace

from engines.sentences import Sentence
from node.arena.progress import with_bar
from node.cli.printing import print_lines
from node.console.toolkit.canvas import width
from node.console.toolkit.text import harmless, wrap
from node.saves.history import past_games
from node.saves.reader import save_paths, saves_folder, summarize
from node.view.history import who_won
from node.view.language import say
from node.view.lists import save_state, without_path

_COLUMNS = 80
_NAME_COLUMNS = 32  # a longer name, which somebody has given a save, pushes its own line out


def saves(args: Namespace) -> None:
    """A save's name tells when it began and which game it is, and is what other commands take."""
    verdicts = {game.save: game.verdict for game in past_games(args.data_dir, with_bar)[0]}
    games = [summarize(path) for path in save_paths(args.data_dir)]
    column = min(_NAME_COLUMNS, max((width(game.path.stem) for game in games), default=0)) + 2
    for game in games:
        verdict, name = verdicts.get(game.path), harmless(game.path.stem)
        state = say(who_won(verdict) if verdict else save_state(game))
        line = name + " " * max(2, column - width(name)) + state
        more: dict[str, object] = {"path": str(game.path), "winners": verdict and verdict.winners}
        more |= {} if game.game else {"status": without_path(game)}
        more |= {"names": [seat.name for seat in verdict.seats]} if verdict else {}
        print_lines(args, game._asdict() | more, *wrap(line, _COLUMNS, column))
    if not (games or args.json):
        folder = saves_folder(args.data_dir)
        print(say(Sentence("saves.none", "There are no saves in {folder}.", folder=folder)))
