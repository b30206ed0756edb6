"""Guests' seats. Each is a whole node, with keys and a data folder of its own, in this process."""

import asyncio
import shutil
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from hashlib import blake2b
from pathlib import Path

from engines.sentences import Sentence
from node.failure import Failure
from node.net.addresses import Address
from node.net.background import cancel, in_thread
from node.saves.links import new_token
from node.saves.reader import read_saved, save_paths
from node.session import resuming
from node.session.desk import Desk
from node.session.desk.options import Options
from node.session.entering import come_to_table
from node.session.outcomes import Outcome
from node.session.sitting import Sitting
from node.web.feed import Feed
from node.web.seat import Closed, WebSeat

MAX_GUESTS = 8
_CROWDED = Sentence(
    "web.crowded",
    "this machine serves {most} guests already, and can take no more",
    most=MAX_GUESTS,
)
NO_TABLE = Sentence("web.no-table", "there is no table to sit down at here just now")
_GONE = Sentence("web.guest-gone", "You have left the table.")
_STEPPED_OUT = Sentence("web.guest-stepped-out", "You have stepped out. Your seat is saved.")


class Guests:
    def __init__(self, host: Sitting, names: dict[str, str], keep: Callable[[], None]) -> None:
        """`keep` writes the names, which are by token, to the disk."""
        self.seats: dict[str, WebSeat] = {}
        self.names = names
        self._host, self._keep = host, keep
        self._is_closed = False
        self._running: dict[str, asyncio.Task[None]] = {}

    @property
    def are_playing(self) -> bool:
        snapshots = (self.seats[token].feed.snapshot for token in self._running)
        return any(each.people and each.phase == "playing" for each in snapshots)

    @property
    def are_looking(self) -> bool:
        """At the end of a game, or at a lobby that one of them has opened for the next."""
        seats = [self.seats[token] for token in self._running]
        return any(s.pages and (s.feed.ended or s.feed.snapshot.hosting) for s in seats)

    def have_unfinished_games(self) -> bool:
        return any(_unfinished(self._folder(token)) for token in self.names)

    def show_on(self, board: WebSeat) -> None:
        """In place of a host that has no more to show."""
        seats = (self.seats[token] for token in self._running)
        if seat := next((seat for seat in seats if seat.feed.snapshot.people), None):
            seat.mirror = board

    def bring_back(self) -> None:
        for token in self.names:
            self._start(token)

    def admit(self, name: str, password: str | None, *, watching: bool) -> str:
        """Gives the new seat's token. Raises Failure."""
        if self._is_closed:
            raise Failure(NO_TABLE)
        if len(self.seats) >= MAX_GUESTS:
            self._forget(self._idlest())
        self.names[token := new_token()] = name
        try:
            self._keep()
        except Failure:
            del self.names[token]
            raise
        self._start(token, password, watching=watching)
        return token

    async def close(self) -> None:
        self._is_closed = True
        await cancel(self._running.values())
        for seat in self.seats.values():
            seat.stop_work()

    def _idlest(self) -> str:
        """A guest who has no seat to lose, and no page open."""
        for token, seat in self.seats.items():
            snapshot, lobby = seat.feed.snapshot, seat.feed.snapshot.arrangement
            is_seated = snapshot.people or (lobby and lobby.seat is not None)
            if token not in self.names or not (is_seated or seat.pages or not snapshot.game):
                return token
        raise Failure(_CROWDED)

    def _forget(self, token: str) -> None:
        self.names.pop(token, None)
        self.seats.pop(token).stop_work()
        if task := self._running.pop(token, None):
            task.cancel()

    def _folder(self, token: str) -> Path:
        """It is not named by the token, which a message about a file would show."""
        name = blake2b(token.encode()).hexdigest()[:12]
        return self._host.desk.options.data_dir / "guests" / name

    def _start(self, token: str, password: str | None = None, *, watching: bool = False) -> None:
        hosts = self._host.desk.options
        options = Options(
            data_dir=self._folder(token),
            name=self.names[token],
            name_is_fixed=False,
            bind=hosts.bind,
            password=password or hosts.password,
            drop_after=hosts.drop_after,
            person=True,
            pace=hosts.pace,
        )
        sitting = Sitting(options, partial(self._come, watching))
        feed = Feed(sitting.submit, sitting.desk)
        seat = self.seats.setdefault(token, WebSeat("guest", feed))
        seat.feed, seat.closed = feed, None
        self._running[token] = asyncio.create_task(self._run(token, seat, sitting, password))

    async def _run(self, token: str, seat: WebSeat, sitting: Sitting, password: str | None) -> None:
        """Whatever becomes of a guest, the others and the host go on."""
        display = sitting.desk.display
        try:
            await sitting.run(lambda event: seat.report(event, sitting.snapshot))
            why = _STEPPED_OUT if display.unfinished else display.farewell or _GONE
        except Failure as failure:
            why = failure.reason
        except Exception as error:
            why = Sentence("web.guest-broken", "your seat has stopped: {cause}", cause=repr(error))
        del self._running[token]
        folder = sitting.desk.options.data_dir
        if _unfinished(folder):
            seat.close(Closed(why, partial(self._start, token, password)))
            return
        seat.close(Closed(why))
        del self.names[token]
        with suppress(Failure):
            self._keep()
        if not save_paths(folder):
            shutil.rmtree(folder, ignore_errors=True)

    async def _come(self, watching: bool, desk: Desk) -> Outcome:
        """To the guest's own game, if it has one, and else to wherever the host is."""
        assert self._host.channel
        table, lock = self._host.channel.table, self._host.channel.lock
        network, hosts = desk.lan.network, self._host.desk.lan
        if path := await in_thread(lambda: _unfinished(desk.options.data_dir, table)):
            save, saved = await in_thread(lambda: resuming.open_save(path))
            return await resuming.resume(save, saved, None, None, desk)
        network.reserve()
        home = Address(hosts.network.whereabouts.home, hosts.network.port)
        brokers = [home] if hosts.network.serving else hosts.network.brokers or [home]
        try:
            brokers = [await network.connect(*brokers)]
        except Failure:  # the host is only just back itself
            network.dial(*brokers)
        desk.evening.has_begun = True  # so that, with no seat to be had, the guest looks on
        return await come_to_table(desk, table, brokers, watching=watching, lock=lock)


def _unfinished(folder: Path, table: bytes = b"") -> Path | None:
    """The last save, if its game goes on. At this table it may also have ended."""
    for path in save_paths(folder)[:1]:
        with suppress(Failure):
            saved = read_saved(path, up_to_damage=True)
            if saved.status == "unfinished" or (saved.status, saved.table) == ("finished", table):
                return path
    return None
