"""People at several sessions: rematches, spectators and what their screens are given."""

from engines.record import EVERYONE, UNKNOWN
from node.view.arrangements import is_picking
from node.view.events import Ended, Notice, Refused, Started, YourTurn
from tests.node.session.visitor import hosting, joining, local, seated


async def finish(*people, watching=()):
    for person in people:
        await person.expect(Started)
        person.type("bot greedy")
    endings = [await person.expect(Ended) for person in (*people, *watching)]
    assert len({ending.head for ending in endings}) == 1


async def test_a_guest_proposes_a_rematch_in_another_game_and_all_follow(tmp_path):
    private = {"data_dir": tmp_path, "password": "swordfish"}
    async with (
        seated(hosting("shelfie", 3, bots=1), **private) as ann,
        seated(await joining(ann, watching=True), name="Eve", **private) as eve,
        seated(await joining(ann), name="Bob", **private) as bob,
    ):
        await eve.expect(Started)
        await finish(ann, bob, watching=[eve])
        bob.type("rematch chess")
        assert "there is no game 'chess'" in (await bob.expect(Refused)).message
        bob.type("rematch LANDS")
        for other in (ann, eve):
            assert "Bob proposes a game of Five Lands" in (await other.expect(Notice)).text
        ann.type("rematch crazy", "rematch")
        assert "proposed already" in (await ann.expect(Refused)).message
        eve.type("rematch")
        await ann.until(lambda: is_picking(ann.snapshot))
        ann.type("ready")
        for person in (ann, bob, eve):
            await person.expect(Started)
            assert (person.snapshot.game, person.snapshot.names) == ("lands", ["Bob", "Ann"])

        await eve.until(lambda: eve.snapshot.view.mover is not None)
        assert eve.snapshot.view.hand(0)
        for view in filter(None, (snapshot.view for snapshot in eve.snapshots)):
            assert (view.record.face[view.record.seen != EVERYONE] == UNKNOWN).all()


async def test_a_rematch_survives_the_old_host_going_home(tmp_path):
    async with (
        seated(hosting("shelfie", 3), tmp_path) as ann,
        seated(await joining(ann), tmp_path, "Bob") as bob,
        seated(await joining(ann), tmp_path, "Cat") as cat,
    ):
        await finish(ann, bob, cat)
        ann.type("quit")
        await ann.running
        bob.type("rematch")  # before Cat can hear it
        await cat.until(lambda: "rematch" in cat.snapshot.alert)
        cat.type("rematch")
        await bob.until(lambda: "Cat" in bob.snapshot.names and bob.snapshot.phase == "lobby")
        for person in (bob, cat):
            assert (person.snapshot.view, person.snapshot.alert) == (None, "")
        bob.type("start")
        await cat.expect(Started)
        assert cat.snapshot.names == ["Bob", "Cat"]


async def test_a_local_rematch_keeps_the_bots_that_fit(tmp_path):
    async with seated(local("shelfie", 3, bots=2), tmp_path) as ann:
        await finish(ann)
        ann.type("rematch lands")
        await ann.expect(YourTurn)
        assert (ann.snapshot.game, ann.snapshot.names) == ("lands", ["Ann", "Ada"])


async def test_guests_who_come_at_once_under_one_remembered_name_get_numbers(tmp_path):
    async with seated(hosting("shelfie", 3), tmp_path) as ann:
        opening = await joining(ann)
        async with (
            seated(opening, tmp_path, name_is_fixed=False) as twin,
            seated(opening, tmp_path, name_is_fixed=False) as triplet,
        ):
            for guest in (twin, triplet):
                await guest.expect(Started)
                assert guest.snapshot.names == ["Ann", "Ann2", "Ann3"]


async def test_the_screen_says_who_is_awaited_and_who_has_gone_silent(tmp_path):
    async with (
        seated(hosting("shelfie"), tmp_path) as ann,
        seated(await joining(ann), tmp_path, "Bob") as bob,
    ):
        await ann.expect(Started)
        ann.type("bot greedy")
        await bob.expect(YourTurn)
        await bob.until(lambda: bob.snapshot.seats[0].bot)
        await ann.until(lambda: ann.snapshot.waiting and ann.snapshot.waiting.names == ("Bob",))
        bob.type("quit")
        await ann.until(lambda: "`drop bob`" in ann.snapshot.alert)
        assert ann.snapshot.seats[1].away
        ann.type("keep bob", "leave")
        assert "have not voted" in (await ann.expect(Refused)).message
        assert "no other node is here" in (await ann.expect(Refused)).message
