"""`python -m node.locales TAG [GAME]`: update a language's .po files, and list their faults."""

import argparse
import sys

from babel import Locale, UnknownLocaleError

from engines import GAMES
from node.locales import upkeep
from node.locales.catalogue import OURS, folder_of
from node.locales.extraction import originals


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m node.locales", description=__doc__)
    parser.add_argument("tag", help="the language, such as ru")
    parser.add_argument("game", nargs="?", choices=GAMES, help="a game from another package")
    args = parser.parse_args()
    try:
        Locale(args.tag)
    except (UnknownLocaleError, ValueError):
        parser.error(f"no language has the tag {args.tag!r}")
    home = folder_of(GAMES[args.game]) if args.game else OURS
    folder, wanted = home / args.tag, originals(None if home == OURS else GAMES[args.game])
    upkeep.write(folder, upkeep.updated(upkeep.read(folder), wanted), wanted)
    faults = list(upkeep.faults(folder, wanted))
    print(*faults, f"{folder}: {len(wanted)} texts, {len(faults)} faults", sep="\n")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
