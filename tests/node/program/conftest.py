import pytest

from tests.node.program.harness import Nodes


@pytest.fixture
def nodes(tmp_path):
    with Nodes(tmp_path) as nodes:
        yield nodes
