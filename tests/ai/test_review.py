"""The analysis of moves and luck, on positions whose truth is known."""

from dataclasses import replace
from random import Random

import pytest
from connect4.policy import POLICY
from eights import LISTING

from ai.bot import Bot
from ai.policy import RULES_ALONE, Policy, policy_for
from ai.review import Analysis, Decision, Lot
from ai.tree import Tree
from engines import load
from engines.dealer import Dealer
from engines.registry import game_of
from engines.terms import Setup
from tests.examples.grids import after, drop

CONNECT4 = replace(POLICY, simulations={"normal": 1000})


def begun(policy, decisions):
    numbered = [Decision(*decision, step) for step, decision in enumerate(decisions)]
    return Analysis(policy, numbered, [], len(decisions))


def analysed(policy, decisions):
    analysis = begun(policy, decisions)
    shares = list(analysis.work())
    assert shares == sorted(shares) and 0 < shares[0] <= shares[-1] <= 1
    return analysis


def quick(game):
    return replace(policy_for(game), simulations={"normal": 100})


def dealt(game, seed=0):
    Dealer(seed).serve(state := game.start(Setup(2)))
    return state


def test_a_missed_win_is_named_with_the_winning_move_and_only_for_its_player():
    missed, taken = ((who, after("121212"), drop(c)) for who, c in (("Ann", 7), ("Bob", 1)))
    analysis = analysed(CONNECT4, [missed, taken])
    assert (analysis.worst("Ann"), analysis.worst("Bob")) == ([0], [])
    assert analysis.judgements[0].rival == drop(1) and analysis.judgements[0].cost > 0.7
    assert (analysis.judgements[1].chance, analysis.judgements[1].cost) == (1, 0)


def test_of_two_moves_that_mirror_each_other_neither_is_a_mistake_however_noisy_the_search():
    """The bot may pick only from the two, and is given so few simulations that they are noise."""

    class Mirrored(type(POLICY)):
        def options(self, view, effort):
            return [(code, 0.0) for code in view.codes() if view.move_for(code) in pair]

    pair = drop(3), drop(5)
    policy = Mirrored(POLICY.grow, POLICY.candidates, simulations={"normal": 100})
    analysis = analysed(policy, [("Ann", after("44"), pair[0])] * 40)
    assert max(it.lead.size for it in analysis.judgements.values()) > 0.02
    assert any(it.is_deep for it in analysis.judgements.values())
    assert analysis.worst("Ann") == []


@pytest.mark.parametrize("game", ["shelfie", "crazy", "eights"])
def test_cards_that_the_player_had_not_seen_change_no_verdict(game):
    state = dealt(game_of(LISTING) if game == "eights" else load(game))
    policy = replace(RULES_ALONE, simulations={"normal": 6}) if game == "eights" else quick(game)
    (other := state.view(state.mover)).learn(other.guess(Random(1)))
    rival = state.hand(1 - state.mover)
    assert [*map(state.face, rival)] != [*map(other.face, rival)]
    first, second = (
        analysed(policy, [("Ann", each.view(each.mover), state.moves()[0])]).judgements
        for each in (state, other)
    )
    assert first == second


def test_a_trade_that_no_search_lists_is_judged_too():
    game, policy = load("crazy"), quick("crazy")
    state, dealer = dealt(game), Dealer(0)
    while state.round_number < 3 or state.mover != state.active:
        state.apply(Bot(policy, "greedy", 0).choose(state.view(state.mover)))
        dealer.serve(state)
    view = state.view(state.mover)
    notation = game.notation(view, ["Ann", "Bob"], state.mover)
    hand = " and ".join(notation.describe()["players"][state.mover]["cards"])
    view.check(gift := notation.parse(f"offer @{1 - state.mover} {hand}"))
    assert Bot(policy, "normal", 0).weigh(view, gift, 1, [0]) == []
    found = analysed(policy, [("Ann", view, gift)]).judgements[0]
    assert found.rival != gift and found.lead.size > 0.02


def test_a_review_that_is_closed_does_no_more_work():
    analysis = begun(CONNECT4, [("Ann", after("4"), drop(1))] * 2000)
    next(work := analysis.work())
    work.close()
    assert len(analysis.judgements) < 1000 and list(work) == []


def test_a_bot_that_always_fancies_the_mover_sees_no_luck_in_who_moves_first():
    class Hopeful(Tree):
        stride = 1

        def _simulate(self, simulations):
            self._rewards[:] = 0.7

        def fell(self):
            pass

    class Fancying(Policy):
        def plant(self, view, code, prior, seed, effort):
            return Hopeful(code, prior)

    before = load("crazy").start(Setup(2))
    (drawn := before.copy()).serve([0])
    analysis = Analysis(Fancying(simulations={"normal": 1}), [], [Lot(before, drawn)], 1)
    list(analysis.work())
    assert [gain.size for gain in analysis.luck[0].gains] == pytest.approx([0, 0])
