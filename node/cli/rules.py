"""`nodealer rules`: how a game is played."""

from argparse import Namespace

from engines import rules_text
from node.cli.printing import print_lines


def rules(args: Namespace) -> None:
    text = rules_text(args.game).rstrip()
    print_lines(args, {"game": args.game, "rules": text}, text)
