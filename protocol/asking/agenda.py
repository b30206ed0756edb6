"""The motions that are open at a player's node: its own, its peers', and strangers' for a seat."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import count

from engines.sentences import Sentence
from engines.terms import Plain
from protocol.asking.stance import MAX_ASKED, Stance, Stances
from protocol.effects import Denied, Effects, Expired, Petition, Petitioned
from protocol.gate import Allowance, remember
from protocol.keys import Keys
from protocol.letters import Letter
from protocol.log import Log
from protocol.membership.reseat import Reseat
from protocol.motions import (
    Amendment,
    Application,
    Motion,
    Objection,
    Resignation,
    Retirement,
    Undo,
    consent_text,
    id_of,
    kind_of,
    read_motion,
    write_motion,
)
from protocol.peers import Peers
from protocol.wire import COUNT, is_signed, read

ANSWER_SECONDS = 60.0  # after which silence is a denial
PAUSE_SECONDS = 30.0  # before what was denied may be asked again
_UNHEARD_SECONDS = 8.0  # after which an asker has given up
_LOST_SECONDS = 5.0  # of silence, so that a hiccup costs nobody a hand
_SLACK_SECONDS = 10.0  # between two nodes' timings of one request


@dataclass
class _Item:
    motion: Motion
    asker: int | None  # None for a stranger
    opened: float
    heard: float
    allowed: bool | None = None  # by us
    denied: bool = False  # by anyone
    since: int = -1  # that the consents are for
    consents: dict[int, bytes] = field(default_factory=dict)


class Agenda:
    def __init__(
        self,
        log: Log,
        peers: Peers,
        vote: Reseat,
        stances: Stances,
        node: int,
        voices: Mapping[int, Keys],
    ) -> None:
        self._log, self._peers, self._vote, self._stances = log, peers, vote, stances
        self._node, self._voices = node, voices
        self._items: dict[bytes, _Item] = {}
        self._ended: dict[bytes, None] = {}  # the ids that anyone has denied
        self._denials: dict[tuple[str, int, str], float] = {}  # when each subject was last denied
        self._serials = count()
        self._allowances = defaultdict[int | None, Allowance](lambda: Allowance(0.5, burst=6))
        log.when_unseated(self._forget)

    # What our players do

    def ask_undo(self, seat: int, to: int, run: bytes, now: float) -> None:
        serial = (int.from_bytes(run[:4]) + next(self._serials)) % len(COUNT)
        self.ask(Undo(seat, to, len(self._log), serial), now)

    def ask(self, motion: Undo | Resignation | Retirement, now: float) -> None:
        """Raises Objection."""
        self._stances.require(self._vote.others)
        self._log.referee.vet(motion)
        if (wait := self._pause_left(motion, now)) > 0:
            raise Objection(
                Sentence(
                    "request.too-soon",
                    "your last request was denied; you can ask again in {seconds} s",
                    seconds=int(wait) + 1,
                )
            )
        own = [item.motion for item in self._items.values() if item.asker == self._node]
        if len(own) == MAX_ASKED or any(
            (type(asked), asked[0]) == (type(motion), motion[0]) for asked in own
        ):
            raise Objection(Sentence("request.pending", "you have asked for that already"))
        self._items[id_of(write_motion(motion))] = _Item(motion, self._node, now, now, True)

    def answer(self, motion_id: bytes, now: float, *, allow: bool) -> Effects:
        """To our own request, a denial takes it back."""
        item = self._items.get(motion_id)
        if item and not item.denied and (item.allowed is None or not allow):
            item.allowed = allow
            yield from () if allow else self._deny(motion_id, self._node, now)

    # What the table reads

    def petitions(self) -> tuple[Petition, ...]:
        items = self._items.items()
        return tuple(self._petition(key, item) for key, item in items if self._is_shown(item))

    def stance(self) -> Stance:
        items = self._items.items()
        return Stance(
            asks=tuple(write_motion(i.motion) for _, i in items if i.asker == self._node),
            consents=tuple(
                (key, voice, item.consents[voice])
                for key, item in items
                for voice in self._voices
                if voice in item.consents and not item.denied
            ),
            denials=tuple(key for key, item in items if item.allowed is False),
        )

    def carried(self) -> Amendment | None:
        """A motion to which every node has consented."""
        nodes = self._log.referee.nodes
        for item in self._items.values():
            if item.allowed and not item.denied and item.consents.keys() >= set(nodes):
                consents = tuple((node, item.consents[node]) for node in nodes)
                return Amendment(write_motion(item.motion), item.since, consents)
        return None

    def given_up(self) -> list[int]:
        """To allow someone a silent person's seat is to vote against that person's node."""
        seats, holders = self._log.charter.seats, self._log.referee.piles.seat_nodes
        wanted = [
            item.motion.seat
            for item in self._items.values()
            if isinstance(item.motion, Application) and item.allowed and not item.denied
        ]
        owners = [seats[s].node for s in wanted if seats[s].node == holders[s] and not seats[s].bot]
        gone = self._peers.overdue(owners, _LOST_SECONDS) if owners else []
        return [
            node for node in gone if node in self._vote.others and not self._peers.has_left(node)
        ]

    def review(self, now: float) -> Effects:
        """Close what is over, and consent to what is allowed. Call it when the log has moved."""
        if len(self._voices) > 1:
            self._retire_leavers(now)
        for key, item in list(self._items.items()):
            if self._has_lapsed(item, now):
                del self._items[key]
                if self._is_shown(item) and item.motion != self._log.referee.last_motion:
                    yield Expired(self._petition(key, item))
            elif item.allowed is None and now - item.opened > ANSWER_SECONDS:
                yield from self.answer(key, now, allow=False)
            elif item.allowed and not item.denied:
                text = self._text(key, item)
                for voice in (self._voices.keys() & self._log.referee.nodes) - item.consents.keys():
                    item.consents[voice] = self._voices[voice].signing.sign(text).signature

    # What others say

    def hear(self, node: int, stance: Stance, now: float) -> Effects:
        for key in filter(self._items.__contains__, stance.denials):
            yield from self._deny(key, node, now)
        asked = {id_of(written): written for written in stance.asks}
        for key, item in self._items.items():
            if item.asker == node and key not in asked:
                item.heard = float("-inf")
        for key, written in asked.items():
            yield from self._hear_of(key, written, node, now)
        members = self._log.charter.members
        for key, voice, signature in stance.consents:
            if (open_item := self._items.get(key)) and voice < len(members):
                text = self._text(key, open_item)
                if voice not in open_item.consents and is_signed(
                    members[voice].key, text, signature
                ):
                    open_item.consents[voice] = signature

    def hear_stranger(self, letter: Letter, now: float) -> Effects:
        _, written = read(letter.payload, (COUNT, (str, int, str, tuple, int, int)))
        if written[3][:1] == (letter.key,):
            yield from self._hear_of(id_of(written), written, None, now)

    def _hear_of(self, key: bytes, written: Plain, asker: int | None, now: float) -> Effects:
        if item := self._items.get(key):
            item.heard = now if item.asker == asker else item.heard
            return
        theirs = [each for each, item in self._items.items() if item.asker == asker]
        is_full = len(theirs) >= MAX_ASKED
        denied = [each for each in theirs if self._items[each].denied and key not in self._ended]
        if (is_full and not denied) or self._stances.lacking(self._vote.others):
            return
        item = _Item(read_motion(written, self._log.charter.table), asker, now, now)
        if not (self._is_in_order(item) and self._allowances[asker].spend(now)):
            return
        if is_full:
            del self._items[denied[0]]
        self._items[key] = item
        if isinstance(item.motion, Resignation | Retirement):
            item.allowed = True
        elif key in self._ended or self._pause_left(item.motion, now) > _SLACK_SECONDS:
            item.allowed, item.denied = False, True
            remember(self._ended, key)
        else:
            yield Petitioned(self._petition(key, item))

    def _deny(self, key: bytes, by: int, now: float) -> Effects:
        item = self._items[key]
        if isinstance(item.motion, Undo | Application) and not item.denied:
            item.denied = True
            remember(self._ended, key)
            if by != item.asker:
                remember(self._denials, self._subject(item.motion), now)
            if item.asker == self._node:
                del self._items[key]
            yield Denied(self._petition(key, item), by)

    # The rest

    def _forget(self, node: int) -> None:
        for item in self._items.values():
            item.consents.pop(node, None)

    def _retire_leavers(self, now: float) -> None:
        seated = self._log.referee.piles.seat_nodes
        leavers = [node for node in self._voices if node != self._node and node in seated]
        leavers = [node for node in leavers if not self._stances.is_outdated(node)]
        if leavers and not self._stances.lacking(self._vote.others):
            motion = Retirement(leavers[0], self._node)
            item = _Item(motion, self._node, now, now, True)
            self._items.setdefault(id_of(write_motion(motion)), item)

    def _is_in_order(self, item: _Item) -> bool:
        """The log can take it, and whoever asks has the right to."""
        motion, referee = item.motion, self._log.referee
        try:
            referee.vet(motion)
        except Objection:
            return False
        if isinstance(motion, Application):
            return item.asker is None
        if isinstance(motion, Retirement):
            return item.asker == motion.heir == self._peers.speaker(motion.node)
        return item.asker == self._peers.speaker(referee.piles.seat_nodes[motion.seat])

    def _has_lapsed(self, item: _Item, now: float) -> bool:
        if item.asker != self._node:
            is_over = now - item.heard > _UNHEARD_SECONDS
        else:
            is_undo = isinstance(item.motion, Undo)
            is_over = is_undo and now - item.opened > ANSWER_SECONDS + _SLACK_SECONDS
        is_off = bool(self._stances.lacking(self._vote.others))  # as may come out after a restart
        return is_over or is_off or not self._is_in_order(item)

    def _is_shown(self, item: _Item) -> bool:
        is_own = isinstance(item.motion, Resignation) and item.asker == self._node
        return is_own or (isinstance(item.motion, Undo | Application) and not item.denied)

    def _text(self, key: bytes, item: _Item) -> bytes:
        """What is to be signed now. Consents to an earlier text are void."""
        if item.since != (since := self._log.referee.amended):
            item.since, item.consents = since, {}
        return consent_text(self._log.charter, key, since)

    def _subject(self, motion: Motion) -> tuple[str, int, str]:
        return kind_of(motion), motion[0], motion.name if isinstance(motion, Application) else ""

    def _pause_left(self, motion: Motion, now: float) -> float:
        return self._denials.get(self._subject(motion), float("-inf")) + PAUSE_SECONDS - now

    def _petition(self, key: bytes, item: _Item) -> Petition:
        motion = item.motion
        kind, seat, name = self._subject(motion)
        silent = [node for node in self._vote.others if node not in item.consents]
        return Petition(
            key,
            kind,
            seat,
            name or self._log.charter.names[seat],
            is_ours=item.asker == self._node,
            is_answered=item.allowed is not None,
            awaited=tuple(dict.fromkeys(map(self._peers.speaker, silent))),
            to=motion.to if isinstance(motion, Undo) else None,
        )
