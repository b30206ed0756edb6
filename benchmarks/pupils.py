"""Whether the lessons are enough: players who know only their advice, against the first rung.

python -m benchmarks.pupils [GAME...] [--games N] [--level BOT]

Each pupil does what the last lesson of its game says, with what the screen shows, and never looks
further than its own move.
"""

import argparse
import math
from collections.abc import Callable, Iterable
from itertools import pairwise
from random import Random
from typing import Any

from ai.bot import Bot
from ai.levels import read_bot
from ai.policy import policy_for
from benchmarks.seeded import SeededGame
from engines.game import Notation
from engines.lands.board import COLUMNS, ROWS, distance, land_cells
from engines.lands.state import LandsState
from engines.terms import Move
from node.arena.contest import interval_text
from node.view.events import Sitter

Pupil = Callable[[Notation[Any], Random], Move]

_NOTICED = 0.5  # the share of the moves that a pupil at My Shelfie thinks of
_GOOD_ODDS = 0.4 * 216  # of a castle
_NEAR = 3  # steps, within which an enemy keeps a creature on its home row


def shelfie(notation: Notation[Any], random: Random) -> Move:
    """Take many tiles, put like beside like, spare the marked cells, and heed the preview."""

    def promise(move: Move) -> float:
        own = _after(notation, move).describe()["players"][notation.view.due()]
        shelf = own["shelf"]
        lines = [*shelf, *map("".join, zip(*shelf, strict=True))]
        pairs = sum(a == b != "." for line in lines for a, b in pairwise(line))
        cells = [*zip("".join(shelf), "".join(own["card"]), strict=True)]
        tiles = sum(tile != "." for tile, _ in cells)
        spoilt = sum("." not in (tile, wanted) and tile != wanted for tile, wanted in cells)
        return float(own["score"] + pairs + tiles - spoilt)

    moves: list[Move] = notation.view.moves()
    return max(random.sample(moves, math.ceil(len(moves) * _NOTICED)), key=promise)


def crazy(notation: Notation[Any], random: Random) -> Move:
    """Race for cards, build a good castle, and then roll. Sell spare cards at the end."""
    seen, seat = notation.describe(), notation.view.due()
    own, left = seen["players"][seat], seen["cards_left"]
    if seen["phase"] != "act":
        word = {"answer": "decline", "event": "pass", "reroll": "pass"}.get(seen["phase"])
        return notation.parse(word or seen["phase"])
    moves: dict[str, Move] = {notation.format(move): move for move in notation.view.moves()}

    def castle_odds(move: Move) -> int:
        built = _after(notation, move).describe()["players"][seat]["buildings"]
        new = [each for each in built if each not in own["buildings"] and each["kind"] == "castle"]
        return int(new[0]["odds"]) if new else 0

    builds = [move for move in moves.values() if move.verb == "build"]
    if builds and castle_odds(best := max(builds, key=castle_odds)) >= _GOOD_ODDS and left > 2:
        return best
    is_racing = not own["buildings"] and not own["resources"]["vp"] and left > 1
    wanted = ["buy", "draw"] * is_racing + ["bank"] * (left <= 2) + ["roll"]
    fitting = (
        move
        for verb in wanted
        for text, move in moves.items()
        if move.verb == verb and (verb != "bank" or ("1 vp" in text and "joker" not in text))
    )
    return next(fitting)


def lands(notation: Notation[Any], random: Random) -> Move:
    """Guard every land, fight where it pays, walk on with care, and play the dearest card."""
    view: LandsState = notation.view
    ours, theirs, goals = view.units(0), view.units(1), _standing(view, 1)
    intruders = [cell for cell in theirs if cell // COLUMNS <= ROWS // 2]

    def is_worth_a_step(start: int, end: int) -> bool:
        unit = ours[start]
        is_sentry = start // COLUMNS == 1 and _distance(start, theirs) <= _NEAR
        killers = [
            cell
            for cell, enemy in theirs.items()
            if enemy.card.attack >= unit.life and enemy.life > unit.card.attack
        ]
        is_nearer = _distance(end, goals) < _distance(start, goals) and not unit.card.flying
        return is_nearer and not is_sentry and _distance(end, killers) > 1

    def rating(move: Move) -> float:
        """The sizes only put the kinds of move in order. Ending the turn is 0."""
        if move.verb in ("end", "heal"):
            return 0.1 * (move.verb == "heal")
        after = _after(notation, move).view
        gain, guarded = _lead(after) - _lead(view), _open_lands(view) - _open_lands(after)
        match move.verb, move.args:
            case "siege", _:
                return 100 if len(_standing(after, 1)) < len(goals) else -1
            case "summon", (cell, *_):
                place = random.random() - min(_distance(cell, intruders), ROWS)
                return 3 + view.card(move.cards[0]).cost + 3 * guarded + place / 10
            case "move" | "teleport", (start, end):
                if guarded >= 0 and is_worth_a_step(start, end):
                    return 20 + 10 * guarded + end // COLUMNS / 10
                return 10 * guarded - 1
            case "cast", _:
                return gain + 5 * guarded if gain > 3 else -1
            case "use", _:
                return 0.5 if gain > 0 else -1
        return 40 + gain + 10 * guarded if gain + 10 * guarded > 0 else -1

    return max(view.moves(), key=rating)


def _distance(cell: int, others: Iterable[int]) -> float:
    return min((distance(cell, other) for other in others), default=math.inf)


def _standing(view: LandsState, seat: int) -> list[int]:
    return [cell for cell in land_cells(seat) if view.site(cell).life]


def _open_lands(view: LandsState) -> int:
    return sum(bool(view.besiegers(cell)) for cell in _standing(view, 0))


def _lead(view: LandsState) -> int:
    """In creatures, by the numbers on their tiles."""
    ours, theirs = (
        sum(3 + unit.card.attack + unit.life for unit in view.units(seat).values())
        for seat in range(2)
    )
    return ours - theirs


def _after(notation: Notation[Any], move: Move) -> Notation[Any]:
    """What a preview shows."""
    (view := notation.view.copy()).apply(move)
    return type(notation)(view, notation.names, notation.seat)


PUPILS: dict[str, Pupil] = {"shelfie": shelfie, "crazy": crazy, "lands": lands}


def share_won(name: str, level: str, seed: int) -> float:
    """Of one game. The pupil has the first seat, as after the lessons."""
    game = SeededGame(name, (Sitter("Ann"), Sitter("Ada", bot=True)), seed)
    bot, random, state = Bot(policy_for(name), level, seed, threads=1), Random(seed), game.state
    list(game.deal())
    while not state.over:
        if state.mover:
            list(game.play(bot.choose(state.view(1))))
        else:
            list(game.play(PUPILS[name](game.notation(state), random)))
    winners: list[int] = state.winners()
    return winners.count(0) / max(1, len(winners))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=PUPILS, metavar="GAME")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--level", type=read_bot, default="1")
    args = parser.parse_args()
    for name in args.names:
        won = sum(share_won(name, args.level, seed) for seed in range(args.games))
        print(f"{name}: {won / args.games:.0%} of {args.games} ({interval_text(won, args.games)})")


if __name__ == "__main__":
    main()
