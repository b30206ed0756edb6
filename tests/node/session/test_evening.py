"""An evening of several games: the score, held seats, and what can be changed in a lobby."""

import asyncio
from functools import partial
from pathlib import Path

import pytest

from engines import load
from node.failure import Failure
from node.games.loading import read_deck, read_terms
from node.saves.reader import read_saved
from node.session import arranging, openings, resuming
from node.session.seating import Seating
from node.view.answers import answer
from node.view.events import Asked, Ended, Listening, Notice, Refused, Requested, Started, YourTurn
from node.view.interludes import lobby_view, result_view
from node.view.logbook import Logbook
from protocol.charter import Terms
from protocol.origin import Origin
from protocol.wire import pack
from tests.node.session.test_game_night import finish
from tests.node.session.visitor import duel, hosting, joining, local, seated


async def notice(person, code):
    while (text := (await person.expect(Notice)).text).code != code:
        pass
    return text


async def refusal(person, line):
    person.type(line)
    return (await person.expect(Refused)).message.code


async def ask(person, line):
    person.type(line)
    return answer(await person.expect(Asked), person.snapshot, Logbook(), 10)


def wins(person):
    return {name: (won, played) for name, won, played in person.snapshot.score.players}


async def rematch_at(host, line="rematch"):
    """The way in for somebody who was not at the last game."""
    host.type(line)
    await host.expect(Listening)
    return await joining(host)


async def test_the_score_is_the_same_for_all_who_come_and_goes_on_in_another_game(tmp_path):
    async with (
        seated(hosting("lands"), tmp_path) as ann,
        seated(await joining(ann), tmp_path, "Bob", deck="beast") as bob,
    ):
        await finish(ann, bob)
        first = ann.all(Ended)[0].winners
        expected = {name: (int(seat in first), 1) for seat, name in enumerate(["Ann", "Bob"])}
        assert wins(ann) == wins(bob) == expected
        opening = await rematch_at(ann, "rematch shelfie")
        ann.type("seats 3")
        await notice(ann, "lobby.seats-now")
        async with seated(opening, tmp_path, "Cat") as cat:
            await notice(cat, "lobby.held-for")
            assert (await ask(cat, "score"))[0] == "After 1 game:"
            await bob.until(lambda: bob.snapshot.alert)
            bob.type("rematch")
            await ann.expect(Started)
            async with seated(await joining(ann, watching=True), tmp_path, "Eve") as eve:
                await eve.until(lambda: eve.snapshot.score and eve.snapshot.score.games)
                ann.type("bot greedy")
                await finish(bob, cat, watching=[eve])
                ended = await ann.expect(Ended)
                for seat, name in enumerate(["Ann", "Bob", "Cat"]):
                    won, played = expected.get(name, (0, 0))
                    expected[name] = (won + (seat in ended.winners), played + 1)
                assert [wins(person) for person in (ann, bob, cat, eve)] == [expected] * 4
                assert result_view(cat.snapshot, ended).evening.startswith("Wins after 2 games")


async def test_the_score_and_the_clock_outlast_a_rematch_and_a_resume(tmp_path):
    async with seated(local("shelfie"), tmp_path, clock=600) as ann:
        await finish(ann)
        before = ann.snapshot.score
        ann.type("rematch")
        path = (await ann.expect(Started)).save
        await ann.expect(YourTurn)
    save, saved = resuming.open_save(path)
    assert saved.fields("clock", int) == [(600,)]
    async with seated(partial(resuming.resume, save, saved, None, None), tmp_path) as ann:
        await ann.expect(YourTurn)
        assert (ann.snapshot.score, before.games) == (before, 1)


async def test_a_rematch_keeps_a_seat_from_a_namesake_for_a_player_who_has_started_anew(tmp_path):
    async with seated(hosting("shelfie"), tmp_path / "ann") as ann:
        async with seated(await joining(ann), tmp_path / "bob", "Bob") as bob:
            await finish(ann, bob)
        opening = await rematch_at(ann)
        with pytest.raises(Failure, match="held for the players of the last game"):
            async with seated(opening, tmp_path / "other", "Bob", person=False) as namesake:
                await namesake.running
        assert lobby_view(ann.snapshot).chairs[1].role == "held for Bob"
        assert await refusal(ann, "add") == "lobby.all-held"
        async with seated(opening, tmp_path / "bob", "Bob") as bob:
            await bob.expect(Started)
            assert (bob.snapshot.names, bob.snapshot.score.games) == (["Ann", "Bob"], 1)


async def test_a_freed_seat_goes_to_a_watcher_and_its_player_can_still_watch(tmp_path):
    async with (
        seated(hosting("shelfie"), tmp_path) as ann,
        seated(await joining(ann), tmp_path, "Bob") as bob,
    ):
        await finish(ann, bob)
        async with seated(await rematch_at(ann), tmp_path, "Eve") as eve:
            await notice(eve, "lobby.no-seat")
            ann.type(lobby_view(ann.snapshot).chairs[1].buttons[0].line)
            await notice(eve, "lobby.freed")
            eve.type(lobby_view(eve.snapshot).buttons[0].line)
            await eve.expect(Started)
            bob.type("rematch")
            await notice(bob, "lobby.too-late")
            await bob.expect(Started)
            assert (bob.snapshot.names, bob.snapshot.people) == (["Ann", "Eve"], ())


async def test_the_host_changes_everything_and_each_player_picks_a_deck(tmp_path):
    async with (
        seated(hosting("shelfie", 4, bots=1), tmp_path) as ann,
        seated(await joining(ann), tmp_path, "Bob") as bob,
    ):
        await notice(ann, "lobby.sits-down")
        assert await refusal(bob, "game lands") == "lobby.host-only"
        for line, code in [
            ("game chess", "rematch.no-such-game"),
            ("variant blitz", "setup.unknown-variant"),
            ("seats 5", "lobby.seats"),
            ("clock 4", "lobby.clock"),
            ("deck beast", "deck.not-used"),
        ]:
            assert await refusal(ann, line) == code
        assert "  variant house: house" in await ask(ann, "variant")
        ann.type("variant HOUSE, first-game")
        assert "(first-game" in await notice(bob, "lobby.game")
        ann.type("clock 600", "game lands", "deck undead")
        await notice(bob, "lobby.picking")
        assert bob.snapshot.names == ["Ann", "Bob"]
        assert await refusal(bob, "deck missing.txt") == "source.unreadable"
        assert await refusal(bob, "deck " + "x" * 300)  # longer than any file's name
        bob.type(next(b.line for b in lobby_view(bob.snapshot).buttons if b.label == "alliance"))
        await ann.until(lambda: lobby_view(ann.snapshot).chairs[1].detail == "alliance")
        assert ann.snapshot.phase == "lobby"
        ann.type("start")
        for person in (ann, bob):
            saved = read_saved((await person.expect(Started)).save)
            decks = [read_deck(saved.charter.terms, name, 0) for name in ("undead", "alliance")]
            assert pack([seat.deck for seat in saved.charter.seats]) == pack(decks)
            assert saved.fields("clock", int) == [(600,)]


async def test_two_rematches_that_are_proposed_at_once_become_one(tmp_path):
    async with (
        seated(hosting("shelfie"), tmp_path) as ann,
        seated(await joining(ann), tmp_path, "Bob") as bob,
    ):
        await finish(ann, bob)
        for person in (bob, ann):
            person.type("rematch")
        await notice(bob, "lobby.merged")
        for person in (ann, bob):
            await person.expect(Started)
            assert (person.snapshot.names, person.snapshot.score.games) == (["Ann", "Bob"], 1)


@pytest.mark.parametrize("whose", ["host", "guest"])
async def test_a_deck_for_the_older_cards_makes_the_table_play_those(tmp_path, whose):
    sprint = read_terms("lands", None, Path("sprint"))
    deck = tmp_path / "deck.txt"
    deck.write_text(load(*sprint.edition).write_deck(sprint.cards, read_deck(sprint, "beast", 0)))
    seating = Seating("lands", 2, 0, decks=[str(deck)] * (whose == "host"))
    guests = {"deck": str(deck) if whose == "guest" else "undead"}
    async with (
        seated(partial(openings.host, seating, 0, None), tmp_path) as ann,
        seated(await joining(ann), tmp_path, "Bob", **guests) as bob,
    ):
        for person in (ann, bob):
            await person.expect(Started)
            assert person.snapshot.rules_version == 1
            assert any("`sprint`" in told.text for told in person.all(Notice))


async def test_a_guest_who_lacks_the_new_game_is_told_what_to_install_and_stays(
    tmp_path, monkeypatch
):
    async with (
        seated(hosting("shelfie", 3), tmp_path) as ann,
        seated(await joining(ann), tmp_path, "Bob") as bob,
    ):
        await notice(ann, "lobby.sits-down")
        theirs = [Terms("crazy", 1, origin=Origin("nodealer-deluxe", bytes(32)))]
        monkeypatch.setattr(arranging, "with_older", lambda terms: theirs)
        ann.type("game crazy")
        await notice(ann, "lobby.unfit")
        assert "the package 'nodealer-deluxe'" in await bob.until(lambda: bob.snapshot.alert)
        monkeypatch.undo()
        ann.type("game shelfie", "start")
        await bob.expect(Started)


async def test_who_resigns_has_lost_and_has_a_seat_at_the_rematch(tmp_path):
    async with (
        seated(hosting("shelfie", 3, bots=1), tmp_path) as ann,
        seated(await joining(ann), tmp_path, "Bob") as bob,
    ):
        await bob.expect(Started)
        bob.type("resign", "yes")
        await finish(ann)
        await bob.expect(Ended)
        assert wins(ann) == wins(bob)
        assert wins(bob)["Bob"] == (0, 1)
        await rematch_at(bob)
        assert [chair.role for chair in lobby_view(bob.snapshot).chairs] == [
            "host (you)",
            "held for Ann",
            "bot, greedy",
        ]


async def test_a_guests_rematch_is_open_when_it_is_announced_however_slow_its_broker(
    tmp_path, monkeypatch
):
    async with duel("shelfie", tmp_path) as people:
        bob = next(person for person in people if person.snapshot.seat == 1)
        bob.type("resign", "yes")
        await bob.expect(Ended)
        monkeypatch.setattr("node.net.network.preload", lambda module: asyncio.sleep(0.3))
        await rematch_at(bob)


async def test_who_took_a_bots_seat_has_the_score_and_the_seat_at_the_rematch(tmp_path):
    async with seated(hosting("shelfie", bots=1), tmp_path) as ann:
        await ann.expect(YourTurn)
        ann.type("resign", "yes")
        await ann.expect(Ended)
        ann.type("rematch")
        await ann.expect(YourTurn)
        async with seated(await joining(ann, watching=True), tmp_path, "Eve") as eve:
            await eve.expect(Started)
            eve.type("sit ada")
            await ann.expect(Requested)
            ann.type("allow", "bot greedy")
            await finish(eve)
            await ann.expect(Ended)
            assert wins(ann) == wins(eve)
            assert [wins(eve)[name][1] for name in ("Ann", "Ada", "Eve")] == [2, 1, 1]
            ann.type("rematch")
            await eve.until(lambda: "rematch" in eve.snapshot.alert)
            eve.type("rematch")
            assert (await eve.expect(Started)).save
            assert eve.snapshot.names == ["Ann", "Eve"]


async def test_guests_are_back_at_the_result_if_the_host_quits_a_rematch(tmp_path):
    async with (
        seated(hosting("shelfie", 3), tmp_path / "ann") as ann,
        seated(await joining(ann), tmp_path / "bob", "Bob") as bob,
        seated(await joining(ann, watching=True), tmp_path / "eve", "Eve") as eve,
        seated(await joining(ann), tmp_path / "cat", "Cat") as cat,
    ):
        for person in (cat, ann):
            await person.expect(Started)
            await person.until(lambda person=person: person.snapshot.view.mover is not None)
            person.type("resign", "yes")
            await person.until(
                lambda person=person: person.snapshot.seat in person.snapshot.resigned
            )
        ended = await bob.expect(Ended)
        table = bob.snapshot.table
        await ann.expect(Ended)
        ann.type("rematch")
        assert "My Shelfie" in await notice(bob, "rematch.proposed")
        ann.type("game crazy")
        assert "Crazy Development" in await notice(bob, "rematch.proposed")
        for person in (bob, eve):
            await person.until(lambda person=person: person.snapshot.alert)
            person.type("rematch")
            await person.until(lambda person=person: person.snapshot.arrangement)
        ann.type("quit")
        for person in (bob, eve):
            assert "the host has closed the table" in await notice(person, "rematch.off")
            assert (await person.expect(Ended)).head == ended.head
            shown = person.snapshot
            assert (shown.phase, shown.table, shown.score.games) == ("over", table, 1)
        bob.type("rematch")
        await cat.until(lambda: "Bob proposes" in cat.snapshot.alert)
        cat.type("rematch")
        await bob.until(lambda: bob.snapshot.phase == "lobby" and "Cat" in bob.snapshot.names)
        assert wins(bob) == {"Ann": (0, 1), "Bob": (1, 1), "Cat": (0, 1)}
