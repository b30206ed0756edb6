"""The page's own files. They are read once, so no request ever names a file on the disk."""

import gzip
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

_FOLDER = Path(__file__).with_name("page")
_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}


class PageFile(NamedTuple):
    kind: str
    content: bytes
    zipped: bytes
    tag: str


@cache
def page_files() -> dict[str, PageFile]:
    return {
        path.relative_to(_FOLDER).as_posix(): _packed(_TYPES[path.suffix], path.read_bytes())
        for path in _FOLDER.rglob("*")
        if path.suffix in _TYPES
    }


def has_board(game: str) -> bool:
    """What the boards share has a module or a style sheet, but never both."""
    return {f"boards/{game}.js", f"boards/{game}.css"} <= page_files().keys()


def _packed(kind: str, content: bytes) -> PageFile:
    return PageFile(kind, content, gzip.compress(content), blake2b(content).hexdigest()[:16])
