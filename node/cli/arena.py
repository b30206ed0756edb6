"""`nodealer arena`: bots against each other, and a table of how they did."""

import json
from argparse import Namespace
from collections.abc import Sequence

from engines import GAMES
from engines.english import counted
from node.arena.contest import Contest, Standings, interval
from node.console.toolkit.canvas import pad, width
from node.games.loading import read_deck, read_terms
from protocol.text import printable


def arena(args: Namespace) -> None:
    terms = read_terms(args.game, args.variant, args.cards)
    decks = [read_deck(terms, choice, seat) for seat, choice in enumerate(args.deck)]
    standings = Standings.of(Contest(terms, args.bots, decks, args.seed).run(args.games, args.jobs))
    if args.json:
        print(json.dumps(standings._asdict()))
        return
    names = args.bots
    if args.deck:
        names = [f"{printable(deck)} ({bot})" for deck, bot in zip(args.deck, names, strict=True)]
    title = GAMES[args.game].title + (f" ({args.variant})" if args.variant else "")
    print(f"{title}: {counted(args.games, 'game')}, seats rotated, seed {args.seed}\n")
    print("\n".join(_table(names, standings)))
    print(f"\nMedian rounds: {standings.median_rounds}. At the round limit: {standings.hit_limit}.")


def _table(names: Sequence[str], standings: Standings) -> list[str]:
    wins = [*standings.wins, standings.first_player_wins]
    rows = [("", "wins", "share", "95% interval")]
    for name, won in zip([*names, "first player"], wins, strict=True):
        span = "{:.1%} to {:.1%}".format(*interval(won, standings.games))
        rows.append((name, f"{won:.1f}".removesuffix(".0"), f"{won / standings.games:.1%}", span))
    cells = max(width(name) for name, *_ in rows)
    return [
        f"{pad(name, cells)}  {won:>8}  {share:>6}  {span:>15}" for name, won, share, span in rows
    ]
