"""The bots of Five Lands, in positions with one right answer."""

import pytest

from ai.bot import Bot
from ai.levels import LEVELS
from ai.match import play_match
from ai.policy import policy_for
from benchmarks.fidgets import count_fidgets
from engines.dealer import Dealer
from engines.terms import Setup
from tests.engines.lands.pieces import SETUPS, SPRINT_SETUPS, start
from tests.engines.lands.positions import CARDS, army, magic, notation, only_land, position
from tests.engines.lands.test_any_cards import random_setup

ALL_SETUPS = [*SETUPS, *SPRINT_SETUPS]
both_rules = pytest.mark.parametrize("cards", [CARDS, magic()], ids=["rules 1", "rules 2"])


def bot_for(state, name, seed):
    return Bot(policy_for("lands", state.cards.format), name, seed)


def take_turn(state, name):
    bot, dealer, made = bot_for(state, name, 1), Dealer(1), []
    while state.mover == 0:
        move = bot.choose(state.view(0))
        made.append(notation(state).format(move))
        state.check(move)
        state.apply(move)
        dealer.serve(state)
    return made


@pytest.mark.parametrize("name", ["greedy", *LEVELS])
@both_rules
def test_a_bot_takes_the_last_land(name, cards):
    state = position(
        "Scout c6", "Militia c5", hand=["Hero"], life=only_land(1, "d8", 2), cards=cards
    )
    assert take_turn(state, name) == ["siege c6 d8"]


@pytest.mark.parametrize("name", ["greedy", "easy", "normal", "hard"])
@both_rules
def test_a_bot_stops_the_last_siege_by_summoning_in_its_way(name, cards):
    state = position("", "Scout d4", hand=["Militia"], life=only_land(0, "d1", 2), cards=cards)
    assert "summon militia d" in take_turn(state, name)


@pytest.mark.parametrize("name", ["greedy", "easy", "normal", "hard"])
@both_rules
def test_a_bot_kills_the_creature_before_its_last_land(name, cards):
    state = position("Hero c2", "Militia d2", life=only_land(0, "d1", 2), cards=cards)
    take_turn(state, name)
    assert army(state, 1) == {}


@pytest.mark.parametrize("name", ["normal", "hard"])
@both_rules
def test_the_search_clears_the_gate_so_that_another_creature_can_win(name, cards):
    state = position(
        "Scout c6, Hero b7",
        "Griffin c7",
        life=only_land(1, "c8", 2) | only_land(0, "a1", 1),
        deck=0,
        cards=cards,
    )
    take_turn(state, name)
    assert (state.over, state.winners()) == (True, [0])


@pytest.mark.parametrize("name", ["normal", "hard"])
@both_rules
def test_the_search_wins_with_two_sieges_of_which_the_first_only_wounds(name, cards):
    life = only_land(1, "c8", 4) | only_land(0, "a1", 1)
    state = position("Militia c7, Scout c5", "Hero a2", life=life, cards=cards)
    take_turn(state, name)
    assert (state.over, state.winners()) == (True, [0])


@pytest.mark.parametrize("name", ["normal", "hard"])
@both_rules
def test_a_hint_gives_a_sure_win_a_high_chance_and_a_lost_game_a_low_one(name, cards):
    won = position("Hero c7", life=only_land(1, "c8", 2), cards=cards)
    lost = position("Hero c5", "Hero a2", life=only_land(0, "a1", 1), cards=cards)
    assert bot_for(won, name, 0).advise(won.view(0), 1)[0].chance > 0.99
    assert bot_for(won, name, 0).advise(lost.view(0), 1)[0].chance < 0.01


@pytest.mark.parametrize("name", ["greedy", "normal", "mcts:5000"])
@both_rules
def test_a_choice_does_not_depend_on_unseen_cards_and_leaves_the_view_alone(name, cards):
    state = position("Scout b3, Guard d4", "Hero d5", hand=["Archer", "Sage"], cards=cards)
    other, slots = state.copy(), state.deck(0) + state.deck(1)
    other.record.face[slots] = state.record.face[state.deck(0)[::-1] + state.deck(1)[::-1]]
    view = state.view(0)
    assert bot_for(state, name, 3).choose(view) == bot_for(state, name, 3).choose(other.view(0))
    assert view.public() == state.public()


some_levels = pytest.mark.parametrize("name", ["greedy", "easy", "normal", "hard"])
NEVER_MET = magic(
    Banish=[{"do": "return", "whom": "creature", "area": "column"}],
    Lure=[{"do": "march", "amount": 1, "whom": "enemy"}],
    Spur=[{"do": "untap", "whom": "friend"}],
    Smite=[{"do": "damage", "amount": 3, "whom": "creature"}],
)


@pytest.mark.parametrize("name", ["greedy", "normal", "hard"])
@pytest.mark.parametrize(
    ("spell", "south", "north"), [("Smite", "Scout c6", "Hero c7"), ("Spur", "Hero c6", "")]
)
def test_a_bot_wins_with_a_spell_that_it_has_never_met(name, spell, south, north):
    state = position(south, north, hand=[spell], life=only_land(1, "c8", 2), cards=NEVER_MET)
    take_turn(state, name)
    assert (state.over, state.winners()) == (True, [0])


@some_levels
def test_a_bot_saves_its_last_land_with_a_spell(name):
    state = position("", "Guard d2", hand=["Banish"], life=only_land(0, "d1", 2), cards=NEVER_MET)
    assert take_turn(state, name) == ["cast banish d2", "end"]


@some_levels
def test_a_bot_keeps_the_spells_that_would_only_help_the_enemy(name):
    state = position("Hero a3", "", hand=["Smite", "Banish"], cards=NEVER_MET)
    assert not [move for move in take_turn(state, name) if move.startswith("cast")]
    state = position("", "Hero c3", hand=["Lure"], cards=NEVER_MET)
    assert take_turn(state, name) == ["end"]


@pytest.mark.parametrize("seed", range(3))
def test_with_any_cards_the_search_makes_only_legal_moves(seed):
    state = start(random_setup(seed))
    play_match(state, [bot_for(state, name, seed) for name in ("mcts:12", "greedy")], seed)
    assert state.over


@pytest.mark.parametrize("number", range(len(ALL_SETUPS)))
@pytest.mark.parametrize("name", ["greedy", "easy"])
def test_a_bot_makes_only_legal_moves_and_beats_random_play(name, number):
    state, seat = start(ALL_SETUPS[number]), number % 2
    bots = [bot_for(state, name if place == seat else "random", number) for place in range(2)]
    play_match(state, bots, number)
    assert state.winners() == [seat]


def strange_setup(attack, life, land_life, **abilities):
    """Nine creatures about this size, and a spell to match."""
    creatures = {
        f"Thing{n}": {"cost": n // 2, "kin": "elf", "need": 1, **abilities}
        | {"attack": max(1, attack - n % 3), "life": max(1, life - n // 3)}
        for n in range(9)
    }
    blast = {"do": "damage", "amount": attack, "whom": "creature", "area": "column"}
    cards = {
        "format": 2,
        "lands": {"Glade": {"life": land_life, "produces": {"elf": 1}}},
        "creatures": creatures,
        "spells": {"Blast": {"cost": 3, "kin": "elf", "need": 1, "effects": [blast]}},
        "decks": {},
    }
    deck = {"lands": ["Glade"] * 5, "creatures": [*creatures, "Blast"] * 3}
    return Setup(2, cards=cards, decks=(deck, deck))


STRANGE = {
    "all of 30": strange_setup(30, 30, 30),
    "all of 1": strange_setup(1, 1, 1),
    "glass cannons": strange_setup(30, 1, 30, swift=9),
    "stout": strange_setup(3, 10, 2),
    "armored snipers": strange_setup(12, 12, 8, armor=9, shot=20, shot_range=4, teleport=9),
    "random effects": random_setup(3),
}


def games_won(setup, name, rival, games):
    won = 0
    for number in range(games):
        state, seat = start(setup), number % 2
        names = [name if place == seat else rival for place in range(2)]
        play_match(state, [bot_for(state, each, number) for each in names], number // 2)
        won += state.winners() == [seat]
    return won


@pytest.mark.parametrize("kind", STRANGE)
def test_with_cards_of_any_numbers_normal_beats_random_play(kind):
    assert games_won(STRANGE[kind], "normal", "random", 2) == 2


@pytest.mark.xfail(strict=True, reason="the board jams, and then famine decides: see docs/lands.md")
def test_with_creatures_like_walls_normal_beats_random_play():
    assert games_won(strange_setup(3, 30, 2), "normal", "random", 6) == 6


@pytest.mark.parametrize("setup", [SETUPS[1], SPRINT_SETUPS[1]], ids=["standard", "sprint"])
def test_normal_beats_the_script(setup):
    assert games_won(setup, "normal", "greedy", 6) >= 5


@pytest.mark.parametrize("name", list(LEVELS)[:6])
@both_rules
def test_with_no_enemy_in_sight_no_rung_shuffles_along_its_home_row(name, cards):
    for seed in range(5):
        state = position("Griffin c2, Ghost a2, Scout e2", cards=cards)
        bot, diary = bot_for(state, name, seed), []
        while state.mover == 0:
            diary.append((view := state.view(0), bot.choose(view)))
            state.apply(diary[-1][1])
        assert not count_fidgets(diary)["shuffle"]


def test_however_much_it_overlooks_the_first_rung_does_itself_no_harm():
    cards = magic(Golem={"attack": 4, "armor": 4}, Smite=NEVER_MET["spells"]["Smite"]["effects"])
    state = position("Hero c4, Scout a2", "Golem c5", hand=["Smite"], cards=cards)
    for seed in range(30):
        assert bot_for(state, "1", seed).choose(state.view(0)).verb not in ("attack", "cast")
