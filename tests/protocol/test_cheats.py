"""A dishonest node is refused and named. What it did not sign blames nobody."""

import pytest

from engines import load
from node.saves.format import decode
from protocol.audit import Audit
from protocol.cards.group import BASE, add
from protocol.effects import Cheated, Rewound
from protocol.messages import Message
from protocol.spectator import Spectator
from protocol.wire import Frame, pack, sign
from tests.protocol.nodes import keys_for
from tests.protocol.room import Room

CHEAT = 1


def lying(kind, change):
    """Bob changes the payload of his first message of this kind, and then says no more."""

    def tamper(room, message):
        if (message.author, message.kind) == (CHEAT, kind):
            room.tamper = None
            room[CHEAT].send = lambda node, frame: None
            room.refused_at = message.step
            return [room.forge(message, payload=change(message.payload))]
        return None

    return tamper


def assert_named(room, reason):
    for node in (room[0], room[2]):
        (cheated,) = node.heard(Cheated)
        assert cheated.node == CHEAT
        assert reason in cheated.reason
        assert len(node.table.log) == room.refused_at


def play_until_refused(room):
    while not room[0].heard(Cheated):
        room.play()


def with_first_cipher(payload, cipher):
    ciphers, *proof = payload
    return ((cipher, *ciphers[1:]), *proof)


@pytest.mark.parametrize(
    ("kind", "change", "reason"),
    [
        ("reveal", lambda sent: (bytes(32), sent[1]), "does not match its commitment"),
        ("reveal", lambda sent: "anything", "does not have the form"),
        ("shuffle", lambda sent: with_first_cipher(sent, sent[0][1]), "shuffle"),
        ("shuffle", lambda s: with_first_cipher(s, (s[0][0][0], add(s[0][0][1], BASE))), "shuffle"),
        ("shares", lambda sent: ((BASE, *sent[0][1:]), sent[1]), "share is false"),
    ],
    ids=["false reveal", "junk", "doubled card", "swapped card", "false share"],
)
def test_a_false_step_in_the_set_up_is_refused(kind, change, reason):
    assert_named(Room("shelfie", tamper=lying(kind, change)), reason)


@pytest.mark.parametrize(
    ("kind", "change", "reason"),
    [
        ("move", lambda sent: (sent[0], (2**31 - 1,) * len(sent[1]), *sent[2:]), "illegal"),
        ("move", lambda sent: ("\x1b[2Jwin", *sent[1:]), "illegal"),
        ("show", lambda sent: (((sent[0][0] + 1) % 12,), sent[1]), "not the card held"),
    ],
    ids=["illegal move", "unknown move", "false claim about a hidden card"],
)
def test_a_false_step_in_play_is_refused(kind, change, reason):
    room = Room("shelfie", tamper=lying(kind, change))
    play_until_refused(room)
    assert_named(room, reason)
    assert "\x1b" not in room[0].heard(Cheated)[0].reason


def test_a_move_that_plays_a_card_it_does_not_hold_is_refused():
    def other_face(room, message):
        if message.kind == "move" and message.payload[3]:
            *move, (faces, proof) = message.payload
            room.cheat, room.tamper = message.author, None
            return [room.forge(message, payload=(*move, ([faces[0] ^ 1, *faces[1:]], proof)))]
        return None

    room = Room("lands", 2, tamper=other_face)
    while room.tamper:
        room.play()
    assert room[1 - room.cheat].heard(Cheated) == [
        Cheated(room.cheat, "a card shown is not the card held")
    ]


def test_a_move_out_of_turn_is_refused_and_the_game_goes_on():
    room = Room("shelfie")
    mover = room.mover()
    other, head = (mover.number + 1) % 3, room.log.head
    log = mover.table.log
    frame = log.sign(room[other].keys, other, 0, "move", (*mover.choose(), ()))
    room.inject(frame, to=[mover.number])
    assert mover.heard(Cheated) == [Cheated(other, "it is out of turn")]
    assert room.heads == {head}
    room.finish()
    assert room.blamed == [{other}] * 3


def test_a_different_public_state_is_caught_at_its_first_step():
    def diverge(room, message):
        return [room.forge(message, state=bytes(32))] if message.author == CHEAT else None

    assert Room("shelfie", tamper=diverge)[0].heard(Cheated)[0] == Cheated(
        CHEAT, "its copy of the game differs from ours"
    )


def test_the_evidence_is_in_the_save_for_anyone_to_check():
    room = Room("shelfie", tamper=lying("reveal", lambda sent: (bytes(32), sent[1])))
    audit = Audit(room.charter, load("shelfie"), decode(bytes(room[0].disk)).records, ())
    assert audit.cheats == [Cheated(CHEAT, "its reveal does not match its commitment")]


def test_forged_and_replayed_messages_change_nothing_and_blame_nobody():
    room, elsewhere = Room("shelfie"), Room("shelfie", keys=keys_for(0, 3)[::-1])
    room.play(4)
    mover = room.mover()
    genuine = mover.table.log.sign(mover.keys, mover.number, 0, "move", (*mover.choose(), ()))
    body, signature, key = Frame.read(genuine)
    stranger, neighbour = keys_for(1, 1)[0], room[(mover.number + 1) % 3].keys
    content = (room.charter.hash, *Message.read(genuine, room.charter)[:7])
    forgeries = [
        pack((body[:-1] + bytes([body[-1] ^ 1]), signature, key)),
        pack((body, bytes(64), key)),
        sign(stranger.signing, content),
        sign(neighbour.signing, content),
    ]
    head, dropped = room.log.head, room[0].table.gate.dropped
    for frame in forgeries:
        room.inject(frame)
    assert room[0].table.gate.dropped == dropped + len(forgeries)
    for frame in [*elsewhere.wire, *room.wire]:
        room.inject(frame)
    assert room.heads == {head}
    assert room.blamed == [set()] * 3
    room.finish()


def split_the_log(room):
    """The mover tells each of the other two of a different move."""
    cheat, log = room.mover(), room.mover().table.log
    others = [node.number for node in room.nodes if node is not cheat]
    for move, victim in zip(log.referee.state.moves(), others, strict=False):
        room.inject(log.sign(cheat.keys, cheat.number, 0, "move", (*move, ())), to=[victim])
    cheat.crash()
    return cheat.number


def test_two_messages_for_one_step_halt_the_table_until_it_is_reseated_from_the_last_common_step():
    room = Room("shelfie")
    room.play(3)
    common = len(room.log)
    cheat = split_the_log(room)
    room.play()  # on one side of the split
    room.wait(3)
    assert room.blamed == [{cheat}] * 2
    assert all(node.table.halted for node in room.running)
    assert room.mover() is None
    room.drop(cheat)
    assert [node.heard(Rewound) for node in room.running] == [[Rewound(common)]] * 2
    assert room.log.steps[common][0].kind == "reseat"
    room.restart(room.running[0].number)
    room.finish()


def test_a_second_message_for_an_old_step_cannot_undo_what_all_have_built_on():
    room = Room("shelfie")
    first, log = room.mover(), room.log
    late = log.sign(first.keys, first.number, 0, "move", (*room.state.moves()[-1], ()))
    first.perform(first.table.play(room.state.moves()[0]))
    room.settle()
    room.play(7)
    first.crash()
    head = room.log.head
    room.inject(late)
    room.drop(first.number)
    assert head in room.log.heads
    room.finish()


def test_a_node_that_refused_one_version_still_follows_those_who_took_the_other():
    room = Room("shelfie")
    cheat = room.mover()
    victim = room[(cheat.number + 2) % 3]
    room.inject(room.log.sign(cheat.keys, cheat.number, 0, "move", None), to=[victim.number])
    room.play(2)
    assert len(room.heads) == 1
    assert victim.table.halted


def test_a_spectator_that_was_shown_a_move_of_its_own_finds_its_way_back():
    room = Room("shelfie")
    spectator = Spectator(room.charter, load("shelfie"), keys_for(9, 1)[0], room.now)
    cheat, moves = room.mover(), room.state.moves()
    private = room.log.sign(cheat.keys, cheat.number, 0, "move", (*moves[-1], ()))
    for frame in [*room.wire, private]:
        list(spectator.receive(frame, room.now))
    cheat.perform(cheat.table.play(moves[0]))
    room.settle()
    room.play(4)
    for _ in range(3):
        sent = len(room.wire)
        room.wait(1)
        room.inject(next(spectator.tick(room.now)).frame)
        for frame in room.wire[sent:]:
            list(spectator.receive(frame, room.now))
    assert spectator.log.head == room.log.head
