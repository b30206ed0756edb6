"""Going through a saved game: to verify it, and to export it."""

from pathlib import Path

from engines import load
from engines.sentences import Sentence
from engines.terms import Plain
from node.failure import Failure
from node.saves.format import file_of
from node.saves.reader import Saved, explained
from protocol.audit import Audit
from protocol.charter import Charter
from protocol.status import Progress

_HISTORY = ("message", "evidence", "rewound")


def audit(saved: Saved, *, with_hands: bool = False) -> Audit:
    published = saved.published_secrets()
    known = [*published.values(), *saved.own_secrets()] if with_hands else []
    secrets = [int.from_bytes(secret, "little") for secret in known]
    with explained(saved.path, saved.charter.terms):
        checked = Audit(saved.charter, load(*saved.charter.terms.edition), saved.records, secrets)
    if not all(checked.log.charter.is_card_secret(*entry) for entry in published.items()):
        raise Failure(
            Sentence(
                "file.false-card-key",
                "{path} is damaged: a published card key is not the charter's",
                path=saved.path,
            )
        )
    return checked


def standing(checked: Audit) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The scores and the winners. Until the game is over, nobody has won."""
    log = Progress.of(checked.log)
    return log.scores if log.finished else tuple(log.state.scores()), log.winners


def _card_secrets(saved: Saved, charter: Charter) -> dict[int, bytes]:
    nodes = range(len(charter.members))
    own = {n: key for n in nodes for key in saved.own_secrets() if charter.is_card_secret(n, key)}
    return saved.published_secrets() | own


def export(saved: Saved, out: Path) -> None:
    """Write the charter and the completed steps; once it is over, the card keys too.

    Evidence proves a cheat only at its place, which may be on a line that was taken back. So with
    a cheat, the log is written as it was lived through.
    """
    checked = audit(saved)
    log = checked.log
    records: list[tuple[Plain, ...]] = [("charter", saved.charter.frame)]
    if checked.cheats:
        records += [record for record in saved.records if record[0] in _HISTORY]
    else:
        records += [("message", message.frame) for step in log.steps for message in step]
    if log.finished:
        records += [
            ("card secret", *entry) for entry in sorted(_card_secrets(saved, log.charter).items())
        ]
    try:
        _write_new(out, file_of(records))
    except FileExistsError:
        raise Failure(
            Sentence("file.exists", "{path} exists already; name a new file", path=out)
        ) from None
    except OSError as error:
        raise Failure(
            Sentence(
                "file.unwritable", "cannot write {path}: {cause}", path=out, cause=error.strerror
            )
        ) from None


def _write_new(path: Path, content: bytes) -> None:
    """All or nothing: a record that is cut short would pass for an unfinished game."""
    path.touch(exist_ok=False)
    try:
        path.write_bytes(content)
    except BaseException:
        path.unlink()
        raise
