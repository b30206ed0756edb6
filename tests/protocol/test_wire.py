"""Any bytes at all, signed or not, are read or dropped, and never crash a node."""

import tracemalloc
from contextlib import suppress
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engines import load
from protocol.advert import Advert
from protocol.charter import Charter, Place
from protocol.keys import Keys
from protocol.letters import is_letter, write_letter
from protocol.lobby.guest import Guest
from protocol.lobby.host import Host
from protocol.messages import NOTES
from protocol.password import Lock
from protocol.spectator import Spectator
from protocol.text import chat_line, is_name, printable, read_name, read_whole_name
from protocol.wire import MAX_DEPTH, MAX_FRAME, MAX_ITEMS, Frame, Unreadable, pack, sign, unpack
from tests.protocol.hall import ask, check_deck, own_chair
from tests.protocol.nodes import keys_for, terms_for
from tests.protocol.room import Room

atoms = st.one_of(
    st.none(),
    st.booleans(),
    st.integers(-2, 5),
    st.integers(-(2**63), 2**64 - 1),
    st.floats(),
    st.text(max_size=8),
    st.sampled_from([8, 16, 32, 64]).flatmap(lambda n: st.binary(min_size=n, max_size=n)),
)
values = st.recursive(
    atoms, lambda inner: st.lists(inner, max_size=9) | st.dictionaries(st.text(max_size=2), inner)
)


def mutated(data, value):
    """A sound value with one part, at any depth, swapped for junk."""
    if isinstance(value, tuple) and value and data.draw(st.integers(0, 4)):
        place = data.draw(st.integers(0, len(value) - 1))
        return (*value[:place], mutated(data, value[place]), *value[place + 1 :])
    return data.draw(values)


def test_nesting_is_limited():
    assert unpack(b"\x91" * MAX_DEPTH + b"\x01")
    for depth in (MAX_DEPTH + 1, 100_000):
        with pytest.raises(Unreadable):
            unpack(b"\x91" * depth + b"\x01")


@pytest.mark.parametrize(
    "data",
    [
        pack([0] * (MAX_ITEMS + 1)),
        b"\xdd\xff\xff\xff\xff",
        b"\xd4\x05\x00",
        b"\xd6\xff\0\0\0\0",
        b"\x01\x01",
    ],
    ids=["long array", "promised array", "extension", "timestamp", "trailing bytes"],
)
def test_msgpack_past_the_limits_is_unreadable(data):
    with pytest.raises(Unreadable):
        unpack(data)


def test_an_unsigned_bomb_allocates_next_to_nothing():
    bombs = [b"\xdc\xff\xff" * 20_000, pack((b"\xdc\x04\x00" * 20_000, bytes(64), bytes(32)))]
    tracemalloc.start()
    for bomb in bombs:
        with pytest.raises(Unreadable):
            Frame.read(bomb).open()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1_000_000


def test_a_frame_over_the_limit_is_refused():
    with pytest.raises(Unreadable, match="too large"):
        Frame.read(pack((bytes(MAX_FRAME), bytes(64), bytes(32))))


@cache
def traffic():
    """Frames of every kind that a table has."""
    room = Room("shelfie")
    start = bytes(room[0].disk)
    room.play(2)
    room[1].perform(room[1].table.say("hello"))
    room[2].perform(room[2].table.leave())
    room.wait()
    room[1].perform(room[1].table.propose_rematch(bytes(16), "shelfie"))
    room.inject(write_letter(keys_for(5, 1)[0], room.charter.table, "watch", (0, 5)))
    kinds = {}
    for frame in room.wire[1:]:
        if is_letter(Frame.read(frame)):
            continue
        body = unpack(Frame.read(frame).body)
        kinds[body[5]] = body
    assert kinds.keys() > NOTES
    room[0].disk = bytearray(start)
    room[0].start(room.now)
    return room, list(kinds.values())


@given(st.binary(max_size=200) | values.map(pack))
def test_unsigned_junk_is_counted_and_has_no_effect(data):
    table = traffic()[0][0].table
    dropped = table.gate.dropped
    assert list(table.receive(data + bytes(4), 0.0)) == []
    assert table.gate.dropped in (dropped, dropped + 1)
    with suppress(Unreadable):
        assert Advert.read(data).table


@given(st.data())
def test_junk_that_a_member_has_signed_crashes_nothing_and_blames_no_other(data):
    room, bodies = traffic()
    body = data.draw(st.sampled_from(bodies))
    table = room[0].table
    author = body[4] or 1
    sound = (body[0], 0, len(table.log), table.log.head, author, *body[5:7], table.log.state_hash)
    frame = sign(room[author].keys.signing, mutated(data, sound))
    spectator = Spectator(room.charter, load("shelfie"), Keys(b"spectator"), 0.0)
    for effect in [*table.receive(frame, 0.0), *spectator.receive(frame, 0.0)]:
        assert type(effect).__name__ != "Cheated" or effect.node == author


@given(st.data())
def test_junk_in_a_letter_crashes_neither_host_nor_guest_nor_table(data):
    room = traffic()[0]
    host_keys, guest_keys = room[0].keys, keys_for(5, 1)[0]
    editions = [terms_for("shelfie")]
    host = Host(host_keys, Place(), editions, [own_chair("Ann", "", editions), None], check_deck)
    guest = Guest(guest_keys, host.table, 0.0)
    guest.offer = host.offer()._replace(score=data.draw(st.sampled_from([None, host.score])))
    ask(guest, "Bob")
    sent = [*host.tick(0.0), *guest.tick(0.0), *guest.say("Bob", "hi"), *host.close()]
    frames = [room.charter.frame, write_letter(guest_keys, host.table, "watch", (0, 0))]
    frame = Frame.read(data.draw(st.sampled_from([*frames, *(send.frame for send in sent)])))
    _, kind, payload = unpack(frame.body)
    keys = host_keys if frame.key == host_keys.public else guest_keys
    letter = write_letter(keys, host.table, kind, mutated(data, payload))
    for party in (host, guest, room[1].table):
        list(party.receive(letter, 0.0))
    assert host.listing()[0].name == "Ann"
    with suppress(Unreadable):
        assert all(map(is_name, Charter.read(letter).names))


@given(st.text())
def test_printable_text_has_no_control_character_and_stays_as_it_is(text):
    cleaned = printable(text)
    assert not any(ord(c) < 32 or 127 <= ord(c) < 160 or c in "\u202e\u2028" for c in cleaned)
    assert printable(cleaned) == cleaned


@pytest.mark.parametrize("text", ["می\u200cخواهم", "👩\u200d👩\u200d👧"])
def test_chat_keeps_the_joiners_within_words_and_nothing_else_invisible(text):
    assert chat_line(f"\u200d \u202e{text}\u200b\u200c") == text


def test_a_name_that_would_lose_a_character_is_refused_where_it_can_be_typed_again():
    assert read_whole_name(" Zoe\u0308  Li ") == "Zoë Li"
    with pytest.raises(ValueError, match="without them it is AnnLee"):
        read_whole_name("Ann\u200cLee")


@pytest.mark.parametrize("name", ["Ann", "Mary Lou", "李雷", "Жанна", "🎲", "八个汉字正好放下"])
def test_names_in_any_script_are_kept(name):
    assert read_name(f" {name}\n") == name


@pytest.mark.parametrize("name", ["", " \x1b\u200b", "x" * 17, "九个汉字就放不下了"])
def test_an_empty_or_wide_name_is_refused(name):
    with pytest.raises(ValueError, match="a name"):
        read_name(name)


def test_only_the_right_password_at_the_right_table_opens_a_frame():
    lock = Lock.from_password("open sesame", bytes(16))
    sealed = lock.seal(b"a frame")
    assert b"a frame" not in sealed
    assert Lock(lock.key).open(sealed) == b"a frame"
    for other in (
        Lock.from_password("Open sesame", bytes(16)),
        Lock.from_password("open sesame", b"t" * 16),
    ):
        assert (other.open(sealed), other.check == lock.check) == (b"", False)
    assert lock.open(b"") == lock.open(b"a frame") == b""
