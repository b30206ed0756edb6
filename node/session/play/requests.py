"""What needs the table's consent: asking to take a move back, and answering what others ask."""

import time

from engines.sentences import Sentence
from node.net.background import in_thread
from node.saves.reader import read_saved
from node.session.desk import Desk
from node.session.machines import PlayersMachine
from node.session.play.follower import Follower, names_of
from node.session.refusal import Refusal
from node.view.events import Requested
from protocol.effects import Denied, Effect, Effects, Expired, Petition, Petitioned

CONTINUED = "continued"  # in a save: the step of a move that goes back with the one before it
_HOLD_SECONDS = 8.0  # for which bots wait, as any move makes an undo lapse
_READING_SECONDS = 5.0  # after a request has gone, in which an answer may have been meant for it
_HOW_MANY = Sentence("undo.how-many", "type `undo`, or how many to take back: `undo 3`")
_NONE = Sentence("request.none", "nobody is asking for anything")
_TOO_LATE = Sentence("request.closed", "That request needs no answer any more.")
_ANOTHER = Sentence("request.another", "this is another request: read it, and answer again")


class Requests:
    def __init__(self, game: Follower, table: PlayersMachine, desk: Desk) -> None:
        self._game, self._table, self._desk, self._display = game, table, desk, desk.display
        self._seen: dict[bytes, float] = {}  # when each open undo was first seen
        self._unanswered = 0  # requests that were put to the console, which may answer late
        self._answered = b""  # the last that was
        self._unsure_until = 0.0

    @property
    def open(self) -> Petition | None:
        """The one that `allow` or `deny` would answer."""
        return next((each for each in self._game.status.petitions if not each.is_answered), None)

    @property
    def wording(self) -> str:
        """Of the open one."""
        return self._words(petition) if (petition := self.open) else ""

    @property
    def own(self) -> Petition | None:
        return next((each for each in self._game.status.petitions if each.is_ours), None)

    def holds_bots(self) -> bool:
        now, undos = time.monotonic(), [p for p in self._game.status.petitions if p.kind == "undo"]
        self._seen = {undo.id: self._seen.get(undo.id, now) for undo in undos}
        return any(now - seen < _HOLD_SECONDS for seen in self._seen.values())

    async def undo(self, seats: list[int], count: str) -> Effects:
        """For whichever of these seats moved last."""
        if count and not (count.isdecimal() and int(count)):
            raise Refusal(_HOW_MANY)
        save = self._game.channel.save
        assert save
        saved = await in_thread(lambda: read_saved(save.path))
        continued = {step for (step,) in saved.fields(CONTINUED, int)}
        typed = [move.seat for move in self._game.narrator.moves if move.step not in continued]
        seat = next((seat for seat in reversed(typed) if seat in seats), seats[0])
        return self._table.undo(seat, int(count or 1), continued)

    def answer(self, *, allow: bool) -> Effects:
        petition, is_owed = self.open, self._unanswered > 0
        self._unanswered = max(0, self._unanswered - 1)
        is_unsure, self._unsure_until = time.monotonic() < self._unsure_until, 0.0
        if petition and is_unsure and self._desk.options.person:
            raise Refusal(_ANOTHER)
        if petition:
            self._answered = petition.id
            if allow:
                self._display.notify(Sentence("request.allowed", "You allow it."))
            return self._table.answer(petition.id, allow=allow)
        if not is_owed:
            raise Refusal(_NONE)
        self._display.notify(_TOO_LATE)
        return iter(())

    def follow(self, effect: Effect) -> None:
        match effect:
            case Petitioned(petition):
                self._unanswered += 1
                words = self._words(petition)
                self._display.report(Requested(petition.kind, petition.name, petition.seat, words))
            case Denied(petition, by):
                self._close(petition, self._denial(petition, by))
            case Expired(petition):
                self._close(petition, _lapse(petition))

    def alert(self) -> str:
        if asks := self.wording:
            return Sentence("alert.request", "{asks}: `allow` or `deny`", asks=asks)
        status = self._game.status
        for petition in status.petitions:
            if (awaited := self._game.awaited_by(petition)) and all(map(status.is_here, awaited)):
                return _wait(petition, names_of(status.charter, awaited))
        return ""

    def _close(self, petition: Petition, news: str) -> None:
        if not petition.is_ours and petition.id != self._answered:
            self._unsure_until = time.monotonic() + _READING_SECONDS
        self._display.notify(news)

    def _words(self, petition: Petition) -> Sentence:
        game, name, seat = self._game, petition.name, petition.seat
        if petition.to is not None:
            moves = game.narrator.moves_since(petition.to)
            return Sentence(
                "request.undo", "{name} asks to take back {moves}", name=name, moves=moves
            )
        if seat in game.people and seat not in game.status.log.resigned:
            return Sentence(
                "request.your-seat",
                "{name}, on another machine, asks for your own seat ({seat})",
                name=name,
                seat=game.charter.names[seat],
            )
        was, holder = game.charter.names[seat], game.charter.seats[seat]
        is_silent = holder.node in game.status.others and not game.status.is_here(holder.node)
        if is_silent and not holder.bot and name == was:
            return Sentence(
                "request.return-silent",
                "{name} asks to play on from another machine, and to drop the silent one",
                name=name,
            )
        if is_silent and not holder.bot:
            return Sentence(
                "request.silent-seat",
                "{name} asks for {was}'s seat, which would drop its silent machine",
                name=name,
                was=was,
            )
        if name == was:
            return Sentence(
                "request.return", "{name} asks to play on from another machine", name=name
            )
        return Sentence("request.seat", "{name} asks for {was}'s seat", name=name, was=was)

    def _denial(self, petition: Petition, by: int) -> Sentence:
        status, name = self._game.status, petition.name
        if by == status.node and petition.is_ours:
            return Sentence("request.withdrawn", "You have withdrawn your request.")
        if by == status.node:
            return Sentence("request.closed-here", "{name}'s request is denied.", name=name)
        denier = status.charter.name_of(by)
        if petition.is_ours:
            return Sentence("request.yours-denied", "{denier} has not allowed it.", denier=denier)
        if denier == name and petition.kind == "undo":
            return _lapse(petition)
        return Sentence(
            "request.others-denied", "{denier} denies {name}'s request.", denier=denier, name=name
        )


def _lapse(petition: Petition) -> Sentence:
    if petition.is_ours:
        return Sentence("request.yours-lapsed", "Your request has lapsed, as the game went on.")
    return Sentence("request.lapsed", "{name}'s request has lapsed.", name=petition.name)


def _wait(petition: Petition, names: str) -> str:
    if petition.kind == "resign":
        return ""
    if petition.is_ours:
        return Sentence(
            "alert.own-request",
            "Waiting for {names} to allow your undo; `withdraw` drops it",
            names=names,
        )
    return Sentence(
        "alert.request-waits", "{name}'s request waits for {names}", name=petition.name, names=names
    )
