"""The results of the saves in a data folder.

A result takes a replay of the whole log, so it is kept in a cache, under a hash of the save.
"""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from engines.terms import Plain
from node.failure import Failure
from node.saves.format import decode, file_of, is_amendment
from node.saves.reader import NeverBegan, explained, read_bytes, read_saved, save_paths
from node.saves.standing import rating_of, record_of
from node.view.history import Finisher, History, PastGame, Verdict
from protocol.charter import MAX_NODES, NODE
from protocol.wire import Many, Unreadable, read

Progress = Callable[[Sequence[Path], int], Iterable[Path]]

_CACHE = "history.cache"
_KIND = "verdict 3"  # a new number discards the results that were worked out another way
_VERDICT = (str, str, Many((str, int, bool, bool, str, bool), MAX_NODES), NODE, bool, bool)


def read_history(
    data_dir: Path, name: str, *, only: bool = False, progress: Progress = lambda paths, _: paths
) -> History:
    """Of the player of this name: `only` those games, or also those under other names.

    Two who share a data folder each have a save of a game between them, and theirs is left out.
    """
    games, skipped = past_games(data_dir, progress)
    named = [game for game in games if game.verdict.own.name.casefold() == name.casefold()]
    tables = {game.verdict.table for game in named}
    others = [game for game in games if game.verdict.table not in tables and not only]
    games = sorted(named + others, key=lambda game: -game.played)
    counted = [game.verdict for game in games if game.verdict.counts]
    ratings = {
        game: rating_of([verdict for verdict in counted if verdict.game == game])
        for game in dict.fromkeys(past.verdict.game for past in games)
    }
    return History(games, record_of(counted), ratings, skipped)


def past_games(data_dir: Path, progress: Progress) -> tuple[list[PastGame], list[str]]:
    """Those that have a result, and why any save could not be read."""
    cached, skipped = _read_cache(data_dir / _CACHE), list[str]()
    seen: dict[Path, tuple[bytes, float]] = {}
    for path in save_paths(data_dir):
        with _skipping(skipped), explained(path):
            seen[path] = hashlib.sha256(read_bytes(path)).digest(), path.stat().st_mtime
    known = {digest: cached[digest] for digest, _ in seen.values() if digest in cached}
    new = [path for path, (digest, _) in seen.items() if digest not in known]
    try:
        for path in progress(new, len(new)) if new else ():
            with _skipping(skipped):
                if (digest := seen[path][0]) not in known:
                    known[digest] = _work_out(path)
    finally:
        if known != cached:
            _write_cache(data_dir / _CACHE, known)
    games = [
        PastGame(path, played, verdict)
        for path, (digest, played) in seen.items()
        if (verdict := known.get(digest))
    ]
    return games, skipped


@contextmanager
def _skipping(reasons: list[str]) -> Iterator[None]:
    try:
        yield
    except NeverBegan:
        pass
    except Failure as failure:
        reasons.append(failure.reason)


def _work_out(path: Path) -> Verdict | None:
    """A player who has resigned has a result while the game goes on."""
    saved = read_saved(path)
    if saved.status == "unfinished" and not any(map(is_amendment, saved.records)):
        return None
    from node.saves.verdict import verdict_of  # it loads numba

    return verdict_of(saved)


def _read_cache(path: Path) -> dict[bytes, Verdict | None]:
    with suppress(OSError, Failure, Unreadable):
        rows = [row[1:] for row in decode(path.read_bytes()).records if row[0] == _KIND]
        entries = [read(row, (bytes, object)) for row in rows]
        return {
            digest: None if found is None else _read_verdict(found) for digest, found in entries
        }
    return {}


def _read_verdict(value: Plain) -> Verdict:
    table, game, seats, *rest = read(value, _VERDICT)
    return Verdict(table, game, tuple(map(Finisher._make, seats)), *rest)


def _write_cache(path: Path, verdicts: dict[bytes, Verdict | None]) -> None:
    """Its records have checksums, so a torn one, or two writers, cost only time."""
    with suppress(OSError):
        path.write_bytes(file_of([(_KIND, *entry) for entry in verdicts.items()]))
