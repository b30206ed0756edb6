"""Plain rules as a state and a notation, with a seeded dealer."""

import random

import pytest

from ai.bot import Bot
from ai.match import play_match
from ai.policy import RULES_ALONE
from engines.dealer import Dealer
from engines.listing import BrokenGame
from engines.registry import game_of
from engines.terms import Ambiguous, BadMove, BadSetup, Illegal, Move, Setup
from tests.engines.plain import games

NAMES = ["Ann", "Mary Lou", "Cy"]


def started(rules=games.Medley, players=3, seed=0):
    state = game_of(games.listing(rules)).start(Setup(players))
    Dealer(seed).serve(state)
    return state


def notation(state, seat):
    return game_of(state.book.listing).notation(state.view(seat), NAMES[: state.players], seat)


def told(state, text, seat):
    """Make a move, and return this seat's lines of the log."""
    move, reader = notation(state, state.mover).parse(text), notation(state, seat)
    reader.view.learn({slot: state.face(slot) for slot in move.cards})
    state.check(move)
    state.apply(move)
    lines, dealer = reader.tell_move(move, state.view(seat)), Dealer(1)
    while state.mover is None:
        reader = notation(state, seat)
        lines += reader.tell_served(dealer.serve_one(state), state.view(seat))
    return lines


def first_card(state):
    return notation(state, 0).describe()["hands"]["Ann"][0]


def test_a_description_has_names_for_players_and_only_the_faces_that_the_viewer_has_seen():
    ann, onlooker = (notation(started(), seat).describe() for seat in (0, None))
    assert (ann["turn"], ann["hands"]["Mary Lou"], ann["deck"]) == ("Ann", ["?"] * 12, ["?"] * 24)
    assert all(face.startswith("n") for face in ann["hands"]["Ann"])
    assert onlooker["roles"] == dict.fromkeys(NAMES, "?") != ann["roles"]


def test_a_card_that_is_given_face_down_is_named_only_to_the_two_who_see_it():
    card = first_card(started())
    ann, mary, cy = (told(started(), f"give {card} mary lou", seat) for seat in range(3))
    assert ann == [f"Ann: give {card} Mary Lou", f"Mary Lou gets {card}."]
    assert mary == ["Ann: give ? Mary Lou", f"Mary Lou gets {card}."]
    assert cy == ["Ann: give ? Mary Lou", "Mary Lou gets 1 card."]


def test_each_line_of_a_move_with_several_requests_is_told_once():
    state = started()
    lines = told(state, "flip", None)
    card = f"n{state.scores()[0]}"
    assert lines == [
        "Ann: flip",
        f"Turned up: {card}.",
        f"Ann scores {card}",
        "1 card is shuffled.",
    ]


def test_whoever_takes_a_seat_over_can_move_without_knowing_what_its_last_player_peeked_at():
    state = started()
    told(state, "spy mary lou", 0)
    for _ in range(2):
        told(state, "roll", 0)
    heirs = state.view(None)
    heirs.learn({slot: state.face(slot) for slot in state.hand(0)})
    assert heirs.view(0).moves() == state.view(0).moves() != []
    roles = notation(heirs, 0).describe()["roles"]
    assert roles["Ann"] != roles["Mary Lou"] == "?"


def test_a_peek_shows_a_card_to_one_player_and_moves_nothing():
    state = started()
    role, hands = notation(state, 1).describe()["roles"]["Mary Lou"], [*map(state.hand, range(3))]
    ann, mary, cy = (told(state.copy(), "spy mary lou", seat)[1:] for seat in range(3))
    assert ann == mary == [f"Ann peeks at Mary Lou's {role}."]
    assert cy == ["Ann peeks at 1 of Mary Lou's cards."]
    told(state, "spy mary lou", None)
    assert [*map(state.hand, range(3))] == hands
    assert [notation(state, s).describe()["roles"]["Mary Lou"] for s in (0, 2)] == [role, "?"]


def test_cards_of_a_deck_can_be_peeked_at_and_then_dealt_to_another():
    state, both = started(games.Teas), "green tea and green tea"
    assert told(state.copy(), "pry", 1)[1:] == ["Ann peeks at 2 cards."]
    assert told(state, "pry", 0)[1:] == [f"Ann peeks at {both}."]
    assert told(state, "draw", 1)[1:] == [f"Mary Lou gets {both}."]


def test_a_showdown_says_whose_cards_they_are_and_keeps_their_faces_apart():
    assert told(started(games.Teas), "bare", None)[1:] == [
        "Ann shows green tea and green tea.",
        "Mary Lou shows green tea.",
        "Turned up: green tea and green tea.",
        "left: green tea, green tea",
    ]


def test_of_two_equal_cards_the_one_that_nobody_else_has_seen_is_played_face_down():
    told(state := started(games.Teas), "offer", 0)
    assert told(state, "hide green tea", 1) == ["Ann: hide ?"]


def test_a_turn_that_is_a_bare_number_is_a_player():
    state = started(games.CountsTurns)
    state.apply(state.moves()[0])
    assert notation(state, 0).describe()["turn"] == "Mary Lou"


def test_a_move_may_be_typed_in_any_case_or_order_or_without_its_first_word():
    ann, card = notation(state := started(), 0), first_card(state)
    texts = [f"RETURN  {card}", f"{card} return", card]
    assert {ann.format(ann.parse(text)) for text in texts} == {f"return {card}"}
    assert ann.parse("spy @1") == ann.parse("spy Mary Lou")


def test_a_refusal_offers_moves_that_would_work():
    with pytest.raises(Illegal, match="try `roll`"):
        notation(started(), 0).parse("rol")
    with pytest.raises(Ambiguous, match=r"say which: `return n\d+` or `return n\d+`"):
        notation(started(), 0).parse("return")


def test_a_move_that_needs_an_unshown_card_is_offered_only_to_its_holder_and_believed_by_all():
    states = [started(seed=seed) for seed in range(12)]
    kings = [notation(state, 0).describe()["roles"]["Ann"] == "king" for state in states]
    assert [Move("decree") in state.view(0).moves() for state in states] == kings
    assert any(kings) and not all(kings)
    for state in states:
        state.view(None).check(Move("decree"))


def test_a_move_that_needs_a_varied_hand_is_believed():
    state = started(games.MustPlayAPair)
    (onlooker := state.view(None)).learn({slot: state.face(slot) for slot in state.hand(0)[:1]})
    onlooker.check(Move("play <card>", (), (state.hand(0)[0],)))


def test_a_move_that_nobody_else_would_believe_is_the_rules_fault():
    state = started(games.NeedsThreeUnshownCards)
    with pytest.raises(BrokenGame, match="cannot check"):
        state.check(state.moves()[0])


def test_a_strangers_move_is_refused_unless_the_rules_list_it():
    state, rng = started(), random.Random(0)
    listed, before = state.view(0).moves(), state.public()
    numbers = [-(2**31), -1, 0, 1, 2, 63, 64, 2**31 - 1, *state.hand(0)[-3:], state.hand(1)[-1]]
    verbs = ["", "<card>", "play", *(move.verb for move in listed)]
    for _ in range(150):
        args, cards = (tuple(rng.choices(numbers, k=rng.randrange(3))) for _ in range(2))
        if (move := Move(rng.choice(verbs), args, cards)) not in listed:
            with pytest.raises(BadMove):
                state.check(move)
    assert state.public() == before


def test_a_move_that_the_rules_fail_to_make_is_refused_with_the_place_of_the_bug():
    state = started(games.DividesByZero)
    with pytest.raises(Illegal, match=r"'samples' to mend: ZeroDivision.*games.py, line \d+"):
        state.check(state.moves()[0])
    with pytest.raises(BrokenGame, match="ZeroDivision"):
        Bot(RULES_ALONE, "easy", 0).choose(state.view(0))


@pytest.mark.parametrize("setup", [Setup(4), Setup(2, "odd"), Setup(2, cards=[1])])
def test_a_strangers_charter_must_fit_the_listing(setup):
    with pytest.raises(BadSetup):
        game_of(games.listing(games.Medley)).start(setup)


def test_a_game_that_would_never_end_is_stopped():
    state = game_of(games.listing(games.KeepsItsCards)).start(Setup(2))
    play_match(state, [Bot(RULES_ALONE, "random", seat) for seat in range(2)], 0)
    assert (state.hit_limit(), state.round_number, state.winners()) == (True, 25, [0, 1])


def test_the_search_is_the_same_whatever_the_cards_that_its_seat_has_not_seen():
    state = started()
    other = state.copy()
    other.learn(state.view(0).guess(random.Random(5)))
    assert other.view(1).public() == state.public() and other.face(state.hand(1)[-1]) != state.face(
        state.hand(1)[-1]
    )
    one, two = (Bot(RULES_ALONE, "mcts:30", 0).advise(s.view(0), 3) for s in (state, other))
    assert one == two


def test_greedy_takes_the_most_points_at_once():
    state = started(games.HighCard)
    best = max(state.hand(0), key=state.face)
    assert Bot(RULES_ALONE, "greedy", 0).choose(state.view(0)).cards == (best,)


def test_a_card_left_open_by_a_take_back_is_seen_by_all_and_can_be_passed_on_and_shuffled_away():
    state = started(players=2)
    slot, name = state.record.hands[0][0]._slot, first_card(state)
    state.expose({slot: state.face(slot)})
    assert notation(state, None).describe()["hands"]["Ann"] == [name, *"?" * 11]
    told(state, f"give {name} mary lou", 0)
    assert notation(state, None).describe()["hands"]["Mary Lou"][-1] == name
    told(state, "mix", 0)
    assert notation(state, None).describe()["hands"]["Mary Lou"] == ["?"] * 13
    assert state.holder(slot) == 1
