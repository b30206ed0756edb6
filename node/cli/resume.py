"""`nodealer resume`: go on with a saved game, or a lobby."""

from argparse import Namespace
from dataclasses import replace
from functools import partial
from pathlib import Path

from node.cli.sitting import go_on, options_from, recall_web, sit
from node.console.standard import run_async
from node.saves.reader import find_file
from node.session import openings, resuming, returning
from node.session.returning import Waiting


def resume(args: Namespace) -> None:
    options = options_from(args)
    if args.save:
        way: Path | Waiting = find_file(args.save, args.data_dir)
    else:
        way = run_async(returning.find_newest(options, args.broker))
    if isinstance(way, Path):
        go_on(args, options, way, args.port, args.broker)
    else:
        options = resuming.resumed_options(way.draft, options, keep_level=args.level is None)
        options = replace(options, name=way.draft.name, name_is_fixed=False)
        recall_web(args, way.draft, way.draft.table)
        sit(args, options, partial(openings.join, way.found, False))
