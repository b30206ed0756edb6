"""Settings that every test shares."""

import asyncio

from hypothesis import HealthCheck, settings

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
