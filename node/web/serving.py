"""A session that is served to browsers too. To its console it is a session like any other."""

import asyncio
import secrets
import socket
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from engines.sentences import Sentence, one_of
from node.failure import Failure
from node.net.addresses import Address
from node.net.background import cancel
from node.net.ports import hold_port, start_listening
from node.net.whereabouts import Whereabouts
from node.saves.links import Links, links_path, new_token
from node.session.sitting import Sitting
from node.view import events
from node.view.commands import split_command
from node.view.events import Event, Snapshot
from node.view.links import SeatLink, Serving
from node.web.codes import code_rows
from node.web.door import Door
from node.web.feed import Feed
from node.web.guests import Guests
from node.web.seat import ANSWERS, PublicBoard, WebSeat
from node.web.server import PageServer

USUAL_PORT = 8686
_LOOK_SECONDS = 1.0  # between looks at this machine's addresses
_STAYING = Sentence(
    "web.staying", "This machine serves its guests until their game ends. `quit` would stop them."
)
_LINK_SHOWN = Sentence(
    "web.link-shown", "The link to your seat has been shown on the computer that serves it."
)


class WebSitting:
    """A `Session`, and the server's `Premises`."""

    def __init__(self, sitting: Sitting, port: int | None, bind: str | None) -> None:
        """With no port it takes the one that it had, or the usual one, or else any."""
        self._sitting, self._port = sitting, port
        self._links = Links(bind)
        self._path: Path | None = None  # where the links are kept
        self._held: socket.socket | None = None
        self._report: Callable[[Event], None] = lambda event: None
        self._own, self.board = WebSeat("own", Feed(self._pass_on)), PublicBoard()
        self._whereabouts = Whereabouts(bind)
        self._guests = Guests(sitting, self._links.guests, self._keep)
        self.door = Door(sitting, self._guests, self._links.board)
        self._server: PageServer | None = None
        self._was_asked = False  # a question is open at the terminal
        self._quit = asyncio.Event()

    @property
    def snapshot(self) -> Snapshot:
        return self._sitting.snapshot

    async def run(self, report: Callable[[Event], None]) -> None:
        self._report, self._sitting.before_phase = report, self._follow
        self._sitting.desk.keyboard.has_page = lambda: bool(self._own.pages)
        if self._port:  # to fail before a table is set
            self._held = self._hold(self._port)
        watching = asyncio.create_task(self._watch_addresses())
        try:
            await self._sitting.run(self._tell)
            await self._see_guests_out()
        finally:
            are_playing = self._guests.are_playing
            await cancel([watching])
            if self._server:
                await self._server.close()
            await self._guests.close()
            self._own.stop_reviewing()
            if self._path and not (are_playing or self._sitting.desk.display.unfinished):
                with suppress(OSError):
                    self._path.unlink()

    def submit(self, line: str) -> None:
        word, rest = split_command(line)
        if word == "web" and self._server:
            self._show_code(line, rest)
        else:
            self._own.submit(line, None)

    def close_input(self) -> None:
        """Lines may still come from a page."""

    def invite(self) -> str:
        return f"http://{Address(self._whereabouts.hosts[0], self._links.port)}/"

    def seat_at(self, token: str, *, is_local: bool) -> WebSeat | None:
        links = self._links
        seats = {links.board: self.board, **self._guests.seats}
        seats |= dict.fromkeys([links.own] * is_local + [links.roaming], self._own)
        given = token.encode(errors="replace")
        found = (
            s for own, s in seats.items() if own and secrets.compare_digest(own.encode(), given)
        )
        return next(found, None)

    def _pass_on(self, line: str) -> None:
        if self._own.asker and self._was_asked and not self._own.feed.question:
            self._report(events.Lapsed())  # a page has answered what the terminal was asked too
        self._was_asked = bool(self._own.feed.question)
        if split_command(line) == ("quit", ""):
            self._quit.set()
        self._sitting.submit(line)

    def _tell(self, event: Event) -> None:
        snapshot = self._sitting.snapshot
        self._own.report(event, snapshot)
        self.board.report(event, snapshot)
        self._was_asked = bool(self._own.feed.question)
        if self._server:
            self._server.wake_doors()
        if not (self._own.asker and isinstance(event, ANSWERS)):
            self._report(event)

    async def _follow(self) -> None:
        """The links are filed under the table and the keys that the node has now."""
        sitting, before = self._sitting, self._path
        if sitting.channel:
            data_dir = sitting.desk.options.data_dir
            self._path = links_path(data_dir, sitting.channel.table, sitting.key)
        if self._server is None:
            await self._open(self._path and Links.read(self._path))
        elif self._path != before:
            self._keep()
            if before:
                before.unlink(missing_ok=True)

    async def _open(self, kept: Links | None) -> None:
        if kept:
            kept.bind = self._links.bind or kept.bind
            self._links, self._whereabouts = kept, Whereabouts(kept.bind)
            self._guests.names, self.door.board = kept.guests, kept.board
        old_port = self._links.port
        if not self._held and (old_port or self._port is None):
            with suppress(Failure):
                self._held = self._hold(old_port or USUAL_PORT)
        held = self._held or self._hold(0)
        self._links.port = held.getsockname()[1]
        self._keep()
        start_listening(held)
        self._server = PageServer(self)
        self._guests.bring_back()
        await self._server.listen(held)
        self._announce(is_wanted=not kept)
        if old_port not in (0, self._links.port):
            news = Sentence(
                "web.new-port",
                "The page is no longer on port {port}: `web NAME` shows a guest's new link.",
                port=old_port,
            )
            self._report(events.Notice(news, alarming=True))

    def _hold(self, port: int) -> socket.socket:
        try:
            return hold_port(self._whereabouts.listening, port)
        except Failure as failure:
            raise Failure(
                Sentence("web.no-port", "cannot serve the page: {why}", why=failure.reason)
            ) from None

    def _keep(self) -> None:
        if self._path:
            self._links.write(self._path)

    async def _watch_addresses(self) -> None:
        while True:
            await asyncio.sleep(_LOOK_SECONDS)
            before = self.invite()
            await self._whereabouts.update()
            if self._server and self.invite() != before:
                self._announce(is_wanted=False)
                self.board.tell(events.Changed())

    async def _see_guests_out(self) -> None:
        """Whoever leaves the game, or sees its end first, does not take the guests along."""
        is_told = self._sitting.snapshot.phase == "over"
        while self._guests.are_playing and not self._quit.is_set():
            if self._sitting.desk.display.unfinished:
                return
            if not is_told:
                is_told = True
                self._report(events.Notice(_STAYING))
            await asyncio.sleep(0.1)

    def _announce(self, *, is_wanted: bool) -> None:
        own = f"http://{Address(self._whereabouts.home, self._links.port)}/s/{self._links.own}"
        invite = self.invite()
        self._report(Serving(own, invite, f"{invite}tv", code_rows(invite), is_wanted))

    def _show_code(self, line: str, name: str) -> None:
        """The invitation's, or with a name that of the link to a seat here."""
        if not name:
            self._announce(is_wanted=True)
            return
        guests, snapshot = self._guests.seats, self._sitting.snapshot
        tokens = {
            _name_of(s.feed.snapshot, self._guests.names.get(t, "")): t
            for t, s in guests.items()
            if t in self._guests.names
        }
        tokens[_name_of(snapshot, self._sitting.desk.options.name)] = ""
        found = next((each for each in tokens if each.casefold() == name.casefold()), None)
        if found is None:
            names = one_of(tokens)
            why = Sentence("web.whose-link", "this machine has the seat of {names}", names=names)
            self._report(events.Refused(why, line))
            return
        if token := tokens[found]:
            guests[token].report(events.Notice(_LINK_SHOWN, True), guests[token].feed.snapshot)
        else:
            token = self._links.roaming = self._links.roaming or new_token()
            with suppress(Failure):  # it is good for this run even so
                self._keep()
        link = f"{self.invite()}s/{token}"
        self._report(SeatLink(found, link, code_rows(link)))


def _name_of(snapshot: Snapshot, asked_for: str) -> str:
    """The table may have added a number."""
    lobby = snapshot.arrangement
    seat = lobby.seat if lobby else next(iter(snapshot.people), None)
    return asked_for if seat is None else snapshot.names[seat]
