"""Any move can be made by tapping lit targets alone, and the board shows what it would do."""

import random
from itertools import permutations

import pytest

from engines import load
from engines.crazy.parts import TradeTerms
from engines.crazy.phrases import TYPED_SUITS
from engines.crazy.pieces import ANY_OF_RANK, ANY_OF_SUIT, JOKER, MARKET, RANKS
from engines.crazy.reader import VERBS
from engines.crazy.referee import building_in
from engines.crazy.words import RANK_SIGNS
from engines.dealer import Dealer
from engines.lands import options
from engines.lands.commands import read_move
from engines.shelfie.words import cell_name
from engines.terms import Setup
from node.view.lands.picking import OrderPicking
from tests.engines.crazy.scene import ANN, BOB, NAMES, Scene
from tests.engines.lands.pieces import SETUPS, SPRINT_SETUPS, start
from tests.engines.lands.positions import position
from tests.node.console.panels.drawn import presented


def presenter_of(game, state):
    seat, players = state.mover, state.players
    return presented(game, state.view(seat), NAMES[:players], seat, [False] * players)


def positions(state, seed, every):
    """Of a game of random moves, in which any kind of move is as likely as another."""
    rng, dealer = random.Random(seed), Dealer(seed)
    for count in range(400):
        dealer.serve(state)
        if state.over:
            return
        if count % every == 0:
            yield state
        moves = state.moves()
        verb = rng.choice(sorted({move.verb for move in moves}))
        state.apply(rng.choice([move for move in moves if move.verb == verb]))


def tapped(presenter, targets):
    typed = ""
    for target in targets:
        tableau = presenter.tableau(typed)
        assert target in getattr(tableau.board, "lit", tableau.picks), (typed, targets)
        typed = tableau.picks[target]
    return typed


def test_tiles_can_be_taken_in_any_order():
    for state in positions(load("shelfie").start(Setup(4)), 1, 15):
        presenter = presenter_of("shelfie", state)
        for _, (*cells, column), _ in state.moves():
            for order in permutations(cells):
                line = tapped(presenter, [*map(cell_name, order), str(column + 1)])
                assert presenter.notation.parse(line).args == (*order, column)


def verbs_tapped(state):
    """It fails unless lit targets lead to every move."""
    view, lines, waiting, found = state.view(state.mover), set(), {""}, set()
    while waiting:
        lines.add(typed := waiting.pop())
        picking = OrderPicking(view, view.mover, typed)
        waiting |= {picking.picks()[target] for target in picking.lit()} - lines
        if picking.outcome or typed == "end":
            found.add(read_move(view, typed))
    assert found >= set(view.moves())
    return {move.verb for move in found}


def test_every_move_of_five_lands_is_at_the_end_of_lit_targets():
    verbs = set()
    for seed, setup in enumerate([*SETUPS, SPRINT_SETUPS[1]]):
        for state in positions(start(setup), seed, 47):
            verbs |= verbs_tapped(state)
    verbs |= verbs_tapped(position("Priest b3, Militia a3, Hero c3", "", life={"c3": 1}))
    verbs |= verbs_tapped(position("Archer c3", "Militia c5"))
    assert verbs == set(options.VERBS)


def goods_taps(seat, goods):
    return [f"goods {seat} {kind}" for kind, units in enumerate(goods) for _ in range(units)]


def wish_taps(wish):
    if wish >= ANY_OF_RANK:
        return [RANK_SIGNS[wish - ANY_OF_RANK].lower()]
    if wish >= ANY_OF_SUIT:
        return [TYPED_SUITS[wish - ANY_OF_SUIT]]
    suit, place = divmod(wish, RANKS)
    return ["joker"] if wish == JOKER else [TYPED_SUITS[suit], RANK_SIGNS[place].lower()]


def trade_taps(view, move):
    terms = TradeTerms.from_args(move.args)
    return [
        *[f"seat {terms.partner}"] * (move.verb == "offer" and view.players > 2),
        *goods_taps(view.actor, terms.gives),
        *goods_taps(terms.partner, terms.wants),
        *(f"building {card}" for card in terms.buildings),
        *(f"wish {word}" for wish in reversed(terms.wishes) for word in wish_taps(wish)),
    ]


def building_taps(view, move):
    building = building_in(view, move)
    taps = [f"card {card}" for card in building.cards]
    if building.kind != MARKET:
        taps += [f"suit {building.kind}"] * (building.cards[0] >= JOKER)
        meanings = zip(building.cards, building.declared(), strict=True)
        taps += [f"rank {meant % RANKS}" for card, meant in meanings if card >= JOKER]
    return taps


def taps_for(view, move):
    """What a person would tap. One who is offered no number, or has the right one, taps none."""
    verb, args, slots = move
    me, cards, count = view.actor, [f"card {card}" for card in view.faces(slots)], None
    match verb:
        case "draw" | "discard":
            taps = goods_taps(me, args)
        case "buy" | "bribe":
            taps, count = [], args[0]
        case "bank":
            taps, count = [f"goods {me} {args[0]}", f"goods {me} {args[1]}"], args[2]
        case "build":
            taps = building_taps(view, move)
        case "demolish":
            taps = [f"building {args[0]}"]
        case "offer" | "counter":
            taps = trade_taps(view, move)
        case "reroll":
            taps = [f"goods {me} {args[0]}"]
        case "plunder":
            taps = [tap for s in range(view.players) for tap in goods_taps(s, args[4 * s :][:4])]
        case "swap":
            taps, count = [f"seat {args[0]}"], args[1]
        case _:
            taps = [f"seat {seat}" for seat in args]
    return [f"verb {verb}", *taps], count, [card for card in cards if card not in taps]


def assert_can_be_tapped(presenter, move):
    taps, count, cards = taps_for(presenter.view, move)
    if count and f"count {count}" not in presenter.tableau(tapped(presenter, taps)).chosen:
        pad = presenter.tableau(tapped(presenter, taps)).board.pad
        taps += [f"count {count}"] * bool(pad)
    assert presenter.notation.parse(tapped(presenter, taps + cards)) == move


@pytest.mark.parametrize(("players", "variant"), [(2, None), (4, "original,tame-jokers")])
def test_the_listed_moves_of_crazy_development_can_be_tapped(players, variant):
    state = load("crazy", 2 if variant else 1).start(Setup(players, variant))
    for state in positions(state, players, 13):  # noqa: B020
        presenter, moves = presenter_of("crazy", state), state.moves()
        for move in random.Random(0).sample(moves, min(12, len(moves))):
            assert_can_be_tapped(presenter, move)


def table(*stock, variant=None):
    hands = "h5 h7 d5 s5 c5 d9 d2 s9 c4 c6 joker joker2", "s2 s3 hq h2", "dk"
    scene = Scene(*hands, variant=variant).build(BOB, "s2 s3").give(BOB, 5, 5, 5, 4)
    return scene.give(ANN, *stock)


def rolled(*dice, stock=(4, 4, 4), variant=None):
    return table(*stock, variant=variant).roll(*dice)


UNLISTED = [
    (lambda: table(5, 5, 5), "build h5 joker=hk"),
    (lambda: table(5, 5, 5), "build joker=c2 joker2=c9"),
    (lambda: table(5, 5, 5), "build h5 d5 joker joker2"),
    (lambda: table(1, 1, 1), "build h5 joker=h2 with d2 s9 joker2"),
    (lambda: table(0, 1, 1), "build h5 d5 s5 c5 with d9 joker"),
    (lambda: table(0, 0, 5), "bank wood 2 vp with c4 joker joker2"),
    (lambda: table(5, 5, 5, 2), "draw 2 vp 5 wood 1 gold 4 stone"),
    (lambda: table(1, 3, 3, variant="original"), "buy 3 with d2 joker"),
    (lambda: table(5, 5, 5), "offer bob 2 wood d9 joker for 1 vp h2 any 7 quarry s2"),
    (lambda: table(5, 5, 5), "offer bob for joker any club"),
    (lambda: table(5, 5, 5), "offer cy 1 stone"),
    (lambda: table(5, 5, 5).do("offer bob d9 for any heart"), "accept hq"),
    (lambda: table(5, 5, 5).do("offer bob d9 for any heart"), "decline"),
    (lambda: table(5, 5, 5).do("offer bob d9"), "counter h2 quarry s2 for 3 gold d9"),
    (lambda: table(5, 5, 5, variant="original").do("offer bob d9"), "demolish s2"),
    (lambda: rolled(1, 1, 1), "steal cy"),
    (lambda: rolled(2, 2, 2), "demolish s2"),
    (lambda: rolled(3, 3, 3), "burn bob"),
    (lambda: rolled(4, 4, 4), "audit bob"),
    (lambda: rolled(5, 5, 5), "swap bob 2"),
    (lambda: rolled(5, 5, 5, stock=(0, 1, 0), variant="original"), "swap cy 3 with s9 joker"),
    (lambda: rolled(6, 6, 6, stock=(1, 0, 0)), "bribe 2 with d9 d2 joker2"),
    (lambda: rolled(1, 2, 4, stock=(1, 0, 0)), "reroll wood with joker"),
    (lambda: rolled(1, 2, 4), "pass"),
    (lambda: table(5, 5, 5).build(ANN, "c4 c6").roll(4, 6, 6), "plunder bob 1 wood cy 1 wood"),
    (lambda: table(7, 7, 6).build(ANN, "c4 c6").roll(4, 6, 1), "discard 1 gold 1 stone"),
    (lambda: table(5, 5, 5), "roll"),
]


@pytest.mark.parametrize(("scene", "line"), UNLISTED, ids=[line for _, line in UNLISTED])
def test_moves_that_no_list_has_can_be_tapped_too(scene, line):
    presenter = presenter_of("crazy", scene().state)
    presenter.view.check(move := presenter.notation.parse(line))
    assert_can_be_tapped(presenter, move)


def test_those_moves_are_of_every_kind():
    assert {line.split()[0] for _, line in UNLISTED} == set(VERBS)


def test_what_cannot_be_paid_for_is_not_lit():
    board = presenter_of("crazy", Scene("h5 h7").give(ANN, 1, 0, 3).state).tableau("").board
    assert board.lit == ["verb draw", "verb offer", "verb roll"]


def test_a_build_shows_the_resources_and_the_cards_that_it_would_spend():
    presenter = presenter_of("crazy", Scene("h5 h7 d9 s2").give(ANN, 2, 6, 4).state)
    mine = presenter.tableau("build h5 h7").board.fortunes[ANN]
    assert [stock.change for stock in mine.stocks] == [-2, -2, -1, 0]
    assert [card.word for card in mine.cards if not card.is_spent] == ["s2"]


def test_a_resource_is_taken_off_an_offer_by_a_tap_on_it():
    tableau = presenter_of("crazy", table(5, 5, 5).state).tableau("offer bob 2 wood for 1 gold")
    assert tableau.picks["less 0 2"] == "offer bob 1 wood for 1 gold"
    assert tableau.picks["less 1 0"] == "offer bob 2 wood"
