"""Real sessions on loopback, as objects of this process or as programs of their own."""

import sys
from functools import partial
from pathlib import Path

from engines.crazy.record import ACTING
from node.net.addresses import LOOPBACK, Address
from node.net.finder import find_table
from node.session import openings
from node.session.desk import Desk
from node.session.desk.options import Options
from node.session.outcomes import Outcome
from node.session.seating import Seating
from node.session.sitting import Opening, Sitting
from node.view.events import Snapshot


def command(folder: Path, *words: str) -> list[str]:
    return [sys.executable, "-m", "node", *words, "--data-dir", str(folder), "--bind", LOOPBACK]


def new_sitting(folder: Path, name: str, opening: Opening, auto: str | None = None) -> Sitting:
    """As under `--json`: nothing is put into words, and nothing asks for confirmation."""
    return Sitting(Options(folder, name, auto=auto, bind=LOOPBACK, narrated=False), opening)


def host_sitting(folder: Path, game: str, players: int, broker: Address) -> Sitting:
    plan = Seating(game, players, bots=0)
    return new_sitting(folder, "Host", partial(openings.host, plan, 0, broker))


def guest_sitting(
    folder: Path, number: int, broker: Address, table: str, auto: str | None
) -> Sitting:
    async def join(desk: Desk) -> Outcome:
        found = await find_table(LOOPBACK, broker, table, watching=False)
        return await openings.join(found, False, desk)

    return new_sitting(folder, f"Guest{number}", join, auto)


def dawdle(snapshot: Snapshot, offers: int) -> str:
    """A move of Crazy Development that gets nowhere: an offer, its refusal, a roll or a pass."""
    assert snapshot.view and snapshot.seat is not None
    if snapshot.notation().refusal():
        return "decline"
    if snapshot.view.record.phase != ACTING:
        return "pass"
    if snapshot.view.record.offers < offers:
        return f"offer {snapshot.names[snapshot.seat - 1]} 1 wood for 1 gold"
    return "roll"
