"""`nodealer export`: a record that is safe to share."""

from argparse import Namespace

from engines.sentences import Sentence
from node.cli.printing import print_lines
from node.saves import records
from node.saves.reader import find_file, read_saved


def export(args: Namespace) -> None:
    saved = read_saved(find_file(args.file, args.data_dir))
    records.export(saved, args.out)
    print_lines(
        args,
        {"record": str(args.out)},
        Sentence("export.done", "Wrote {path}, which holds no private key.", path=args.out),
    )
