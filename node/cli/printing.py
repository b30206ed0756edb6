"""What the commands that print something and end have in common."""

import json
import sys
from argparse import Namespace
from collections.abc import Sequence
from typing import Any

from node.console.standard import wants_ascii
from node.console.toolkit.canvas import pad, width
from node.console.toolkit.text import ascii_drawing
from node.view.language import as_json, in_words, say
from protocol.text import printable


def print_lines(args: Namespace, fields: dict[str, Any], *lines: str) -> None:
    """The fields with --json, and else the lines."""
    text = "\n".join(map(say, lines))
    if args.json:
        print(json.dumps(as_json(fields)))
    else:
        print(ascii_drawing(text) if wants_ascii(args) else text)


def print_rows(
    args: Namespace, objects: Sequence[dict[str, Any]], rows: Sequence[Sequence[str]], none: str
) -> None:
    for fields, line in zip(objects, in_columns(rows), strict=True):
        print_lines(args, fields, line)
    if not (rows or args.json):
        print(say(none))


def in_columns(rows: Sequence[Sequence[str]]) -> list[str]:
    rows = in_words(rows)
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(pad, row, widths)).rstrip() for row in rows]


def complain(reason: str) -> None:
    print(f"nodealer: {printable(say(reason))}", file=sys.stderr)
