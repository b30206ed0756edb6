from pathlib import Path

import pytest

from tests.node.in_process import nodealer


@pytest.fixture(scope="session")
def played(tmp_path_factory):
    """The `end` event of a local game. Tests change only copies of its save."""
    line = "play shelfie --name Ann --auto greedy --level greedy --json"
    return nodealer(*line.split(), data_dir=tmp_path_factory.mktemp("played")).objects[-1]


@pytest.fixture
def content(played):
    return Path(played["save"]).read_bytes()


@pytest.fixture
def save(tmp_path):
    """A place for a save in the data folder `tmp_path`."""
    (tmp_path / "saves").mkdir()
    return tmp_path / "saves" / "game.save"
