"""`nodealer` alone: the start screen, and then the command that was chosen on it."""

import sys
from argparse import Namespace
from functools import partial

from engines.terms import BadSetup
from node.cli.arguments import read_arguments
from node.cli.host import host
from node.cli.join import join
from node.cli.language import remember_language
from node.cli.learn import learn
from node.cli.play import play
from node.cli.replay import replay
from node.cli.resume import resume
from node.cli.syntax import build_parser
from node.console.standard import run_async, wants_ascii, wants_full_screen
from node.failure import Failure
from node.games.compiling import compiling_ahead
from node.net.finder import Finder
from node.saves.history import read_history
from node.saves.reader import save_paths, summarize
from node.saves.settings import Settings
from node.view.language import speak

_LISTED_SAVES = 30


def start(args: Namespace) -> None:
    """If that fails, the start screen comes back and says why."""
    if not wants_full_screen(args):
        build_parser().print_help(sys.stderr if args.json else sys.stdout)
        return
    trouble = ""
    while chosen := run_async(_choose(args, trouble)):
        kept = ["--data-dir", str(args.data_dir), *["--ascii"] * args.ascii]
        kept += ["--bind", args.bind] if args.bind else []
        following = read_arguments([*chosen, *kept])
        if following.lang:
            remember_language(following.lang, args.data_dir)
            speak(following.lang)
            trouble, args.name = "", following.name
            continue
        following.from_start_screen = True
        is_turned_off = following.command in ("play", "host") and following.web is None
        if args.web is not None and not is_turned_off:
            following.web = args.web
        commands = {each.__name__: each for each in (play, learn, host, join, resume, replay)}
        try:
            commands[following.command](following)
            return
        except (Failure, BadSetup) as failure:
            trouble, args.name = failure.reason, following.name or args.name


async def _choose(args: Namespace, trouble: str) -> list[str] | None:
    from node.console.screens.start import choose

    name = args.name or Settings(args.data_dir).name
    saves = [summarize(path) for path in save_paths(args.data_dir)[:_LISTED_SAVES]]
    with compiling_ahead(likeliest=saves[0].game if saves else ""):
        async with Finder(args.bind, None) as finder:
            return await choose(
                name,
                saves,
                lambda: [found.sighting for found in finder.tables()],
                partial(read_history, args.data_dir),
                ascii_only=wants_ascii(args),
                trouble=trouble,
                has_web=args.web is not None,
            )
