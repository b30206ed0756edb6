"""The random-play checks that every game must pass."""

import json
import random

import msgpack
import pytest

from engines.dealer import Dealer
from engines.record import UNKNOWN
from engines.terms import BadMove, Move, Shuffle, Turn

NAMES = ["Ann", "Mary Lou", "李雷", "for"]
MAX_STEPS = 30_000


def play_checked_game(game, setup, seed, conserved):
    """Play at random. Beside the dealer's state runs a spectator's, which is told no hidden face.

    `conserved(state)` asserts that the game's own pieces are all there.
    """
    rng, dealer = random.Random(seed), Dealer(seed)
    state, spectator = game.start(setup), game.start(setup)
    for _ in range(MAX_STEPS):
        assert spectator.public() == state.public(), "a hidden face has changed the public state"
        assert sorted(state.record.face) == list(range(len(state.record.face)))
        conserved(state)
        match request := state.awaits():
            case None:
                break
            case Turn(seat):
                move = _move(game, state, seat, rng)
                spectator.learn({slot: state.face(slot) for slot in move.cards})
                spectator.check(move)
                spectator.apply(move)
            case _:
                before = state.copy()
                outcome = dealer.serve_one(state)
                _tell_served(game, before, outcome, state)
                if isinstance(request, Shuffle):
                    spectator.learn(dict.fromkeys(request.slots, UNKNOWN))
                spectator.learn(dict(enumerate(state.view(None).record.face)))
                spectator.serve(outcome)
    assert state.over, f"seed {seed}: the game has not ended"
    assert (spectator.scores(), spectator.winners()) == (state.scores(), state.winners())
    assert state.winners()
    assert msgpack.unpackb(msgpack.packb(state.public())) == state.public()
    return state


def _notation(game, state, seat):
    return game.notation(state.view(seat), NAMES[: state.players], seat)


def _move(game, state, seat, rng):
    view, notation = state.view(seat), _notation(game, state, seat)
    _check_view(view, seat)
    codes = view.codes()
    assert codes and codes == state.codes(), "the listed moves depend on unseen faces"
    assert len(set(codes)) == len(codes)
    for code in rng.sample(codes, min(len(codes), 3)):
        move = view.move_for(code)
        view.check(move)
        text = notation.format(move)
        assert notation.parse(text) == move, text
        assert notation.split(text) == [text]
        assert all(isinstance(line, str) for line in notation.preview(move))
    assert notation.prompt()
    json.dumps(notation.describe())
    _try_a_mangled_move(state, move, rng)

    before, by_code = state.copy(), state.copy()
    state.apply(move)
    by_code.rules.play(by_code.record, code)
    assert by_code.public() == state.public(), f"{text}: the code and the move differ"
    onlooker = _notation(game, before, None)
    onlooker.view.learn({slot: before.face(slot) for slot in move.cards})
    assert onlooker.format(move) == text
    assert onlooker.tell_move(move, state.view(None))
    return move


def _tell_served(game, before, outcome, after):
    for seat in (None, *range(after.players)):
        lines = _notation(game, before, seat).tell_served(outcome, after.view(seat))
        assert all(isinstance(line, str) and line for line in lines)


def _check_view(view, seat):
    for slot, face in enumerate(view.record.face):
        assert (face != UNKNOWN) == bool(view.record.seen[slot] >> seat & 1)
        if view.holder(slot) == seat:
            assert face != UNKNOWN
        elif view.holder(slot) is None and not view.is_open(slot):
            assert face == UNKNOWN


def _try_a_mangled_move(state, move, rng):
    """Whatever a peer sends is either refused, changing nothing, or safe to apply."""
    args, cards = list(move.args), list(move.cards)
    junk = rng.choice([-(2**31), -1, 0, 1, 2, 3, 5, 9, 40, 64, 127, 128, 256, 2**31 - 1])
    target = cards if rng.random() < 0.2 else args
    place = rng.randrange(len(target) + 1)
    target[place : place + rng.randrange(2)] = [junk] * rng.randrange(2)
    mangled = Move(move.verb, tuple(args), tuple(cards))
    before = state.array.tobytes()
    with pytest.raises(BadMove):
        state.check(move._replace(verb="cheat"))
    try:
        state.check(mangled)
    except BadMove as refusal:
        assert str(refusal)
    else:
        state.copy().apply(mangled)
    assert state.array.tobytes() == before
