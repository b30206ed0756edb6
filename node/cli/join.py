"""`nodealer join`: take a seat, go back to one, or watch."""

from argparse import Namespace
from dataclasses import replace
from functools import partial

from node.cli.sitting import ask_password, go_on, options_from, sit
from node.console.standard import run_async
from node.games.loading import check_advert
from node.net.finder import Found, find_table
from node.saves.reader import Saved, saves_folder
from node.saves.writer import make_folder
from node.session import openings, returning
from node.session.desk.options import Options


def join(args: Namespace) -> None:
    options = options_from(args)
    if args.watch:
        found = run_async(find_table(args.bind, args.address, args.table, watching=True))
        _visit(args, options, found)
        return
    make_folder(saves_folder(args.data_dir))
    match run_async(returning.find_seat(options, args.address, args.table)):
        case Found() as found, None:
            _visit(args, options, found)
        case there, Saved(path):
            go_on(args, options, path, None, there.address if there else None)


def _visit(args: Namespace, options: Options, found: Found) -> None:
    advert = found.advert
    check_advert(advert)
    has_key = not args.watch and returning.draft_for(options, advert.table)
    if advert.locked and not (options.password or has_key):
        options = replace(options, password=ask_password())
    elif not advert.locked and args.password is None:  # one from the environment is not meant
        options = replace(options, password=None)
    sit(args, options, partial(openings.join, found, args.watch))
