"""The released program, taken from the project's history, with the libraries that it asks for."""

import os
import shutil
import site
import subprocess
import sys
import tomllib
import venv
from pathlib import Path

import pytest

from tests.node.program.harness import ROOT

COMMIT = "aef4643"


def _output(*command):
    done = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, f"{command}: {done.stderr}"
    return done.stdout.strip()


def _is_in_the_history():
    command = ["git", "cat-file", "-e", f"{COMMIT}^{{commit}}"]
    return shutil.which("git") and not subprocess.call(command, cwd=ROOT, stderr=subprocess.DEVNULL)


# In CI the test runs regardless, and fails when it unpacks the release.
needs_release = pytest.mark.skipif(
    not _is_in_the_history() and not os.environ.get("CI"),
    reason=f"it needs git, and a clone that has commit {COMMIT}",
)


def install(folder):
    """Return the command that runs the release.

    Its environment falls back on ours, so pip fetches only the libraries that we no longer share.
    """
    archive, source, environment = folder / "source.zip", folder / "source", folder / "environment"
    _output("git", "archive", "--output", archive, COMMIT)
    shutil.unpack_archive(archive, source)

    venv.create(environment, symlinks=sys.platform != "win32")
    python = environment / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    isolated = (str(python), "-I")  # from PYTHONPATH and the working folder, which hold our code
    libraries = _output(*isolated, "-c", "import sysconfig; print(sysconfig.get_path('purelib'))")
    search = "\n".join([str(source), *site.getsitepackages()])
    Path(libraries, "release.pth").write_text(search, encoding="locale")
    project = tomllib.loads((source / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    _output(*isolated, "-m", "pip", "install", *project["dependencies"])

    found = _output(*isolated, "-c", "import node; print(node.__file__)")
    assert Path(found).is_relative_to(source)
    return (*isolated, "-m", "node")
