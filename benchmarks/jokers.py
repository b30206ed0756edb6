"""How far jokers decide duels of Crazy Development, with and without `tame-jokers`.

    python -m benchmarks.jokers [--games N] [--level BOT]

Both seats have the same bot, and both rules get the same seeds. Who builds a joker castle is partly
a choice, so the deal is reported too, which is luck alone.
"""

import argparse
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ai.bot import Bot
from ai.levels import read_bot
from ai.policy import policy_for
from engines.crazy.game import GAME
from engines.crazy.pieces import CASTLE, JOKER
from engines.crazy.referee import building_in
from engines.dealer import Dealer
from engines.terms import Setup
from node.arena.contest import interval_text


class Duel(NamedTuple):
    dealt: set[int]  # the seats that began with a joker
    built: set[int]  # those that built a castle with one
    winners: list[int]


def play(variant: str | None, level: str, seed: int) -> Duel:
    state, dealer = GAME.start(Setup(2, variant)), Dealer(seed)
    bots = [Bot(policy_for("crazy"), level, 2 * seed + seat, threads=1) for seat in range(2)]
    dealer.serve(state)
    dealt, built = {seat for seat in range(2) if max(state.cards(seat)) >= JOKER}, set()
    while (seat := state.mover) is not None:
        move = bots[seat].choose(state.view(seat))
        if move.verb == "build":
            building = building_in(state, move)
            if building.kind == CASTLE and max(building.cards) >= JOKER:
                built.add(seat)
        state.apply(move)
        dealer.serve(state)
    return Duel(dealt, built, state.winners())


def lone_wins(duels: Sequence[Duel], seats_in: Callable[[Duel], set[int]]) -> str:
    """How a side fares when it alone is among these seats. A shared win counts half."""
    lone = [(seats_in(duel), duel.winners) for duel in duels if len(seats_in(duel)) == 1]
    if not lone:
        return "no such duel"
    wins = sum(len(seats & {*winners}) / len(winners) for seats, winners in lone)
    return f"wins {wins / len(lone):.1%} ({interval_text(wins, len(lone))}) of {len(lone)}"


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure how far jokers decide duels.")
    parser.add_argument("--games", type=int, default=600, help="under each of the rules")
    parser.add_argument("--level", type=read_bot, default="4")
    options = parser.parse_args()
    for variant in (None, "tame-jokers"):
        duels = [play(variant, options.level, seed) for seed in range(options.games)]
        print(variant or "standard")
        print("  the only side to build a joker castle", lone_wins(duels, lambda d: d.built))
        print("  the only side to be dealt a joker", lone_wins(duels, lambda d: d.dealt))


if __name__ == "__main__":
    main()
