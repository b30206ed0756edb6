"""A bot that makes random moves in any game. Give it the command that takes a seat:

python docs/example_bot.py nodealer play shelfie
"""

import json
import random
import subprocess
import sys
from typing import Any


def choose(view: dict[str, Any], moves: list[str]) -> str:
    """Your ideas go here. Any legal command will do, whether or not it is among `moves`."""
    return random.choice(moves)


def main() -> int:
    command = [*sys.argv[1:], "--json"]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8") as node:
        assert node.stdin and node.stdout
        for line in node.stdout:
            match json.loads(line):
                case {"event": "turn", "view": view, "moves": moves}:
                    print(choose(view, moves), file=node.stdin, flush=True)
                case {"event": "request"}:  # for an undo or a seat; silence would be `deny`
                    print("allow", file=node.stdin, flush=True)
                case {"event": "error", "message": message}:
                    sys.exit(f"A move was refused: {message}")
                case {"event": "end", "scores": scores, "winners": winners}:
                    print(f"Scores: {scores}. Winning seats: {winners}.")
    return node.returncode


if __name__ == "__main__":
    sys.exit(main())
