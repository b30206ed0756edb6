"""Packages of games for tests: files in a folder, with the metadata that pip would leave there."""

import importlib
from contextlib import contextmanager
from textwrap import dedent

import pytest

from engines.listing import OUR_PACKAGE
from engines.registry import GAMES, installed


def write_package(site, package, games, files=()):
    """`games` are the lines of its entry points, such as `nim = nim:LISTING`."""
    about = f"{package.replace('-', '_')}-1.0.dist-info"
    metadata = {
        f"{about}/METADATA": f"Metadata-Version: 2.1\nName: {package}\nVersion: 1.0\n",
        f"{about}/entry_points.txt": "\n".join(["[nodealer.games]", *games]),
    }
    for name, text in (metadata | dict(files)).items():
        (site / name).parent.mkdir(parents=True, exist_ok=True)
        (site / name).write_text(dedent(text), encoding="utf-8")


def keep_only_ours():
    """Many tests run for every game, and mean ours, whatever else is installed here."""
    for name in [name for name, listing in GAMES.items() if listing.package != OUR_PACKAGE]:
        del installed().games[name]


@contextmanager
def on_the_path(site):
    """The games in this folder are installed, for this process."""
    try:
        with pytest.MonkeyPatch.context() as patch:
            patch.syspath_prepend(site)
            installed.cache_clear()
            yield
    finally:
        importlib.invalidate_caches()
        installed.cache_clear()
        keep_only_ours()
