"""`nodealer games`: the installed games, and the packages that had to be skipped."""

import json
from argparse import Namespace

from engines import GAMES
from engines.registry import installed
from engines.sentences import Sentence, series
from node.cli.printing import complain, in_columns


def games(args: Namespace) -> None:
    versions, skipped = installed()
    for entry in skipped:
        complain(entry.reason)
    if args.json:
        listed = [
            {
                "name": name,
                "title": listing.title,
                "players": [listing.players[0], listing.players[-1]],
                "rules": sorted(versions[name]),
                "variants": listing.variants,
                "package": listing.package,
            }
            for name, listing in GAMES.items()
        ]
        print(json.dumps({"games": listed, "skipped": [entry._asdict() for entry in skipped]}))
        return
    print(*in_columns([_row(name, sorted(versions[name])) for name in GAMES]), sep="\n")


def _row(name: str, versions: list[int]) -> tuple[str, ...]:
    listing = GAMES[name]
    least, most = listing.players[0], listing.players[-1]
    players = Sentence("games.players", "{least} to {most} players", least=least, most=most)
    if least == most:
        players = Sentence("games.players-exactly", "{number} players", number=least)
    rules = Sentence("games.rules", "rules {versions}", versions=series(map(str, versions)))
    package = Sentence("games.package", "from {package}", package=listing.package)
    return name, listing.title, players, rules, package
