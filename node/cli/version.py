"""`nodealer --version`."""

from argparse import Namespace
from importlib import metadata

from engines.sentences import Sentence
from node.cli.printing import print_lines
from protocol.wire import VERSION


def version(args: Namespace) -> None:
    number = metadata.version("nodealer")
    print_lines(
        args,
        {"version": number, "protocol": VERSION},
        Sentence(
            "version.line",
            "nodealer {number}, protocol {protocol}",
            number=number,
            protocol=VERSION,
        ),
    )
