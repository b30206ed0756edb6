"""How long a table takes to go on after its network changes. It needs root, like the LAN tests.

python -m tests.node.program.recovery
"""

import statistics
import tempfile
import time
from pathlib import Path

from tests.node.namespaces import CALLS, lan
from tests.node.program.harness import Nodes

TRIALS = 5
OUTAGE_SECONDS = 12


def outage(machines, trial):
    for machine in machines:
        machine.move()
    time.sleep(OUTAGE_SECONDS)
    hotspot(machines, trial)


def hotspot(machines, trial):
    for number, machine in enumerate(machines, 1):
        machine.move(f"10.88.{trial}.{number}")


def host_alone(machines, trial):
    machines[0].move(f"10.77.0.{100 + trial}")


def measure(change, *, firewalls):
    """From the last new address until all three nodes have seen a move that was typed then."""
    with lan(3) as machines, tempfile.TemporaryDirectory() as folder, Nodes(Path(folder)) as nodes:
        for machine in machines[1:] if firewalls else ():
            machine.block(CALLS)
        ann = nodes.host("Ann", "shelfie --players 3 --auto random", on=machines[0])
        bob = nodes.join("Bob", ann, on=machines[1])
        cat = nodes.join("Cat", ann, "--auto random", on=machines[2])
        for trial in range(TRIALS):
            turn = bob.expect("turn")
            time.sleep(2 + trial / TRIALS)  # to settle, and to fall anywhere between two heartbeats
            change(machines, trial)
            changed = time.monotonic()
            bob.type(turn["moves"][0])
            move = bob.expect("move", seat=turn["seat"])
            for node in (ann, cat):
                node.expect("move", **move)
            yield time.monotonic() - changed


if __name__ == "__main__":
    for change, firewalls in ((outage, False), (hotspot, False), (host_alone, True)):
        seconds = list(measure(change, firewalls=firewalls))
        median, most = statistics.median(seconds), max(seconds)
        print(f"{change.__name__}: median {median:.1f} s, at most {most:.1f} s", flush=True)
