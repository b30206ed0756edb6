"""What a node keeps while it is in a lobby: its keys, and the seat that it has asked for."""

import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from engines.sentences import Sentence
from node.failure import Failure
from node.saves.format import decode
from node.saves.reader import Records, explained, newest_first
from node.saves.writer import is_free
from protocol.charter import Terms
from protocol.keys import table_id_of
from protocol.lobby.guest import Request
from protocol.wire import Blob

SUFFIX = ".draft"
_LIFETIME_SECONDS = 7 * 24 * 3600


class Draft(Records):
    @property
    def runs(self) -> list[bytes]:
        """The table's id, once for each program that has written letters with these keys."""
        return [table for (table,) in self.fields("lobby", Blob(16))]

    @property
    def table(self) -> bytes:
        return self.runs[0]

    @property
    def is_hosts(self) -> bool:
        return self.keys is not None and table_id_of(self.keys.public) == self.table

    @property
    def requests(self) -> list[Request]:
        asked = self.fields("asked", object, str, object)
        return [Request(Terms.read(terms), name, deck) for terms, name, deck in asked]

    @property
    def name(self) -> str:
        return self.requests[-1].name


def drafts_folder(data_dir: Path) -> Path:
    return data_dir / "drafts"


def read_draft(path: Path) -> Draft:
    with explained(path):
        draft = Draft(path, *decode(path.read_bytes()))
        if not (draft.keys and draft.runs and draft.requests):
            raise Failure(
                Sentence(
                    "file.draft-cut-short",
                    "{path} breaks off before a seat was asked for",
                    path=path,
                )
            )
        return draft


def left_drafts(data_dir: Path) -> Iterator[Draft]:
    """Those of programs that have crashed, newest first."""
    for path in newest_first(drafts_folder(data_dir), SUFFIX):
        with suppress(Failure):
            draft = read_draft(path)  # first, as one that is just being made has no lock yet
            if is_free(path):
                yield draft


def sweep_drafts(data_dir: Path) -> None:
    for path in newest_first(drafts_folder(data_dir), ""):
        with suppress(OSError, Failure):
            if time.time() - path.stat().st_mtime > _LIFETIME_SECONDS and is_free(path):
                path.unlink()
