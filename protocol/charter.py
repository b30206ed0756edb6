"""The charter, which opens the log: the game, and who plays it with which keys."""

import ipaddress
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from engines.sentences import Sentence
from engines.terms import Plain, Setup
from protocol.cards.elgamal import public_key
from protocol.cards.group import BadProof, digest, read_point
from protocol.cards.proofs import check_key, prove_key
from protocol.chance import own_commitment
from protocol.keys import Keys, table_id_of
from protocol.letters import read_letter, write_letter
from protocol.origin import Origin
from protocol.text import is_name, printable
from protocol.wire import COUNT, HASH, VERSION, Frame, Many, Unreadable, read

MAX_NODES = 4  # in a charter, and with seats at any one time
MAX_MEMBERS = 32  # in a whole game, with those who come later
MAX_HOSTS = 8
NODE = range(MAX_MEMBERS)
NODES = range(1 << MAX_MEMBERS)  # a set of nodes or seats, one bit each


class OtherVersion(Unreadable):
    def __init__(self, what: str, theirs: int, ours: int) -> None:
        rules = Sentence(
            "version.rules",
            "the table has rules version {theirs}, and this program has {ours}",
            theirs=theirs,
            ours=ours,
        )
        protocol = Sentence(
            "version.protocol",
            "the table has protocol version {theirs}, and this program has {ours}",
            theirs=theirs,
            ours=ours,
        )
        super().__init__(rules if what == "rules" else protocol)


class Place(NamedTuple):
    """Where a node can be dialled if the table's broker is lost."""

    hosts: tuple[str, ...] = ()
    port: int = 0

    @classmethod
    def read(cls, value: Plain) -> "Place":
        place = cls(*read(value, (Many(str, MAX_HOSTS), range(65536))))
        try:
            for host in place.hosts:
                ipaddress.ip_address(host)
        except ValueError:
            raise Unreadable(
                Sentence("charter.bad-address", "a node's address is not an IP address")
            ) from None
        return place


class Member(NamedTuple):
    key: bytes
    card_key: bytes
    card_proof: Plain
    commitment: bytes
    place: Place

    @classmethod
    def of(cls, keys: Keys, table: bytes, place: Place) -> "Member":
        proof = tuple(prove_key(keys.card_secret, digest("member", table, keys.public)))
        return cls(keys.public, keys.card_key, proof, own_commitment(table, keys, 0, 0), place)

    @classmethod
    def read(cls, value: Plain, table: bytes) -> "Member":
        key, card_key, proof, commitment, place = read(value, (HASH, HASH, object, HASH, object))
        try:
            read_point(key)  # a key outside the group could sign, but nothing could be sealed to it
            check_key(card_key, proof, digest("member", table, key))
        except BadProof as error:
            raise Unreadable(error.reason) from None
        return cls(key, card_key, proof, commitment, Place.read(place))


class Seat(NamedTuple):
    name: str
    node: int
    bot: str = ""  # its level; empty for a person
    deck: Plain = None


class Terms(NamedTuple):
    """What is played."""

    game: str
    rules_version: int
    variant: str = ""
    cards: Plain = None
    origin: Origin | None = None  # None for nodealer's own games

    @classmethod
    def read(cls, value: Plain) -> "Terms":
        game, version, variant, cards = read(read(value, tuple)[:4], (str, COUNT, str, object))
        origin = Origin.read(value[4:]) if value[4:] else None
        return cls(printable(game), version, printable(variant), cards, origin)

    def write(self) -> Plain:
        """With no origin, just the four fields that every release reads."""
        return (*self[:4], *(self.origin or ()))

    @property
    def edition(self) -> tuple[str, int]:
        """All that is needed to find the rules."""
        return self.game, self.rules_version

    @property
    def package(self) -> str:
        return self.origin.package if self.origin else ""

    def setup(self, decks: Sequence[Plain]) -> Setup:
        chosen = tuple(decks) if any(deck is not None for deck in decks) else ()
        return Setup(len(decks), self.variant or None, self.cards, chosen)


@dataclass(frozen=True)
class Charter:
    """As the host wrote it; or with the members and seats that amendments have given it since."""

    frame: bytes  # the host's letter, as sent
    hash: bytes
    table: bytes
    terms: Terms
    members: tuple[Member, ...]
    seats: tuple[Seat, ...]
    arrivals: tuple[tuple[str, int], ...]  # by node: its first name, and the step that admitted it

    @classmethod
    def propose(
        cls, host: Keys, terms: Terms, members: Sequence[Member], seats: Sequence[Seat]
    ) -> "Charter":
        payload = (VERSION, terms.write(), members, seats)
        return cls.read(write_letter(host, table_id_of(host.public), "charter", payload))

    @classmethod
    def read(cls, data: bytes) -> "Charter":
        frame = Frame.read(data)
        table = table_id_of(frame.key)
        letter = read_letter(frame, table)
        if letter.kind != "charter":
            raise Unreadable(Sentence("charter.other-letter", "it is not a charter"))
        version = read(read(letter.payload, tuple)[:1], (COUNT,))[0]
        if version != VERSION:
            raise OtherVersion("protocol", version, VERSION)
        seat = (str, NODE, str, object)
        shape = (COUNT, object, Many(object, MAX_NODES), Many(seat, MAX_NODES))
        _, terms, entries, rows = read(letter.payload, shape)
        members = tuple(Member.read(entry, table) for entry in entries)
        seats = tuple(Seat(*row) for row in rows)
        _check_company(frame.key, members, seats)
        firsts = [next(seat for seat in seats if seat.node == node) for node in range(len(members))]
        arrivals = tuple((seat.name, -1) for seat in firsts)
        digested = digest("charter", frame.body)
        return cls(data, digested, table, Terms.read(terms), members, seats, arrivals)

    def with_member(self, member: Member, name: str, step: int) -> "Charter":
        arrivals = (*self.arrivals, (name, step))
        return replace(self, members=(*self.members, member), arrivals=arrivals)

    def with_seat(self, seat: int, **changes: Any) -> "Charter":
        seats = (*self.seats[:seat], self.seats[seat]._replace(**changes), *self.seats[seat + 1 :])
        return replace(self, seats=seats)

    def members_at(self, step: int) -> range:
        """The nodes that had come before this step."""
        return range(sum(admitted < step for _, admitted in self.arrivals))

    @property
    def setup(self) -> Setup:
        return self.terms.setup([seat.deck for seat in self.seats])

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    def node_of(self, key: bytes) -> int | None:
        return next((node for node, member in enumerate(self.members) if member.key == key), None)

    def is_card_secret(self, node: int, secret: bytes) -> bool:
        key = public_key(int.from_bytes(secret, "little"))
        return node in range(len(self.members)) and self.members[node].card_key == key

    def name_of(self, node: int) -> str:
        """A node goes by the name of its first seat, and without one by the name it came with."""
        if node >= len(self.members):  # news of one whose admission has been taken back since
            return Sentence("table.newcomer", "a newcomer")
        return next((seat.name for seat in self.seats if seat.node == node), self.arrivals[node][0])


def _check_company(host: bytes, members: Sequence[Member], seats: Sequence[Seat]) -> None:
    if not members or members[0].key != host:
        raise Unreadable(Sentence("charter.wrong-host", "its first node is not its host"))
    if len({member.key for member in members}) < len(members):
        raise Unreadable(Sentence("charter.shared-key", "two nodes have one key"))
    if {seat.node for seat in seats} != set(range(len(members))):
        raise Unreadable(Sentence("charter.mismatch", "its nodes and its seats do not match"))
    if not all(is_name(seat.name) and seat.bot == printable(seat.bot) for seat in seats):
        raise Unreadable(Sentence("charter.bad-name", "a name in it is not plain text"))
    if len({seat.name.casefold() for seat in seats}) < len(seats):
        raise Unreadable(Sentence("charter.shared-name", "two seats have one name"))
