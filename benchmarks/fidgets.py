"""How much Five Lands' bots fidget: python -m benchmarks.fidgets BOT... [--cards SET] [--games N]

Each bot plays itself, through all pairings of the set's decks.
"""

import argparse
from collections import Counter
from collections.abc import Iterable
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from ai.lands.ground import rank
from ai.levels import read_bot
from engines.game import State
from engines.terms import Move
from node.arena.balance import RoundRobin
from node.arena.contest import Contest
from node.games.loading import read_terms
from protocol.charter import Terms


def count_fidgets(diary: Iterable[tuple[State[Any], Move]]) -> Counter[str]:
    """From each view in which one seat moved, and its move."""
    counts, earlier = Counter[str](), set[tuple[int, int, int]]()
    for view, move in diary:
        if move.verb in ("move", "teleport"):
            start, goal = move.args
            is_at_home = rank(view.active, start) == rank(view.active, goal) == 1
            counts["move"] += 1
            counts["return"] += (view.round_number - 1, goal, start) in earlier
            counts["teleport"] += move.verb == "teleport"
            counts["shuffle"] += move.verb == "teleport" and is_at_home
            earlier.add((view.round_number, start, goal))
    return counts


def measure(terms: Terms, bot: str, games: int) -> Counter[str]:
    counts, pairings = Counter[str](), RoundRobin(terms, bot).pairings()
    for number, pairing in enumerate(islice(cycle(pairings), games)):
        decks = [terms.cards["decks"][name] for name in pairing]
        for player in Contest(terms, [bot] * 2, decks, 0).match(number)[1]:
            counts += count_fidgets(player.diary)
    return counts


def in_words(counts: Counter[str]) -> str:
    return (
        f"{counts['shuffle']} of {counts['teleport']} teleports go along the home row,"
        f" and {counts['return']} of {counts['move']} moves undo one of the turn before"
    )


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.fidgets", description=__doc__)
    parser.add_argument("bots", nargs="+", type=read_bot, metavar="BOT")
    parser.add_argument("--cards", type=Path, metavar="SET")
    parser.add_argument("--games", type=int, default=24)
    args = parser.parse_args()
    for bot in args.bots:
        found = measure(read_terms("lands", None, args.cards), bot, args.games)
        print(f"{bot}: {in_words(found)}")


if __name__ == "__main__":
    main()
