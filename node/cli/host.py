"""`nodealer host`: open a table for friends."""

from argparse import Namespace
from functools import partial

from node.cli.sitting import options_from, seating_from, sit
from node.saves.reader import saves_folder
from node.saves.writer import make_folder
from node.session import openings


def host(args: Namespace) -> None:
    make_folder(saves_folder(args.data_dir))  # to fail now, and not once friends are waiting
    sit(
        args, options_from(args), partial(openings.host, seating_from(args), args.port, args.broker)
    )
