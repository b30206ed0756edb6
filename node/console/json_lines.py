"""The console for programs: commands in, and one JSON object a line out."""

import json
from pathlib import Path
from typing import Any

from engines.sentences import Explained
from node.console.streams import Output, relay
from node.view import events, review
from node.view.answers import MOST_MOVES, answer, some_moves
from node.view.events import Countdown, Event, Session, Snapshot
from node.view.language import as_json, code_of, say
from node.view.logbook import Logbook


async def attend(session: Session, *, read_input: bool) -> None:
    output, log = Output(), Logbook()
    clock: Countdown | None = None

    def write(fields: dict[str, Any]) -> None:
        output.write(json.dumps(fields, separators=(",", ":")))

    def report(event: Event) -> None:
        nonlocal clock
        if isinstance(event, events.Told):
            log.add(event)
        elif fields := _fields(event, session.snapshot, log):
            write(fields)
        before, clock = clock, session.snapshot.clock
        if clock and not _has_only_run_down(before, clock):
            write({"event": "clock", **clock._asdict()})

    await relay(session, report, output, read_input=read_input)


def _fields(event: Event, snapshot: Snapshot, log: Logbook) -> dict[str, Any] | None:
    match event:
        case events.Listening(address, table):
            return {"event": "listening", "address": address, "table": table}
        case events.Serving(url, invite, board):
            return {"event": "web", "url": url, "invite": invite, "board": board}
        case events.SeatLink(name, url):
            return {"event": "link", "name": name, "url": url}
        case events.Started(save):
            table_fields = {"game": snapshot.game, "seat": snapshot.seat, "names": snapshot.names}
            return {"event": "start", **table_fields, "save": _path(save)}
        case events.YourTurn(seat):
            view, moves = snapshot.notation().describe(), some_moves(snapshot, MOST_MOVES)
            timed = {"clock": snapshot.clock.seconds} if snapshot.clock else {}
            return {"event": "turn", "seat": seat, "view": view, "moves": moves, **timed}
        case events.Moved(step, seat, text):
            return {"event": "move", "step": step, "seat": seat, "text": text}
        case events.WentBack(step, seat):
            return {"event": "undone", "step": step, "seat": seat}
        case events.Requested(kind, name, seat, text):
            return {"event": "request", "kind": kind, "name": name, "seat": seat, "text": say(text)}
        case events.Rolled(step, dice):
            return {"event": "roll", "step": step, "dice": dice}
        case events.Refused(message):
            return _error(message)
        case events.Ended(scores, winners, head, save):
            result = {"scores": scores, "winners": winners, "head": head}
            marks = {"resigned": snapshot.resigned, "practice": snapshot.is_practice}
            marked = {key: value for key, value in marks.items() if value}
            return {"event": "end", **result, **marked, "save": _path(save)}
        case events.Taught(lesson):
            shown = {"number": lesson.number, "total": lesson.total, "title": lesson.title}
            task = lesson.task if lesson.moves else None
            return {"event": "lesson", **as_json(shown | {"text": lesson.text, "task": task})}
        case events.Learnt():
            return {"event": "learnt"}
        case events.Chatted(name, text):
            return {"event": "chat", "name": name, "text": text}
        case events.Notice(text, alarming):
            return {"event": "notice", "text": say(text), "alarming": alarming}
        case events.Hints(best):
            return {"event": "hints", "best": as_json(best)}
        case events.Reviewed(found):
            return {"event": "review", **review.fields(found)}
        case events.Asked(command):
            try:
                lines = answer(event, snapshot, log, MOST_MOVES)
            except Explained as refusal:
                return _error(refusal.reason)
            fields = {"event": "answer", "command": command, "lines": as_json(lines)}
            if command == "score" and snapshot.score is not None:
                fields |= as_json(snapshot.score)
            return fields
    return None


def _has_only_run_down(before: Countdown | None, now: Countdown) -> bool:
    return before is not None and now == before._replace(seconds=min(before.seconds, now.seconds))


def _error(reason: str) -> dict[str, Any]:
    return {"event": "error", "message": say(reason), "code": code_of(reason) or "refused"}


def _path(save: Path | None) -> str | None:
    return None if save is None else str(save)
