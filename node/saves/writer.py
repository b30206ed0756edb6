"""A save that this process alone is appending to."""

import errno
import os
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Self

from engines.sentences import Sentence
from engines.terms import Plain
from node.failure import Failure
from node.saves.format import AMENDED_HEADER, HEADER, encode, is_amendment
from node.saves.reader import SUFFIX

_BINARY = getattr(os, "O_BINARY", 0)
_NO_ROOM = (errno.ENOSPC, errno.EFBIG, errno.EDQUOT)
_UNSUPPORTED = (errno.ENOTSUP, errno.ENOTTY, errno.EINVAL)


class InUse(Failure):
    pass


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Failure(
            Sentence(
                "folder.unmakeable",
                "cannot make the folder {folder}: {cause}",
                folder=folder,
                cause=error.strerror,
            )
        ) from None
    if not os.access(folder, os.W_OK):
        raise Failure(
            Sentence(
                "folder.unwritable",
                "cannot write in {folder}: choose another --data-dir",
                folder=folder,
            )
        )


class SaveFile:
    def __init__(self, path: Path, flags: int = 0) -> None:
        """Open and lock it, changing nothing."""
        self.path = path
        self.is_locked = False  # some file systems have no locks
        self.sync_seconds = 0.0  # that the last sync took
        self._unsynced = False
        self._file = -1
        self._open(flags)

    @classmethod
    def create(cls, path: Path, content: bytes = HEADER) -> Self:
        """It is on the disk with all of this, or not at all."""
        make_folder(path.parent)
        save = cls(path, os.O_CREAT | os.O_EXCL)
        try:
            save._write(content)
            with save._explained():
                _sync(save._file)  # not timed: a new file says little of the syncs to come
                _sync_folder(path.parent)
        except Failure:
            save.discard()
            raise
        return save

    def go_on_from(self, size: int) -> None:
        """Cut off what follows the last good record, and append from there."""
        with self._explained():
            if os.fstat(self._file).st_size > size:
                os.ftruncate(self._file, size)
            os.lseek(self._file, size, os.SEEK_SET)
        self._unsynced = True  # a killed process may have left its last writes in the cache

    def append(self, record: tuple[Plain, ...]) -> None:
        if is_amendment(record):
            self._raise_version()
        self._write(encode(record))

    def sync(self) -> None:
        if self._unsynced:
            began = time.perf_counter()
            with self._explained():
                _sync(self._file)
            self._unsynced, self.sync_seconds = False, time.perf_counter() - began

    def copy_aside(self) -> Path:
        """Keep a damaged file as it is, under a name that is no save's."""
        names = (f"{self.path}.damaged{number if number > 1 else ''}" for number in count(1))
        copy = next(Path(name) for name in names if not os.path.lexists(name))
        SaveFile.create(copy, self.path.read_bytes()).close()
        return copy

    def move(self, path: Path) -> None:
        make_folder(path.parent)
        self.sync()
        self.close()  # Windows moves no open file
        with self._explained():
            shutil.move(self.path, path)
            _sync_folder(path.parent)
        self.path = path
        self._open()
        self.go_on_from(path.stat().st_size)

    def discard(self) -> None:
        self.close()
        with suppress(OSError):
            self.path.unlink()
            _sync_folder(self.path.parent)

    def close(self) -> None:
        if self._file >= 0:
            _unlock(self._file)
            os.close(self._file)
        self._file = -1

    def _open(self, flags: int = 0) -> None:
        with self._explained():
            self._file = os.open(self.path, os.O_RDWR | _BINARY | flags, 0o600)
        try:
            _lock(self._file)
        except (BlockingIOError, PermissionError):
            self.close()
            raise InUse(
                Sentence("file.in-use", "{path} is in use by another nodealer", path=self.path)
            ) from None
        except OSError:
            self.is_locked = False
        else:
            self.is_locked = True

    def _raise_version(self) -> None:
        """So that the first release calls the file newer, and not broken. One byte changes."""
        with self._explained():
            end = os.lseek(self._file, 0, os.SEEK_CUR)
            os.lseek(self._file, 0, os.SEEK_SET)
            os.write(self._file, AMENDED_HEADER)
            os.lseek(self._file, end, os.SEEK_SET)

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
            path, cause = self.path, error.strerror
            reason = Sentence(
                "file.unwritable", "cannot write {path}: {cause}", path=path, cause=cause
            )
            if error.errno in _NO_ROOM and path.suffix == SUFFIX:
                reason = Sentence(
                    "file.disk-full-in-game",
                    "cannot write {path}: {cause}; make room, and then resume",
                    path=path,
                    cause=cause,
                )
            elif error.errno in _NO_ROOM:
                reason = Sentence(
                    "file.disk-full",
                    "cannot write {path}: {cause}; make room, and then try again",
                    path=path,
                    cause=cause,
                )
            raise Failure(reason) from None


def is_free(path: Path) -> bool:
    """Whether no running program is writing it."""
    try:
        SaveFile(path).close()
    except InUse:
        return False
    return True


def _sync(file: int) -> None:
    if sys.platform == "darwin":  # its fsync leaves the data in the drive's cache
        import fcntl

        try:
            fcntl.fcntl(file, fcntl.F_FULLFSYNC)
        except OSError as error:
            if error.errno not in _UNSUPPORTED:  # as it is on some network drives
                raise
        else:
            return
    os.fsync(file)


def _sync_folder(folder: Path) -> None:
    if sys.platform != "win32":  # Windows cannot open a folder, and needs no such sync
        file = os.open(folder, os.O_RDONLY)
        try:
            _sync(file)
        finally:
            os.close(file)


def _lock(file: int) -> None:
    """The system lets go of the lock however the process ends."""
    if sys.platform == "win32":
        import msvcrt

        # Its locks keep readers out too, so lock a byte that the file will never reach.
        os.lseek(file, 2**31 - 2, os.SEEK_SET)
        try:
            msvcrt.locking(file, msvcrt.LK_NBLCK, 1)
        finally:
            os.lseek(file, 0, os.SEEK_SET)
    else:
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


def _unlock(file: int) -> None:
    """Closing is not enough while a child that is just starting shares the file."""
    if sys.platform != "win32":
        import fcntl

        with suppress(OSError):
            fcntl.flock(file, fcntl.LOCK_UN)
