"""A watcher who would like to play."""

from node.view.events import Asked, Ended, Notice, Requested, Started, YourTurn
from tests.node.session.visitor import hosting, joining, seated


async def refusal(visitor, line):
    visitor.type(line)
    while not (notice := await visitor.expect(Notice)).alarming:
        pass
    return notice.text


async def test_a_refused_watcher_is_told_why_and_stays_a_watcher(tmp_path):
    async with seated(hosting("shelfie", 3, bots=2), tmp_path) as ann:
        await ann.expect(YourTurn)
        _, first, second = ann.snapshot.names
        async with seated(await joining(ann, watching=True), tmp_path, second) as eve:
            await eve.expect(Started)
            eve.type("sit")
            assert (await eve.expect(Asked)).command == "sit"
            assert "nobody is called 'Zed'" in await refusal(eve, "sit Zed")
            assert f"another seat is called {second}" in await refusal(eve, f"sit {first}")

            eve.type(f"sit {second}")
            await ann.expect(Requested)
            await eve.until(lambda: "Waiting for Ann" in eve.snapshot.alert)
            ann.type("deny")
            assert "Ann has not allowed it" in await refusal(eve, "")
            assert (eve.snapshot.people, eve.snapshot.alert) == ((), "")


async def test_a_watcher_who_is_allowed_plays_on_under_their_own_name_and_into_a_rematch(tmp_path):
    async with seated(hosting("shelfie", bots=1), tmp_path) as ann:
        await ann.expect(YourTurn)
        async with seated(await joining(ann, watching=True), tmp_path, "Eve") as eve:
            await eve.expect(Started)
            eve.type("sit ada")
            await ann.expect(Requested)
            ann.type("allow")
            assert (await eve.expect(Started)).save
            assert (eve.snapshot.people, eve.snapshot.names) == ((1,), ["Ann", "Eve"])
            for person in (ann, eve):
                person.type("bot greedy")
            assert (await ann.expect(Ended)).head == (await eve.expect(Ended)).head

            eve.type("rematch")
            await ann.until(lambda: "rematch" in ann.snapshot.alert)
            ann.type("rematch")
            await ann.expect(Started)
            assert sorted(ann.snapshot.names) == ["Ann", "Eve"]


async def test_a_lost_machine_is_not_named_among_those_who_have_yet_to_allow(tmp_path):
    async with seated(hosting("shelfie"), tmp_path / "ann") as ann:
        async with seated(await joining(ann), tmp_path / "bob", "Bob") as bob:
            await bob.expect(Started)
        await ann.until(lambda: "No word from Bob" in ann.snapshot.alert)
        async with seated(await joining(ann, watching=True), tmp_path / "new", "Bob") as bob:
            await bob.expect(Started)
            bob.type("sit Bob")
            assert (await bob.hear("seat.asking-own")).text == "You ask to play on as Bob."
            assert (await ann.expect(Requested)).text.code == "request.return-silent"
            await bob.until(lambda: bob.snapshot.alert.startswith("Waiting for Ann to let"))
