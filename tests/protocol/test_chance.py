"""Commit and reveal: fresh, unbiased, and in no single node's hands."""

from collections import Counter
from itertools import product

import pytest

from protocol import chance
from protocol.chance import Lots, draw, own_commitment, permuted
from protocol.effects import Served
from protocol.keys import Keys
from protocol.messages import Message
from tests.protocol.nodes import keys_for
from tests.protocol.room import Room

TABLE = bytes(16)
ROLLS = 216 * 25
CHI_SQUARED_215 = 284.8  # exceeded by chance once in 1,000, with 215 degrees of freedom
CHI_SQUARED_23 = 49.7


def rolls(keys, count):
    lots = Lots(TABLE, [k.public for k in keys], [own_commitment(TABLE, k, 0, 0) for k in keys])
    for _ in range(count):
        casting = lots.cast()
        step = next(casting)
        sent = {node: step.compose(node, b"", keys[node]) for node in step.speakers}
        with pytest.raises(StopIteration) as done:
            casting.send({node: step.check(node, b"", sent[node]) for node in sent})
        yield tuple(draw(done.value.value, (6, 6, 6)))


def chi_squared(outcomes, kinds):
    counts = Counter(outcomes)
    expected = counts.total() / len(kinds)
    return sum((counts[kind] - expected) ** 2 / expected for kind in kinds)


def test_dice_pass_a_chi_squared_test():
    triples = list(product(range(6), repeat=3))
    assert chi_squared(rolls(keys_for(0, 4), ROLLS), triples) < CHI_SQUARED_215


@pytest.mark.parametrize("honest", range(4))
def test_dice_stay_fair_when_all_nodes_but_one_use_fixed_values(honest, monkeypatch):
    keys, own_value = keys_for(1, 4), chance.own_value
    monkeypatch.setattr(
        chance,
        "own_value",
        lambda k, *when: own_value(k, *when) if k is keys[honest] else bytes(32),
    )
    assert chi_squared(rolls(keys, ROLLS), list(product(range(6), repeat=3))) < CHI_SQUARED_215


def test_every_order_of_four_cards_is_as_likely():
    orders = [tuple(permuted(seed.to_bytes(4), 4)) for seed in range(2400)]
    assert len(set(orders)) == 24
    assert chi_squared(orders, set(orders)) < CHI_SQUARED_23


def test_a_bound_near_the_word_size_has_no_modulo_bias():
    """Taking 64 bits modulo this bound would land in its first third half of the time."""
    bound = 3 * 2**62
    low = sum(number < bound // 3 for number in draw(b"seed", [bound] * 3000))
    assert 900 < low < 1100


@pytest.mark.parametrize("changed", range(3))
def test_changing_any_one_secret_changes_the_tiles_and_the_goals(changed):
    def set_up(keys):
        room = Room("shelfie", keys=keys)
        drawn = [served.outcome for served in room[0].heard(Served) if served.outcome]
        return drawn[0], drawn[-1], [room.hand(seat) for seat in range(3)]

    keys = keys_for(0, 3)
    usual = set_up(keys)
    assert set_up(keys) == usual
    keys[changed] = Keys(b"another secret")
    assert all(one != other for one, other in zip(set_up(keys), usual, strict=True))


def test_nobody_reveals_before_the_move_that_causes_the_roll_is_in_the_log():
    room = Room("crazy", 2)
    room.wait()
    sent = len(room.wire)
    value = chance.own_value(room[0].keys, 0, room.log.referee.lots.event)
    assert not any(value in frame for frame in room.wire)
    room.type("roll")
    kinds = [Message.read(frame, room.charter).kind for frame in room.wire[sent:]]
    assert kinds == ["move", "reveal", "reveal"]
    assert any(value in frame for frame in room.wire)


def test_what_a_player_chooses_does_not_steer_the_next_roll():
    def dice_after(*commands):
        room = Room("crazy", 2)
        for command in (*commands, "roll"):
            room.type(command)
        return room[0].heard(Served)[-1].outcome

    assert dice_after() == dice_after("bank wood gold") == dice_after("bank gold wood")
