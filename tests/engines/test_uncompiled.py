"""A function's twin in Python does just what its machine code does."""

import json
import random
from functools import partial
from importlib import import_module
from itertools import product

import msgpack
import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from numba import int64
from numba.extending import intrinsic

from ai.policy import RULES_ALONE, policy_for
from ai.understudy import understudy_move
from engines import compiler, load, uncompiled
from engines.bits import lowest, size
from engines.compiler import compiled, overwrite, scratch
from engines.dealer import Dealer
from engines.haste import hurried
from engines.record import layout
from engines.rng import below, new_rng
from engines.terms import Setup
from tests.engines.suite import NAMES

INT64 = st.integers(-(2**63), 2**63 - 1)
PAD = layout([("small", "i1", 2), ("byte", "u1"), ("wide", "i8")], slots=1, asks=1)


@pytest.fixture(autouse=True, scope="module")
def as_if_nothing_were_compiled():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(compiler._Compiled, "_is_at_hand", lambda self, args: False)
        yield


def both(work):
    """In machine code, and in Python."""
    return work(), hurried()(work)()


@compiled
def operators(a, b):
    bits = (a << (b & 63), a >> (b & 63), a & b, a | b, a ^ b, ~a, size(a), lowest(a | 1 << 63))
    return a + b, a - b, a * b, -a, a // (b & 7), a % (b & 7), bits


@compiled
def narrow_fields(pad, a):
    pad.small[0], pad.byte = a, a >> 8
    pad.small[1] += a >> 16
    pad.wide = 1 << (pad.small[0] & 63) | pad.small[0] * pad.small[1] * 1000
    spare = scratch(1, PAD)
    overwrite(spare[0], pad)
    spare[0].byte -= 200
    is_odd, is_large = pad.small[0] & 1 == 1, pad.byte > 100
    total = sum(pad.small) + abs(pad.small[0])
    for small in pad.small:
        total += small * 100
    return is_odd + is_large, ~is_odd, total, spare[0].byte, spare[0].wide, np.int8(a)


@given(INT64, INT64)
@example(-(2**63), 0)
@example(2**63 - 1, 63)
def test_integers_wrap_at_64_bits_and_a_division_by_zero_gives_zero(a, b):
    machine, python = both(lambda: operators(a, b))
    assert repr(python) == repr(machine)


@given(INT64)
@example(128)
def test_narrow_fields_are_widened_when_read_and_cut_when_written(a):
    def work():
        pad = np.zeros(1, PAD)
        return narrow_fields(pad[0], a), pad.tobytes()

    machine, python = both(work)
    assert repr(python) == repr(machine)


@compiled
def at_the_edges(numbers):
    a, b = numbers[0], numbers[1]
    return abs(a), -a, ~a, a + b, a - b, a * b, a << 1, a >> 1, (a - b) >> 1, a - 1, ~a + 1


@pytest.mark.parametrize("kind", [np.int8, np.int32, np.int64, np.uint8, np.uint32, np.uint64])
def test_the_least_and_greatest_of_each_width_are_worked_on_alike(kind):
    limits = np.iinfo(kind)
    for pair in product((limits.min, 1, limits.max), repeat=2):
        machine, python = both(partial(at_the_edges, np.array(pair, kind)))
        assert repr(python) == repr(machine), pair


def test_the_generator_of_chance_gives_the_same_numbers():
    def work():
        rng = new_rng(1)
        return [below(rng, bound) for bound in range(1, 200)]

    machine, python = both(work)
    assert python == machine


@intrinsic
def seven(typing):
    return int64(), lambda context, *_: context.get_constant(int64, 7)


@compiled
def lucky():
    return seven()


@compiled
def luckier():
    return lucky() + 1


def test_only_a_function_that_uses_an_intrinsic_of_its_own_waits_for_the_compiler():
    assert (hurried()(luckier)(), luckier.signatures, len(lucky.signatures)) == (8, [], 1)


def every_way_to_play():
    for name in ("shelfie", "crazy", "lands"):
        pieces = import_module(f"tests.engines.{name}.pieces")
        for version, setups in ((None, "SETUPS"), (1, "SPRINT_SETUPS")):
            for seed, setup in enumerate(getattr(pieces, setups, ())):
                yield pytest.param(load(name, version), setup, seed, id=f"{name}-{setups}-{seed}")
    for name, players in (("connect4", 2), ("hearts", 4)):
        yield pytest.param(import_module(f"{name}.game").GAME, Setup(players), 0, id=name)


def story_of(game, setup, seed):
    """At each step of a random game: the whole record, what is hashed, and what is shown."""
    state, dealer, rng, story = game.start(setup), Dealer(seed), random.Random(seed), []
    while not state.over:
        if (seat := state.mover) is None:
            dealer.serve_one(state)
        else:
            view = state.view(seat)
            move = view.move_for(rng.choice(codes := view.codes()))
            words = game.notation(view, NAMES[: state.players], seat)
            story.append((codes, repr(move), words.format(move)))
            if rng.random() < 0.1:
                story.append((json.dumps(words.describe()), words.preview(move)))
            state.check(move)
            state.apply(move)
        story.append((state.array.tobytes(), msgpack.packb(state.public())))
    return [*story, repr((state.scores(), state.winners()))]


@pytest.mark.parametrize(("game", "setup", "seed"), [*every_way_to_play()])
def test_a_whole_game_has_the_same_state_at_every_step(game, setup, seed):
    machine, python = both(lambda: story_of(game, setup, seed))
    for step, (ours, theirs) in enumerate(zip(python, machine, strict=True)):
        assert ours == theirs, f"step {step}"


@pytest.mark.parametrize("name", ["shelfie", "crazy", "lands"])
def test_the_understudy_opens_as_the_compiled_greedy_does(name):
    def opening():
        state = load(name).start(import_module(f"tests.engines.{name}.pieces").SETUPS[0])
        dealer, moves = Dealer(0), []
        for seed in range(4 if name == "shelfie" else 40):
            dealer.serve(state)
            moves.append(understudy_move(policy_for(name), seed, state.view(state.mover), 1))
            state.apply(moves[-1])
        return moves

    machine, python = both(opening)
    assert python == machine
    waited_for = {function for function, twin in uncompiled._twins.items() if twin is function}
    assert waited_for <= {lucky}, "an intrinsic needs a twin, or a first game waits for it"


def test_with_no_greedy_of_its_own_the_understudy_still_blocks_a_line():
    state = import_module("connect4.game").GAME.start(Setup(2))
    for column in (0, 6, 0, 5, 0):
        state.apply(state.move_for(column))
    with hurried():
        assert understudy_move(RULES_ALONE, 0, state.view(1), 60) == state.move_for(0)
