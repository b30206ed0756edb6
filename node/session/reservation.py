"""A node's keys for one table, from the lobby to the save, so that no crash loses its seat."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Self

from engines.terms import Plain
from node.failure import Failure
from node.net.addresses import Address
from node.saves import drafts
from node.saves.drafts import Draft, drafts_folder, read_draft, sweep_drafts
from node.saves.format import file_of
from node.saves.reader import SUFFIX, read_saved, save_paths, saves_folder
from node.saves.writer import SaveFile
from node.session.desk.options import Options
from protocol.advert import short_id
from protocol.charter import Charter
from protocol.keys import Keys
from protocol.lobby.guest import Request
from protocol.lobby.score import Score
from protocol.password import Lock

_RECENT_SAVES = 12


class Reservation:
    """Nothing is written until `keep`. Its methods wait for the disk."""

    def __init__(
        self, options: Options, table: bytes, keys: Keys, lock: Lock, brokers: Sequence[Address]
    ) -> None:
        self.table, self.keys, self.lock = table, keys, lock
        self.run = 0  # how many programs have had these keys before this one
        self.earlier: list[Request] = []  # what they asked for
        self._options, self._brokers = options, brokers
        self._stem = drafts_folder(options.data_dir) / f"{short_id(table)}-{keys.public.hex()[:8]}"
        self._draft: SaveFile | None = None

    @classmethod
    def take_up(cls, options: Options, draft: Draft, brokers: Sequence[Address]) -> Self:
        assert draft.keys
        taken = cls(options, draft.table, draft.keys, Lock(draft.lock_key), brokers)
        taken._draft = SaveFile(draft.path)
        draft = read_draft(draft.path)  # again, now that nobody else is writing it
        taken.run, taken.earlier = len(draft.runs), draft.requests
        taken._draft.go_on_from(draft.size)
        for record in [("lobby", draft.table), *taken._start()[1:]]:
            taken._draft.append(record)
        taken._draft.sync()
        return taken

    def keep(self, request: Request) -> None:
        """Before anybody hears of it."""
        asked = ("asked", request.terms.write(), request.name, request.deck)
        if self._draft:
            self._draft.append(asked)
            self._draft.sync()
        else:
            sweep_drafts(self._options.data_dir)
            content = file_of([*self._start(), ("lobby", self.table), asked])
            self._draft = SaveFile.create(self._stem.with_suffix(drafts.SUFFIX), content)

    def begin(
        self, charter: Charter, score: Score, log: Sequence[tuple[Plain, ...]] = ()
    ) -> SaveFile:
        """A save appears among the others whole, and only then does the draft go.

        A newcomer's begins with the `log` so far.
        """
        node, part = charter.node_of(self.keys.public), self._stem.with_suffix(".part")
        name = f"{datetime.now():%Y%m%d-%H%M}-{charter.terms.game}-{short_id(self.table)}-{node}"
        part.unlink(missing_ok=True)
        records = [*self._start(), *(log or [("charter", charter.frame)])]
        save = SaveFile.create(part, file_of(records + [("score", score)] * bool(score.games)))
        save.move(saves_folder(self._options.data_dir) / f"{name}{SUFFIX}")
        self.give_up()
        return save

    def give_up(self) -> None:
        if self._draft:
            self._draft.discard()
        self._draft = None

    def close(self) -> None:
        """The draft stays, for another run."""
        if self._draft:
            self._draft.close()

    def _start(self) -> list[tuple[Plain, ...]]:
        options = self._options
        kept = {"level": options.level, "bind": options.bind, "name": options.name}
        return [
            ("keys", self.keys.secret, self.lock.key),
            ("options", kept | ({"seat": options.seat.name} if options.seat else {})),
            *(("broker", (broker,)) for broker in self._brokers),
        ]


def find_old_keys(options: Options, held: Mapping[bytes, str]) -> Keys | None:
    """Ours at the last table, if they are among these names' keys. Several may share the saves."""
    found: dict[str, Keys] = {}
    for path in save_paths(options.data_dir)[:_RECENT_SAVES]:
        with suppress(Failure):
            saved = read_saved(path, up_to_damage=True)
            if (keys := saved.keys) and keys.public in held:
                found = {name.casefold(): keys for name in saved.options("name")} | found
                found[held[keys.public].casefold()] = keys
    return found.get(options.name.casefold())
