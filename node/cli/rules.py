"""`nodealer rules`: how a game is played."""

from argparse import Namespace

from engines import rules_text
from node.cli.printing import print_lines
from node.view.language import say_page


def rules(args: Namespace) -> None:
    text = say_page(rules_text(args.game)).rstrip()
    print_lines(args, {"game": args.game, "rules": text}, text)
