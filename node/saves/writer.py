"""A save that this process alone is appending to."""

import errno
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from engines.terms import Plain
from node.failure import Failure
from node.saves.format import HEADER, encode

_BINARY = getattr(os, "O_BINARY", 0)
_NO_ROOM = (errno.ENOSPC, errno.EFBIG, errno.EDQUOT)


class InUse(Failure):
    pass


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Failure(f"cannot make the folder {folder}: {error.strerror}") from None
    if not os.access(folder, os.W_OK):
        raise Failure(f"cannot write in {folder}: choose another --data-dir")


class SaveFile:
    def __init__(self, path: Path, flags: int = 0) -> None:
        """Open and lock it, changing nothing."""
        self.path = path
        self.sync_seconds = 0.0  # that the last sync took
        self._unsynced = False
        with self._explained():
            self._file = os.open(path, os.O_RDWR | _BINARY | flags, 0o600)
        if not _lock(self._file):
            os.close(self._file)
            raise InUse(f"{path} is in use by another nodealer")

    @classmethod
    def create(cls, path: Path) -> Self:
        make_folder(path.parent)
        save = cls(path, os.O_CREAT | os.O_EXCL)
        save._write(HEADER)
        if sys.platform != "win32":  # Windows cannot open a folder, and needs no such sync
            with save._explained():
                folder = os.open(path.parent, os.O_RDONLY)
                try:
                    os.fsync(folder)
                finally:
                    os.close(folder)
        return save

    def go_on_from(self, size: int) -> None:
        """Cut off a torn last record, and append from there."""
        with self._explained():
            if os.fstat(self._file).st_size > size:
                os.ftruncate(self._file, size)
            os.lseek(self._file, size, os.SEEK_SET)
        self._unsynced = True  # a killed process may have left its last writes in the cache

    def append(self, record: tuple[Plain, ...]) -> None:
        self._write(encode(record))

    def sync(self) -> None:
        if self._unsynced:
            began = time.perf_counter()
            with self._explained():
                os.fsync(self._file)
            self._unsynced, self.sync_seconds = False, time.perf_counter() - began

    def close(self) -> None:
        os.close(self._file)

    def _write(self, data: bytes) -> None:
        self._unsynced = True
        with self._explained():
            while data:
                data = data[os.write(self._file, data) :]

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            advice = "; make room, and then resume" if error.errno in _NO_ROOM else ""
            raise Failure(f"cannot write {self.path}: {error.strerror}{advice}") from None


def _lock(file: int) -> bool:
    """The system lets go of the lock however the process ends."""
    try:
        if sys.platform == "win32":
            import msvcrt

            # Its locks keep readers out too, so lock a byte that the file will never reach.
            os.lseek(file, 2**31 - 2, os.SEEK_SET)
            msvcrt.locking(file, msvcrt.LK_NBLCK, 1)
            os.lseek(file, 0, os.SEEK_SET)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError:
        return False
    return True
