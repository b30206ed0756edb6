"""Machine code is reused while its sources stand, and never after."""

import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

RULES = """
from engines.compiler import compiled
from engines.limit import LIMIT

@compiled
def limit():
    return LIMIT
"""
REPORT = "from engines.toy import limit; print(limit(), len(limit._cache_hits))"


@pytest.fixture
def project(tmp_path, monkeypatch):
    source = Path(__file__).parents[2] / "engines"
    (tmp_path / "engines").mkdir()
    (tmp_path / "engines/__init__.py").touch()
    for name in ("arithmetic", "cache", "compiler", "haste", "sources", "uncompiled"):
        shutil.copy(source / f"{name}.py", tmp_path / "engines")
    (tmp_path / "engines/toy.py").write_text(RULES)
    (tmp_path / "engines/limit.py").write_text("LIMIT = 20")
    monkeypatch.setenv("NODEALER_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path


def run(project, report=REPORT):
    """The function's result, and whether it came from the cache."""
    printed = subprocess.check_output([sys.executable, "-B", "-c", report], cwd=project)
    return tuple(map(int, printed.split()))


def test_code_is_compiled_once_and_again_when_an_import_changes_or_the_file_is_damaged(project):
    assert [run(project), run(project)] == [(20, False), (20, True)]
    (stored,) = project.glob("cache/*/limit-*")
    stored.write_bytes(stored.read_bytes()[:-50])
    assert run(project) == (20, False)
    (project / "engines/limit.py").write_text("LIMIT = 21")
    assert run(project) == (21, False)


def test_code_is_compiled_again_when_the_arrays_that_it_loads_change(project):
    source = 'import numpy\nLIMIT = int(numpy.load(__file__[:-8] + "limit.npz")["arr_0"])'
    (project / "engines/limit.py").write_text(source)
    for limit in (20, 21):
        np.savez(project / "engines/limit.npz", limit)
        assert run(project) == (limit, False)


def test_libraries_installed_beside_the_project_are_no_part_of_its_sources(project):
    (project / "library.py").write_text("VERSION = 1")
    (project / "engines/limit.py").write_text("from library import VERSION\nLIMIT = 20")
    run(project)
    (project / "library.py").write_text("VERSION = 22")
    assert run(project) == (20, True)


def test_another_packages_code_follows_its_own_sources_and_ours(project):
    (project / "theirs").mkdir()
    (project / "theirs/__init__.py").touch()
    (project / "theirs/toy.py").write_text(RULES.replace("engines.limit", ".limit"))
    (project / "theirs/limit.py").write_text("from engines.limit import LIMIT")
    report = REPORT.replace("engines", "theirs")
    assert [run(project, report), run(project, report)] == [(20, False), (20, True)]
    (project / "engines/limit.py").write_text("LIMIT = 21")
    assert run(project, report) == (21, False)
    (project / "theirs/limit.py").write_text("LIMIT = 22")
    assert run(project, report) == (22, False)


def test_a_cache_that_cannot_be_written_only_costs_time(project):
    (project / "cache").write_text("a file in the folder's place")
    assert run(project) == (20, False)
