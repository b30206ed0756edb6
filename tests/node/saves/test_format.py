"""The bytes of a save."""

import stat
import sys
import zlib
from bisect import bisect_right
from contextlib import suppress
from itertools import accumulate

import pytest
from hypothesis import given
from hypothesis import strategies as st

from node.saves.format import HEADER, BadFile, decode, encode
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
    for size in (STARTS[2], STARTS[2] + 8, STARTS[2] + 11):
        assert decode(FILE[:size] + bytes(4096)) == (RECORDS[:2], STARTS[2])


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
