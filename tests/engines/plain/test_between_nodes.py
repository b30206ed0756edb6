"""Plain rules on the real protocol: every kind of request, with proofs, a drop and a restart."""

import pytest

from tests.packages import on_the_path, write_package
from tests.protocol.room import Room

LISTING = "from tests.engines.plain import games\nLISTING = games.listing(games.Medley)"


@pytest.fixture
def room(tmp_path):
    write_package(tmp_path, "samples", ["medley = medley:LISTING"], {"medley.py": LISTING})
    with on_the_path(tmp_path):
        yield Room("medley", 3)


def known(room, node):
    state = room[node].table.log.referee.state
    return {slot for pack in state.packs() for slot in pack if state.face(slot) >= 0}


def first_move(room, verb):
    node = room.mover()
    view = node.table.log.referee.state.view(node.number)
    return node, next(move for move in view.moves() if move.verb.startswith(verb))


def test_a_game_goes_through_every_request_and_a_drop_and_each_node_knows_only_its_own(room):
    assert [known(room, node) for node in range(3)] == [{*room.state.hand(n)} for n in range(3)]
    for verb in ("give", "mix", "flip", "spy", "return", "roll"):
        node, move = first_move(room, verb)
        node.perform(node.table.play(move))
        room.settle()
    spied = {*room.state.hand(1)} & {*range(4)}
    assert known(room, 0) & {*room.state.hand(1), *room.state.hand(2)} == spied
    hands = [room.hand(0), room.hand(2)]
    room[1].crash()
    room.drop(1)
    room.restart(2)
    assert [room.hand(0), room.hand(2)] == hands
    assert min(room.hand(1)) >= 0 and not {*room.hand(1)} & {*hands[0], *hands[1]}
    room.finish()
    assert room.blamed == [set(), set()]
