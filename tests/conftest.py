"""Settings that every test shares."""

import asyncio
import sys

from hypothesis import HealthCheck, settings

from engines.listing import OUR_PACKAGE
from engines.registry import GAMES, installed

# Many tests run for every game, and mean ours, whatever else is installed here.
for name in [name for name, listing in GAMES.items() if listing.package != OUR_PACKAGE]:
    del installed().games[name]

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


def pytest_asyncio_loop_factories():
    """The loop that a node runs on, which is not the default on Windows."""
    return {"selector": asyncio.SelectorEventLoop}
