"""Which of this machine's seats a plain `resume`, or a `join` after a crash, leads back to."""

import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from engines.sentences import Sentence
from node.failure import Failure
from node.net.addresses import Address
from node.net.finder import Found, find_table, list_tables
from node.saves.drafts import Draft, left_drafts
from node.saves.reader import NeverBegan, Saved, read_saved, save_paths, saves_folder
from node.saves.writer import InUse, SaveFile, is_free
from node.session.desk.options import Options
from protocol.advert import short_id

_CRASH_SECONDS = 3600  # in which a `join` is taken to be about a game that broke off
_OWED_SECONDS = 24 * 3600  # in which an end that somebody lacks goes before older games


class Waiting(NamedTuple):
    """A seat that we had in a lobby, and where its table is now."""

    draft: Draft
    found: Found


async def find_newest(options: Options, broker: Address | None) -> Path | Waiting:
    """What a plain `resume` means. A lobby that has gone is passed over."""
    draft = next(_guests_drafts(options.data_dir), None)
    try:
        path = _newest_save(options.data_dir)
    except Failure as refusal:
        if draft is None:
            raise
        try:
            return await _find_again(draft, options.bind, broker)
        except Failure as gone:
            raise Failure(
                Sentence(
                    "resume.lobby-gone",
                    "{no_game}, and your last lobby cannot be found: {why}",
                    no_game=refusal.reason,
                    why=gone.reason,
                )
            ) from None
    if draft and _age(draft.path) < _age(path):
        with suppress(Failure):
            return await _find_again(draft, options.bind, broker)
    return path


async def find_seat(
    options: Options, address: Address | None, prefix: str, seat: str = ""
) -> tuple[Found, Saved | None] | tuple[None, Saved]:
    """The table that a `join` means, and our save of its game. Either may be missing.

    With a `seat`, it is a running game, and only a save of that seat is ours.
    """
    crashed = _crashed_at(options, address, prefix.lower(), seat)
    try:
        found = await find_table(options.bind, address, prefix, watching=False, started=bool(seat))
    except Failure:
        if not crashed:
            raise
        if not (ours := await _find_among_others(crashed, options.bind, address)):
            if isinstance(crashed, Saved) and (address or prefix):
                return None, crashed
            raise
        found = ours
    if crashed and found.advert.table != crashed.table:
        found = await _find_among_others(crashed, options.bind, address) or found
    table = found.advert.table
    named = [path for path in save_paths(options.data_dir) if short_id(table) in path.name]
    return found, next(
        (saved for saved in _saves(named, options, seat) if saved.table == table), None
    )


def draft_for(options: Options, table: bytes) -> Draft | None:
    drafts = _guests_drafts(options.data_dir)
    return next((d for d in drafts if d.table == table and _is_ours(d, options)), None)


def _newest_save(data_dir: Path) -> Path:
    """The newest game that is not being played, and is not over for all its players."""
    folder = str(saves_folder(data_dir))
    refusal = Failure(
        Sentence("resume.no-game", "there is no unfinished game in {folder}", folder=folder)
    )
    long_owed: list[Path] = []
    for path in save_paths(data_dir):
        try:
            saved = read_saved(path, up_to_damage=True)
            is_owed = saved.status == "finished" and saved.unseen
            if is_owed or saved.status == "unfinished":
                SaveFile(path).close()
                if not is_owed or _age(path) < _OWED_SECONDS:
                    return path
                long_owed.append(path)
        except NeverBegan:
            continue
        except InUse as in_use:
            refusal = in_use
    if long_owed:
        return long_owed[0]
    raise refusal


async def _find_again(draft: Draft, bind: str | None, broker: Address | None) -> Waiting:
    """Look where we are told to, where the table was, and on the LAN."""
    places = [*filter(None, [broker]), *(address for row in draft.brokers() for address in row)]
    bind, failures = bind or draft.loopback, []
    for address in dict.fromkeys([*places, None]):
        try:
            found = await find_table(bind, address, short_id(draft.table), watching=False)
            return Waiting(draft, found)
        except Failure as failure:
            failures.append(failure)
    raise failures[0]


def _crashed_at(
    options: Options, address: Address | None, prefix: str, seat: str
) -> Saved | Draft | None:
    """The seat that this `join` line led to a short while ago, unless its player quit."""
    recent = [path for path in save_paths(options.data_dir) if _age(path) < _CRASH_SECONDS]
    seats: list[Saved | Draft] = [
        *(saved for saved in _saves(recent, options, seat) if saved.broke_off),
        *(draft for draft in _guests_drafts(options.data_dir) if _is_ours(draft, options, seat)),
    ]
    for kept in sorted(seats, key=lambda kept: _age(kept.path)):
        is_there = any(address is None or address in row for row in kept.brokers())
        if is_there and kept.table.hex().startswith(prefix) and _age(kept.path) < _CRASH_SECONDS:
            return kept
    return None


async def _find_among_others(
    seat: Saved | Draft, bind: str | None, address: Address | None
) -> Found | None:
    with suppress(Failure):
        tables = await list_tables(bind, address)
        return next((found for found in tables if found.advert.table == seat.table), None)
    return None


def _saves(paths: Iterable[Path], options: Options, seat: str) -> Iterator[Saved]:
    """Those in which this player has a seat to come back to."""
    for path in paths:
        with suppress(Failure):
            saved = read_saved(path, up_to_damage=True)
            is_gone = saved.status == "left" or (seat and saved.status == "dropped")
            if not is_gone and _is_ours(saved, options, seat) and is_free(path):
                yield saved


def _guests_drafts(data_dir: Path) -> Iterator[Draft]:
    return (draft for draft in left_drafts(data_dir) if not draft.is_hosts)


def _is_ours(kept: Saved | Draft, options: Options, seat: str = "") -> bool:
    """Several players may share a data folder, and a guest may have had a number added."""
    names = {name.casefold() for name in (kept.name, *kept.options("name"))}
    if not seat:
        return options.name.casefold() in names
    is_that_seat = seat.casefold() in {
        kept.name.casefold(),
        *map(str.casefold, kept.options("seat")),
    }
    return is_that_seat and (options.name.casefold() in names or not options.name_is_fixed)


def _age(path: Path) -> float:
    return time.time() - path.stat().st_mtime
