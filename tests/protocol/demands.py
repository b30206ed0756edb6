"""What the simulator asks of an honest node's save, by way of the program's own commands."""

from pathlib import Path
from tempfile import TemporaryDirectory

from node.failure import Failure
from node.saves.format import HEADER, decode, encode
from node.saves.reader import read_saved
from node.saves.recording import Recording
from node.saves.records import audit, export


def check_save(node, adversary, rng):
    """One of the checks, as each goes through the whole log again."""
    records = [("keys", node.keys.secret, b""), *decode(bytes(node.disk)).records]
    check = rng.choice([_check_export, _check_doctoring, _check_replay])
    with TemporaryDirectory() as folder:

        def saved(records):
            (path := Path(folder) / "game.save").write_bytes(
                HEADER + b"".join(map(encode, records))
            )
            return read_saved(path)

        check(saved, records, node, adversary, rng)


def _check_export(saved, records, node, adversary, rng):
    save = saved(records)
    export(save, record := save.path.with_suffix(".record"))
    assert audit(read_saved(record)).cheats == audit(save).cheats, "a record hides a cheat"


def _check_doctoring(saved, records, node, adversary, rng):
    """The adversary adds something that it has overheard, as evidence."""
    frame = rng.choice(adversary.overheard).frame
    try:
        cheats = audit(saved([*records, ("evidence", frame)])).cheats
    except Failure:
        return
    blamed = {cheat.node for cheat in cheats} - adversary.keys.keys()
    assert not blamed, "a doctored record blames an honest node"


def _check_replay(saved, records, node, adversary, rng):
    """Of a game that is not over: the last message is cut off, and all that follows it."""
    last = node.table.log.steps[-1][-1].frame
    ends = [i for i, record in enumerate(records) if record[0] == "card secret" or last in record]
    replay = Recording(saved(records[: ends[0]]))
    state = replay.positions[-1].view
    seats = [i for i, seat in enumerate(node.table.charter.seats) if seat.node == node.number]
    known = [slot for slot in range(len(state.record.face)) if state.face(slot) >= 0]
    unseen = [slot for slot in known if not state.record.seen[slot] >> seats[0] & 1]
    assert state.over or not unseen, "a replay shows another's hand"
