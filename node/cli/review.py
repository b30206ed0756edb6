"""`nodealer review`: what decided a game."""

from argparse import Namespace
from collections.abc import Iterable, Iterator

from node.arena.progress import with_bar
from node.cli.printing import print_lines
from node.console.standard import run_async, wants_ascii, wants_full_screen
from node.console.toolkit.text import harmless
from node.saves.reader import find_file
from node.saves.reviewing import Reviewing
from node.view.review import fields, spoken


def review(args: Namespace) -> None:
    reviewing = Reviewing(save := find_file(args.file, args.data_dir), args.seat or "")
    if wants_full_screen(args):  # only now, so that what cannot be reviewed fails in one line
        from node.console.screens.review import show

        run_async(show(save, args.seat or "", ascii_only=wants_ascii(args)))
        return
    for _ in with_bar(_percents(reviewing.work()), 100):
        pass
    found = reviewing.result()
    print_lines(args, fields(found), *map(harmless, spoken(found)))


def _percents(shares: Iterable[float]) -> Iterator[int]:
    """Each whole one, as it is reached."""
    done = 0
    for share in shares:
        yield from range(done, done := int(100 * share))
