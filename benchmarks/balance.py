"""How the decks of Five Lands balance: one bot plays both sides of every pairing.

python -m benchmarks.balance --bot normal --games 68 --processes 2
"""

import argparse
import math
import statistics
from collections.abc import Sequence
from functools import partial
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from ai.bot import Bot
from ai.levels import cores, read_bot
from ai.match import play_match
from ai.policy import policy_for
from engines.lands.battle import BY_FAMINE, BY_LIMIT, BY_SIEGE
from engines.lands.game import GAME
from engines.terms import BadSetup, Plain, Setup, Source
from node.arena.contest import interval
from node.arena.workers import spread


class Result(NamedTuple):
    shares: dict[str, float]  # of the win, by deck
    first_share: float
    rounds: int
    ending: int


def play(cards: Plain, bot: str, offset: int, number: int) -> Result:
    """The games go round the pairings, and change seats each time round."""
    pairings = list(combinations(cards["decks"], 2))
    lap, place = divmod(number, len(pairings))
    decks, seed = pairings[place][:: -1 if lap % 2 else 1], offset + number
    state = GAME.start(Setup(2, cards=cards, decks=tuple(cards["decks"][name] for name in decks)))
    bots = [Bot(policy_for("lands"), bot, 2 * seed + seat, threads=1) for seat in range(2)]
    first = play_match(state, bots, seed)
    shares = [(seat in state.winners()) / len(state.winners()) for seat in range(2)]
    by_deck = dict(zip(decks, shares, strict=True))
    return Result(by_deck, shares[first], state.round_number, int(state.record.ending))


def percent(shares: Sequence[float]) -> str:
    """The mean, and its 95% interval."""
    low, high = interval(sum(shares), len(shares))
    return f"{statistics.fmean(shares):.1%} ({low:.1%} to {high:.1%})"


def report(results: Sequence[Result], decks: Sequence[str]) -> dict[str, str]:
    figures = {
        "games": str(len(results)),
        "median rounds": f"{statistics.median(result.rounds for result in results):g}",
        "first player wins": percent([result.first_share for result in results]),
    }
    for ending, cause in {BY_SIEGE: "siege", BY_FAMINE: "famine", BY_LIMIT: "the limit"}.items():
        figures[f"ended by {cause}"] = percent([result.ending == ending for result in results])
    for deck in decks:
        shares = [result.shares[deck] for result in results if deck in result.shares]
        figures[f"{deck} wins"] = percent(shares)
    for one, other in combinations(decks, 2):
        shares = [result.shares[one] for result in results if {*result.shares} == {one, other}]
        figures[f"{one} beats {other}"] = percent(shares)
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure how the decks of Five Lands balance.")
    parser.add_argument("--bot", type=read_bot, default="normal")
    parser.add_argument("--games", type=int, default=68, help="for each pairing of two decks")
    parser.add_argument("--processes", type=int, default=cores())
    parser.add_argument("--cards", type=Path, help="a card set in place of the starter set")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    try:
        file = options.cards and Source(str(options.cards), options.cards.read_bytes())
        cards = GAME.read_cards(file)
    except (OSError, BadSetup) as error:
        parser.error(str(error))
    games = options.games * math.comb(len(cards["decks"]), 2)
    if games < 1 or options.processes < 1:
        parser.error("it takes at least two decks, one game and one process")
    work = partial(play, cards, options.bot, options.seed * games)
    results = list(spread(work, games, options.processes))
    for name, figure in report(results, cards["decks"]).items():
        print(f"{name:<28}{figure}")


if __name__ == "__main__":
    main()
