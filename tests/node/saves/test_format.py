"""The bytes of a save."""

import errno
import os
import stat
import sys
import zlib
from bisect import bisect_right
from contextlib import closing, suppress
from itertools import accumulate

import pytest
from hypothesis import given
from hypothesis import strategies as st

from node.failure import Failure
from node.saves.format import HEADER, BadFile, decode, encode
from node.saves.reader import NeverBegan, read_saved
from node.saves.writer import InUse, SaveFile

RECORDS = [("keys", bytes(range(32)), b""), ("message", b"\0" * 40), ("finished",)]
FILE = HEADER + b"".join(map(encode, RECORDS))
STARTS = list(accumulate(map(len, map(encode, RECORDS)), initial=len(HEADER)))


def checked(field):
    return field + zlib.crc32(field).to_bytes(4)


def test_a_file_is_a_header_and_then_lengths_and_bodies_with_a_checksum_each():
    assert HEADER == b"nodealer\0\0\0\1"
    assert encode(("left",)) == checked(b"\0\0\0\6") + checked(b"\x91\xa4left")


def test_every_truncation_is_a_torn_tail():
    for size in range(len(HEADER), len(FILE) + 1):
        whole = bisect_right(STARTS, size) - 1
        assert decode(FILE[:size]) == (RECORDS[:whole], STARTS[whole])


def test_the_zeros_that_a_power_cut_leaves_are_a_torn_tail():
    for size in range(len(HEADER), len(FILE) + 1):
        for zeros in (1, len(FILE) - size, 4096):
            torn = FILE[:size] + bytes(zeros)
            whole = sum(torn.startswith(FILE[:end]) for end in STARTS[1:])
            assert decode(torn) == (RECORDS[:whole], STARTS[whole])


def test_a_torn_header_is_a_game_that_never_began(save):
    for size in range(len(HEADER)):
        for zeros in (0, 4096):
            save.write_bytes(HEADER[:size] + bytes(zeros))
            with pytest.raises(NeverBegan):
                read_saved(save)


def test_a_checksum_that_ends_in_zero_hides_no_damage():
    records = (encode(("message", number)) for number in range(10_000))
    record = next(record for record in records if record.endswith(b"\0"))
    with pytest.raises(BadFile, match="damaged"):
        decode(HEADER + record.replace(b"message", b"massage"))


@pytest.mark.parametrize("flip", [0x01, 0x80, 0xFF])
def test_every_flipped_byte_is_reported_with_its_place(flip):
    for place in range(len(FILE)):
        damaged = bytearray(FILE)
        damaged[place] ^= flip
        if number := bisect_right(STARTS, place):
            cause = f"is damaged at byte {STARTS[number - 1]}, in record {number}$"
        else:
            cause = "is not a nodealer save" if place < 8 else "newer nodealer|in its header"
        with pytest.raises(BadFile, match=cause):
            decode(bytes(damaged))


@given(st.sampled_from([b"", HEADER, FILE]), st.binary(max_size=60), st.booleans())
def test_junk_is_refused_or_left_out(start, junk, with_checksums):
    tail = checked(len(junk).to_bytes(4)) + checked(junk) if with_checksums else junk
    with suppress(BadFile):
        assert all(isinstance(record[0], str) for record in decode(start + tail).records)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_only_its_owner_can_read_a_save(save):
    SaveFile.create(save).close()
    assert stat.S_IMODE(save.stat().st_mode) == 0o600


def test_one_writer_at_a_time_has_a_save_and_anyone_can_read_it(save):
    writer = SaveFile.create(save)
    writer.append(RECORDS[0])
    with pytest.raises(InUse):
        SaveFile(save)
    assert decode(save.read_bytes()).records == RECORDS[:1]
    writer.close()
    SaveFile(save).close()


def test_a_writer_goes_on_in_place_of_a_torn_record(save):
    save.write_bytes(FILE[: STARTS[2] - 1])
    writer = SaveFile(save)
    writer.go_on_from(STARTS[1])
    writer.append(RECORDS[2])
    writer.close()
    assert decode(save.read_bytes()) == ([RECORDS[0], RECORDS[2]], save.stat().st_size)


def failing(number):
    def fail(*_):
        raise OSError(number, os.strerror(number))

    return fail


def test_a_file_that_cannot_be_made_whole_is_not_left_behind(save, monkeypatch):
    monkeypatch.setattr(os, "write", failing(errno.ENOSPC))
    with pytest.raises(Failure, match="make room"):
        SaveFile.create(save)
    assert not save.exists()


def test_a_save_that_is_moved_stays_locked_and_goes_on_at_its_end(save, tmp_path):
    writer = SaveFile.create(tmp_path / "first")
    writer.append(RECORDS[0])
    writer.move(save)
    writer.append(RECORDS[1])
    with pytest.raises(InUse):
        SaveFile(save)
    writer.close()
    assert (save.read_bytes(), (tmp_path / "first").exists()) == (FILE[: STARTS[2]], False)


@pytest.fixture
def syncs_on_a_mac(save, monkeypatch):
    """Syncs one record, on a drive that gives this answer. Returns the calls that were made."""
    fcntl = pytest.importorskip("fcntl")

    def sync(answer):
        calls = []
        with closing(SaveFile.create(save)) as writer, monkeypatch.context() as mac:
            mac.setattr(sys, "platform", "darwin")
            mac.setattr(fcntl, "F_FULLFSYNC", "full", raising=False)
            mac.setattr(fcntl, "fcntl", lambda _, command: (calls.append(command), answer()))
            mac.setattr(os, "fsync", lambda _: calls.append("plain"))
            writer.append(RECORDS[0])
            writer.sync()
        return calls

    return sync


def test_a_mac_flushes_the_drive_too(syncs_on_a_mac):
    assert syncs_on_a_mac(lambda: 0) == ["full"]


def test_a_mac_syncs_as_well_as_a_network_drive_lets_it(syncs_on_a_mac):
    assert syncs_on_a_mac(failing(errno.ENOTSUP)) == ["full", "plain"]


def test_a_mac_does_not_pass_over_a_failed_flush(syncs_on_a_mac):
    with pytest.raises(Failure, match="cannot write"):
        syncs_on_a_mac(failing(errno.EIO))


@pytest.mark.skipif(sys.platform == "win32", reason="a child shares no open file there")
def test_a_save_can_be_moved_while_a_starting_child_shares_it(tmp_path):
    save = SaveFile.create(tmp_path / "game.part")
    shared = os.dup(save._file)
    save.move(tmp_path / "game.save")
    assert save.is_locked
    os.close(shared)
    save.close()
