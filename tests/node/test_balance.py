"""`balance`: its sums on games that are made up, and the command on a few real ones."""

import json
from collections import Counter
from types import SimpleNamespace

import pytest

from engines.terms import Move
from node.arena.balance import DeckResult, Duel, RoundRobin, result_of
from node.arena.figures import SetFigures
from node.cli import run
from node.cli.arguments import read_arguments
from node.games.loading import read_terms

CARDS = {
    "creatures": {
        "Ant": {"cost": 0},
        "Hare": {"cost": 2, "swift": 2},
        "Imp": {"cost": 5, "teleport": 3},
        "Kite": {"cost": 6, "flying": True},
    },
    "spells": {"Flood": {"cost": 9}},
    "decks": {"red": {}, "blue": {}},
}
LONE_DECK = '''format = 1
starter = false
[lands]
Hill = { life = 1, produces = { ant = 1 } }
[creatures]
CREATURES
[decks]
ants = """
5 Hill
COPIES
"""
'''.replace(
    "CREATURES",
    "\n".join(
        f'Ant{n} = {{ cost = {n}, kin = "ant", need = {1 + 5 * (n == 9)}, attack = 1, life = 1 }}'
        for n in range(10)
    ),
).replace("COPIES", "\n".join(f"2 Ant{n}" for n in range(10)))


@pytest.fixture
def balance(capsys):
    def command(*words):
        status = run(read_arguments(["balance", "--level", "greedy", "--jobs", "1", *words]))
        return status, *capsys.readouterr()

    return command


def side(deck, share, drawn="", played="", spent=0, unspent=0):
    return DeckResult(deck, share, {*drawn.split()}, {*played.split()}, spent, unspent)


def test_the_figures_add_up():
    duels = [
        Duel([side("red", 1, "Ant Imp", "Ant", 30, 10), side("blue", 0, "Ant", "Ant")], 9, "siege"),
        Duel([side("blue", 0, "Ant"), side("red", 1, "Imp", "Imp", 15, 5)], 20, "siege"),
        Duel([side("blue", 0.5, "Ant", "Ant"), side("red", 0.5, "Flood")], 60, "limit"),
    ]
    assert SetFigures.of(CARDS, [("red", "blue")], duels).plain() == {
        "games": 3,
        "median_rounds": 20,
        "first_player_wins": 1.5,
        "endings": {"siege": 2, "famine": 0, "limit": 1},
        "decks": {"red": 2.5 / 3, "blue": 0.5 / 3},
        "cards": {
            "Ant": {"drawn": 4, "played": 3, "won": 1.5},
            "Hare": {"drawn": 0, "played": 0, "won": 0},
            "Imp": {"drawn": 2, "played": 1, "won": 1},
            "Kite": {"drawn": 0, "played": 0, "won": 0},
            "Flood": {"drawn": 1, "played": 0, "won": 0},
        },
        "pairings": [{"decks": ("red", "blue"), "games": 3, "wins": 2.5}],
        "walkers": 1 / 3,
        "costs": {"least": 0, "most": 9, "dear": 2 / 5},
        "resource_spent": 3 / 4,
    }


def test_resource_counts_in_rounds_6_to_10_alone():
    def entry(number, resource, verb, *cards):
        view = SimpleNamespace(
            round_number=number,
            record=SimpleNamespace(resource=resource),
            hand=lambda seat: [*cards, "Flood"],
            card=lambda slot: SimpleNamespace(name=slot),
        )
        return view, Move(verb, (), cards)

    diary = [
        *(entry(5, 5, "summon", "Hare"), entry(5, 3, "end")),
        *(entry(6, 6, "summon", "Imp"), entry(6, 1, "move"), entry(6, 1, "end")),
        *(entry(10, 10, "summon", "Kite"), entry(10, 4, "end")),
        entry(11, 10, "end"),
    ]
    assert result_of("red", 1, 0, diary) == side(
        "red", 1, "Hare Imp Kite Flood", "Hare Imp Kite", 11, 5
    )


def test_every_pairing_is_played_alike_and_each_game_is_another():
    robin = RoundRobin(read_terms("lands", None, None), "greedy")
    duels = robin.run(12, jobs=1)
    assert [*Counter(frozenset(s.deck for s in duel.sides) for duel in duels).values()] == [2] * 6
    assert len({(*duel.sides, duel.rounds) for duel in duels}) == 12
    assert robin.play(7) == duels[7] != RoundRobin(robin.terms, "greedy", seed=1).play(7)
    for result in (result for duel in duels for result in duel.sides):
        assert (
            result.played <= result.drawn <= {*robin.terms.cards["decks"][result.deck]["creatures"]}
        )


def test_json_has_the_fixed_fields_and_a_game_for_each_pairing_at_least(balance):
    status, out, _ = balance("--games", "1", "--json")
    result = json.loads(out)
    assert (status, result["games"], sum(result["endings"].values())) == (0, 6, 6)
    assert list(result["decks"]) == ["human", "beast", "undead", "alliance"]
    assert sum(result["decks"].values()) == pytest.approx(2)
    assert result["cards"]["Militia"]["played"] > 0


def test_a_lone_deck_plays_itself_and_a_card_that_is_never_played_is_marked(balance, tmp_path):
    (file := tmp_path / "ants.toml").write_text(LONE_DECK)
    out = balance("--games", "2", "--cards", str(file))[1]
    lines = [" ".join(line.split()) for line in out.splitlines()]
    assert "ants wins 50.0% 15.0% to 85.0% 40% to 60%" in lines
    assert "! costs 0 to 9 0 to 10" in lines
    assert "walkers that go one cell 100.0% 60% or more" in lines
    assert lines[-1].startswith("! Ant9 9 ") and lines[-1].endswith(" 0.0% -")
    assert max(map(len, out.splitlines())) <= 80


def test_a_set_with_no_decks_is_refused(balance, tmp_path):
    (file := tmp_path / "ants.toml").write_text(LONE_DECK.split("[decks]")[0])
    status, out, err = balance("--cards", str(file))
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert "no decks" in err
