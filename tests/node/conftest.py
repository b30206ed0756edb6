import pytest

from tests.node.program.harness import Nodes, luck_of_this_test
from tests.node.seeded import seed_tables


@pytest.fixture(autouse=True)
def seeded_tables(monkeypatch):
    """Those in this process. `Nodes` seeds its own."""
    seed_tables(luck_of_this_test(), monkeypatch.setattr)


@pytest.fixture
def nodes(tmp_path):
    with Nodes(tmp_path) as nodes:
        yield nodes
