"""A session that is served to browsers too. To its console it is a session like any other."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from contextvars import copy_context
from dataclasses import replace

from engines.sentences import Sentence
from node.failure import Failure
from node.net.background import cancel
from node.net.ports import hold_port, start_listening
from node.net.whereabouts import Whereabouts
from node.session.refusal import Refusal, refused
from node.session.sitting import Sitting
from node.view.commands import split_command
from node.view.events import Changed, Event, Lapsed, Notice, Snapshot
from node.web.feed import Feed
from node.web.premises import Premises
from node.web.seat import ANSWERS, Closed, PublicBoard, WebSeat
from node.web.server import PageServer

USUAL_PORT = 8686
_ADDRESS_SECONDS = 1.0  # between looks at this machine's addresses
_GUEST_SECONDS = 0.1  # and at whether the guests are done
_STAYING = Sentence("web.staying", "This machine still serves its guests. `quit` would stop them.")


class WebSitting:
    """A `Session`."""

    def __init__(self, sitting: Sitting, port: int | None, bind: str | None) -> None:
        """With no port it takes the one that it had, or the usual one, or else any."""
        self._sitting, self._port, self._bind = sitting, port, bind
        self._own, self._board = WebSeat("own", Feed(self._pass_on, sitting.desk)), PublicBoard()
        self._report: Callable[[Event], None] = lambda event: None
        self._held: socket.socket | None = None
        self._premises: Premises | None = None  # from when the session has found its table
        self._early: list[str] = []  # each `web` that was typed before then
        self._closing = AsyncExitStack()
        self._shown = sitting.snapshot, sitting.snapshot  # the session's, and the console's
        self._is_asking = False  # the terminal shows a question
        self._is_typed_at = sitting.desk.options.person
        self._has_quit = False
        self._only_serves = False  # our own session has ended, and the terminal shows the board

    @property
    def snapshot(self) -> Snapshot:
        own = self._board.feed.snapshot if self._only_serves else self._sitting.snapshot
        invite = self._premises.invite() if self._premises else ""
        if own is not self._shown[0] or invite != self._shown[1].invite:
            alert = _STAYING if self._only_serves else own.alert
            self._shown = own, replace(own, invite=invite, alert=alert)
        return self._shown[1]

    async def run(self, report: Callable[[Event], None]) -> None:
        terminals = copy_context()  # for its language, as a page's task may have news for it
        self._report = lambda event: terminals.copy().run(report, event)
        self._sitting.before_phase = self._follow
        self._sitting.desk.keyboard.has_page = lambda: bool(self._own.pages)
        async with self._closing:
            if self._port:  # to fail before a table is set
                self._hold(Whereabouts(self._bind), self._port)
            await self._sitting.run(self._tell)
            if self._premises and not self._sitting.desk.display.unfinished:
                await self._see_guests_out(self._premises)

    def submit(self, line: str) -> None:
        word, name = split_command(line)
        if word != "web":
            self._own.submit(line, None)
        elif self._premises:
            self._show_link(self._premises, name, line)
        else:
            self._early.append(line)

    def _show_link(self, premises: Premises, name: str, line: str) -> None:
        try:
            self._report(premises.link_for(name) if name else premises.announcement(is_wanted=True))
        except Refusal as refusal:
            self._report(refused(refusal, line))

    def close_input(self) -> None:
        """Lines may still come from a page."""

    def _pass_on(self, line: str) -> None:
        was_asking, self._is_asking = self._is_asking, bool(self._own.feed.question)
        if self._own.asker and was_asking and not self._is_asking:
            self._report(Lapsed())
        self._has_quit = split_command(line) == ("quit", "")
        # A page is a person's, even if the terminal is a script's, whose lines wait for their turn.
        desk = self._sitting.desk
        desk.keyboard.is_fresh = is_pages = bool(self._own.asker)
        desk.options = replace(desk.options, person=self._is_typed_at or is_pages)
        self._sitting.submit(line)

    def _tell(self, event: Event) -> None:
        for seat in (self._own, self._board):
            seat.report(event, self._sitting.snapshot)
        self._is_asking = bool(self._own.feed.question)
        if self._premises:
            self._premises.door.wake()
        if not (self._own.asker and isinstance(event, ANSWERS)):
            self._report(event)

    async def _follow(self) -> None:
        if self._premises:
            self._premises.follow()
        else:
            await self._open(Premises(self._sitting, self._bind, self._own, self._board))
            for line in self._early:
                self.submit(line)

    async def _open(self, premises: Premises) -> None:
        old_port = premises.links.port
        if not self._held and (old_port or self._port is None):
            with suppress(Failure):
                self._hold(premises.whereabouts, old_port or USUAL_PORT)
        held = self._held or self._hold(premises.whereabouts, 0)
        premises.links.port = held.getsockname()[1]
        premises.keep()
        start_listening(held)
        server, self._premises = PageServer(premises), premises
        self._closing.push_async_callback(server.close)
        self._closing.push_async_callback(premises.close)
        premises.guests.bring_back()
        await server.listen(held)
        self._closing.push_async_callback(cancel, [asyncio.create_task(self._roam(premises))])
        self._report(premises.announcement(is_wanted=not old_port))
        if old_port not in (0, premises.links.port):
            news = Sentence(
                "web.new-port",
                "The page is no longer on port {port}: `web NAME` shows a guest's new link.",
                port=old_port,
            )
            self._report(Notice(news, alarming=True))

    def _hold(self, whereabouts: Whereabouts, port: int) -> socket.socket:
        try:
            self._held = self._closing.enter_context(hold_port(whereabouts.listening, port))
        except Failure as failure:
            why = Sentence("web.no-port", "cannot serve the page: {why}", why=failure.reason)
            raise Failure(why) from None
        return self._held

    async def _roam(self, premises: Premises) -> None:
        """Tell of each new address that this machine gets."""
        while True:
            await asyncio.sleep(_ADDRESS_SECONDS)
            before = premises.invite()
            await premises.whereabouts.update()
            if premises.invite() != before:
                self._report(premises.announcement(is_wanted=False))
                self._board.tell(Changed())

    async def _see_guests_out(self, premises: Premises) -> None:
        """Our own part is over. It takes a second `quit` to stop a game that guests are playing."""
        guests, display = premises.guests, self._sitting.desk.display
        self._has_quit &= not guests.are_playing
        if self._has_quit or not (guests.are_playing or guests.are_looking):
            return
        self._own.close(Closed(display.farewell or _STAYING))
        self._report(Notice(_STAYING))
        guests.show_on(self._board)
        if self._own.feed.ended is None:
            self._only_serves = True
            self._board.pages.add(self._report)
        while (guests.are_playing or guests.are_looking) and not self._has_quit:
            await asyncio.sleep(_GUEST_SECONDS)
