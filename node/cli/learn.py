"""`nodealer learn`: a game's lessons, and then a game against the first rung."""

from argparse import Namespace
from dataclasses import replace
from functools import partial

from engines import GAMES
from node.cli.sitting import options_from, sit_locally
from node.session.lessons import tutor
from node.session.seating import Seating

_FIRST_RUNG = "1"


def learn(args: Namespace) -> None:
    players = GAMES[args.game].players[0]
    options = replace(options_from(args), level=args.level or _FIRST_RUNG)
    seating = Seating(args.game, players, bots=players - 1)
    sit_locally(args, options, partial(tutor.learn, seating))
