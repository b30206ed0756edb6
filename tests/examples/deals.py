"""Positions of Hearts."""

from hearts.cards import WORDS
from hearts.game import GAME

from engines.dealer import Dealer
from engines.terms import Move, Pass, Setup, Show
from tests.packages import on_the_path, write_package

NAMES = ["Ann", "Bob", "Cy", "Di"]
ANN, BOB, CY, DI = range(4)

# Bob has no club but the three, and Di has no club at all.
HANDS = [
    "2c 4c 5c 6c 7c ac 2d 3d 2s 3s 2h 3h 4h",
    "3c 4d 5d 6d 7d 4s 5s 6s 7s 5h 6h 7h 8h",
    "8c 9c 10c jc qc kc 8d 9d 8s 9s 10s 9h 10h",
    "10d jd qd kd ad js qs ks as jh qh kh ah",
]


def hearts_installed(site):
    write_package(site, "nodealer-hearts", ["hearts = hearts:LISTING"])
    return on_the_path(site)


def dealt(hands=HANDS, *, deal=4, variant=None):
    """Ann has the two of clubs. In the fourth deal, nobody passes."""
    state = GAME.start(Setup(4, variant))
    state.record.deal = deal - 1
    state.serve([ANN])
    state.serve()
    for seat, hand in enumerate(hands):
        state.learn(dict(zip(range(seat, 52, 4), map(WORDS.index, hand.split()), strict=True)))
    state.serve()
    return state


def notation(state, seat):
    return GAME.notation(state.view(seat), NAMES, seat)


def make(state, move):
    """Returns what a spectator is told, up to the next move or the end of the deal."""
    state.check(move)
    onlooker, dealer = notation(state, None), Dealer(0)
    onlooker.view.learn({slot: state.face(slot) for slot in move.cards})
    state.apply(move)
    lines = onlooker.tell_move(move, state.view(None))
    while isinstance(state.awaits(), Pass | Show):
        onlooker = notation(state, None)
        lines += onlooker.tell_served(dealer.serve_one(state), state.view(None))
    return lines


def typed(state, *lines):
    for line in lines:
        make(state, notation(state, state.mover).parse(line))
    return state


def forced(state, word):
    """The move of an altered program, which plays this card whatever else it holds."""
    faces = {state.face(slot): slot for slot in state.hand(state.mover)}
    return Move("play", cards=(faces[WORDS.index(word)],))
