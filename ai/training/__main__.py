"""python -m ai.training GAME"""

import argparse
import math
import sys
from collections.abc import Sequence
from dataclasses import replace
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from ai.training.recipe import Recipe
from ai.training.selfplay import train
from engines import GAMES


def recipes_of(game: str) -> Sequence[Recipe]:
    """They are in the package of the game's policy."""
    package = (GAMES[game].policy or "").partition(":")[0].rpartition(".")[0]
    if not package or not find_spec(module := f"{package}.training"):
        return ()
    recipes: Sequence[Recipe] = import_module(module).RECIPES
    return recipes


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        "python -m ai.training", description="Train a game's networks further by self-play."
    )
    add = parser.add_argument
    add("game", choices=GAMES)
    add("--only", metavar="NAME", help="the network in NAME.npz (all)")
    add("--afresh", action="store_true", help="start from random weights")
    add("--rounds", type=int, help="of play and then learning (the recipe's)")
    add("--rate", type=float, help="of learning, at first (the recipe's)")
    add("--seed", type=int, default=0)
    add("--folder", type=Path, help="keep the networks here, and leave the bots' own alone")
    args = parser.parse_args(argv)
    changes = {key: it for key in ("rounds", "rate") if (it := getattr(args, key)) is not None}
    if not all(0 < value < math.inf for value in changes.values()):
        parser.error("--rounds and --rate must be above 0")
    if args.folder and not args.folder.is_dir():
        parser.error(f"there is no folder {args.folder}")
    if not (recipes := recipes_of(args.game)):
        parser.error(f"the bots of {args.game} have no network")
    if args.only not in (None, *(names := [recipe.path.stem for recipe in recipes])):
        parser.error(f"there is no network '{args.only}'; there are {', '.join(names)}")
    for recipe in recipes:
        if args.only in (None, recipe.path.stem):
            goal = args.folder / recipe.path.name if args.folder else recipe.path
            earlier = [path for path in (goal, recipe.path) if path.exists() and not args.afresh]
            start = earlier[0] if earlier else None
            for line in train(replace(recipe, **changes), start, goal, args.seed):
                print(line, flush=True)


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
