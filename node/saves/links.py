"""The links that a node has given out to browsers, kept so that `resume` serves the same ones."""

import json
import os
import secrets
from dataclasses import asdict, dataclass, field
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Self

from engines.sentences import Sentence
from node.failure import Failure
from node.saves.reader import explained
from node.saves.writer import make_folder

FORMAT_VERSION = 1


def new_token() -> str:
    return secrets.token_urlsafe(16)


def links_path(data_dir: Path, table: bytes, key: bytes) -> Path:
    """Several nodes at one table may share a data folder. A spectator has no key."""
    return data_dir / "web" / f"{table.hex()[:16]}-{key.hex()[:8] or 'watching'}.json"


@dataclass
class Links:
    loopback: str | None = None  # the address served on, if that kept the page on this machine
    port: int = 0
    own: str = field(default_factory=new_token)  # good only on this machine
    roaming: str = ""  # the same seat from anywhere, once that has been asked for
    board: str = field(default_factory=new_token)  # of a private table
    guests: dict[str, str] = field(default_factory=dict)  # names, by token

    @classmethod
    def read(cls, path: Path) -> Self | None:
        if not path.exists():
            return None
        with explained(path):
            content = path.read_bytes()
        try:
            fields = json.loads(content)
            links = cls(**{key: fields[key] for key in asdict(cls())})
            texts = [links.loopback or "", links.own, links.roaming, links.board]
            if all(isinstance(text, str) for text in (*texts, *links.guests.values())):
                links.port = int(links.port)
                return links
        except (ValueError, LookupError, TypeError, AttributeError):
            pass
        raise Failure(
            Sentence(
                "web.links-damaged",
                "{path} is damaged: delete it, and guests can ask for their seats again",
                path=path,
            )
        )

    def write(self, path: Path) -> None:
        """Whole or not at all, and for no other user to read."""
        make_folder(path.parent)
        with explained(path):
            with NamedTemporaryFile("w", encoding="utf-8", dir=path.parent, delete=False) as draft:
                json.dump({"format": FORMAT_VERSION, **asdict(self)}, draft)
                draft.flush()
                os.fsync(draft.fileno())
            Path(draft.name).replace(path)
