"""Going through a saved game: to verify it, to export it, and to replay it."""

from pathlib import Path

from engines import load
from engines.sentences import Sentence
from engines.terms import Plain
from node.failure import Failure
from node.saves.format import HEADER, encode
from node.saves.reader import Saved, explained
from node.view.events import Hints, Still
from node.view.hints import hints_for
from node.view.narrator import Narrator
from protocol.audit import Audit
from protocol.effects import Played, Reseated, Served

_HISTORY = ("message", "evidence", "rewound")


def audit(saved: Saved, *, with_hands: bool = False) -> Audit:
    known = _card_secrets(saved).items()
    secrets = {node: int.from_bytes(secret, "little") for node, secret in known if with_hands}
    with explained(saved.path, saved.charter.terms):
        return Audit(saved.charter, load(*saved.charter.terms.edition), saved.records, secrets)


def _card_secrets(saved: Saved) -> dict[int, bytes]:
    return saved.published_secrets() | saved.own_secrets()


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
        records += [("card secret", *entry) for entry in sorted(_card_secrets(saved).items())]
    try:
        _write_new(out, HEADER + b"".join(map(encode, records)))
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


class Recording:
    """A `Replay` of a file: with all the hands that its keys open, or until the end with its own.

    People who share a keyboard share a save, which then shows none of their hands.
    """

    def __init__(self, saved: Saved) -> None:
        charter, keys = saved.charter, saved.keys
        node = charter.node_of(keys.public) if keys else None
        (self.game, self.rules_version), self.names = charter.terms.edition, charter.names
        self.bots = [bool(seat.bot) for seat in charter.seats]
        people = [i for i, seat in enumerate(charter.seats) if seat.node == node and not seat.bot]
        checked = audit(saved, with_hands=True)
        is_over = checked.log.finished
        self.seat = people[0] if len(people) == 1 or (people and is_over) else None
        narrator = Narrator(charter)
        self.positions: list[Still] = []
        lines: list[str] = []
        for fact in checked.facts:
            if isinstance(fact, Played):
                self.positions.append(Still(fact.before, tuple(lines)))
                lines = []
            if isinstance(fact, Reseated):
                lines.append(narrator.reseat(fact))
            elif isinstance(fact, Played | Served):
                lines += narrator.lines(fact, self.seat)
        self.positions.append(Still(checked.log.referee.state, tuple(lines)))
        if not is_over:
            self.positions = [at._replace(view=at.view.view(self.seat)) for at in self.positions]

    def hints(self, index: int) -> Hints:
        state = self.positions[index].view
        if (seat := state.mover) is None:
            raise Failure(Sentence("hint.no-move-due", "no move is due here"))
        if any(state.face(slot) < 0 for slot in state.hand(seat)):
            raise Failure(
                Sentence(
                    "hint.hand-hidden",
                    "this file does not show {name}'s cards",
                    name=self.names[seat],
                )
            )
        return hints_for((self.game, self.rules_version), state.view(seat), self.names)
