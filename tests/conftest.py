"""Settings that every test shares."""

import asyncio
import os
import sys

from hypothesis import HealthCheck, settings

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


def pytest_asyncio_loop_factories():
    """The loop that a node runs on, which is not the default on Windows."""
    return {"selector": asyncio.SelectorEventLoop}
