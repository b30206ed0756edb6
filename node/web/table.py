"""A page at a seat: the line that it is building, and the table as it is to draw it."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterator
from typing import NamedTuple

from aiohttp.web import WebSocketResponse

from engines.sentences import Explained
from node.failure import Failure
from node.view import events
from node.view.answers import presenter_of
from node.view.commands import MAX_LINE, last_move, split_command
from node.view.events import Event, Snapshot
from node.view.guidance import Guidance
from node.view.language import capital
from node.view.logbook import Entry, entry_lines
from node.view.meaning import as_meant
from node.view.reel import Reel
from node.view.review import progress
from node.view.seat import SeatView, seat_view
from node.web.actions import actions, dialog
from node.web.feed import Feed
from node.web.files import has_board
from node.web.rewording import for_a_page
from node.web.seat import WebSeat
from node.web.sheets import (
    drawable,
    hints_sheet,
    look_sheet,
    position_fields,
    review_fields,
    sheet_for,
)
from node.web.tab import Message, Tab

_LOG_LINES = 300  # that a page is sent of the past
_PROGRESS_SECONDS = 0.25
# Reading a card or chatting does not drop what has been picked.
_ASIDES = {"say", "look", "rules", "goal", "help", "hint", "moves", "board", "recap", "score"}


class Glance(NamedTuple):
    """A look at something in a position of the review."""

    reel: Reel
    thing: str


class TableTab(Tab):
    def __init__(self, language: str, seat: WebSeat, invite: Callable[[], str]) -> None:
        super().__init__(language)
        self._seat, self._invite = seat, invite
        self._typed, self._typed_in, self._count = "", (seat.shown, seat.shown.position), 0
        self._refusal = ""
        self._answer: events.Asked | events.Hints | Glance | None = None
        self._confirmed = ""  # the picked move that was sent last
        self._rings = False
        self._entries: deque[Entry] = deque(maxlen=_LOG_LINES)
        self._logged: tuple[Feed, int, int | None] | None = None  # whose log the page has
        self._wants_review = False
        self._timer: asyncio.TimerHandle | None = None
        self._place: tuple[int, int] | None = None  # in the review's replay, and whose side
        self._reel: Reel | None = None  # at the place that was shown last

    async def run(self, socket: WebSocketResponse) -> None:
        self._seat.pages.add(self.hear)
        try:
            await super().run(socket)
        finally:
            self._seat.pages.discard(self.hear)

    def hear(self, event: Event) -> None:
        if self._typed_in != (place := (self._feed, self._feed.position)):
            self._typed_in = place
            self._typed = self._confirmed = self._refusal = ""
        match event:
            case events.Told() | events.Chatted() | events.Notice():
                self._entries.append(event)
            case events.Asked() | events.Hints():
                self._answer = event
            case events.Refused(message):
                self._refusal = message
            case events.Question():  # the board goes on showing the move that is asked about
                self._typed, self._confirmed = self._confirmed, ""
        is_turn = isinstance(event, events.YourTurn) and self._feed.log.last_mover() != event.seat
        self._rings |= is_turn or events.rings(event)
        self.wake()

    @property
    def _feed(self) -> Feed:
        return self._seat.shown

    async def obey(self, message: Message) -> bool:
        seat = self._seat
        if isinstance(count := message.get("n"), int):
            self._count = count
        match message:
            case _ if seat.role == "board":
                pass
            case {"type": "again"}:
                if seat.closed and seat.closed.again:
                    seat.closed.again()
            case _ if seat.closed:
                pass
            case {"type": "type", "line": str(line)}:
                self._typed, self._refusal = line[:MAX_LINE], ""
            case {"type": "submit", "line": str(line), "stamp": str(stamp)}:
                self._submit(as_meant(line, self._feed.snapshot), stamp)
            case {"type": "learn", "game": ""}:
                seat.stop_learning()
            case {"type": "learn", "game": str(game)}:
                seat.learn(game)
            case {"type": "review"}:
                self._wants_review = True
            case {"type": "position", "index": int(index), "seat": int(side)}:
                self._place = index, side
            case {"type": "look", "thing": str(thing)}:
                self._answer = Glance(self._reel, thing) if self._reel else None
            case _:
                return False
        return True

    def _submit(self, line: str, stamp: str) -> None:
        word, _ = split_command(line)
        try:
            if not self._feed.admits(line, stamp):
                return
        except Explained as refusal:
            self._refusal = refusal.reason
            return
        self._refusal = ""
        self._confirmed = line if line.strip() == self._typed.strip() else ""
        self._typed = self._typed if word in _ASIDES else ""
        if word == "review" and self._feed.ended:
            self._wants_review = True
        else:
            self._seat.submit(line, self.hear)

    def news(self, *, afresh: bool) -> Iterator[Message]:
        if closed := self._seat.closed:
            yield {
                "type": "closed",
                "text": capital(for_a_page(closed.text)),
                "again": bool(closed.again),
            }
            return
        sheet = self._sheet()
        yield from self._log(afresh)
        yield self._table()
        yield from sheet
        yield from self._review()

    def _sheet(self) -> list[Message]:
        answer, self._answer = self._answer, None
        if answer is None:
            return []
        try:
            if isinstance(answer, events.Hints):
                sheet = hints_sheet(answer, self._feed.snapshot)
            elif isinstance(answer, Glance):
                sheet = look_sheet(answer.reel.presenter().look(answer.thing))
            else:
                sheet = sheet_for(answer, self._feed)
        except Explained as refusal:
            self._refusal = refusal.reason
            return []
        return [{"type": "sheet", **sheet._asdict()}]

    def _log(self, afresh: bool) -> Iterator[Message]:
        feed, seat = self._feed, self._feed.snapshot.seat
        if reset := afresh or self._logged != (feed, feed.chapter, seat):
            self._logged = feed, feed.chapter, seat
            lines = feed.log.lines(seat)[-_LOG_LINES:]
        else:
            lines = [line for entry in self._entries for line in entry_lines(entry, seat)]
        self._entries.clear()
        if lines or reset:
            yield {"type": "log", "reset": reset, "lines": lines}

    def _table(self) -> Message:
        feed, snapshot, role = self._feed, self._feed.snapshot, self._seat.role
        rings, self._rings = self._rings, False
        view = seat_view(snapshot, self._typed, feed.ended, has_keys=False)
        view = _drawable(view, snapshot, self._typed)
        shared = len(snapshot.people) > 1 and snapshot.phase == "playing"
        return {
            "type": "table",
            "role": role,
            "stamp": feed.stamp,
            **{key: getattr(snapshot, key) for key in ("phase", "game", "seat", "seats")},
            "my_turn": snapshot.my_turn,
            "can_skip": snapshot.can_skip,
            "typed": self._typed,
            "n": self._count,
            "view": _to_look_at(view) if role == "board" else view,
            "question": dialog(feed),
            "actions": [] if role == "board" else [*actions(feed)],
            "refusal": capital(for_a_page(self._refusal)),
            "rings": rings,
            "cover": snapshot.names[snapshot.seat]
            if shared and snapshot.seat is not None
            else None,
            "invite": self._invite(),
            "can_review": bool(feed.ended and feed.ended.save),
            "lessons": [{"game": each.name, "title": each.title} for each in self._seat.courses()],
            "lesson": feed is not self._seat.feed,
        }

    def _review(self) -> Iterator[Message]:
        wanted, place = self._wants_review, self._place
        self._wants_review, self._place = False, None
        if not (wanted or place) or not (reviewing := self._seat.reviewing()):
            return
        if not reviewing.work.done():
            self._wants_review, share = wanted, reviewing.reviewer.share
            self._look_again()
            yield {"type": "review", "progress": min(share, 0.99), "text": progress(share)}
            return
        try:
            review, replay = reviewing.work.result()
        except Failure as failure:
            self._seat.stop_reviewing()
            yield {"type": "review", "failure": capital(failure.reason)}
            return
        if wanted:
            yield {"type": "review", **review_fields(review)}
        if place:
            reel = self._reel = Reel(replay)
            reel.step(place[0])
            reel.seat = place[1] % len(reel.names)
            yield {"type": "position", **position_fields(reel)}

    def _look_again(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(_PROGRESS_SECONDS, self.wake)


def _drawable(view: SeatView, snapshot: Snapshot, typed: str) -> SeatView:
    if view.tableau is None or view.tableau.outline or has_board(snapshot.game):
        return view
    move = last_move(typed if snapshot.my_turn else "")[1]
    return view._replace(tableau=drawable(snapshot.game, presenter_of(snapshot), move))


def _to_look_at(view: SeatView) -> SeatView:
    """For a board, which can send nothing."""
    lobby = view.lobby and view.lobby._replace(buttons=())
    return view._replace(guidance=Guidance("advice", []), lobby=lobby)
