"""Getting a game's machine code onto the disk, the first time that it is played.

Play needs only the rules. The bots take longer, and numba compiles one thing at a time in a
process, so at a table they are compiled by another while the game goes on. The experts come
last, so that the other bots need not wait for them.
"""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from engines import Listing, listing_of, load
from engines.dealer import Dealer
from engines.game import State
from node.games.loading import read_deck
from node.net.background import in_thread
from protocol.charter import Terms

TIERS = ("plain", "expert")  # of bots, in the order of their compiling


def prepare_rules(name: str, version: int) -> None:
    """Code that is on the disk already is loaded as it is needed, so that play starts sooner."""
    load(name, version)
    if not _is_compiled(listing := listing_of(name, version), "plain"):
        _compile_rules(listing)


async def prepare_bots(name: str, version: int, tier: str) -> None:
    """If this fails, the bots are compiled here when they first think."""
    if _is_compiled(listing := listing_of(name, version), tier) or not listing.policy:
        return
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    streams: dict[str, Any] = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    with suppress(OSError):
        command = [sys.executable, "-P", "-m", __name__, name, str(version), tier]
        with subprocess.Popen(command, env=environment, **streams) as compiler:
            try:
                await in_thread(compiler.wait)
            finally:
                compiler.kill()  # what it has compiled so far is kept


def compile_game(name: str, version: int | None = None) -> None:
    """The rules and all the bots, in this process."""
    for tier in TIERS:
        _compile_bots(listing_of(name, version), tier)


def _compile_bots(listing: Listing, tier: str) -> None:
    """A whole game reaches the rarer parts of the rules and of the search."""
    from ai.bot import Bot
    from ai.match import play_match
    from ai.policy import policy_for

    view, policy = _compile_rules(listing), policy_for(*listing.edition)
    if tier == "expert":
        policy = policy.expert or policy
    Bot(policy, "greedy", seed=0).choose(view)
    Bot(policy, "mcts:2", seed=0).advise(view, 1)
    if listing.policy and not _is_compiled(listing, tier):
        players = listing.players[-1]
        bots = [Bot(policy, "mcts:12", seat) for seat in range(players)]
        play_match(_start(listing, players), bots, 0)
        with suppress(OSError):
            _marker(listing, tier).touch()


def _start(listing: Listing, players: int) -> State[Any]:
    game = load(*listing.edition)
    terms = Terms(*listing.edition, cards=game.read_cards(None))
    decks = [read_deck(terms, None, seat) for seat in range(players)]
    state: State[Any] = game.start(terms.setup(decks))
    return state


def _compile_rules(listing: Listing) -> State[Any]:
    """Play a game's first move, and return the view from before it."""
    state = _start(listing, listing.players.start)
    Dealer(seed=0).serve(state)
    view = state.view(state.mover)
    for move in view.moves()[:1]:
        state.check(move)
        state.apply(move)
    return view


def _is_compiled(listing: Listing, tier: str) -> bool:
    return bool(listing.policy) and _marker(listing, tier).exists()


def _marker(listing: Listing, tier: str) -> Path:
    """It exists once that tier is compiled, in a folder that changes with any of the sources."""
    from engines.cache import folder_for

    return folder_for(str(listing.source_of(listing.policy))) / f"complete-{tier}"


if __name__ == "__main__":
    _compile_bots(listing_of(sys.argv[1], int(sys.argv[2])), sys.argv[3])
