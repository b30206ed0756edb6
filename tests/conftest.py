"""Settings that every test shares."""

import asyncio
import gc
import os
import sys

import pytest
from hypothesis import HealthCheck, settings

from engines import GAMES
from node.games.compiling import prepare_bots
from tests.packages import keep_only_ours

keep_only_ours()
os.environ["LANGUAGE"] = "en"  # whatever the system's is
os.environ["NODEALER_WAIT_FOR_BOTS"] = "1"  # or programs would play otherwise on an empty cache

# The figures time a start on a pseudo-terminal, which Windows does not have.
collect_ignore = ["benchmarks/test_figures.py"] if sys.platform == "win32" else []

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_sessionstart(session):
    """Before a whole run, or every worker and node that meets a game would compile it too."""

    async def compile_games():
        await asyncio.gather(*(prepare_bots(*listing.edition) for listing in GAMES.values()))

    config = session.config
    is_whole = config.args_source == pytest.Config.ArgsSource.TESTPATHS
    if is_whole and config.getoption("numprocesses", None) and not config.option.keyword:
        asyncio.run(compile_games())


def pytest_collection_finish():
    gc.freeze()  # some tests collect garbage, and need not search all that is imported


def pytest_asyncio_loop_factories():
    """The loop that a node runs on, which is not the default on Windows."""
    return {"selector": asyncio.SelectorEventLoop}
