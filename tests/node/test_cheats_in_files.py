"""What `verify`, `export` and `replay` make of a game with a cheat, or of one that is not over."""

import pytest

from node.saves.format import encode
from protocol.messages import NOTES
from tests.node.in_process import nodealer, verified
from tests.protocol.room import Room
from tests.protocol.test_cheats import split_the_log


def save_of(node, tmp_path, *more):
    records = [("keys", node.keys.secret, b""), *more]
    (path := tmp_path / "game.save").write_bytes(node.disk + b"".join(map(encode, records)))
    return path


@pytest.mark.parametrize("record", ["evidence", "message"])
@pytest.mark.parametrize("kind", sorted(NOTES))
def test_a_note_put_into_a_record_blames_nobody(tmp_path, record, kind):
    room = Room("shelfie", 2)
    save = save_of(room[0], tmp_path, (record, room[1].table._note(kind, None).frame))
    failure = nodealer("verify", save).failure
    assert ("it is a note" in failure, "Bob" in failure) == (True, False)


def test_a_record_names_a_cheat_whose_evidence_lies_on_a_line_that_was_taken_back(tmp_path):
    room = Room("shelfie")
    cheat = split_the_log(room)
    room.wait(3)
    room.drop(cheat)
    save, record = save_of(room.running[0], tmp_path), tmp_path / "game.record"
    assert nodealer("export", save, record).status == 0
    assert [named["name"] for named in verified(record)["cheats"]] == [room.charter.name_of(cheat)]
    assert verified(record) == verified(save)
    assert room.running[0].keys.secret not in record.read_bytes()


def hands_shown(save):
    positions = nodealer("replay", save, "--json").objects
    players = [player for position in positions for player in position["view"]["players"]]
    return {player["name"] for player in players if player["card"] is not None}


def test_a_replay_shows_an_inherited_hand_only_once_the_game_is_over(tmp_path):
    room = Room("shelfie", 2)
    room[1].perform(room[1].table.leave())
    room.wait()
    room.play(2)
    assert hands_shown(save_of(room[0], tmp_path)) == {"Ann"}
    room.finish()
    assert hands_shown(save_of(room[0], tmp_path)) == {"Ann", "Bob"}


def test_the_unfinished_save_of_people_at_one_keyboard_shows_none_of_their_hands(tmp_path):
    room = Room("shelfie", 1, seat_nodes=[0, 0])
    room.play(2)
    assert hands_shown(save_of(room[0], tmp_path)) == set()
