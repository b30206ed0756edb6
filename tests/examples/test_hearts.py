"""The rules of Hearts, its bots and its panel."""

import json
from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest
from hearts import LISTING
from hearts.cards import WORDS
from hearts.game import GAME
from hearts.policy import POLICY, deal
from hearts.presenter import HeartsPresenter

from ai.bot import Bot
from ai.match import play_match
from engines.checking import check_game
from engines.dealer import Dealer
from engines.rng import new_rng
from engines.terms import UNKNOWN, BadMove, Illegal, Malformed, Move, Setup
from node.cli import bench, run
from node.cli.arguments import read_arguments
from node.console.panels import Canvas, draw_panel
from tests.examples.deals import (
    ANN,
    BOB,
    CY,
    DI,
    NAMES,
    dealt,
    forced,
    hearts_installed,
    make,
    notation,
    typed,
)

FIRST_TRICK = ("2c", "3c", "8c", "ad")  # which Cy takes
A_SUIT_EACH = [" ".join(WORDS[first : first + 13]) for first in range(0, 52, 13)]


def hand(state, seat, seen_by):
    return notation(state, seen_by).describe()["players"][seat]["hand"]


def play_out_the_deal(state):
    while state.mover is not None:
        lines = make(state, state.moves()[0])
    return lines


def test_it_passes_the_authors_check():
    check_game(replace(LISTING, variants=()), games=1)


def test_random_deals_have_the_moves_and_the_points_of_openspiels():
    pytest.importorskip("pyspiel")
    from benchmarks.figures.twins import Twins, code_of

    moons = 0
    for seed in range(1000):
        twins, rng = Twins(seed), Random(seed)
        while not twins.over:
            assert twins.ours.mover == twins.theirs.current_player(), seed
            theirs, ours = [*map(code_of, twins.theirs.legal_actions())], twins.ours.codes()
            if twins.ours.record.to_choose:  # there, a card at a time
                theirs = map(sum, combinations(theirs, 3))
            assert sorted(ours) == sorted(theirs), seed
            twins.make_any(rng)
        assert twins.theirs.is_terminal(), seed
        assert twins.ours.record.points.tolist() == twins.their_points(), seed
        moons += sum(twins.their_points()) == 78
    assert moons


@pytest.mark.parametrize(("number", "receiver"), [(1, BOB), (2, DI), (3, CY), (5, BOB)])
def test_cards_are_passed_left_right_and_across_once_all_have_chosen(number, receiver):
    state = typed(dealt(deal=number), "pass 2c ac 4h", "4d 5d 6d", "8d 9d 8s")
    assert "ac" not in hand(state, receiver, receiver)
    typed(state, "PASS ♠Q, K♠, td")
    assert {"2c", "ac", "4h"} <= set(hand(state, receiver, receiver))
    assert state.mover == receiver
    assert hand(state, receiver, ANN) == ["2c", "ac", "4h", *"?" * 10]
    assert hand(state, receiver, None) == ["2c", *"?" * 12]


def test_a_pass_tells_nothing_of_its_faces():
    state, other = dealt(deal=1), dealt(deal=1)
    slots = state.hand(ANN)[1:4]
    other.learn(dict(zip(slots, map(state.face, reversed(slots)), strict=True)))
    move = notation(state, ANN).parse("4c 5c 6c")
    assert move == notation(other, ANN).parse("4c 5c 6c")
    assert notation(state, BOB).format(move) == "pass ? ? ?"
    assert make(state, move) == ["Ann passes three cards to Bob."]


@pytest.mark.parametrize(
    ("number", "before", "line", "reason"),
    [
        (1, (), "pass 2c 4c", "three different cards"),
        (1, (), "pass 2c 4c 4c", "three different cards"),
        (1, (), "play 2c", "three different cards"),
        (1, (), "2c 4c qs", "you do not hold Q♠"),
        (4, (), "play 1c", "'1c' is not a card"),
        (4, (), "", "play one card"),
        (4, (), "pass", "play one card"),
        (4, (), "ac", "two of clubs leads"),
        (4, ("2c",), "4d", "follow suit: you hold 3♣"),
        (4, FIRST_TRICK[:3], "qs", "first trick"),
        (4, FIRST_TRICK[:3], "ah", "first trick"),
        (4, FIRST_TRICK, "9h", "not broken"),
    ],
)
def test_a_refusal_names_the_rule(number, before, line, reason):
    with pytest.raises(BadMove, match=reason):
        typed(dealt(deal=number), *before, line)


@pytest.mark.parametrize("args", [(), (4, 8), (4, 4, 8), (8, 4, 12), (4, 8, 13), (-1, 4, 2**31)])
def test_a_strangers_pass_is_three_slots_of_its_own_in_order(args):
    dealt(deal=1).check(Move("pass", (4, 8, 12)))
    with pytest.raises(Malformed):
        dealt(deal=1).check(Move("pass", args))


def test_whoever_takes_every_point_shoots_the_moon():
    lines = play_out_the_deal(state := dealt(A_SUIT_EACH, variant="single"))
    assert "Ann shoots the moon!" in lines
    assert (state.over, state.scores(), state.winners()) == (True, [0, -26, -26, -26], [ANN])


@pytest.mark.parametrize(("variant", "goal"), [(None, 100), ("short", 50)])
@pytest.mark.parametrize("short_by", [0, 1])
def test_the_game_ends_with_the_deal_that_reaches_its_goal(variant, goal, short_by):
    state = dealt(A_SUIT_EACH, variant=variant)
    state.record.total[BOB] = goal - 26 - short_by
    play_out_the_deal(state)
    assert state.over == (not short_by)


@pytest.mark.parametrize(
    ("before", "revoke", "after", "kept", "seat"),
    [
        (["2c"], "4d", ["8c", "ad", "9c", "kd", "4c"], "3c", BOB),
        (FIRST_TRICK[:3], "qs", ["8d"], "10d", DI),
        (FIRST_TRICK, "9h", ["jh", "2h", "5h", "10d", "2d", "4d"], "8d", CY),
    ],
    ids=["not following", "points on the first trick", "leading hearts too soon"],
)
def test_a_revoke_ends_the_deal_when_the_kept_card_shows(before, revoke, after, kept, seat):
    state = typed(dealt(variant="single"), *before)
    make(state, forced(state, revoke))
    lines = make(typed(state, *after), forced(state, kept))
    assert sum(f"A revoke at {NAMES[seat]}'s seat" in line for line in lines) == 1
    assert (state.over, state.scores()) == (True, [-26 * (each == seat) for each in range(4)])


def test_the_hands_that_are_shown_after_a_revoke_can_give_away_another():
    state = typed(dealt(), "2c")
    for word in ("4d", "8d", "ad", "4c", "3c"):
        make(state, forced(state, word))
    assert state.scores() == [0, -26, -26, 0]
    Dealer(0).serve(state)
    assert (state.record.deal, state.record.revoked, len(state.hand(BOB))) == (5, 0, 13)


def test_a_hand_that_is_dealt_anew_forgets_its_voids_and_no_other_does():
    state = typed(dealt(), *FIRST_TRICK, "9c", "kd", "4c", "4d")
    lost = [*state.hand(DI), *state.hand(ANN)]
    faces = [*map(state.face, lost)]
    state.forget(lost)
    state.learn(dict(zip(lost, reversed(faces), strict=True)))
    typed(state, "10c", "ac")
    assert (state.mover, state.record.revoked) == (ANN, 0)
    assert state.record.lacks[BOB] == 2**13 - 1


def test_every_node_holds_a_player_to_a_card_that_was_taken_back():
    state = typed(dealt(), "2c")
    state.check(revoke := forced(state, "4d"))
    (slot,) = forced(state, "3c").cards
    state.expose({slot: state.face(slot)})
    with pytest.raises(Illegal, match="follow suit"):
        state.check(revoke)


def test_the_search_deals_each_unseen_card_evenly_to_the_seats_that_may_hold_it():
    view = typed(dealt(), *FIRST_TRICK, "9c", "kd", "4c", "4d").view(CY)
    rng, holders = new_rng(0), Counter()
    for _ in range(600):
        deal(view.record, (world := view.copy()).record, rng)
        assert sorted(world.record.face) == list(range(52))
        holders.update((WORDS[world.face(s)], world.holder(s)) for s in range(52))
    assert holders["ac", ANN] == 600
    # Besides her four clubs, Ann has 7 of the other 29 cards, and Bob and Di have 11 each.
    assert [holders["qs", seat] for seat in (ANN, BOB, DI)] == pytest.approx(
        [145, 228, 228], abs=35
    )


def test_a_bot_still_moves_when_a_revoke_leaves_no_deal_that_fits():
    state = typed(dealt(), "2c")
    for word in ("4d", "8d", "ad"):
        make(state, forced(state, word))
    state.check(Bot(POLICY, "mcts:50", 0).choose(state.view(ANN)))


@pytest.mark.parametrize("bot", ["greedy", "mcts:300"])
def test_bots_take_fewer_points_than_random_play(bot):
    state = GAME.start(Setup(4))
    play_match(state, [Bot(POLICY, name, 0) for name in (bot, "random") * 2], 0)
    assert min(state.scores()[::2]) > min(state.scores()[1::2]) <= -100


def test_bench_covers_it_once_it_is_installed(tmp_path, monkeypatch, capsys):
    small = replace(POLICY, simulations={"normal": 50, "hard": 200})
    monkeypatch.setattr(bench, "policy_for", lambda game: small if game == "hearts" else None)
    monkeypatch.setattr(bench, "_POSITIONS", 1)
    with hearts_installed(tmp_path):
        assert run(read_arguments(["bench", "--json"])) == 0
    assert json.loads(capsys.readouterr().out)["simulations_per_second"]["hearts"] > 0


def drawn(view, seat, line="", names=NAMES):
    tableau = HeartsPresenter(GAME.notation(view, names, seat), [False] * 4).tableau(line)
    draw_panel(canvas := Canvas(80, 17), LISTING, tableau)
    return tableau, canvas


def test_a_pass_is_picked_in_any_order_and_a_second_pick_puts_a_card_back():
    view, line = dealt(deal=1).view(ANN), ""
    for word in ("4h", "2d", "ac", "2d", "5c"):
        tableau, canvas = drawn(view, ANN, line)
        assert len(canvas.targets()) == 13
        line = tableau.picks[word]
    assert line == "pass 4h ac 5c"
    assert drawn(view, ANN, line)[1].lines()[13].count("♣") == 2  # they are raised


def test_the_panel_shows_the_trick_and_offers_only_the_cards_that_may_go():
    state = typed(dealt(), *FIRST_TRICK, "8d", "kd")
    _, canvas = drawn(state.view(ANN), ANN)
    assert canvas.targets() == {"2d", "3d"}
    text = "\n".join(canvas.lines())
    assert all(part in text for part in ("trick 2 of 13", "8♦│", "K♦│", "Last trick: Cy", "▶ Ann"))


@pytest.mark.parametrize("seat", [None, BOB])
def test_a_replay_shows_every_card_even_beside_long_names(seat):
    state = typed(dealt(), *FIRST_TRICK[:3])
    text = "\n".join(drawn(state, seat, names=[name * 9 for name in "李甲乙丙"])[1].lines())
    assert [sum(map(text.count, signs)) for signs in ("♣", "♦♥♠")] == [13, 39]


def test_the_panel_is_drawn_at_every_step_before_the_first_move():
    state, dealer = GAME.start(Setup(4)), Dealer(0)
    while state.mover is None:
        assert "Ann" in "".join(drawn(state.view(None), None)[1].lines())
        dealer.serve_one(state)
    assert sum(face != UNKNOWN for face in state.view(None).record.face) == 1


def test_the_table_is_read_aloud_with_the_trick_in_the_order_of_play():
    state = typed(dealt(), *FIRST_TRICK, "8d", "kd", "2d")
    assert HeartsPresenter(notation(state, BOB), [False] * 4).spoken() == [
        "Deal 4, trick 2 of 13. Points: Ann 0, Bob 0, Cy 0, Di 0.",
        "Cy has played 8d.",
        "Di has played kd.",
        "Ann has played 2d.",
        "Bob holds 4d, 5d, 6d, 7d, 4s, 5s, 6s, 7s, 5h, 6h, 7h and 8h.",
    ]


@pytest.mark.parametrize(("number", "rows"), [(1, 1), (4, 2)])
def test_the_parts_of_the_result_add_up_to_the_scores(number, rows):
    state = dealt(deal=number, variant="single")
    state.record.total[BOB] = 7 * (number - 1)
    play_out_the_deal(state)
    parts = [values for _, values in HeartsPresenter(notation(state, ANN), [False] * 4).breakdown()]
    assert (len(parts), [*map(sum, zip(*parts, strict=True))]) == (rows, state.scores())
