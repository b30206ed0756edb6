"""Other people's text, made safe to show: no escape codes, and nothing invisible."""

import unicodedata

from engines.sentences import Sentence

MAX_NAME = 16  # terminal cells
MAX_CHAT = 300  # characters


def printable(text: str) -> str:
    """One line, with single spaces and without control or format characters."""
    kept = (c for c in text if c.isspace() or not (_is_control(c) or _is_selector(c)))
    return unicodedata.normalize("NFC", " ".join("".join(kept).split()))


def read_name(text: str) -> str:
    """A name as the table will know it. Raises ValueError if it is empty or too long."""
    name = printable(text[: 100 * MAX_NAME])
    if not name:
        raise ValueError(Sentence("name.empty", "a name needs at least one visible character"))
    if sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in name) > MAX_NAME:
        raise ValueError(
            Sentence("name.too-long", "a name is at most {most} letters wide", most=MAX_NAME)
        )
    return name


def is_name(text: str) -> bool:
    try:
        return read_name(text) == text
    except ValueError:
        return False


def _is_control(character: str) -> bool:
    # Not "Cn", unassigned: that differs between Pythons, and all nodes must judge alike.
    return unicodedata.category(character) in ("Cc", "Cf", "Co", "Cs")


def _is_selector(character: str) -> bool:
    """Terminals disagree on how wide a character is when a variation selector follows it."""
    return "\ufe00" <= character <= "\ufe0f"
