"""The line that says whom to drop names the right node, and `drop` then takes that name."""

from types import SimpleNamespace

import pytest

from engines.seats import read_seat
from node.session.desk.display import Display
from node.session.play.alerts import alert_for, command_for
from node.session.play.voting import Voting
from node.session.refusal import Refusal
from tests.protocol.adversary import twin_of
from tests.protocol.room import Room
from tests.protocol.test_old_keys import after_leaving
from tests.protocol.test_reseat import silent_from


def drop(node, name):
    Voting(node.table, Display()).vote(node.table.status(), name, against=True)


def test_a_leavers_key_is_named_and_dropped_in_place_of_its_heir():
    room = after_leaving()
    with pytest.raises(Refusal, match="Bob is a bot at Cy's"):
        drop(room[0], "bob")
    room.inject(room.forge(room.log.steps[0][1], payload=None))
    for node in room.running:
        alert = alert_for(node.table.status(), ())
        assert alert == "Bob's old key broke the rules: `drop bob` deals that seat anew"
        drop(node, "bob")
    room.wait()
    assert [
        (node.table.log.epoch, alert_for(node.table.status(), ())) for node in room.running
    ] == [(0b010, "")] * 2


def test_one_who_was_left_behind_is_told_both_ways_on():
    room = Room("shelfie")
    room[2].crash()
    room[1].table.against = {0, 2}
    room.wait(6)
    assert alert_for(room[0].table.status(), ()) == (
        "Bob went on without you: `drop bob` to play on, or `drop cy` to watch"
    )


def test_there_is_no_vote_once_all_have_the_end():
    room = Room("shelfie", 2)
    room.finish()
    with pytest.raises(Refusal, match="the game is over"):
        drop(room[0], "bob")


def test_a_cheat_that_has_split_the_ending_can_still_be_dropped():
    room = Room("shelfie", tamper=silent_from("show", author=1))
    while room.mover():
        room.play()
    frame = next(m.frame for m in room[1].table.log.at(len(room.log)) if m.author == 1)
    room[1].crash()
    room.inject(frame, to=[0])
    room.inject(twin_of(frame, room[1].keys), to=[2])
    room.wait(3)
    assert [node.table.log.finished for node in room.running] == [True, True]
    for node in room.running:
        assert "Bob broke the rules: `drop bob`" in alert_for(node.table.status(), ())
        drop(node, "bob")
    room.wait(3)
    room.finish()


@pytest.mark.parametrize(
    ("names", "typed"),
    [(["Mary Ann", "Mary"], "Mary Ann"), (["Mary", "Mary Ann"], "Mary"), (["@1", "Bob"], "@0")],
)
def test_a_prompt_spells_a_name_out_unless_that_would_mean_another(names, typed):
    charter = SimpleNamespace(names=names, name_of=names.__getitem__)
    assert command_for("drop", charter, 0) == f"`drop {typed}`"
    assert read_seat(typed.split(), names) == (0, [])


def test_a_node_with_no_person_follows_the_people_against_a_cheat():
    room = Room("shelfie")
    voting = Voting(room[2].table, Display())

    def votes(*, has_person=False):
        status = room[2].table.status()
        voting.attend(
            status._replace(ballot=status.ballot._replace(cheats=(1,))), has_person=has_person
        )
        return room[2].table.against

    assert votes() == set()
    drop(room[0], "bob")
    room.wait()
    assert (votes(has_person=True), votes()) == (set(), {1})
