"""Write the sample saves that are missing: `python -m tests.node.saves.samples.make`.

A sample is never replaced, as it stands for the files that players already have.
"""

import json
import tempfile
import time
from pathlib import Path

from engines import GAMES
from engines.registry import listing_for
from node.saves.format import HEADER, decode, encode
from tests.node.in_process import nodealer, verified
from tests.node.program.harness import Nodes

HERE = Path(__file__).parent


def samples_of(game):
    """Under its newest rules."""
    with tempfile.TemporaryDirectory() as folder:
        line = f"play {game} --name Ann --auto greedy --level greedy --json"
        finished = Path(nodealer(*line.split(), data_dir=folder).objects[-1]["save"]).read_bytes()
    records = decode(finished).records
    unfinished = HEADER + b"".join(map(encode, records[: len(records) // 2]))
    version = listing_for(game, "").rules_version
    name = f"{game}-{version}" if version > 1 else game
    return {f"{name}-finished.save": finished, f"{name}-unfinished.save": unfinished}


def play_until(last, nodes, moves):
    """At least so many moves, and then on until it is this node's turn."""
    answered = []
    while True:
        time.sleep(0.5)
        for node in nodes:
            turn = [event for event in node.events if event["event"] in ("turn", "move")][-1:]
            if turn and turn[0]["event"] == "turn" and not any(turn[0] is t for t in answered):
                if node is last and len(answered) >= moves:
                    return
                answered += turn
                node.type(turn[0]["moves"][0])


def game_night():
    """Ann takes a move back, Cat takes the bot's seat, and Bob and then Ann resign."""
    with tempfile.TemporaryDirectory() as folder, Nodes(Path(folder)) as nodes:
        ann = nodes.host("Ann", "shelfie --players 3 --bots 1 --level greedy")
        bob = nodes.join("Bob", ann)
        play_until(bob, [ann, bob], moves=6)
        ann.type("undo")
        bob.expect("request")
        bob.type("allow")
        ann.expect("undone")
        cat = nodes.join("Cat", ann, "--seat Ada")
        for node in (ann, bob):
            node.expect("request", kind="seat")
            node.type("allow")
        cat.expect("start")
        play_until(bob, [ann, bob, cat], moves=4)
        bob.type("resign")
        ann.expect("notice", saying="Bob resigns")
        ann.type("resign")
        saves = {"newcomer": cat.ending()["save"], "host": ann.ending()["save"]}
        return {f"night-{who}.save": Path(save).read_bytes() for who, save in saves.items()}


def main():
    index = HERE / "expected.json"
    expected = json.loads(index.read_text(encoding="utf-8")) if index.exists() else {}
    for samples in (*map(samples_of, GAMES), game_night()):
        for name, content in samples.items():
            if not (HERE / name).exists():
                (HERE / name).write_bytes(content)
                result = verified(HERE / name)
                expected[name] = {key: result[key] for key in ("steps", "head", "scores")}
    index.write_text(json.dumps(expected, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
