"""`nodealer play`: a game on this machine, with no network."""

from argparse import Namespace
from functools import partial

from node.cli.sitting import options_from, seating_from, sit_locally
from node.session import openings


def play(args: Namespace) -> None:
    sit_locally(args, options_from(args), partial(openings.play, seating_from(args)))
