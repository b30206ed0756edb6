"""A real Mosquitto for tests, and the mark of a test that needs one."""

import os

import pytest

from benchmarks.mosquitto import PROGRAM, Mosquitto, free_port

__all__ = ["Mosquitto", "free_port", "needs_mosquitto"]

# In CI the test runs regardless, and fails when it starts the broker.
needs_mosquitto = pytest.mark.skipif(
    not PROGRAM and not os.environ.get("CI"), reason="Mosquitto is not installed"
)
