"""Leaving, and being voted out."""

from node.view.events import Ended, Lapsed, Moved, Notice, Question, Refused, Started, YourTurn
from node.view.seat import seat_view
from tests.node.session.visitor import duel, hosting, joining, local, seated


async def test_a_person_is_asked_before_leaving(tmp_path):
    async with (
        seated(hosting("shelfie"), tmp_path) as ann,
        seated(await joining(ann), tmp_path, "Bob", auto="greedy", person=False) as bob,
    ):
        await ann.expect(YourTurn)
        ann.type("leave", "no")
        await ann.expect(Question)
        assert (await ann.expect(Notice)).text.code == "leave.staying"
        ann.type("leave", "yes")
        await ann.running
        await bob.expect(Ended)


async def test_whoever_is_being_voted_out_is_told_with_the_bell(tmp_path):
    async with (
        seated(hosting("shelfie", 3), tmp_path, "Mary Ann") as ann,
        seated(await joining(ann), tmp_path, "Bob") as bob,
        seated(await joining(ann), tmp_path, "Cat") as cat,
    ):
        for visitor in (ann, bob):
            await visitor.expect(Started)
        bob.type("drop Mary Ann")
        assert await ann.expect(Notice) == Notice("Bob votes to go on without you.", True, True)
        await ann.until(lambda: "a vote to go on without you, by Bob" in ann.snapshot.alert)
        await cat.until(lambda: "`drop Mary Ann` agrees" in cat.snapshot.alert)
        bob.type("keep mary ann")
        await ann.until(lambda: not ann.snapshot.alert)


async def test_a_node_with_no_person_joins_a_vote_only_against_one_that_is_silent(tmp_path):
    async with (
        seated(hosting("shelfie", 3), tmp_path) as ann,
        seated(await joining(ann), tmp_path, "Bob") as bob,
        seated(await joining(ann), tmp_path, "Robo", auto="greedy", person=False) as robo,
    ):
        await ann.expect(Started)
        ann.type("drop bob", "bot greedy")
        await robo.until(lambda: "Ann votes to drop Bob" in robo.snapshot.alert)
        await ann.until(lambda: "Your vote waits for Robo" in ann.snapshot.alert)
        bob.type("quit")
        assert (await ann.expect(Ended)).head == (await robo.expect(Ended)).head


async def test_resigning_ends_a_duel_after_a_question(tmp_path):
    async with duel("shelfie", tmp_path) as (first, second):
        move = first.moves()[0]
        second.type("resign", "no", "resign", "yes")
        assert "ends the game" in (await second.expect(Question)).text
        endings = [await visitor.expect(Ended) for visitor in (first, second)]
        assert endings[0][:3] == endings[1][:3]
        assert endings[0].winners == (first.snapshot.seat,)
        result = seat_view(first.snapshot, ended=endings[0]).result
        assert ("has resigned." in result.verdict, result.parts) == (True, [])
        first.type(move)
        await first.hear("move.too-late")


async def test_at_a_larger_table_a_bot_plays_on_and_cannot_win(tmp_path):
    async with seated(local("shelfie", 3, bots=2), tmp_path, person=False, pace=0.02) as ann:
        await ann.expect(YourTurn)
        ann.type("resign", "back")
        assert (await ann.expect(Refused, Question)).message.code == "turn.resigned"
        assert 0 not in (await ann.expect(Ended)).winners
        assert 0 in {move.seat for move in ann.all(Moved)}
        assert len(ann.all(YourTurn)) == 1


async def test_the_next_person_at_a_keyboard_cannot_confirm_anothers_resignation(tmp_path):
    async with seated(local("shelfie", bots=0), tmp_path, clock=1) as table:
        await table.expect(YourTurn)
        table.type("resign")
        await table.expect(Lapsed)
        table.type("yes")
        assert isinstance(await table.expect(Refused, Ended), Refused)
