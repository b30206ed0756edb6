"""The first release, in a process of its own, as a rival for today's bots."""

import os
import pickle
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import platformdirs

COMMIT = "aef4643"
_ROOT = Path(__file__).parent.parent


def checkout() -> Path:
    """It is kept, and with it the machine code that the release files by its path."""
    folder = platformdirs.user_cache_path("nodealer") / f"release-{COMMIT}"
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder.parent) as scratch:
            archive, source = Path(scratch, "source.zip"), Path(scratch, "source")
            subprocess.run(["git", "archive", "-o", archive, COMMIT], cwd=_ROOT, check=True)
            shutil.unpack_archive(archive, source)
            source.rename(folder)
    return folder


@cache
def _process() -> "subprocess.Popen[bytes]":
    """It ends with this one, when its input closes."""
    return subprocess.Popen(
        [sys.executable, "-P", Path(__file__).with_name("released_bot.py")],
        env=os.environ | {"PYTHONPATH": str(checkout())},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    )


def order(*words: Any) -> Any:
    """Call a method of `released_bot.Follower`."""
    process = _process()
    assert process.stdin and process.stdout
    pickle.dump(words, process.stdin)
    process.stdin.flush()
    return pickle.load(process.stdout)
