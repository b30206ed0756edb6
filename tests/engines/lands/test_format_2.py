"""Card files with magic, their texts, and the standard set."""

import json
from pathlib import Path

import pytest

from engines import listing_of
from engines.checking import _Rehearsal
from engines.dealer import Dealer
from engines.lands.checks import check_cards
from engines.lands.game import GAME, SPRINT
from engines.lands.wording import effect_texts
from engines.terms import BadSetup, Source
from node.games.loading import older_set_note, read_terms
from tests.engines.lands.pieces import SAMPLES, SETUPS, SPRINT_SETUPS, STANDARD, sample
from tests.engines.lands.positions import NAMES, magic

SAMPLE = sample("cards-2.toml").content.decode().replace("\r\n", "\n")


def read(text):
    return GAME.read_cards(Source("my.toml", text.encode()))


def test_a_set_adds_to_the_standard_cards_and_counts_a_name_in_letters():
    cards = read(SAMPLE)
    assert cards["creatures"].keys() >= {"Королевский рыцарь", "Militia"}
    assert cards["spells"].keys() >= {"Ale", "Fireball"}
    assert read(SAMPLE.replace("Sapper", "ж" * 32).replace("ж" * 32 + " =", f'"{"ж" * 32}" ='))


def test_effects_are_read_as_people_type_them():
    typed = 'effects = { Do = "Damage", amount = 1, WHOM = "enemy land" } }'
    text = SAMPLE.replace(
        'effects = [\n  { do = "damage", amount = 1, whom = "enemy-land" }] }', typed
    )
    assert typed in text
    assert read(text) == read(SAMPLE)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            '"Королевский рыцарь" =',
            "Королевский рыцарь =",
            '15: put this name in double quotes: "Кор',
        ),
        ("Sapper =", "Old Sapper =", '16: put this name in double quotes: "Old Sapper"'),
        (
            '[creatures."Rune Smith"]',
            "[creatures.Rune Smith]",
            "20: put this name in double quotes",
        ),
        ("Sapper =", "S" * 33 + " =", "16: 'SSS"),
        ("[spells]", "[magic]", "40: a card set cannot have 'magic'; it can have format, starter,"),
        (
            "armor = 1",
            "shield = 1",
            "15: Королевский рыцарь cannot have 'shield'; it can have cost,",
        ),
        ("Ale = {", "Ale = { life = 1,", "it can have cost, kin, need and effects"),
        ('do = "untap"', 'do = "wake"', "45: Ale's do must be damage, heal, strengthen,"),
        ('do = "stun"', 'do = "stun"\nto = 1', "can have when, do, amount, whom, area and range"),
        (
            'do = "untap"',
            'do = "untap", amount = 2',
            "45: Ale's effect 'untap' cannot have 'amount'",
        ),
        ('"draw", amount = 1', '"draw"', "45: Ale's effect 'draw' lacks its amount"),
        ('"untap", whom = "friend"', '"untap"', "45: Ale's effect 'untap' lacks its whom"),
        ('"untap", whom = "friend"', '"untap", whom = "self"', "be friend, enemy or creature"),
        ('{ when = "death", do = "ret', '{ do = "ret', "14: Miner's effect lacks its when"),
        ('"turn", do = "gain"', '"siege", do = "gain"', "9: Volcano's when must be action, death"),
        ('"enemy", range = 4 }]', '"friend", range = 4 }]', "41: a move names one target"),
        (
            '"gain", amount = 1',
            '"gain", amount = true',
            "9: Volcano's amount must be a whole number",
        ),
        ('"column" }]', '"cross" }]', "10: Volcano's area must be one, row, column or all"),
        (
            "armor = 1",
            "action_cost = 1",
            "15: Королевский рыцарь has an action_cost, but no effect",
        ),
        ("action_cost = 1", "strike = 1\nstrike_range = 1", "26: a summon names one target"),
        ("3 Ale", "2 Ale", "a deck has 30 creatures and spells, and this one has 29"),
        ("3 Ale", "4 Ale", "a deck has at most 3 copies of Ale"),
    ],
)
def test_a_bad_set_names_the_line_and_the_cause(old, new, message):
    with pytest.raises(BadSetup, match=r"^my\.toml, line ") as refusal:
        read(SAMPLE.replace(old, new))
    assert message in str(refusal.value)


def test_a_set_that_would_not_fit_the_lobbys_letter_is_refused():
    names = [chr(0x20000 + number) * 32 for number in range(40)]
    big = dict.fromkeys(names, STANDARD["creatures"]["Lich"])
    deck = {"lands": ["Grave"] * 5, "creatures": names[:30]}
    with pytest.raises(BadSetup, match="at most 40 KB"):
        check_cards(STANDARD | {"creatures": big, "decks": dict.fromkeys(names[:8], deck)})


@pytest.mark.parametrize(("game", "setup"), [(GAME, SPRINT_SETUPS[0]), (SPRINT, SETUPS[0])])
def test_a_charter_whose_cards_are_for_other_rules_is_refused(game, setup):
    with pytest.raises(BadSetup, match="these cards are for rules version"):
        game.start(setup)


@pytest.mark.parametrize(
    ("name", "texts"),
    [
        ("Forge", ["Use, for 2 resource: give +1/+1 to a friend within 3 steps."]),
        ("Ale", ["Cast: untap a friend, then draw 1 card."]),
        ("Miner", ["On death: return Miner to its owner's hand."]),
        (
            "Volcano",
            [
                "As your turn begins: gain 1 resource.",
                "On death: deal 2 damage to each creature in its column.",
            ],
        ),
    ],
)
def test_a_cards_text_is_made_from_its_effects(name, texts):
    cards = check_cards(read(SAMPLE))
    assert effect_texts((cards.lands | cards.playable)[name]) == texts


@pytest.mark.parametrize("area", ["row", "column"])
def test_effects_that_share_a_line_say_so(area):
    line = {"whom": "enemy", "area": area}
    cards = check_cards(magic(Chill=[line | {"do": "damage", "amount": 2}, line | {"do": "stun"}]))
    assert effect_texts(cards.playable["Chill"]) == [
        f"Cast: deal 2 damage to each enemy in one {area}, "
        f"then stun each enemy in that {area} for a turn."
    ]


@pytest.mark.parametrize(
    ("cards", "decks", "version"),
    [
        (None, [], 2),
        ("sprint", [], 1),
        ("standard", ["deck.txt"], 2),
        ("cards.toml", [], 1),
        ("cards-2.toml", [], 2),
        (None, ["deck.txt", "beast"], 1),
        (None, ["deck-2.txt"], 2),
    ],
)
def test_the_cards_choose_the_rules(cards, decks, version, monkeypatch):
    monkeypatch.chdir(SAMPLES)
    terms = read_terms("lands", None, cards and Path(cards), decks)
    assert terms.rules_version == terms.cards["format"] == version
    assert ("sprint" in older_set_note(terms)) == (version == 1)


def test_the_view_gives_a_released_bot_all_that_it_reads():
    released = "name cost kin need attack life flying shot shot_range swift teleport mend"
    released += " strike strike_range draw repair"
    state = GAME.start(SETUPS[0])
    Dealer(0).serve(state)
    view = json.loads(json.dumps(GAME.notation(state, NAMES, 0).describe()))
    assert {name for seat in view["players"] for name in seat["deck_list"]} == {*view["cards"]}
    assert all(card.keys() >= {*released.split()} for card in view["cards"].values())
    fireball = view["cards"]["Fireball"]
    assert (fireball["type"], fireball["attack"], fireball["life"]) == ("spell", 0, 0)


def test_the_standard_set_is_the_game_that_the_designer_described():
    cards = check_cards(STANDARD)
    militia, hero = cards.creatures["Militia"], cards.creatures["Hero"]
    assert [(card.cost, card.need, card.kin) for card in (militia, hero)] == [
        (0, 1, "human"),
        (2, 3, "human"),
    ]
    outputs = [cards.lands[name].produces for name in ("Village", "Town", "Capital")]
    assert outputs == [{"human": amount} for amount in (1, 2, 3)]
    walkers = [c for c in cards.creatures.values() if not (c.flying or c.swift or c.teleport)]
    assert len(walkers) >= 0.6 * len(cards.creatures)
    costs = [card.cost for card in cards.playable.values()]
    assert {*costs} == {*range(11)}
    assert sum(cost >= 6 for cost in costs) >= len(costs) / 5
    assert len(cards.spells) >= 8
    assert 0 < sum(land.has_action() for land in cards.lands.values()) < len(cards.lands) / 3
    assert {card.name for deck in cards.decks.values() for card in deck.creatures} == {
        *cards.playable
    }


def test_nodes_agree_on_a_game_of_magic_in_which_players_are_dropped():
    _Rehearsal(listing_of("lands"), SETUPS[-1], seed=0).play(drop_chance=0.05)
