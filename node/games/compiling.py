"""Getting a game's machine code onto the disk, the first time that it is played.

Another process does it, while the game goes on in Python. The experts come last, so that the
other bots need not wait for them. Each function is kept as it is done, so no short start is wasted.
"""

import asyncio
import os
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any
from weakref import WeakValueDictionary

from ai.levels import LEVELS, is_expert
from engines import GAMES, Listing, listing_of, load
from engines.dealer import Dealer
from engines.game import Game, State
from engines.haste import hurried, is_hurried
from engines.terms import BadSetup
from node.games.loading import read_deck
from node.net.background import in_thread
from protocol.charter import Terms

if TYPE_CHECKING:
    from ai.policy import Policy

TIERS = ("plain", "expert")  # of bots, in the order of their compiling
# Guests' sessions share this process, and one compiler serves them all.
_TURNS: WeakValueDictionary[tuple[str, int, str], asyncio.Lock] = WeakValueDictionary()


def tier_of(level: str) -> str:
    return "expert" if is_expert(level) else "plain"


def prepare_rules(name: str, version: int) -> list[str]:
    """Returns the tiers that are yet to be compiled. Code on the disk is loaded as it is needed."""
    load(name, version)
    listing = listing_of(name, version)
    if lacking := [tier for tier in TIERS if not _is_compiled(listing, tier)]:
        _first_move(listing)
    return lacking


async def prepare_bots(name: str, version: int, tier: str) -> None:
    """Have a tier compiled, and load it. What the other process fails to leave is compiled here."""
    listing = listing_of(name, version)
    async with _TURNS.setdefault((name, version, tier), asyncio.Lock()):
        with _compiler([] if _is_compiled(listing, tier) else [(listing, tier)]) as compiler:
            if compiler:
                await in_thread(compiler.wait)
    await in_thread(lambda: _try_bots(listing, tier))


@contextmanager
def compiling_ahead(likeliest: str = "") -> Iterator[None]:
    """Compile the games for as long as a person takes to choose one."""
    games = sorted(GAMES.values(), key=lambda listing: listing.name != likeliest)
    jobs = [(listing, tier) for tier in TIERS for listing in games if listing.policy]
    with _compiler(jobs if is_hurried() else []):
        yield


@contextmanager
def _compiler(jobs: Sequence[tuple[Listing, str]]) -> Iterator["subprocess.Popen[bytes] | None"]:
    """A process that ends with this block. It gives way to this one, unless this one is to wait."""
    command = [sys.executable, "-P", "-m", __name__, "behind" if is_hurried() else "awaited"]
    command += [f"{listing.name}:{listing.rules_version}:{tier}" for listing, tier in jobs]
    compiler = None
    with suppress(OSError):
        if jobs:
            compiler = subprocess.Popen(
                command,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
            )
    try:
        yield compiler
    finally:
        if compiler:
            with compiler:
                compiler.kill()


def compile_game(name: str, version: int | None = None) -> None:
    """The rules and all the bots, in this process."""
    for tier in TIERS:
        _compile_bots(listing_of(name, version), tier)


@hurried(False)
def _compile_bots(listing: Listing, tier: str) -> None:
    """A whole game reaches the rarer parts of the rules and of the search."""
    from ai.bot import Bot
    from ai.match import play_match

    policy = _try_bots(listing, tier)
    if not _is_compiled(listing, tier):
        players = listing.players[-1]
        policy = (tier == "expert" and policy.expert) or policy
        bots = [Bot(policy, "mcts:12", seat) for seat in range(players)]
        play_match(_start(listing, players), bots, 0)
        with suppress(OSError):
            _marker(listing, tier).parent.mkdir(exist_ok=True)
            _marker(listing, tier).touch()


@hurried(False)
def _try_bots(listing: Listing, tier: str) -> "Policy":
    from ai.bot import Bot
    from ai.policy import policy_for

    view, policy = _first_move(listing), policy_for(*listing.edition)
    Bot(policy, "greedy", seed=0).choose(view)
    for level in LEVELS:
        if tier_of(level) == tier:
            (bot := Bot(policy, level, seed=0)).choose(view, seconds=0)
    bot.advise(view, 1, seconds=0)
    return policy


def _start(listing: Listing, players: int) -> State[Any]:
    game = load(*listing.edition)
    terms = Terms(*listing.edition, cards=game.read_cards(None))
    decks = [read_deck(terms, None, seat) for seat in range(players)]
    state: State[Any] = game.start(terms.setup(decks))
    return state


def _first_move(listing: Listing) -> State[Any]:
    """Play a game's first move, and return the view from before it."""
    state = _start(listing, listing.players.start)
    Dealer(seed=0).serve(state)
    view = state.view(state.mover)
    for move in view.moves()[:1]:
        state.check(move)
        state.apply(move)
    return view


def _is_compiled(listing: Listing, tier: str) -> bool:
    """Rules in plain Python need no compiler."""
    is_plain = not (listing.policy or isinstance(listing.fetch(listing.game), Game))
    return is_plain or _marker(listing, tier).exists()


def _marker(listing: Listing, tier: str) -> Path:
    """It exists once that tier is compiled, in a folder that changes with any of the sources."""
    from engines.cache import folder_for

    return folder_for(str(listing.source_of(listing.policy or listing.game))) / f"complete-{tier}"


def _end_with_parent() -> None:
    """However that ends, the system closes its end of the pipe."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


def _work(priority: str, *jobs: str) -> None:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if priority == "behind" and sys.platform != "win32":
        os.nice(5)
    for name, version, tier in (job.split(":") for job in jobs):
        with suppress(BadSetup):  # whoever plays that game will be told
            if not _is_compiled(listing := listing_of(name, int(version)), tier):
                _compile_bots(listing, tier)


if __name__ == "__main__":
    _work(*sys.argv[1:])
