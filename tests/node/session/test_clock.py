"""The clock, `nudge` and `withdraw`."""

from types import SimpleNamespace

from node.session.play.clock import Clock
from node.view.events import Countdown, Moved, Notice, Refused, Told, YourTurn
from tests.node.session.visitor import duel, local, seated


def run(clock, start, end, *, seat=0, turn=1, head=b"", running=True):
    state = SimpleNamespace(round_number=turn, active=0)
    status = SimpleNamespace(clock=60, log=SimpleNamespace(state=state, head=head))
    for now in range(start, end + 1):
        clock.look(status, seat, now, running=running)
    return clock.countdown


def test_a_turn_has_one_allowance_which_an_answer_or_the_network_does_not_use_up():
    clock = Clock()
    assert run(clock, 0, 10) == Countdown(0, 50, True)
    assert run(clock, 10, 20, head=b"a move later") == Countdown(0, 40, True)
    assert run(clock, 20, 45, head=b"an offer", seat=1) == Countdown(1, 5, True)
    assert run(clock, 45, 46, head=b"another offer", seat=1) == Countdown(1, 29, True)
    assert run(clock, 46, 500, running=False) == Countdown(0, 40, False)
    assert (run(clock, 500, 539).seconds, clock.out_of_time) == (1, None)
    assert (run(clock, 539, 540).seconds, clock.out_of_time) == (0, 0)
    assert [clock.strike(), clock.strike()] == [True, False]
    assert run(clock, 540, 540, turn=2) == Countdown(0, 60, True)


def test_time_that_has_run_out_is_told_once_even_if_the_move_comes_first():
    clock, state = Clock(), SimpleNamespace(round_number=2, active=1)
    status = SimpleNamespace(clock=60, log=SimpleNamespace(state=state, head=b"moved"))
    run(clock, 0, 59)
    told = {now: clock.look(status, 1, now, running=True) for now in range(60, 130)}
    assert {now: seat for now, seat in told.items() if seat is not None} == {60: 0, 120: 1}


def test_time_in_which_the_machine_slept_does_not_count():
    clock = Clock()
    run(clock, 0, 10)
    assert run(clock, 1000, 1001).seconds == 49


async def test_at_zero_a_bot_makes_that_turns_moves_and_the_seat_stays(tmp_path):
    async with seated(local("lands"), tmp_path, clock=2, person=False) as ann:
        await ann.expect(YourTurn)
        assert ann.snapshot.clock == Countdown(0, 2, True)
        assert (await ann.hear("clock.up")).rings
        while (move := await ann.expect(Moved, YourTurn)).text != "end":
            assert move.seat == 0
        await ann.expect(YourTurn)
        assert not ann.snapshot.seats[0].bot
        moves = len(ann.all(Moved))
        ann.type("end")  # it fits both turns, and the next line says which it was for
        ann.type("end")
        await ann.hear("move.too-late")
        await ann.expect(YourTurn)
        assert ann.all(Moved)[moves][1:] == (0, "end")
        assert not ann.all(Refused)


async def test_a_line_that_was_waiting_when_its_turn_was_cancelled_is_never_played(tmp_path):
    async with seated(local("lands"), tmp_path, clock=1, person=False) as ann:
        await ann.hear("clock.up")
        ann.type("end")
        await ann.expect(YourTurn)
        assert [notice.text.code for notice in ann.all(Notice)][-1] == "move.too-late"
        assert [move.text for move in ann.all(Moved) if move.seat == 0].count("end") == 1


async def test_everyone_sees_the_clock_and_it_stops_while_a_node_is_away(tmp_path):
    async with duel("shelfie", tmp_path, clock=300) as (first, second):
        await second.until(lambda: second.snapshot.clock and second.snapshot.clock.seconds < 300)
        assert second.snapshot.clock.seat == first.snapshot.seat
        second.type("quit")
        await first.until(lambda: not first.snapshot.clock.running)


async def test_the_others_hear_too_that_time_is_up(tmp_path):
    async with duel("shelfie", tmp_path, clock=5) as (first, second):
        name = first.snapshot.names[first.snapshot.seat]
        assert (await second.hear("clock.run-out")).text == f"{name}'s time is up."
        await first.hear("clock.up")
        assert "clock.run-out" not in [notice.text.code for notice in first.all(Notice)]


async def test_a_nudge_rings_for_the_mover_but_not_twice_running(tmp_path):
    async with duel("shelfie", tmp_path) as (first, second):
        await second.until(lambda: second.snapshot.view and second.snapshot.view.mover is not None)
        second.type("nudge", "nudge")
        assert (await first.hear("nudge.heard")).rings
        assert (await second.expect(Refused)).message.code == "nudge.too-soon"


async def test_a_withdrawn_offer_is_declined_and_a_late_answer_dropped(tmp_path):
    async with duel("crazy", tmp_path, person=False) as (first, second):
        first.type("withdraw")
        assert (await first.expect(Refused)).message.code == "withdraw.no-offer"
        first.type(next(move for move in first.moves() if move.startswith("offer")))
        await second.expect(YourTurn)
        first.type("withdraw")
        await first.expect(YourTurn)
        assert first.all(Moved)[-1].text == "decline"
        second.type("accept")
        codes = [(await second.expect(Notice, Refused))[0].code for _ in range(2)]
        assert codes == ["withdraw.heard", "move.too-late"]
        await first.until(lambda: "withdraw.heard" in [n.text.code for n in first.all(Notice)])
        told = [line for node in (first, second) for each in node.all(Told) for line in each.public]
        assert "offers" in told[-1] and not any("declines" in line for line in told)
