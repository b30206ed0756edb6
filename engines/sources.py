"""A hash of a source file and all that goes into it, for the code cache and for fingerprints."""

import hashlib
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

_OUR_ROOT = Path(__file__).resolve().parent.parent
_OURS = ("ai", "benchmarks", "engines")
_FROM = re.compile(r"^ *from (\.*)([\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)
_IMPORT = re.compile(r"^ *import ([\w., ]+)", re.MULTILINE)
_DATA = re.compile(r"""["'](\w[\w/-]*\.\w{2,5})["']""")  # perhaps a file beside the source


def sources_digest(source: Path, *, with_ours: bool) -> bytes:
    """Of a file, what it imports from its own package, directly or not, and the files they name.

    Once installed, a package lies among all the libraries, and those are not followed. Nor is
    nodealer, unless it is asked for. Line endings make no difference.
    """
    top = source
    while (top.parent / "__init__.py").is_file():
        top = top.parent
    roots = (*((name, _OUR_ROOT) for name in _OURS if with_ours), (top.name, top.parent))
    found, waiting = {source}, [source]
    while waiting:
        fresh = _used_by(waiting.pop(), roots) - found
        found |= fresh
        waiting += (path for path in fresh if path.suffix == ".py")
    return hashlib.sha256(b"".join(sorted(map(_digest, found)))).digest()


@cache
def _used_by(source: Path, roots: tuple[tuple[str, Path], ...]) -> frozenset[Path]:
    text = _content(source).decode(errors="replace")
    paths = [source.parent / name for name in _DATA.findall(text)]
    imports = _FROM.findall(text)
    imports += [
        ("", name, "*") for line in _IMPORT.findall(text) for name in re.split("[ ,]+", line)
    ]
    for dots, module, names in imports:
        parts = module.split(".")
        if root := source.parents[len(dots) - 1] if dots else dict(roots).get(parts[0]):
            paths += _files(root.joinpath(*parts), re.findall(r"[\w*]+", names))
    return frozenset(path for path in paths if path.is_file())


def _files(place: Path, names: list[str]) -> Iterator[Path]:
    if not place.is_dir():
        yield place.with_suffix(".py")
        return
    for name in names:
        if (place / name).is_dir():
            yield from _files(place / name, ["*"])
        elif (module := place / f"{name}.py").is_file():
            yield module
        elif place != _OUR_ROOT / "engines":  # the registry goes into nobody's code
            yield place / "__init__.py"


@cache
def _digest(path: Path) -> bytes:
    return hashlib.sha256(path.name.encode() + b"\0" + _content(path)).digest()


def _content(path: Path) -> bytes:
    """Text, which has no zero byte, is given Unix line endings."""
    content = path.read_bytes()
    return content if b"\0" in content else content.replace(b"\r\n", b"\n")
