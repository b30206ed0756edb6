"""Write the sample saves that are missing: `python -m tests.node.saves.samples.make`.

A sample is never replaced, as it stands for the files that players already have.
"""

import json
import tempfile
from pathlib import Path

from engines import GAMES
from engines.registry import listing_for
from node.saves.format import HEADER, decode, encode
from tests.node.in_process import nodealer, verified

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


def main():
    index = HERE / "expected.json"
    expected = json.loads(index.read_text(encoding="utf-8")) if index.exists() else {}
    for game in GAMES:
        for name, content in samples_of(game).items():
            if not (HERE / name).exists():
                (HERE / name).write_bytes(content)
                result = verified(HERE / name)
                expected[name] = {key: result[key] for key in ("steps", "head", "scores")}
    index.write_text(json.dumps(expected, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
