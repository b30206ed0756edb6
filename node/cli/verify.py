"""`nodealer verify`: check a save or a record offline."""

from argparse import Namespace
from collections.abc import Iterator
from typing import Any

from engines import listing_of
from engines.sentences import Sentence, all_of, series
from node.cli.printing import print_lines
from node.games.loading import has_other_rules
from node.saves.reader import find_file, read_saved
from node.saves.records import audit
from protocol.charter import Charter
from protocol.effects import Reseated


def verify(args: Namespace) -> None:
    saved = read_saved(find_file(args.file, args.data_dir))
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
    if has_other_rules(saved.charter.terms):
        result["other_rules"] = True
    lines = [*_verdict(saved.charter, result)]
    if args.file is None:
        result["save"] = str(saved.path)
        lines.insert(
            0, Sentence("verify.last-game", "Your last game: {name}", name=saved.path.stem)
        )
    print_lines(args, result, *lines)


def _verdict(charter: Charter, result: dict[str, Any]) -> Iterator[str]:
    """What `verify` found, in words."""
    title = listing_of(*charter.terms.edition).title
    scores = series(map("{} {}".format, charter.names, result["scores"]))
    yield Sentence(
        "verify.steps",
        "The one step holds: every signature was checked.",
        "All {count} steps hold: every signature, move, roll and shuffle was checked.",
        count=result["steps"],
    )
    if "other_rules" in result:
        yield Sentence(
            "verify.other-rules",
            "It was played with another copy of the rules than yours, so its scores may differ.",
        )
    if result["finished"]:
        yield Sentence(
            "verify.finished", "{title}, finished: {scores}.", title=title, scores=scores
        )
    else:
        yield Sentence(
            "verify.unfinished", "{title}, unfinished: {scores}.", title=title, scores=scores
        )
    for reseat in result["reseats"]:
        step, signers, out = reseat["step"], all_of(reseat["signers"]), all_of(reseat["out"])
        line = Sentence(
            "verify.reseat",
            "Step {step}: {signers} went on without {out}.",
            step=step,
            signers=signers,
            out=out,
        )
        yield (
            Sentence(
                "verify.fork",
                "{line} That is a fork: half of the nodes or fewer signed it.",
                line=line,
            )
            if reseat["fork"]
            else line
        )
    for cheat in result["cheats"]:
        yield Sentence(
            "verify.cheat",
            "A message from {name} was refused: {reason}.",
            name=cheat["name"],
            reason=cheat["reason"],
        )
    yield Sentence("verify.head", "Head: {head}", head=result["head"])
