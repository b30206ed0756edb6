"""On a first start, another process compiles the bots."""

import asyncio

import psutil

from engines import GAMES
from node.games import compiling


def compilers():
    return [
        child for child in psutil.Process().children() if "node.games.compiling" in child.cmdline()
    ]


async def test_the_other_process_leaves_the_mark_that_spares_later_starts_the_work():
    compiling.compile_game("shelfie")
    marker = compiling._marker(GAMES["shelfie"])
    marker.unlink(missing_ok=True)
    await compiling.prepare_bots("shelfie", 1)
    assert marker.exists()


async def test_the_compiler_does_not_outlive_a_session_that_ends(tmp_path, monkeypatch):
    monkeypatch.setenv("NODEALER_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(compiling, "_is_compiled", lambda listing: False)  # our own may be
    preparing = asyncio.create_task(compiling.prepare_bots("shelfie", 1))
    while not compilers():  # a process that has just started may not show its command yet
        assert not preparing.done()
        await asyncio.sleep(0.01)
    preparing.cancel()
    await asyncio.wait([preparing])
    assert not compilers()
