"""What a save or record holds, and the saves in the data folder. None of this loads a game."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from engines import listing_of
from engines.listing import OUR_PACKAGE, BrokenGame
from engines.registry import MissingGame
from engines.sentences import Sentence
from engines.terms import BadSetup, Plain
from node.failure import Failure
from node.games.loading import has_other_rules
from node.net.addresses import Address, is_loopback
from node.saves.format import (
    HEADER,
    MAX_FILE,
    BadFile,
    Damaged,
    check_header,
    decode,
    is_torn_header,
)
from node.view.events import SavedGame
from protocol.audit import BadRecord
from protocol.cards.group import write_scalar
from protocol.charter import MAX_HOSTS, NODE, NODES, Charter, OtherVersion, Terms
from protocol.keys import SECRET_SIZE, Keys
from protocol.messages import nodes_in
from protocol.wire import HASH, Blob, Many, Unreadable, read

SUFFIX = ".save"
_ENDINGS = ("finished", "left", "dropped")
_RECENT_BROKERS = 8


class NeverBegan(Failure):
    """All that was written is a start, as a crash or a full disk leaves it."""


@dataclass(frozen=True)
class Records:
    """What a save has in common with its draft."""

    path: Path
    records: list[tuple[Plain, ...]]
    size: int

    def fields(self, kind: str, *shape: Any) -> list[Plain]:
        """The fields of each record of this kind."""
        with explained(self.path):
            return [read(record[1:], shape) for record in self.records if record[0] == kind]

    @property
    def keys(self) -> Keys | None:
        """None in an exported record."""
        secrets = self.fields("keys", Blob(SECRET_SIZE), bytes)
        return Keys(secrets[0][0]) if secrets else None

    @property
    def lock_key(self) -> bytes:
        """Empty unless this is a save from a private table."""
        return next((key for _, key in self.fields("keys", bytes, bytes)), b"")

    @property
    def loopback(self) -> str | None:
        """The address that the node was bound to, if that kept it on this machine."""
        return next(filter(is_loopback, self.options("bind")), None)

    def options(self, key: str) -> list[str]:
        """This one of those that the node was started with, for each time that it was."""
        values = (options.get(key) for (options,) in self.fields("options", dict))
        return [value for value in values if isinstance(value, str)]

    def brokers(self) -> list[list[Address]]:
        """The ways to the first broker that the node used, and to the latest few."""
        rows = [row for (row,) in self.fields("broker", Many((str, int), MAX_HOSTS))]
        latest = list(dict.fromkeys(reversed(rows)))[:_RECENT_BROKERS]
        return [[Address(*address) for address in row] for row in [*rows[:1], *latest]]


@dataclass(frozen=True)
class Saved(Records):
    charter: Charter
    damage: str = ""  # what ends the records early

    @property
    def table(self) -> bytes:
        return self.charter.table

    @property
    def name(self) -> str:
        """Of the player whose save it is. Empty in an exported record."""
        if self.joined is not None:
            return next(iter(self.options("name")), "")
        return "" if self.node is None else self.charter.name_of(self.node)

    @property
    def joined(self) -> int | None:
        """The number of a node that came to a running game, which the charter does not name."""
        return next((node for (node,) in self.fields("joined", NODE)), None)

    @property
    def node(self) -> int | None:
        """None in an exported record."""
        if self.keys is None:
            return None
        return self.charter.node_of(self.keys.public) if self.joined is None else self.joined

    @property
    def status(self) -> str:
        kinds: set[str] = set()
        for kind, *_ in self.records:
            kinds = kinds - {"finished"} if kind == "rewound" else kinds | {kind}
        return next((kind for kind in _ENDINGS if kind in kinds), "unfinished")

    @property
    def broke_off(self) -> bool:
        """Its program ended in mid-game, and was not asked to."""
        return self.status == "unfinished" and self.records[-1] != ("quit",)

    @property
    def unseen(self) -> list[int] | None:
        """The other nodes that may have missed the end. None if the save does not say."""
        masks = self.fields("unseen", NODES)
        return list(nodes_in(masks[-1][0])) if masks else None

    def published_secrets(self) -> dict[int, bytes]:
        return dict(self.fields("card secret", NODE, HASH))

    def own_secrets(self) -> list[bytes]:
        """The card secrets of the nodes that this one speaks for."""
        inherited = [Keys(secret) for (secret,) in self.fields("voice", Blob(SECRET_SIZE))]
        return [write_scalar(keys.card_secret) for keys in filter(None, [self.keys, *inherited])]


@contextmanager
def explained(path: Path, terms: Terms | None = None) -> Iterator[None]:
    """Turn all that can be wrong with a file into one line."""
    try:
        yield
    except OSError as error:
        raise Failure(
            Sentence(
                "file.unreadable", "cannot read {path}: {cause}", path=path, cause=error.strerror
            )
        ) from None
    except (MissingGame, BrokenGame) as error:
        raise Failure(
            Sentence(
                "save.needs-game",
                "{path} cannot be opened: {cause}",
                path=str(path),
                cause=error.reason,
            )
        ) from None
    except OtherVersion as error:
        raise Failure(
            Sentence(
                "file.other-version",
                "{path} is from another nodealer: {cause}",
                path=path,
                cause=error.reason,
            )
        ) from None
    except (BadRecord, BadSetup, Unreadable) as error:
        if terms and has_other_rules(terms):
            raise Failure(
                Sentence(
                    "save.other-rules",
                    "{path} was played with other rules than are installed: "
                    "it needs the release of the package '{package}' that it began with",
                    path=path,
                    package=terms.package or OUR_PACKAGE,
                )
            ) from None
        raise Failure(
            Sentence("file.invalid", "{path} does not hold: {cause}", path=path, cause=error.reason)
        ) from None


def read_saved(path: Path, *, up_to_damage: bool = False) -> Saved:
    with explained(path):
        try:
            (records, size), damage = decode(read_bytes(path), path), ""
        except Damaged as damaged:
            (records, size), damage = damaged.before, damaged.reason
        first = next((record for record in records if record[0] == "charter"), None)
        if damage and not (up_to_damage and first):
            raise BadFile(damage)
        if first is None:
            raise NeverBegan(_cut_short(path))
        charter = Charter.read(read(first[1:], (bytes,))[0])
        listing_of(*charter.terms.edition, package=charter.terms.package)
        return Saved(path, records, size, charter, damage)


def read_bytes(path: Path) -> bytes:
    with path.open("rb") as file:
        start = file.read(len(HEADER))
        if is_torn_header(start) and not file.read(MAX_FILE).strip(b"\0"):
            raise NeverBegan(
                _cut_short(path) if start else Sentence("file.empty", "{path} is empty", path=path)
            )
        check_header(start, path)
        if path.stat().st_size > MAX_FILE:
            raise BadFile(
                Sentence(
                    "file.too-large",
                    "{path} is over {size} MB, which no game is",
                    path=path,
                    size=MAX_FILE >> 20,
                )
            )
        return start + file.read(MAX_FILE)


def _cut_short(path: Path) -> str:
    return Sentence("file.cut-short", "{path} breaks off before its game began", path=path)


def saves_folder(data_dir: Path) -> Path:
    return data_dir / "saves"


def save_paths(data_dir: Path) -> list[Path]:
    return newest_first(saves_folder(data_dir), SUFFIX)


def has_played(data_dir: Path, game: str) -> bool:
    """Going by the names of the saves, so that none is read."""
    return any(f"-{game}-" in path.name for path in save_paths(data_dir))


def newest_first(folder: Path, suffix: str) -> list[Path]:
    times = {}
    for path in folder.glob(f"*{suffix}"):
        with suppress(OSError):
            times[path] = path.stat().st_mtime
    return sorted(times, key=times.__getitem__, reverse=True)


def summarize(path: Path) -> SavedGame:
    played = path.stat().st_mtime
    try:
        saved = read_saved(path, up_to_damage=True)
    except Failure as failure:
        return SavedGame(path, "", (), played, failure.reason)
    if saved.damage:
        return SavedGame(path, "", (), played, saved.damage, resumable=True)
    charter, status = saved.charter, saved.status
    resumable = status == "unfinished" or (status == "finished" and bool(saved.unseen))
    return SavedGame(path, charter.terms.game, tuple(charter.names), played, status, resumable)


def last_game(data_dir: Path) -> Path:
    for path in save_paths(data_dir):
        with suppress(NeverBegan):
            return read_saved(path).path
    raise Failure(
        Sentence("file.no-game", "there is no game in {folder}", folder=saves_folder(data_dir))
    )


def find_file(name: str | None, data_dir: Path) -> Path:
    """A path, the name of a save in the data folder, or else the last game."""
    if name is None:
        return last_game(data_dir)
    given, saves = Path(name), saves_folder(data_dir)
    places = [given, saves / name, saves / f"{name}{SUFFIX}"]
    return next((place for place in places if place.exists()), given)
