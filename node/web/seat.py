"""What a link leads to: one session's view, for any number of pages."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Literal, NamedTuple

from engines import GAMES, Listing
from node.failure import Failure
from node.saves.reviewer import Reviewer
from node.session.lessons.tutor import learn_only
from node.session.sitting import Sitting
from node.view import events
from node.view.events import Event, Snapshot
from node.view.language import code_of
from node.view.reel import Replay
from node.view.review import Review
from node.web.feed import Feed

Hearer = Callable[[Event], None]
ANSWERS = (events.Asked, events.Hints, events.Refused, events.Reviewed)


class Closed(NamedTuple):
    text: str
    again: Callable[[], None] | None = None  # it starts the session anew


class ReviewJob(NamedTuple):
    of: events.Ended
    reviewer: Reviewer
    work: asyncio.Task[tuple[Review, Replay]]


class WebSeat:
    def __init__(self, role: Literal["own", "guest", "board"], feed: Feed) -> None:
        self.role, self.feed = role, feed
        self.pages: set[Hearer] = set()
        self.asker: Hearer | None = None  # who sent the last line, unless the terminal did
        self.closed: Closed | None = None
        self.mirror: WebSeat | None = None  # it is told all that this is
        self._reviewing: ReviewJob | None = None
        self._lessons: tuple[Feed, asyncio.Task[None]] | None = None

    @property
    def shown(self) -> Feed:
        """The table's, or that of the lessons which are being taken in its lobby."""
        return self._lessons[0] if self._lessons else self.feed

    def report(self, event: Event, snapshot: Snapshot) -> None:
        self.feed.report(event, snapshot)
        if self._reviewing and self._reviewing.of is not self.feed.ended:
            self.stop_reviewing()
        if self._lessons and snapshot.phase != "lobby":
            self.stop_learning()
        if not self._lessons:
            self.tell(event)
        if self.mirror:
            self.mirror.report(event, snapshot)

    def close(self, closed: Closed) -> None:
        self.closed = closed
        self.stop_work()

    def submit(self, line: str, asker: Hearer | None) -> None:
        self.asker = asker
        (self.shown if asker else self.feed).submit(line)
        self.tell(events.Changed())  # every page needs the new stamp

    def tell(self, event: Event) -> None:
        """An answer is only for whoever asked."""
        for page in self.pages:
            page(events.Changed() if isinstance(event, ANSWERS) and page != self.asker else event)

    def reviewing(self) -> ReviewJob | None:
        """Of the game that has ended. It is worked out once, whichever page wants it."""
        ended = self.feed.ended
        if ended and ended.save and not self._reviewing:
            reviewer = Reviewer(ended.save, "")
            work = asyncio.create_task(reviewer.run())
            work.add_done_callback(lambda _: work.cancelled() or work.exception())  # may go unread
            self._reviewing = ReviewJob(ended, reviewer, work)
        return self._reviewing

    def courses(self) -> list[Listing]:
        """The game of a lobby can be learnt while one waits."""
        snapshot = self.feed.snapshot
        is_waiting = self.feed.desk and snapshot.phase == "lobby" and not self._lessons
        listing = GAMES.get(snapshot.game) if is_waiting else None
        return [listing] if listing and listing.lessons else []

    def learn(self, game: str) -> None:
        if self.feed.desk and game in (listing.name for listing in self.courses()):
            options = replace(self.feed.desk.options, person=True, auto=None)
            sitting = Sitting(options, partial(learn_only, game))
            feed = Feed(sitting.submit)
            self._lessons = feed, asyncio.create_task(self._take_lessons(sitting, feed))

    async def _take_lessons(self, sitting: Sitting, feed: Feed) -> None:
        def report(event: Event) -> None:
            feed.report(event, sitting.snapshot)
            self.tell(event)

        try:
            await sitting.run(report)
        except Failure as failure:
            self.feed.log.add(events.Notice(failure.reason, alarming=True))
        self._lessons = None
        self.tell(events.Changed())

    def stop_learning(self) -> None:
        if self._lessons:
            self._lessons[1].cancel()
        self._lessons = None
        self.tell(events.Changed())

    def stop_work(self) -> None:
        self.stop_learning()
        self.stop_reviewing()

    def stop_reviewing(self) -> None:
        if self._reviewing:
            self._reviewing.work.cancel()
        self._reviewing = None


class PublicBoard(WebSeat):
    """It is told all that the node's own seat is, and keeps only what anybody may know."""

    def __init__(self) -> None:
        super().__init__("board", Feed(lambda line: None))
        self._own = Snapshot()

    def report(self, event: Event, snapshot: Snapshot) -> None:
        before, self._own, shown = self._own, snapshot, self.feed.snapshot
        if snapshot is not before:
            is_new = snapshot.view is not before.view
            shown = replace(
                _without_a_seat(snapshot),
                view=(snapshot.view and snapshot.view.view(None)) if is_new else shown.view,
            )
        match event:
            case events.Told():
                event = replace(event, private={})
            case events.Ended():
                event = event._replace(save=None)
            case events.Notice(text) if code_of(text).startswith(("log.", "clock.")):
                event = events.Notice(text)
            case events.Chatted():
                pass
            case _:
                event = events.Changed()
        super().report(event, shown)


def _without_a_seat(own: Snapshot) -> Snapshot:
    """Field by field, so that none that is added can get here unseen."""
    waiting = own.waiting
    if own.my_turn and own.seat is not None:
        waiting = events.Wait((own.names[own.seat],), time.time())
    return Snapshot(
        phase=own.phase,
        game=own.game,
        rules_version=own.rules_version,
        variant=own.variant,
        table=own.table,
        seats=own.seats,
        arrangement=own.arrangement and own.arrangement._replace(seat=None),
        score=own.score,
        connected=own.connected,
        waiting=waiting,
        clock=own.clock,
        resigned=own.resigned,
        is_practice=own.is_practice,
        rolls=own.rolls,
        shuffles=own.shuffles,
    )
