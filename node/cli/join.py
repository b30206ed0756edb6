"""`nodealer join`: take a seat, go back to one, or watch."""

from argparse import Namespace
from dataclasses import replace
from functools import partial

from engines.sentences import Sentence
from node.cli.sitting import ask_password, go_on, options_from, sit
from node.console.standard import run_async
from node.failure import Failure
from node.games.loading import check_advert
from node.net.finder import Found, find_table
from node.saves.reader import Saved, saves_folder
from node.saves.writer import make_folder
from node.session import openings, returning
from node.session.desk.options import Options, WantedSeat


def join(args: Namespace) -> None:
    options = options_from(args)
    if args.watch:
        found = run_async(find_table(args.bind, args.address, args.table, watching=True))
        _visit(args, options, found)
        return
    make_folder(saves_folder(args.data_dir))
    match run_async(returning.find_seat(options, args.address, args.table, args.seat or "")):
        case Found() as found, None:
            _visit(args, _wanting(args, options, found.advert.table), found)
        case there, Saved(path) as saved:
            options = _wanting(args, options, saved.table)  # in case it has gone on without us
            go_on(args, options, path, None, there.address if there else None)


def _wanting(args: Namespace, options: Options, table: bytes) -> Options:
    return options if args.seat is None else replace(options, seat=WantedSeat(table, args.seat))


def _visit(args: Namespace, options: Options, found: Found) -> None:
    advert = found.advert
    check_advert(advert)
    if options.seat and not advert.started:
        raise Failure(
            Sentence(
                "seat.not-begun",
                "that game has not begun: join it without {option}",
                option="--seat",
            )
        )
    watching = args.watch or options.seat is not None
    has_key = not watching and returning.draft_for(options, advert.table)
    if advert.locked and not (options.password or has_key):
        options = replace(options, password=ask_password())
    elif not advert.locked and args.password is None:  # one from the environment is not meant
        options = replace(options, password=None)
    sit(args, options, partial(openings.join, found, watching))
