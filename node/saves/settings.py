"""What is remembered from one game to the next, in `settings.json` in the data folder."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from engines.sentences import Sentence
from node.failure import Failure
from protocol.text import MAX_NAME, read_name

FORMAT_VERSION = 1
_MAX_BYTES = 64 * 1024


class Settings:
    def __init__(self, data_dir: Path) -> None:
        self._path = data_dir / "settings.json"
        self._values = self._read()

    @property
    def name(self) -> str:
        """The name last used, or else the login's."""
        login = os.environ.get("USER") or os.environ.get("USERNAME") or ""
        for text in (self._values.get("name", ""), login[:MAX_NAME].capitalize()):
            with suppress(ValueError):
                return read_name(text)
        return "Player"

    @property
    def has_name(self) -> bool:
        return self.name == self._values.get("name")

    @property
    def offers(self) -> bool:
        """Whether to hear offers to trade, rather than decline them all."""
        return bool(self._values.get("offers", True))

    @property
    def questions(self) -> bool:
        """Whether to be asked before a costly move."""
        return self._values.get("questions") is not False

    @property
    def language(self) -> str:
        """What `--lang` or the start screen chose last, if anything."""
        return str(self._values.get("language", ""))

    def remember(self, **values: str | bool) -> None:
        """A setting that cannot be written holds for this run, and stops no game."""
        if values.items() <= self._values.items():
            return
        with suppress(Failure, OSError):
            self._write({"format": FORMAT_VERSION} | self._read() | values)  # others write it too
        self._values |= values

    def _write(self, values: dict[str, Any]) -> None:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        draft = self._path.with_suffix(f".{os.getpid()}")
        try:
            draft.write_text(json.dumps(values, indent=2) + "\n", encoding="utf-8")
            draft.replace(self._path)
        finally:
            draft.unlink(missing_ok=True)

    def _read(self) -> dict[str, Any]:
        try:
            with self._path.open("rb") as file:
                content = file.read(_MAX_BYTES + 1)
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except OSError as error:
            raise Failure(
                Sentence(
                    "file.unreadable",
                    "cannot read {path}: {cause}",
                    path=self._path,
                    cause=error.strerror,
                )
            ) from None
        try:
            if len(content) > _MAX_BYTES:
                raise ValueError(
                    Sentence("settings.too-large", "it is over {size} KB", size=_MAX_BYTES // 1024)
                )
            return _checked(json.loads(content) if content.strip() else {})
        except (ValueError, RecursionError) as error:
            cause = error.args[0] if isinstance(error.args[0], Sentence) else str(error)
            raise Failure(
                Sentence(
                    "settings.damaged",
                    "{path} is damaged ({cause}): mend it or delete it",
                    path=self._path,
                    cause=cause,
                )
            ) from None


def _checked(values: object) -> dict[str, Any]:
    if not isinstance(values, dict):
        raise ValueError(Sentence("settings.not-an-object", "it is not a JSON object"))
    if not isinstance(values.get("name", ""), str):
        raise ValueError(Sentence("settings.bad-name", '"name" must be text'))
    if not isinstance(values.get("offers", True), bool):
        raise ValueError(Sentence("settings.bad-offers", '"offers" must be true or false'))
    return values
