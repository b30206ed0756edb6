"""The commands that print something and end."""

import json
from argparse import Namespace
from collections.abc import Iterator, Sequence
from datetime import datetime
from importlib import metadata
from typing import Any

from engines import GAMES, listing_of, load, rules_text
from engines.english import listed
from node.console.standard import is_typed_at, run_async, wants_ascii, wants_full_screen
from node.console.toolkit.canvas import pad, width
from node.console.toolkit.text import ascii_drawing
from node.games.loading import read_deck, read_terms
from node.saves.reader import Saved, find_file, read_saved, save_paths, saves_folder, summarize
from protocol.charter import Charter
from protocol.effects import Reseated
from protocol.text import printable
from protocol.wire import VERSION


def version(args: Namespace) -> None:
    number = metadata.version("nodealer")
    _print(args, {"version": number, "protocol": VERSION}, f"nodealer {number}, protocol {VERSION}")


def rules(args: Namespace) -> None:
    text = rules_text(args.game).rstrip()
    _print(args, {"game": args.game, "rules": text}, text)


def deck(args: Namespace) -> None:
    game = next(name for name, listing in GAMES.items() if listing.has_decks)
    terms = read_terms(game, None, args.cards)
    text = load(game).write_deck(terms.cards, read_deck(terms, args.choice, 0)).rstrip()
    _print(args, {"deck": text}, text)


def tables(args: Namespace) -> None:
    from node.net.finder import list_tables

    seen = [found.sighting for found in run_async(list_tables(args.bind, args.address))]
    rows = [
        (
            table.table,
            table.game,
            table.host,
            "playing" if table.started else f"{table.taken} of {table.seats} seats taken",
            table.address + (" (private)" if table.locked else ""),
        )
        for table in seen
    ]
    _list(args, [table._asdict() for table in seen], rows, "No tables are open.")


def saves(args: Namespace) -> None:
    games = [summarize(path) for path in save_paths(args.data_dir)]
    rows = [
        (
            f"{datetime.fromtimestamp(game.played):%Y-%m-%d %H:%M}",
            game.game,
            ", ".join(game.names),
            game.status,
            printable(game.path.name),
        )
        for game in games
    ]
    objects = [game._asdict() | {"path": str(game.path)} for game in games]
    _list(args, objects, rows, f"There are no saves in {saves_folder(args.data_dir)}.")


def verify(args: Namespace) -> None:
    saved = _saved(args)
    from node.saves.records import audit

    checked, name = audit(saved), saved.charter.name_of
    log, state = checked.log, checked.log.referee.state
    reseats = [fact for fact in checked.facts if isinstance(fact, Reseated)]
    result = {
        "ok": True,
        "finished": log.finished,
        "steps": len(log),
        "head": log.head.hex(),
        "scores": state.scores(),
        "reseats": [
            {"step": step, "out": [*map(name, out)], "signers": [*map(name, signers)], "fork": fork}
            for step, out, signers, fork in reseats
        ],
        "cheats": [{"name": name(node), "reason": reason} for node, reason in checked.cheats],
    }
    _print(args, result, "\n".join(_verdict(saved.charter, result)))


def _verdict(charter: Charter, result: dict[str, Any]) -> Iterator[str]:
    """What `verify` found, in words."""
    title = listing_of(*charter.terms.edition).title
    status = "finished" if result["finished"] else "unfinished"
    scores = ", ".join(map("{} {}".format, charter.names, result["scores"]))
    yield f"All {result['steps']} steps hold: every signature, move, roll and shuffle was checked."
    yield f"{title}, {status}: {scores}."
    for reseat in result["reseats"]:
        signers, out = listed(reseat["signers"]), listed(reseat["out"])
        fork = " That is a fork: half of the nodes or fewer signed it." if reseat["fork"] else ""
        yield f"Step {reseat['step']}: {signers} went on without {out}.{fork}"
    for cheat in result["cheats"]:
        yield f"A message from {cheat['name']} was refused: {cheat['reason']}."
    yield f"Head: {result['head']}"


def export(args: Namespace) -> None:
    saved = _saved(args)
    from node.saves import records

    records.export(saved, args.out)
    _print(args, {"record": str(args.out)}, f"Wrote {args.out}, which holds no private key.")


def replay(args: Namespace) -> None:
    saved = _saved(args)
    from node.console.replay import showing as console
    from node.saves.records import Recording

    recording, ascii_only = Recording(saved), wants_ascii(args)
    if args.json:
        notation = load(recording.game, recording.rules_version).notation
        for index, (view, lines) in enumerate(recording.positions):
            described = notation(view, recording.names, recording.seat).describe()
            print(json.dumps({"position": index, "lines": lines, "view": described}))
    elif wants_full_screen(args):
        run_async(console.show(recording, ascii_only=ascii_only))
    else:
        run_async(console.narrate(recording, ascii_only=ascii_only, interactive=is_typed_at()))


def _saved(args: Namespace) -> Saved:
    return read_saved(find_file(args.file, args.data_dir))


def _print(args: Namespace, fields: dict[str, Any], text: str) -> None:
    print(json.dumps(fields) if args.json else ascii_drawing(text) if wants_ascii(args) else text)


def _list(
    args: Namespace, objects: Sequence[dict[str, Any]], rows: Sequence[Sequence[str]], none: str
) -> None:
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    for fields, row in zip(objects, rows, strict=True):
        _print(args, fields, "  ".join(map(pad, row, widths)).rstrip())
    if not (rows or args.json):
        print(none)
