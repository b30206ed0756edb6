"""Nodes as real processes, each with a data folder of its own, driven through `--json`."""

import json
import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
PATIENCE = 240  # seconds: a first start compiles its game, perhaps on a busy machine
LOOPBACK = "127.0.0.1"
NODEALER = (sys.executable, "-m", "node")
SEEDED = (sys.executable, "-m", "tests.node.seeded")


def luck_of_this_test():
    """Each test has tables of its own. Any value of LUCK gives them all others."""
    return f"{os.environ.get('PYTEST_CURRENT_TEST')} {os.environ.get('LUCK', '')}"


class Node:
    def __init__(self, command, data_dir, **environment):
        self.data_dir = data_dir
        self.lines = []  # all of standard output so far
        self.events = []  # the same, decoded, with --json
        self.errors = []  # the lines of standard error
        self._read = 0  # how many events `expect` has gone past
        self._silent = False
        self._news = threading.Condition()
        inherited = {k: v for k, v in os.environ.items() if k != "NODEALER_PASSWORD"}
        self.process = subprocess.Popen(
            command,
            cwd=ROOT,
            env=inherited | environment,
            encoding="utf-8",
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        )
        self._readers = [
            threading.Thread(target=self._read_output, args=["--json" in command], daemon=True),
            threading.Thread(target=self.errors.extend, args=[self.process.stderr], daemon=True),
        ]
        for reader in self._readers:
            reader.start()

    def __repr__(self):
        return "\n".join([" ".join(self.process.args), *self.lines[-8:], *self.errors[-30:]])

    def expect(self, *kinds, saying="", **fields):
        """The next event of one of these kinds that has these fields, and these words in it."""

        def find():
            while self._read < len(self.events):
                event, self._read = self.events[self._read], self._read + 1
                words = event.get("text") or event.get("message") or ""
                if event["event"] in kinds and saying in words and fields.items() <= event.items():
                    return event
            return self._silent

        with self._news:
            found = self._news.wait_for(find, PATIENCE)
        assert isinstance(found, dict), f"no {kinds} {saying!r} {fields} from {self!r}"
        return found

    def all(self, kind):
        return [event for event in self.events if event["event"] == kind]

    def type(self, *lines):
        self.process.stdin.writelines(f"{line}\n" for line in lines)
        self.process.stdin.flush()

    def close_input(self):
        with suppress(OSError):
            self.process.stdin.close()

    def play(self, turns):
        """Take some turns, and return the next, which holds the game until more is typed."""
        for _ in range(turns):
            self.type(self.expect("turn")["moves"][0])
        return self.expect("turn")

    def wait(self):
        """The exit status."""
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(PATIENCE)
        assert self.process.returncode is not None, f"still running: {self!r}"
        for reader in self._readers:
            reader.join(PATIENCE)
        return self.process.returncode

    def ending(self):
        """The `end` event, of a node that exits cleanly."""
        assert (self.wait(), self.errors) == (0, []), self
        assert self.all("end"), self
        return self.all("end")[-1]

    def failure(self):
        """The one line of a node that fails."""
        assert (self.wait(), len(self.errors)) == (1, 1), self
        return self.errors[0].removeprefix("nodealer: ").strip()

    def interrupt(self):
        if sys.platform == "win32":
            pytest.skip("Windows sends Ctrl-C only to a whole console")
        self.process.send_signal(signal.SIGINT)
        return self.wait()

    def kill(self):
        self.process.kill()
        self.wait()
        self.close_input()
        self.process.stdout.close()
        self.process.stderr.close()

    def _read_output(self, as_json):
        try:
            for line in self.process.stdout:
                with self._news:
                    self.lines.append(line.rstrip("\n"))
                    self.events += [json.loads(line)] if as_json else []
                    self._news.notify_all()
        finally:
            with self._news:
                self._silent = True
                self._news.notify_all()


class Nodes:
    """Starts nodes, and kills whatever is left of them. One name has one data folder."""

    def __init__(self, folder, program=SEEDED):
        self.program = program
        self._folder = folder
        self._started = []

    def __enter__(self):
        # A shell's background job ignores Ctrl-C, and its children would inherit that.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        return self

    def __exit__(self, *_):
        for node in self._started:
            node.kill()

    def run(self, name, line, *more, bind=LOOPBACK, on=None, style="--json", named=True, **env):
        """Run `nodealer LINE`: on loopback, or `on` a host of a LAN of namespaces."""
        words, data_dir = [*line.split(), *map(str, more)], self._folder / name
        words += ["--name", name] if named and words[0] in ("play", "host", "join") else []
        words += [style, "--data-dir", str(data_dir), *([] if on else ["--bind", bind])]
        program = [*(on.prefix if on else []), *self.program]
        seed = f"{luck_of_this_test()} {name} {len(self._started)}"
        node = Node([*program, *words], data_dir, TABLE_SEED=seed, **env)
        self._started.append(node)
        return node

    def host(self, name, line, *more, **how):
        """A host that is listening at `.address`, on a free port unless `line` says where."""
        port = "" if "--broker" in line or "--port" in line else "--port 0"
        host = self.run(name, f"host {port} {line}", *more, **how)
        listening = host.expect("listening")
        host.address, host.table = listening["address"], listening["table"]
        return host

    def join(self, name, host, line="", *more, **how):
        return self.run(name, f"join {host.address} --table {host.table} {line}", *more, **how)


def one_ending(*nodes):
    """The result that all these nodes end on."""
    results = [{k: v for k, v in node.ending().items() if k != "save"} for node in nodes]
    assert results == results[:1] * len(nodes)
    return results[0]
