"""`nodealer tables`: the tables on a broker or on the LAN."""

from argparse import Namespace

from engines.sentences import Sentence
from node.cli.printing import print_rows
from node.console.standard import run_async
from node.net.finder import list_tables
from node.view.lists import seats_taken


def tables(args: Namespace) -> None:
    seen = [found.sighting for found in run_async(list_tables(args.bind, args.address))]
    rows = [
        (
            table.table,
            table.game,
            table.host,
            Sentence("tables.playing", "playing") if table.started else seats_taken(table),
            Sentence("tables.private", "{address} (private)", address=table.address)
            if table.locked
            else table.address,
        )
        for table in seen
    ]
    print_rows(
        args,
        [table._asdict() for table in seen],
        rows,
        Sentence("tables.none", "No tables are open."),
    )
