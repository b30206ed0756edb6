"""Hearts among four nodes, through all that can befall a table."""

from hearts.cards import WORDS
from hearts.rules import hand_of

from engines.bits import members
from tests.examples.deals import forced, hearts_installed
from tests.protocol.room import Room
from tests.protocol.secrecy import check_knows_only_its_own


def own_state(room):
    return room.mover().table.log.referee.state


def could_revoke(room):
    """The mover's cards that it may play, and those that it may not, if it is to follow."""
    state = own_state(room)
    legal = sum(state.codes())
    illegal = hand_of(state.record, state.mover) & ~legal
    return (members(legal), members(illegal)) if illegal and state.record.played % 4 else None


def force(room, card):
    node = room.mover()
    node.perform(node.table.play(forced(own_state(room), WORDS[card])))
    room.settle()


def test_a_revoke_outlasts_a_take_back_a_new_player_and_anothers_drop_and_blames_no_node(tmp_path):
    with hearts_installed(tmp_path):
        room = Room("hearts", 4)
        room.wait()
        room.play(8)
        while not could_revoke(room):
            room.play()
        seat, (_, illegal) = room.state.mover, could_revoke(room)
        force(room, illegal[0])
        honest = room.state.mover
        room.play()
        room.do(honest, "undo", honest)
        room.answer()
        assert room.state.mover == honest and any(map(room.state.is_open, room.state.hand(honest)))

        hand = room.hand(seat)
        room.take_seat(seat, "Eve")
        assert room.hand(seat) == hand
        lost = next(other for other in range(4) if other not in (seat, honest))
        room[lost].crash()
        room.drop(lost)
        for node in room.running:
            check_knows_only_its_own(node.table, try_keys=False)

        while room.state.record.deal == 1:
            room.play()
        assert room.state.scores() == [-26 * (each == seat) for each in range(4)]
        assert len(room.heads) == 1 and not any(room.blamed)
