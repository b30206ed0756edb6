#!/usr/bin/env python3
"""Run nodealer from a clone: `python3 run.py [ARGS]`, or `python3 run.py test` for the tests."""

import hashlib
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
LOCK = ROOT / ".venv.lock"  # held while installing, as several players may start at once


def is_ready(stamp: Path, wanted: str) -> bool:
    return PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted


def wait_for_lock() -> None:
    while True:
        try:
            return LOCK.mkdir()
        except FileExistsError:
            time.sleep(0.5)
            if LOCK.exists() and time.time() - LOCK.stat().st_mtime > 10:
                LOCK.rmdir()  # its holder was killed


def install(*command: str) -> None:
    process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=sys.stderr)
    while process.poll() is None:
        LOCK.touch()
        time.sleep(0.2)
    if process.returncode:
        sys.exit(f"run.py: could not set up {VENV}; the lines above say why")


def prepare(extras: str) -> None:
    recipe = (ROOT / "pyproject.toml").read_bytes() + f"{ROOT} {sys.version}".encode()
    stamp, wanted = VENV / f"installed{extras}", hashlib.sha256(recipe).hexdigest()
    if is_ready(stamp, wanted):
        return
    wait_for_lock()
    try:
        if not is_ready(stamp, wanted):
            print("Setting up .venv; this takes a minute, once.", file=sys.stderr)
            if not is_ready(VENV / "installed", wanted):
                install(sys.executable, "-m", "venv", "--clear", str(VENV))
            pip = (str(PYTHON), "-m", "pip", "--quiet", "--disable-pip-version-check")
            install(*pip, "install", "--prefer-binary", "--editable", f"{ROOT}{extras}")
            for path in (VENV / "installed", stamp):
                path.write_text(wanted)
    finally:
        LOCK.rmdir()


def main(args: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("run.py: nodealer needs Python 3.11 or later")
    testing = args[:1] == ["test"]
    prepare("[test]" if testing else "")
    command = [str(PYTHON), "-P", "-m", "node", *args]
    if testing:
        os.chdir(ROOT)
        command = [str(PYTHON), "-m", "pytest", "--numprocesses", "auto", "--dist", "worksteal"]
        command += args[1:]
    if os.name == "nt":  # it has no exec; Ctrl-C is the child's to handle
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        sys.exit(f"run.py: {error}")
