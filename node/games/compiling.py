"""Getting a game's machine code onto the disk, the first time that it is played.

Another process does it, while the game goes on in Python. Each function is kept as it is
done, so no short start is wasted.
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

from ai.levels import LEVELS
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

# Guests' sessions share this process, and one compiler serves them all.
_TURNS: WeakValueDictionary[tuple[str, int], asyncio.Lock] = WeakValueDictionary()


def prepare_rules(name: str, version: int) -> bool:
    """Returns whether it is yet to be compiled. Code on the disk is loaded as it is needed."""
    load(name, version)
    listing = listing_of(name, version)
    if lacking := not _is_compiled(listing):
        _first_move(listing)
    return lacking


async def prepare_bots(name: str, version: int) -> None:
    """Have them compiled, and load them. What the other process fails to leave is compiled here."""
    listing = listing_of(name, version)
    async with _TURNS.setdefault((name, version), asyncio.Lock()):
        with _compiler([] if _is_compiled(listing) else [listing]) as compiler:
            if compiler:
                await in_thread(compiler.wait)
    await in_thread(lambda: _try_bots(listing))


@contextmanager
def compiling_ahead(likeliest: str = "") -> Iterator[None]:
    """Compile the games for as long as a person takes to choose one."""
    games = sorted(GAMES.values(), key=lambda listing: listing.name != likeliest)
    jobs = [listing for listing in games if listing.policy]
    with _compiler(jobs if is_hurried() else []):
        yield


@contextmanager
def _compiler(jobs: Sequence[Listing]) -> Iterator["subprocess.Popen[bytes] | None"]:
    """A process that ends with this block. It gives way to this one, unless this one is to wait."""
    command = [sys.executable, "-P", "-m", __name__, "behind" if is_hurried() else "awaited"]
    command += [f"{listing.name}:{listing.rules_version}" for listing in jobs]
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
    _compile_bots(listing_of(name, version))


@hurried(False)
def _compile_bots(listing: Listing) -> None:
    """A whole game reaches the rarer parts of the rules and of the search."""
    from ai.bot import Bot
    from ai.match import play_match

    policy = _try_bots(listing)
    if not _is_compiled(listing):
        players = listing.players[-1]
        bots = [Bot(policy, "mcts:12", seat) for seat in range(players)]
        play_match(_start(listing, players), bots, 0)
        with suppress(OSError):
            _marker(listing).parent.mkdir(exist_ok=True)
            _marker(listing).touch()


@hurried(False)
def _try_bots(listing: Listing) -> "Policy":
    from ai.bot import Bot
    from ai.policy import policy_for

    view, policy = _first_move(listing), policy_for(*listing.edition)
    Bot(policy, "greedy", seed=0).choose(view)
    for level in LEVELS:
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


def _is_compiled(listing: Listing) -> bool:
    """Rules in plain Python need no compiler."""
    is_plain = not (listing.policy or isinstance(listing.fetch(listing.game), Game))
    return is_plain or _marker(listing).exists()


def _marker(listing: Listing) -> Path:
    """It exists once the game is compiled, in a folder that changes with any of the sources."""
    from engines.cache import folder_for

    return folder_for(str(listing.source_of(listing.policy or listing.game))) / "complete"


def _end_with_parent() -> None:
    """However that ends, the system closes its end of the pipe."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


def _work(priority: str, *jobs: str) -> None:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if priority == "behind" and sys.platform != "win32":
        os.nice(5)
    for name, version in (job.split(":") for job in jobs):
        with suppress(BadSetup):  # whoever plays that game will be told
            if not _is_compiled(listing := listing_of(name, int(version))):
                _compile_bots(listing)


if __name__ == "__main__":
    _work(*sys.argv[1:])
