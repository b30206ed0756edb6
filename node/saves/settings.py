"""What is remembered from one game to the next, in `settings.json` in the data folder."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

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
    def offers(self) -> bool:
        """Whether to hear offers to trade, rather than decline them all."""
        return bool(self._values.get("offers", True))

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
            raise Failure(f"cannot read {self._path}: {error.strerror}") from None
        try:
            if len(content) > _MAX_BYTES:
                raise ValueError(f"it is over {_MAX_BYTES // 1024} KB")
            return _checked(json.loads(content) if content.strip() else {})
        except (ValueError, RecursionError) as error:
            raise Failure(f"{self._path} is damaged ({error}): mend it or delete it") from None


def _checked(values: object) -> dict[str, Any]:
    if not isinstance(values, dict):
        raise ValueError("it is not a JSON object")
    for key, kind, what in (("name", str, "text"), ("offers", bool, "true or false")):
        if key in values and not isinstance(values[key], kind):
            raise ValueError(f'"{key}" must be {what}')
    return values
