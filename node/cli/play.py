"""`nodealer play`: a game on this machine, with no network."""

from argparse import Namespace
from dataclasses import replace
from functools import partial

from node.cli.sitting import options_from, seating_from, sit
from node.session import openings


def play(args: Namespace) -> None:
    sit(
        args, replace(options_from(args), password=None), partial(openings.play, seating_from(args))
    )
