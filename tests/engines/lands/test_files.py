"""Deck lists and card sets: from files as people save them, and from strangers."""

import contextlib
import copy
import os
import subprocess
import sys

import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engines.lands.game import SPRINT
from engines.terms import BadSetup, Setup, Source
from tests.engines.lands.pieces import STARTER, sample

DECK = sample("deck.txt").content.decode().replace("\r\n", "\n")
CARDS = sample("cards.toml").content.decode().replace("\r\n", "\n")
TWICE = ["Militia", "Scout", "Archer", "Priest", "Mason", "Wolf", "Spider", "Stag", "Lynx"]


def read_deck(text, encoding="utf-8", cards=STARTER):
    return SPRINT.read_deck(cards, Source("my.txt", text.encode(encoding)), 0)


def read_cards(text, encoding="utf-8"):
    return SPRINT.read_cards(Source("my.toml", text.encode(encoding)))


def start(cards, deck=None):
    return SPRINT.start(Setup(2, cards=cards, decks=(deck or STARTER["decks"]["human"],) * 2))


# Decks


def test_the_sample_deck_has_its_lands_in_order_and_its_creatures():
    deck = read_deck(DECK)
    assert deck["lands"] == ["Village", "Lodge", "Lodge", "Forest", "Town"]
    assert sorted(deck["creatures"]) == sorted([*TWICE * 2, "Knight", "Griffin"])


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_a_list_reads_the_same_in_any_usual_encoding(encoding):
    assert read_deck(f"# Forêt\n{DECK}", encoding) == read_deck(DECK)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("\n", " \t\n\n  "),
        (" ", "\t"),
        (" ", "\u00a0"),
        ("# Hunting party", "Hunting party\n=====\nby Ann, 2 May 2026"),
        ("Creatures (20)", "20 CREATURES"),
        ("Creatures (20)", "[Creatures]"),
        ("2 Wolf", "2 WOLF"),
        ("2 Wolf", "2 × wolf"),
        ("2 Wolf", "Wolf (2)"),
        ("2 Wolf", "Wolf: 2"),
        ("2 Wolf", '"2","Wolf",'),
        ("2 Wolf", "- 2 Wolf"),
        ("2 Wolf", "Wolf\n0 Bear\n1 Wolf"),
        ("2 Wolf\n2 Spider", "2 Spider\n2 Wolf"),
    ],
)
def test_other_ways_to_write_a_list_make_no_difference(old, new):
    assert read_deck(DECK.replace(old, new)) == read_deck(DECK)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("2 Wolf", "2 Wolff", "line 16: no card is called 'Wolff'; did you mean Wolf?"),
        ("2 Wolf", "Wolff:", "line 19: a deck has 20 creatures, and this one has 18"),
        ("Village", "Vilage", "line 3: no card is called 'Vilage'; did you mean Village?"),
        (
            "Village",
            "Hamlet",
            "line 6: a deck has 5 lands, and this one has 4 ('Hamlet' on line 3 is no card)",
        ),
        ("2 Wolf", "3 Wolf", "line 16: a deck has at most 2 copies of Wolf"),
        ("Knight", "Knight\nScout", "line 15: a deck has at most 2 copies of Scout"),
        ("2 Wolf", "99999999999 Wolf", "line 16: no deck has room for that many of Wolf"),
        ("Town\n", "Town\nGrave\n", "line 7: a deck has 5 lands, and this one has 6"),
        ("Town\n", "", "line 5: a deck has 5 lands, and this one has 4"),
        ("2 Wolf", "\x1b[2JOrc", "line 16: no card is called '?[2JOrc'"),
        ("2 Wolf", "#" * 501, "line 16: a line has at most 500 characters"),
        (DECK, "", "line 1: a deck has 5 lands, and this one has 0"),
    ],
)
def test_a_bad_list_names_the_file_the_line_and_the_cause(old, new, message):
    with pytest.raises(BadSetup) as refusal:
        read_deck(DECK.replace(old, new))
    assert str(refusal.value) == f"my.txt, {message}"


@pytest.mark.parametrize("read", [read_deck, read_cards])
def test_a_huge_or_binary_file_is_refused(read):
    with pytest.raises(BadSetup, match="over the limit of 64 KB"):
        read("\n" * (64 * 1024 + 1))
    with pytest.raises(BadSetup, match="not a text file"):
        read("PK\3\4\0\0 and the rest of a zip file")


@pytest.mark.parametrize("choice", [*STARTER["decks"], sample("deck.txt")])
def test_a_written_deck_reads_back_the_same(choice):
    deck = SPRINT.read_deck(STARTER, choice, 0)
    assert read_deck(SPRINT.write_deck(STARTER, deck)) == deck


def test_shipped_decks_are_found_by_name_or_by_seat():
    assert SPRINT.read_deck(STARTER, "UNDEAD", 0)["lands"][2] == "Necropolis"
    assert [SPRINT.read_deck(STARTER, None, seat)["lands"][1] for seat in (0, 1)] == [
        "Town",
        "Forest",
    ]
    with pytest.raises(BadSetup, match="the decks are human, beast, undead, alliance"):
        SPRINT.read_deck(STARTER, "elves", 0)


def test_one_shipped_deck_has_multi_lands():
    lands = STARTER["decks"]["alliance"]["lands"]
    assert any(len(STARTER["lands"][land]["produces"]) > 1 for land in lands)


def test_reading_cards_and_decks_compiles_nothing(tmp_path):
    script = "from tests.engines.lands.pieces import SETUPS"
    cache = {"NODEALER_CACHE_DIR": str(tmp_path)}
    subprocess.run([sys.executable, "-c", script], env=os.environ | cache, check=True)
    assert not list(tmp_path.iterdir())


# Card sets


def test_a_designers_set_adds_to_the_starter_cards_and_its_deck_comes_first():
    cards = read_cards(CARDS)
    assert cards["creatures"].keys() >= {"Rune Smith", "Wolf"}
    assert list(cards["decks"]) == ["dwarf", "human", "beast", "undead", "alliance"]
    state = start(cards, SPRINT.read_deck(cards, None, 0))
    gunner = [card.name for card in state.decks[0].creatures].index("Gunner")
    assert (state.record.shot[gunner], state.record.shot_range[gunner]) == (2, 3)


def test_a_card_with_a_starter_cards_name_takes_its_place_in_the_shipped_decks():
    wolf = 'WOLF = { Cost = 9, kin = "Beast", need = 1, attack = 9, life = 9 }'
    cards = read_cards(f"format = 1\n[Creatures]\n{wolf}")
    deck = start(cards, SPRINT.read_deck(cards, "beast", 0)).decks[0]
    assert [card.attack for card in deck.creatures if card.name == "Wolf"] == [9, 9]


def test_a_set_that_stands_alone_without_decks_asks_for_a_deck_file():
    cards = read_cards(CARDS.split("[decks]")[0].replace("format = 1", "format = 1\nstarter=false"))
    assert "Wolf" not in cards["creatures"]
    with pytest.raises(BadSetup, match="needs a deck file"):
        SPRINT.read_deck(cards, None, 0)


def test_a_card_set_reads_the_same_as_windows_saves_it():
    assert read_cards(CARDS.replace("\n", "\r\n"), "utf-16") == read_cards(CARDS)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "format = 1",
            "format = 3",
            "line 2: this version of nodealer reads card sets of the formats 1 and 2 only",
        ),
        ("format = 1", "", "line 1: a card set begins with the line: format = 2"),
        ("[lands]", "[land]", "line 4: a card set cannot have 'land'; did you mean lands?"),
        ("cost = 5", "cost = five", "line 15: this is not TOML"),
        ("cost = 5", "cost = 11", "line 15: Rune Smith's cost must be a whole number from 0 to 10"),
        ("\nlife = 4", "\nlife = 4.0", "line 19: Rune Smith's life must be a whole number from 1"),
        ("mend = 2", "mnd = 2", "line 20: Rune Smith cannot have 'mnd'; did you mean mend?"),
        ("need = 3\n", "", "line 14: Rune Smith lacks its need"),
        (
            'kin = "dwarf"\n',
            'kin = "dwarv"\n',
            "line 16: no land produces Rune Smith's kin, 'dwarv'",
        ),
        (", shot_range = 3", "", "line 10: Gunner needs both shot and shot_range"),
        ("teleport = 4", "swift = 4", "line 11: Gyrocopter cannot be swift"),
        ("Miner =", "MINE =", "line 9: the name 'MINE' is used twice"),
        ("Miner =", '"Miner B" =', "line 9: 'Miner B' ends like a column or a cell"),
        ("Miner =", '"Mi\\u001bner" =', "'Mi?ner' is no name"),
        ("dwarf = 2", "dwarf = 0", "line 5: Mine's dwarf must be a whole number from 1 to 9"),
        ("2 Gunner", "2 Guner", "line 32: no card is called 'Guner'; did you mean Gunner?"),
        ("cost = 5", "cost = " + "[\n" * 2000, "nested too deeply"),
    ],
)
def test_a_bad_card_set_names_the_file_the_line_and_the_cause(old, new, message):
    with pytest.raises(BadSetup, match=r"^my\.toml") as refusal:
        read_cards(CARDS.replace(old, new))
    assert message in str(refusal.value)


def largest_set():
    def names(letter, count, length):
        return [f"{letter}{number}".ljust(length, "z") for number in range(count)]

    kins, lands, creatures = names("k", 8, 16), names("l", 30, 32), names("m", 80, 32)
    numbers = "cost need attack life swift teleport shot shot_range mend strike strike_range"
    card = dict.fromkeys([*numbers.split(), "draw", "repair"], 4) | {"flying": False}
    deck = {"lands": lands[:5], "creatures": creatures[:20]}
    return {
        "format": 1,
        "lands": {name: {"life": 30, "produces": dict.fromkeys(kins[:3], 9)} for name in lands},
        "creatures": {name: card | {"kin": kins[0]} for name in creatures},
        "decks": dict.fromkeys(names("n", 8, 32), deck),
    }


def test_the_largest_card_set_travels_in_24_kb():
    packed = msgpack.packb(largest_set())
    assert len(packed) < 24_000
    cards = msgpack.unpackb(packed)
    assert start(cards, SPRINT.read_deck(cards, None, 0)).scores() == [5, 5]


@pytest.mark.parametrize("section", ["lands", "creatures", "decks"])
def test_one_entry_more_is_refused(section):
    cards = largest_set()
    cards[section]["Extra"] = next(iter(cards[section].values()))
    with pytest.raises(BadSetup, match=f"at most [0-9]+ {section}"):
        start(cards)


def test_a_ninth_kin_is_refused():
    lands = {f"Isle{i}": {"life": 1, "produces": {f"kin{i}": 1}} for i in range(6)}
    with pytest.raises(BadSetup, match="at most 8 kins"):
        start(STARTER | {"lands": STARTER["lands"] | lands})


@pytest.mark.parametrize(
    "change", [{"players": 3}, {"variant": "house"}, {"decks": ()}, {"cards": None}]
)
def test_a_wrong_setup_is_refused(change):
    decks = (STARTER["decks"]["human"],) * 2
    with pytest.raises(BadSetup):
        SPRINT.start(Setup(**{"players": 2, "cards": STARTER, "decks": decks} | change))


SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.binary()
ANYTHING = st.recursive(
    SCALARS, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner), max_leaves=4
)


@given(st.data())
def test_a_strangers_set_with_any_part_changed_is_refused_or_safe(data):
    cards = node = copy.deepcopy(STARTER)
    while True:
        key = data.draw(st.sampled_from(list(node) if isinstance(node, dict) else range(len(node))))
        if not isinstance(node[key], dict | list) or not data.draw(st.integers(0, 4)):
            break
        node = node[key]
    if isinstance(node, dict) and data.draw(st.booleans()):
        node[data.draw(SCALARS)] = node.pop(key)
    else:
        node[key] = data.draw(ANYTHING)
    try:
        state = start(cards)
    except BadSetup as refusal:
        assert str(refusal).isprintable()
    else:
        assert state.record.life[:40].min() > 0


@given(st.integers(0, len(CARDS)), st.integers(0, 20), st.text(max_size=8), st.binary())
def test_any_file_is_read_or_refused(place, cut, text, content):
    for read, original in [(read_deck, DECK), (read_cards, CARDS)]:
        with contextlib.suppress(BadSetup):
            assert read(original[:place] + text + original[place + cut :])["lands"]
        with pytest.raises(BadSetup):
            read(content.decode("latin-1"), "latin-1")
