"""Whether the lessons are enough: players who know only their advice, against the first rung.

python -m benchmarks.pupils [GAME...] [--games N] [--level BOT]

Each pupil does what the last lesson of its game says, with what the screen shows, and never looks
further than its own move.
"""

import argparse
import math
from collections.abc import Callable
from itertools import pairwise
from random import Random
from typing import Any

from ai.bot import Bot
from ai.levels import read_bot
from ai.policy import policy_for
from benchmarks.picture import SeededGame
from engines.game import Notation
from engines.terms import Move
from node.arena.contest import interval_text
from node.view.events import Sitter

Pupil = Callable[[Notation[Any], Random], Move]

_NOTICED = 0.5  # the share of the moves that a pupil at My Shelfie thinks of
_GOOD_ODDS = 0.4 * 216  # of a castle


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

    moves = notation.view.moves()
    return max(random.sample(moves, math.ceil(len(moves) * _NOTICED)), key=promise)


def crazy(notation: Notation[Any], random: Random) -> Move:
    """Race for cards, build a good castle, and then roll. Sell spare cards at the end."""
    seen, seat = notation.describe(), notation.view.due()
    own, left = seen["players"][seat], seen["cards_left"]
    if seen["phase"] != "act":
        word = {"answer": "decline", "event": "pass", "reroll": "pass"}.get(seen["phase"])
        return notation.parse(word or seen["phase"])
    moves = {notation.format(move): move for move in notation.view.moves()}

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
    """Besiege, fight and cast where it pays, walk on, and summon the dearest card as a guard."""
    seat, seen = notation.view.due(), notation.describe()
    cards, goal = seen["cards"], [land["cell"] for land in _standing(seen, 1 - seat)]

    def worth(seen: dict[str, Any], side: int) -> int:
        return sum(cards[unit["name"]]["cost"] + 1 for unit in seen["players"][side]["creatures"])

    def way_to(cell: str, others: list[str]) -> int:
        steps = (abs(ord(cell[0]) - ord(o[0])) + abs(int(cell[1]) - int(o[1])) for o in others)
        return min(steps, default=0)

    def rating(move: Move) -> tuple[int, float]:
        words = notation.format(move).split()
        if move.verb in ("end", "heal", "mend", "use"):
            return (move.verb == "end"), 0
        if move.verb == "summon":
            column = next(word for word in words[2:] if word[0] in "abcde" and len(word) < 3)[0]
            opened = [land["cell"][0] for land in _standing(seen, seat) if land["besiegers"]]
            place = 2 * (column in opened) + any(cell[0] == column for cell in goal)
            return 2, 4 * notation.view.card(move.cards[0]).cost + place + random.random()
        if move.verb in ("move", "teleport"):
            nearer = way_to(words[-2], goal) - way_to(words[-1], goal)
            return (3 if nearer > 0 else 0), nearer
        after = _after(notation, move).describe()
        if move.verb == "siege":
            return (5 if len(_standing(after, 1 - seat)) < len(goal) else 0), 0
        gain = worth(seen, 1 - seat) - worth(after, 1 - seat)
        gain -= worth(seen, seat) - worth(after, seat)
        return (4 if gain > 0 else 0), gain

    return max(notation.view.moves(), key=rating)


def _standing(seen: dict[str, Any], seat: int) -> list[dict[str, Any]]:
    return [land for land in seen["players"][seat]["lands"] if land["life"]]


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
    return state.winners().count(0) / max(1, len(state.winners()))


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
