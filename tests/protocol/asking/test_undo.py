"""Taking a move back."""

import pytest

from engines import load
from node.saves.format import decode
from protocol.audit import Audit
from protocol.effects import Denied, Expired, Petitioned, Played, Served, Undone
from protocol.messages import AMEND
from protocol.motions import Amendment, Objection, Undo, write_motion
from tests.protocol.room import Room


def after_a_move(game="shelfie", size=3, **options):
    """A room, the node that has just moved, and the public state before that."""
    room = Room(game, size, **options)
    room.wait()
    node, before = room.mover().number, room.state.public()
    room.play()
    return room, node, before


def play_until(room, is_wanted):
    """The seat that made the first such move, which is the last that was made."""
    while True:
        told = len(room[0].told)
        room.play()
        facts = [fact for fact in room[0].told[told:] if isinstance(fact, Played | Served)]
        if is_wanted(*facts):
            return facts[0]


def refusal(room, node, *args):
    with pytest.raises(Objection) as refused:
        room.do(node, "undo", node, *args)
    return refused.value.code


def test_a_move_goes_back_once_every_other_node_allows_it():
    room, node, before = after_a_move()
    room.do(node, "undo", node)
    first, second = {0, 1, 2} - {node}
    assert [len(room[n].heard(Petitioned)) for n in (node, first, second)] == [0, 1, 1]
    room.answer(first)
    assert room[node].table.status().petitions[0].awaited == (second,)
    assert room.state.public() != before
    room.answer(second)
    assert [each.table.log.referee.state.public() for each in room.nodes] == [before] * 3
    assert [each.table.status().petitions for each in room.nodes] == [()] * 3
    assert not any(each.heard(Expired) for each in room.nodes)
    assert not room[node].table.status().log.is_practice
    room.finish()


def test_a_denied_request_cannot_be_repeated_at_once():
    room, node, _ = after_a_move()
    denier = (node + 1) % 3
    room.do(node, "undo", node)
    room.answer(denier, allow=False)
    assert [[denied.by for denied in each.heard(Denied)] for each in room.nodes] == [[denier]] * 3
    assert refusal(room, node) == "request.too-soon"
    room[node].table.floor.agenda._denials.clear()  # as a pest's own program would
    room.do(node, "undo", node)
    assert len(room[denier].heard(Petitioned)) == 1
    room.wait(31)
    room.do(node, "undo", node)
    assert len(room[denier].heard(Petitioned)) == 2


def test_a_minute_of_silence_is_a_denial():
    room, node, _ = after_a_move()
    room.do(node, "undo", node)
    room.wait(60)
    assert not room[node].heard(Denied)
    room.wait(1)
    assert room[node].heard(Denied)


def test_the_game_goes_on_while_one_asks_and_the_request_then_lapses():
    room, node, _ = after_a_move()
    room.do(node, "undo", node)
    room.answer((node + 2) % 3)
    room.play()
    assert [len(each.heard(Expired)) for each in room.nodes] == [1] * 3
    room.answer()
    assert not room[node].heard(Undone)


@pytest.mark.parametrize(
    ("game", "code"), [("crazy", "undo.rolled"), ("shelfie", "undo.drawn"), ("lands", "undo.dealt")]
)
def test_it_never_crosses_luck_and_says_which(game, code):
    room = Room(game, 2)
    room.wait()
    if game == "crazy":
        played = play_until(room, lambda _, *served: any(len(s.outcome) == 3 for s in served))
    else:
        played = play_until(room, lambda _, *served: served)
    assert refusal(room, played.seat) == code


def test_a_shown_card_goes_back_into_the_hand_and_stays_open():
    room = Room("lands", 2)
    room.wait()
    played = play_until(room, lambda played, *served: played.move.cards and not served)
    seat, (slot,) = played.seat, played.move.cards
    room.do(seat, "undo", seat)
    room.answer()
    theirs = room[1 - seat].table.log.referee.state
    assert (theirs.holder(slot), theirs.is_open(slot)) == (seat, True)
    assert theirs.view(1 - seat).face(slot) == played.after.face(slot)
    room.do(seat, "play", played.move)
    assert room.state.public() == played.after.public()
    room.finish()


def test_it_never_crosses_the_showing_of_someone_elses_card():
    room = Room("lands", 2)
    room.wait()
    played = play_until(room, lambda played, *served: played.move.cards and not served)
    marks = room.log.referee.takebacks._marks
    marks[played.step] = marks[played.step]._replace(seat=1 - played.seat)
    with pytest.raises(Objection, match="someone else's card"):
        room.log.referee.vet(Undo(1 - played.seat, played.step, len(room.log), 0))


def test_alone_it_asks_nobody_crosses_anything_and_makes_the_game_practice():
    room = Room("crazy", 1, seat_nodes=[0, 0])
    room.play(40)
    starts = [fact for fact in room[0].heard(Played) if fact.seat == 0]
    room.do(0, "undo", 0, 7)
    assert room.state.public() == starts[-7].before.public()
    room.do(0, "undo", 0, 99)
    assert room.state.public() == starts[0].before.public()
    assert refusal(room, 0) == "undo.no-move"
    room.restart(0)
    assert room[0].table.status().log.is_practice
    room.finish()


def test_a_line_of_several_moves_goes_back_as_one():
    room = Room("shelfie", 1, seat_nodes=[0, 0])
    room.play(8)
    own = [fact for fact in room[0].heard(Played) if fact.seat == 0]
    room.do(0, "undo", 0, 1, {own[-1].step, own[-2].step})
    assert room.state.public() == own[-3].before.public()


def test_an_audit_has_the_line_that_stood():
    room, node, _ = after_a_move()
    room.do(node, "undo", node)
    room.answer()
    room.play()
    audit = Audit(room.charter, load("shelfie"), decode(bytes(room[0].disk)).records, ())
    _, second = room[0].heard(Played)
    assert [fact.step for fact in audit.line if isinstance(fact, Played)] == [second.step]


def test_it_is_off_with_the_first_release_at_the_table():
    room, node, _ = after_a_move(outdated=[0, 1, 2])
    assert refusal(room, node) == "table.older-version"


def test_nobody_can_ask_to_take_anothers_move_back():
    room, node, _ = after_a_move()
    other = room[(node + 1) % 3].table
    other.floor.agenda._is_in_order = lambda item: True
    room.do(other.node, "undo", node)
    assert not any(each.heard(Petitioned) for each in room.nodes)


def test_an_amendment_without_every_consent_is_no_message():
    room, node, _ = after_a_move()
    mover, head = room.mover(), room.log.head
    room.do(node, "undo", node)
    room.answer(mover.number)
    (item,) = mover.table.floor.agenda._items.values()
    short = Amendment(write_motion(item.motion), 0, tuple(sorted(item.consents.items())))
    room.inject(room.log.sign(mover.keys, mover.number, 0, AMEND, short))
    assert (room.heads, room.blamed) == ({head}, [set()] * 3)


def test_a_consent_serves_once():
    room, node, _ = after_a_move()
    room.do(node, "undo", node)
    room.answer()
    (amendment,) = room.log.steps[-1]
    head = room.log.head
    room.inject(room.log.sign(room[node].keys, node, 0, AMEND, amendment.payload))
    assert (room.heads, room.blamed) == ({head}, [{node}] * 3)


def test_a_mover_that_signs_both_a_move_and_an_amendment_is_named():
    room, node, _ = after_a_move()
    mover = room.mover().number
    move = room.signed_move(mover)
    room.do(node, "undo", node)
    room.answer()
    room.inject(move)
    assert room.blamed == [{mover}] * 3
