"""All that a node serves, and the links that lead to it."""

import secrets
from contextlib import suppress
from pathlib import Path

from engines.sentences import Sentence, one_of
from node.failure import Failure
from node.net.addresses import Address
from node.net.whereabouts import Whereabouts
from node.saves.links import Links, links_path, new_token
from node.session.refusal import Refusal
from node.session.sitting import Sitting
from node.view.events import Notice, SeatLink, Serving, Snapshot
from node.web.codes import code_rows
from node.web.door import Door
from node.web.guests import Guests
from node.web.seat import Closed, WebSeat

_CLOSED = Sentence("web.closed", "The table is closed.")
_LINK_SHOWN = Sentence(
    "web.link-shown", "The link to your seat has been shown on the computer that serves it."
)


class Premises:
    """It takes up the links that were given out before at the table where the node is."""

    def __init__(self, sitting: Sitting, bind: str | None, own: WebSeat, board: WebSeat) -> None:
        self._sitting, self._own, self.board = sitting, own, board
        self._path = self._path_now()
        kept = Links.read(self._path) if self._path else None
        self.links = kept or Links()
        self.whereabouts = Whereabouts(bind)
        self.links.loopback = bind if self.whereabouts.is_local else None
        self.guests = Guests(sitting, self.links.guests, self.keep)
        self.door = Door(sitting, self.guests, self.links.board)

    def invite(self) -> str:
        return f"http://{Address(self.whereabouts.hosts[0], self.links.port)}/"

    def announcement(self, *, is_wanted: bool) -> Serving:
        own = f"http://{Address(self.whereabouts.home, self.links.port)}/s/{self.links.own}"
        invite = self.invite()
        return Serving(own, invite, f"{invite}tv", code_rows(invite), is_wanted)

    def seat_at(self, token: str, *, is_local: bool) -> WebSeat | None:
        links, given = self.links, token.encode(errors="replace")
        own = dict.fromkeys([links.roaming, *[links.own] * is_local], self._own)
        for known, seat in {links.board: self.board, **own, **self.guests.seats}.items():
            if known and secrets.compare_digest(known.encode(), given):
                return seat
        return None

    def link_for(self, typed: str) -> SeatLink:
        """To a guest's seat, who is told of it, or to our own from anywhere. Raises Refusal."""
        seats, sitting = self.guests.seats, self._sitting
        given = {"": sitting.desk.options.name, **self.links.guests}
        seated = {
            token: _name_in(seats[token].feed.snapshot if token else sitting.snapshot)
            for token in given
        }
        # A guest who has lost the link may have come in again under the same name, to watch.
        names = {t: seated[t] or given[t] for t in sorted(given, key=lambda t: not seated[t])}
        token = next((t for t in names if names[t].casefold() == typed.casefold()), None)
        if token is None:
            known = one_of(dict.fromkeys(names.values()))
            raise Refusal(Sentence("web.whose-link", "name a seat here: {names}", names=known))
        name = names[token]
        if token:
            seats[token].report(Notice(_LINK_SHOWN, alarming=True), seats[token].feed.snapshot)
        else:
            token = self.links.roaming = self.links.roaming or new_token()
            with suppress(Failure):  # it is good for this run even so
                self.keep()
        link = f"{self.invite()}s/{token}"
        return SeatLink(name, link, code_rows(link))

    def keep(self) -> None:
        if self._path:
            self.links.write(self._path)

    def follow(self) -> None:
        """The links are filed under the table and the keys that the node has now."""
        before, self._path = self._path, self._path_now()
        if self._path != before:
            self.keep()
            _discard(before)

    async def close(self) -> None:
        """Unless `resume` has a game to go on with, the pages are told not to wait for it."""
        await self.guests.close()
        self._own.stop_work()
        if self._sitting.desk.display.unfinished or self.guests.have_unfinished_games():
            return
        _discard(self._path)
        boards = [] if self.board.feed.ended else [self.board]  # a result may stay up
        for seat in (self._own, *boards, *self.guests.seats.values()):
            seat.close(seat.closed or Closed(_CLOSED))

    def _path_now(self) -> Path | None:
        channel, data_dir = self._sitting.channel, self._sitting.desk.options.data_dir
        return links_path(data_dir, channel.table, self._sitting.key) if channel else None


def _discard(path: Path | None) -> None:
    if path:
        with suppress(OSError):
            path.unlink()


def _name_in(snapshot: Snapshot) -> str:
    """Of the seat, if there is one. The table may have added a number to what was asked for."""
    lobby = snapshot.arrangement
    seat = lobby.seat if lobby else next(iter(snapshot.people), None)
    return "" if seat is None else snapshot.names[seat]
