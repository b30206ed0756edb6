"""`nodealer verify`: check a save or a record offline."""

from argparse import Namespace
from collections.abc import Iterator, Sequence
from typing import Any

from engines import listing_of
from engines.sentences import Sentence, all_of, series
from node.cli.printing import print_lines
from node.games.loading import has_other_rules
from node.saves.parts import Stint, stints_of
from node.saves.reader import find_file, read_saved
from node.saves.records import audit, standing
from node.view import captions
from protocol.charter import Charter
from protocol.effects import Reseated, Undone


def verify(args: Namespace) -> None:
    saved = read_saved(find_file(args.file, args.data_dir))
    checked = audit(saved)
    log, name = checked.log, checked.log.charter.name_of
    scores, winners = standing(checked)
    seats = stints_of(saved.charter, checked.line)
    reseats = [fact for fact in checked.facts if isinstance(fact, Reseated)]
    result = {
        "ok": True,
        "finished": log.finished,
        "steps": len(log),
        "head": log.head.hex(),
        "scores": scores,
        "names": log.charter.names,
        "winners": winners,
        "practice": log.referee.is_practice,
        "take_backs": sum(isinstance(fact, Undone) for fact in checked.facts),
        "parts": [_part(stint) for stints in seats for stint in stints],
        "reseats": [
            {"step": step, "out": [*map(name, out)], "signers": [*map(name, signers)], "fork": fork}
            for step, out, signers, fork in reseats
        ],
        "cheats": [{"name": name(node), "reason": reason} for node, reason in checked.cheats],
    }
    if has_other_rules(saved.charter.terms):
        result["other_rules"] = True
    lines = [*_verdict(log.charter, result, seats)]
    if args.file is None:
        result["save"] = str(saved.path)
        lines.insert(
            0, Sentence("verify.last-game", "Your last game: {name}", name=saved.path.stem)
        )
    print_lines(args, result, *lines)


def _part(stint: Stint) -> dict[str, Any]:
    who = {"seat": stint.seat, "name": stint.name, "bot": stint.is_bot}
    return who | {"step": stint.step, "moves": len(stint.moves), "resigned": stint.resigned}


def _told(stint: Stint) -> str:
    who = Sentence("verify.stand-in", "a bot") if stint.node is None else stint.name
    return Sentence(
        "verify.stint",
        "{who} from step {step} ({count} move)",
        "{who} from step {step} ({count} moves)",
        who=Sentence("verify.bot", "the bot {name}", name=who) if stint.level else who,
        step=stint.step,
        count=len(stint.moves),
    )


def _company(result: dict[str, Any], seats: Sequence[Sequence[Stint]]) -> Iterator[str]:
    """Who played, where that is more than the names say."""
    for stints in seats:
        if len(stints) > 1:
            name, parts = stints[0].name, series(map(_told, stints))
            yield Sentence("verify.parts", "{name}'s seat: {parts}.", name=name, parts=parts)
        for name in (stint.name for stint in stints if stint.resigned):
            yield Sentence("verify.resigned", "{name} resigned.", name=name)
    if count := result["take_backs"]:
        yield Sentence(
            "verify.take-backs",
            "There was {count} take-back, and the result follows the moves that stood.",
            "There were {count} take-backs, and the result follows the moves that stood.",
            count=count,
        )
    if result["practice"]:
        yield Sentence("verify.practice", "It was practice: moves went back with nobody to ask.")


def _verdict(
    charter: Charter, result: dict[str, Any], seats: Sequence[Sequence[Stint]]
) -> Iterator[str]:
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
        yield captions.verdict(charter.names, result["winners"])
    else:
        yield Sentence(
            "verify.unfinished", "{title}, unfinished: {scores}.", title=title, scores=scores
        )
    yield from _company(result, seats)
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
