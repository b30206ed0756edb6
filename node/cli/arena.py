"""`nodealer arena`: bots against each other, and a table of how they did."""

import json
import sys
from argparse import Namespace
from collections.abc import Sequence

from engines.sentences import Sentence
from node.arena.contest import Contest, Standings, interval_text
from node.console.toolkit.canvas import flush_right, pad, width
from node.games.loading import older_set_note, read_deck, read_terms
from node.view.captions import game_title
from node.view.language import say
from protocol.text import printable


def arena(args: Namespace) -> None:
    terms = read_terms(args.game, args.variant, args.cards, args.deck)
    decks = [read_deck(terms, choice, seat) for seat, choice in enumerate(args.deck)]
    if not args.cards and (note := older_set_note(terms)):
        print(say(note), file=sys.stderr)
    standings = Standings.of(Contest(terms, args.bots, decks, args.seed).run(args.games, args.jobs))
    if args.json:
        print(json.dumps(standings._asdict()))
        return
    names = args.bots
    if args.deck:
        names = [f"{printable(deck)} ({bot})" for deck, bot in zip(args.deck, names, strict=True)]
    title, games, seed = game_title(args.game, args.variant), args.games, args.seed
    rounds, limit = standings.median_rounds, standings.hit_limit
    heading = Sentence(
        "arena.heading",
        "{title}: {count} game, seats rotated, seed {seed}",
        "{title}: {count} games, seats rotated, seed {seed}",
        title=title,
        count=games,
        seed=seed,
    )
    ending = Sentence(
        "arena.rounds",
        "Median rounds: {rounds}. At the round limit: {limit}.",
        rounds=rounds,
        limit=limit,
    )
    print(say(heading), "", *_table(names, standings), "", say(ending), sep="\n")


def _table(names: Sequence[str], standings: Standings) -> list[str]:
    wins = [*standings.wins, standings.first_player_wins]
    rows: list[tuple[str, ...]] = [
        (
            "",
            Sentence("arena.wins", "wins"),
            Sentence("arena.share", "share"),
            Sentence("arena.interval", "95% interval"),
        )
    ]
    for name, won in zip(
        [*names, Sentence("arena.first-player", "first player")], wins, strict=True
    ):
        span = interval_text(won, standings.games)
        rows.append((name, f"{won:.1f}".removesuffix(".0"), f"{won / standings.games:.1%}", span))
    cells = max(width(name) for name, *_ in rows)
    return [
        "  ".join([pad(name, cells), *map(flush_right, figures, (8, 6, 15))])
        for name, *figures in rows
    ]
