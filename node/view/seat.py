"""All that is shown to one seat, as plain data. `language.as_json` turns it into JSON."""

import time
from collections.abc import Sequence
from typing import Any, NamedTuple

from engines.sentences import Sentence, all_of
from node.view import captions
from node.view.answers import presenter_of
from node.view.commands import last_move, last_word
from node.view.events import Countdown, Ended, LessonView, Snapshot
from node.view.guidance import Guidance, guidance_on, next_words
from node.view.interludes import LobbyView, ResultView, lobby_view, result_view
from node.view.meaning import as_meant
from node.view.tableau import Tableau


class StatusLine(NamedTuple):
    text: str = ""
    your_turn: bool = False
    busy: str = ""  # slow work under way
    since: float | None = None  # when the wait began, as time.time() has it
    clock: str = ""  # the time that the mover has left
    is_urgent: bool = False  # that is little, and the mover is here

    def waited(self, now: float) -> str:
        """For how long, once that is worth saying."""
        if self.since is None or now - self.since < 2:
            return ""
        length = captions.duration(now - self.since)
        if now - self.since < 60:
            return length
        begun = time.strftime("%H:%M", time.localtime(self.since))
        return Sentence("status.since", "since {begun}, {length}", begun=begun, length=length)


class SeatView(NamedTuple):
    title: str
    table: str  # empty in local play
    checks: Sequence[str]  # how many rolls and shuffles were found fair: in full, and in brief
    status: StatusLine
    alert: str
    guidance: Guidance
    completions: Sequence[str]  # the words that could follow the whole words of the line
    lobby: LobbyView | None
    tableau: Tableau[Any] | None  # here a pick gives the whole line, earlier moves and all
    result: ResultView | None
    lesson: LessonView | None


def seat_view(
    snapshot: Snapshot, typed: str = "", ended: Ended | None = None, *, has_keys: bool = True
) -> SeatView:
    """With this on the command line. It is made from the snapshot's view, and knows no more.

    A front end with no keys to type on is spared the prompt and the completions.
    """
    typed = as_meant(typed, snapshot)
    table = snapshot.table and Sentence("status.table", "table {id}", id=snapshot.table)
    count = (snapshot.rolls + snapshot.shuffles) * (snapshot.phase != "lobby")
    checks = Sentence("status.checks", "dice and shuffles checked ({count})", count=count)
    brief = Sentence("status.checks-brief", "checked ({count})", count=count)
    seated = snapshot.phase in ("playing", "over") and snapshot.view is not None
    title = captions.game_title(snapshot.game, snapshot.variant)
    return SeatView(
        title=captions.aside(title, captions.PRACTICE) if snapshot.is_practice else title,
        table=table,
        checks=(checks, brief) if count else (),
        status=_timed(_status(snapshot), snapshot.clock),
        alert=snapshot.alert if snapshot.connected else captions.CONNECTION_LOST,
        guidance=guidance_on(snapshot, typed) if has_keys or typed else Guidance("prompt", []),
        completions=next_words(snapshot, last_word(typed)[0]) if has_keys else (),
        lobby=lobby_view(snapshot) if snapshot.phase == "lobby" else None,
        tableau=_tableau(snapshot, typed) if seated else None,
        result=result_view(snapshot, ended) if ended else None,
        lesson=snapshot.lesson,
    )


def _tableau(snapshot: Snapshot, typed: str) -> Tableau[Any]:
    earlier, move = last_move(typed if snapshot.my_turn else "")
    tableau = presenter_of(snapshot).tableau(move)
    return tableau._replace(picks={key: earlier + line for key, line in tableau.picks.items()})


def _timed(status: StatusLine, clock: Countdown | None) -> StatusLine:
    if clock is None:
        return status
    is_urgent = status.your_turn and clock.seconds <= captions.HURRY_SECONDS
    return status._replace(since=None, clock=captions.time_left(clock), is_urgent=is_urgent)


def _status(snapshot: Snapshot) -> StatusLine:
    if snapshot.lesson:
        return StatusLine(captions.lesson_heading(snapshot.lesson), your_turn=snapshot.my_turn)
    if snapshot.my_turn and snapshot.seat is not None:
        turn = Sentence("status.your-turn", "Your turn, {name}", name=snapshot.names[snapshot.seat])
        return StatusLine(turn, your_turn=True, busy=snapshot.busy)
    if snapshot.busy and snapshot.phase != "opening":
        return StatusLine(busy=snapshot.busy)
    if snapshot.phase == "over":
        return StatusLine(Sentence("status.over", "The game is over"))
    if snapshot.waiting:
        names, since = snapshot.waiting
        waiting = Sentence("status.waiting", "Waiting for {names}", names=all_of(names))
        return StatusLine(waiting, since=since)
    return StatusLine(_lobby_status(snapshot) if snapshot.phase == "lobby" else "")


def _lobby_status(snapshot: Snapshot) -> str:
    if not (free := snapshot.names.count("")):
        if snapshot.arrangement and snapshot.arrangement.offer.waits:
            return Sentence("status.host-starts", "Waiting for the host to start")
        return Sentence("status.full", "Everyone is here")
    return Sentence(
        "status.seats-free",
        "Waiting for {count} more player",
        "Waiting for {count} more players",
        count=free,
    )
