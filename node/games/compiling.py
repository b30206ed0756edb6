"""Getting a game's machine code onto the disk, the first time that it is played.

Play needs only the rules. The bots take longer, and numba compiles one thing at a time in a
process, so at a table they are compiled by another while the game goes on. The experts come
last, so that the other bots need not wait for them.
"""

import os
import subprocess
import sys
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from engines import GAMES, load
from node.games.loading import read_deck, read_terms
from node.net.background import in_thread

if TYPE_CHECKING:
    from engines.game import State

TIERS = ("plain", "expert")  # of bots, in the order of their compiling


def prepare_rules(name: str) -> None:
    """Code that is on the disk already is loaded as it is needed, so that play starts sooner."""
    load(name)
    if not _marker(name, "plain").exists():
        _compile_rules(name)


async def prepare_bots(name: str, tier: str) -> None:
    """If this fails, the bots are compiled here when they first think."""
    if _marker(name, tier).exists():
        return
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    streams: dict[str, Any] = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    with suppress(OSError):
        command = [sys.executable, "-P", "-m", __name__, name, tier]
        with subprocess.Popen(command, env=environment, **streams) as compiler:
            try:
                await in_thread(compiler.wait)
            finally:
                compiler.kill()  # what it has compiled so far is kept


def compile_game(name: str) -> None:
    """The rules and all the bots, in this process."""
    for tier in TIERS:
        _compile_bots(name, tier)


def _compile_bots(name: str, tier: str) -> None:
    """A whole game reaches the rarer parts of the rules and of the search."""
    from ai.bot import Bot
    from ai.match import play_match
    from ai.policy import policy_for

    view, policy = _compile_rules(name), policy_for(name)
    if tier == "expert":
        policy = policy.expert or policy
    Bot(policy, "greedy", seed=0).choose(view)
    Bot(policy, "mcts:2", seed=0).advise(view, 1)
    if not _marker(name, tier).exists():
        players = GAMES[name].players[-1]
        play_match(_start(name, players), [Bot(policy, "mcts:12", n) for n in range(players)], 0)
        with suppress(OSError):
            _marker(name, tier).touch()


def _start(name: str, players: int) -> "State[Any]":
    terms = read_terms(name, None, None)
    decks = [read_deck(terms, None, seat) for seat in range(players)]
    state: State[Any] = load(name).start(terms.setup(decks))
    return state


def _compile_rules(name: str) -> "State[Any]":
    """Play a game's first move, and return the view from before it."""
    from engines.dealer import Dealer

    state = _start(name, GAMES[name].players.start)
    Dealer(seed=0).serve(state)
    view = state.view(state.mover)
    state.check(move := view.moves()[0])
    state.apply(move)
    return view


def _marker(name: str, tier: str) -> Path:
    """It exists once that tier is compiled, in a folder that changes with any of the sources."""
    from engines.cache import folder_for

    policy = find_spec(f"ai.{name}.policy")  # not imported: the board need not wait for that
    assert policy and policy.origin
    return folder_for(policy.origin) / f"complete-{tier}"


if __name__ == "__main__":
    _compile_bots(*sys.argv[1:])
