"""Running `nodealer` inside the test's own process, which saves starting Python and numba."""

import io
import json
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple

from node.cli import run
from node.cli.arguments import read_arguments


class Outcome(NamedTuple):
    status: int
    output: str
    errors: str

    @property
    def objects(self):
        return [json.loads(line) for line in self.output.splitlines()]

    @property
    def failure(self):
        """The one line of a command that failed."""
        assert (self.status, self.errors.count("\n")) == (1, 1), self
        return self.errors.removeprefix("nodealer: ").strip()


def nodealer(*words, data_dir=None):
    folder = ["--data-dir", str(data_dir)] if data_dir else []
    output, errors = (io.TextIOWrapper(io.BytesIO(), "utf-8", newline="\n") for _ in range(2))
    with redirect_stdout(output), redirect_stderr(errors):
        try:
            status = run(read_arguments([*map(str, words), *folder, "--bind", "127.0.0.1"]))
        except SystemExit as stop:
            status = stop.code
    return Outcome(status, *(stream.detach().getvalue().decode() for stream in (output, errors)))


def verified(path):
    outcome = nodealer("verify", path, "--json")
    assert outcome.status == 0, outcome
    return outcome.objects[0]
