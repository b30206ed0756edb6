"""The bots of Five Lands, in positions with one right answer."""

import pytest

from ai.bot import Bot
from ai.match import play_match
from ai.policy import policy_for
from engines.dealer import Dealer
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


@pytest.mark.parametrize("name", ["greedy", "easy", "normal", "hard"])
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


LEVELS = pytest.mark.parametrize("name", ["greedy", "easy", "normal", "hard"])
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


@LEVELS
def test_a_bot_saves_its_last_land_with_a_spell(name):
    state = position("", "Guard d2", hand=["Banish"], life=only_land(0, "d1", 2), cards=NEVER_MET)
    assert take_turn(state, name) == ["cast banish d2", "end"]


@LEVELS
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


@pytest.mark.parametrize("number", range(len(SPRINT_SETUPS)))
def test_even_a_short_search_with_the_network_beats_the_script(number):
    state, seat = start(SPRINT_SETUPS[number]), number % 2
    names = ["mcts:60" if place == seat else "greedy" for place in range(2)]
    play_match(state, [Bot(policy_for("lands", 1).expert, name, number) for name in names], number)
    assert state.winners() == [seat]
