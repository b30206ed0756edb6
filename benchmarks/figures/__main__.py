"""Print figures as a Markdown table: python -m benchmarks.figures [SECTION...]"""

import argparse
import math
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.figures.report import HEADING, PAIRINGS, Run
from engines import GAMES
from engines.listing import OUR_PACKAGE
from node.arena.progress import compile_aloud
from node.failure import Failure

_OURS = [game for game, listing in GAMES.items() if listing.package == OUR_PACKAGE]
SECTIONS = (
    "peer",
    "latency",
    "start",
    "memory",
    "web",
    "tables",
    "logs",
    "strength",
    "coaching",
    "lands",
)


def read_arguments(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "python -m benchmarks.figures", description="Measure speed and strength against targets."
    )
    add = parser.add_argument
    add("sections", nargs="*", metavar="SECTION", help=f"{', '.join(SECTIONS)} (all)")
    add("--scale", type=float, default=1, help="multiplies the numbers of games and repeats")
    add("--game", action="append", choices=GAMES, help="where a figure is for each game (ours)")
    add("--pairing", action="append", choices=PAIRINGS, help="for strength (all)")
    add("--jobs", type=int, default=0, help="processes for matches (all cores)")
    add("--disk", type=Path, help="a folder on the disk for saves (the temporary folder)")
    args = parser.parse_args(argv)
    if unknown := [name for name in args.sections if name not in SECTIONS]:
        parser.error(f"there is no section '{unknown[0]}'; there are {', '.join(SECTIONS)}")
    if not 0 < args.scale < math.inf or args.jobs < 0:
        parser.error("--scale and --jobs must be above 0")
    return args


def main(argv: Sequence[str] | None = None) -> None:
    args = read_arguments(argv)
    games, pairings = args.game or _OURS, args.pairing or PAIRINGS
    for game in games:
        compile_aloud(game)
    print(HEADING, flush=True)
    for section in args.sections or SECTIONS:
        with TemporaryDirectory(dir=args.disk) as folder:
            run = Run(args.scale, games, pairings, args.jobs, Path(folder))
            for row in import_module(f"benchmarks.figures.{section}").rows(run):
                print(row.markdown(), flush=True)


if __name__ == "__main__":
    try:
        main()
    except (Failure, OSError) as failure:
        sys.exit(f"figures: {failure}")
    except KeyboardInterrupt:
        sys.exit(130)
