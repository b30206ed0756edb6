"""`nodealer play`: a game on this machine, with no network."""

from argparse import Namespace
from dataclasses import replace
from functools import partial

from node.cli.sitting import options_from, seating_from, sit_locally
from node.saves.reader import has_played
from node.session import openings


def play(args: Namespace) -> None:
    options = options_from(args)
    if options.person and not args.from_start_screen:  # which has offered them
        options = replace(options, suggests_lessons=not has_played(args.data_dir, args.game))
    sit_locally(args, options, partial(openings.play, seating_from(args)))
