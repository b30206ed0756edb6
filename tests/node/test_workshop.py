"""The commands `deck` and `cards`."""

import json
import re
from pathlib import Path

import pytest

from node.cli import run
from node.cli.arguments import read_arguments
from node.console.toolkit.canvas import width
from tests.engines.lands.pieces import SAMPLES, STANDARD, STARTER

OLD_DECK, DWARVES = SAMPLES / "deck.txt", SAMPLES / "cards-2.toml"


@pytest.fixture
def nodealer(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")

    def command(*words):
        status = run(read_arguments(list(map(str, words))))
        out, err = capsys.readouterr()
        assert status == bool(err)
        return out + err

    return command


@pytest.mark.parametrize(
    "choice",
    [["undead"], ["undead", "--cards", "sprint"], [OLD_DECK], ["dwarf", "--cards", DWARVES]],
)
def test_what_deck_prints_is_a_deck_file_that_prints_the_same(nodealer, tmp_path, choice):
    printed = nodealer("deck", *choice)
    (file := tmp_path / "again.txt").write_text(printed, encoding="utf-8")
    assert nodealer("deck", file, *choice[1:]) == printed
    assert "Cost curve" in printed and "Warning" not in printed


def test_the_curve_counts_the_cards_of_each_cost(nodealer):
    assert "#  0 **** 4\n#  1 ****** 6\n#  2 ********* 9\n#  3 * 1\n" in nodealer("deck", OLD_DECK)
    assert json.loads(nodealer("deck", OLD_DECK, "--json"))["curve"] == [4, 6, 9, 1]


def test_each_card_that_the_lands_cannot_pay_for_gets_a_warning(nodealer, tmp_path):
    text = (
        OLD_DECK.read_text()
        .replace("2 Lodge\nForest", "3 Village")
        .replace("Village", "Thicket", 1)
    )
    (file := tmp_path / "my.txt").write_text(text)
    assert [line for line in nodealer("deck", file).splitlines() if "Warning" in line] == [
        "# Warning: Stag cannot be played. It needs 2 beast, and these lands give 1."
    ]


def test_a_deck_that_is_legal_only_in_sprint_opens_and_says_so(nodealer):
    assert "sprint" in nodealer("deck", OLD_DECK).splitlines()[-1]
    assert "sprint" not in nodealer("deck", "human")


@pytest.mark.parametrize(
    "line",
    ["arena lands random random --games 1 --deck beast", "play lands --auto greedy --level greedy"],
)
def test_such_a_deck_is_played_in_sprint_with_a_word_about_it(capfd, tmp_path, line):
    options = ["--deck", str(OLD_DECK), "--data-dir", str(tmp_path), "--bind", "127.0.0.1"]
    assert run(read_arguments([*line.split(), "--plain", *options])) == 0
    assert "".join(capfd.readouterr()).count("the set sprint") == 1


def test_a_slip_is_told_by_the_set_that_the_deck_is_meant_for(nodealer, tmp_path):
    file = tmp_path / "my.txt"
    file.write_text(OLD_DECK.read_text().replace("Knight\n", ""))
    assert "a deck has 20 creatures, and this one has 19" in nodealer("deck", file)
    file.write_text(nodealer("deck", "human").replace("Fireball", "Firebal"))
    assert "did you mean Fireball?" in nodealer("deck", file)


def test_the_manuals_cards_say_what_it_says_they_do(nodealer, tmp_path):
    page = (Path(__file__).parents[2] / "docs/workshop.md").read_text(encoding="utf-8")
    cards, effects = re.findall(r"```toml\n(.*?)```", page, re.DOTALL)
    spell, *others = (line.split("#")[0] for line in effects.splitlines())
    body = 'cost = 1, kin = "human", need = 1'
    more = "".join(
        f"X{i} = {{ {body}, attack = 1, life = 1, {e} }}\n" for i, e in enumerate(others)
    )
    cards = cards.replace("[spells]\n", f"{more}[spells]\nWard = {{ {body}, {spell} }}\n")
    (file := tmp_path / "winter.toml").write_text(cards)
    listed = json.loads(nodealer("cards", "--json", "--cards", file))["cards"]
    texts = {card["name"]: card["text"] for card in listed}
    assert f'"{texts["Blizzard"][0]}"' in page
    assert texts["Ward"] == ["Cast: destroy an enemy within 2 rows of your lands."]
    assert "Warning" not in nodealer("deck", "winter", "--cards", file)


@pytest.mark.parametrize(("choice", "card_set"), [([], STANDARD), (["--cards", "sprint"], STARTER)])
def test_cards_lists_every_card_with_the_keys_of_its_file(nodealer, choice, card_set):
    listed = {
        card["name"]: card for card in json.loads(nodealer("cards", "--json", *choice))["cards"]
    }
    lines = nodealer("cards", *choice).splitlines()
    for kind in ("land", "creature", "spell"):
        for name, keys in card_set.get(f"{kind}s", {}).items():
            card = listed.pop(name)
            assert card["type"] == kind
            assert all(card[key] == value for key, value in keys.items() if key != "effects")
            assert len(card["effects"]) == len(keys.get("effects", ()))
            assert sum(line.startswith(f"{name}  ") for line in lines) == 1
    assert not listed


@pytest.mark.parametrize("columns", [60, 80, 120])
def test_a_cards_text_is_whole_and_fits_the_window(nodealer, monkeypatch, columns):
    monkeypatch.setenv("COLUMNS", str(columns))
    out = nodealer("cards", "--cards", DWARVES)
    assert max(map(width, out.splitlines())) < columns
    words = " ".join(out.split())
    assert "Королевский рыцарь 4 2 dwarf 4/4 Armor 1." in words
    assert "Ale 1 0 dwarf Cast: untap a friend, then draw 1 card." in words
