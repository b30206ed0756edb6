"""What is remembered between games."""

import pytest

from node.cli.arguments import read_arguments
from node.cli.sitting import options_from
from node.failure import Failure
from node.saves.settings import Settings

SAMPLE = '{\n  "format": 1,\n  "name": "Zoë",\n  "offers": false\n}\n'  # as version 0.1 wrote it


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_sample_loads_however_an_editor_saved_it(tmp_path, encoding):
    (tmp_path / "settings.json").write_text(SAMPLE, encoding=encoding, newline="\r\n")
    settings = Settings(tmp_path)
    assert (settings.name, settings.offers) == ("Zoë", False)


@pytest.mark.parametrize(("login", "name"), [("ann", "Ann"), ("", "Player"), ("\x1b", "Player")])
def test_without_settings_the_login_is_the_name(tmp_path, monkeypatch, login, name):
    monkeypatch.setenv("USER", login)
    monkeypatch.delenv("USERNAME", raising=False)
    settings = Settings(tmp_path / "new")
    assert (settings.name, settings.offers) == (name, True)


def test_a_change_keeps_what_else_is_there_even_if_another_node_wrote_it(tmp_path):
    path = tmp_path / "settings.json"
    path.write_text('{"later": 1}', encoding="utf-8")
    one, other = Settings(tmp_path), Settings(tmp_path)
    one.remember(name="Ann")
    other.remember(offers=False)
    assert (Settings(tmp_path).name, Settings(tmp_path).offers) == ("Ann", False)
    assert '"later": 1' in path.read_text(encoding="utf-8")
    assert list(tmp_path.iterdir()) == [path]


def test_a_setting_that_cannot_be_written_holds_for_this_run(tmp_path):
    (tmp_path / "file").touch()
    settings = Settings(tmp_path / "file")
    settings.remember(offers=False)
    assert not settings.offers


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        pytest.param(b'{"name": ', "line 1", id="cut short"),
        pytest.param(b"[]", "not a JSON object", id="a list"),
        pytest.param(b'{"name": 7}', '"name" must be text', id="a number for a name"),
        pytest.param(b'{"offers": "no"}', "true or false", id="a word for a switch"),
        pytest.param(b'{"name": "Zo\xeb"}', "utf-8", id="Latin-1"),
        pytest.param(b"[" * 60_000, "is damaged", id="nested"),
        pytest.param(b" " * 70_000, "over 64 KB", id="huge"),
    ],
)
def test_damaged_settings_are_named_and_left_untouched(tmp_path, content, cause):
    path = tmp_path / "settings.json"
    path.write_bytes(content)
    with pytest.raises(Failure, match=f"settings.json.*{cause}"):
        Settings(tmp_path)
    assert path.read_bytes() == content


def test_a_name_that_loses_a_character_is_played_under_but_not_remembered(tmp_path, capsys):
    def play_as(name):
        return options_from(
            read_arguments(["play", "crazy", "--name", name, "--data-dir", str(tmp_path)])
        )

    assert play_as("Bob").name == "Bob"
    assert play_as("Ann\u200cLee").name == "AnnLee"
    assert "without them it is AnnLee" in capsys.readouterr().err
    assert Settings(tmp_path).name == "Bob"
