"""Other people's text, made safe to show: no escape codes, and nothing invisible."""

import re
import unicodedata

from engines.sentences import Sentence

MAX_NAME = 16  # terminal cells
MAX_CHAT = 300  # characters
JOINERS = "\u200c\u200d"  # Persian needs the first, and emoji the second
_STRAY_JOINERS = re.compile(rf"(?<!\S)[{JOINERS}]+|[{JOINERS}]+(?!\S)")


def printable(text: str, keep: str = "") -> str:
    """One line, with single spaces and without control or format characters."""
    kept = (c for c in text if c.isspace() or c in keep or not (_is_control(c) or _is_selector(c)))
    return unicodedata.normalize("NFC", " ".join("".join(kept).split()))


def chat_line(text: str) -> str:
    """The same, but with the joiners inside its words."""
    return " ".join(_STRAY_JOINERS.sub("", printable(text, keep=JOINERS)).split())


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


def read_whole_name(text: str) -> str:
    """For a name that can be typed again: raises ValueError too if it would lose a character."""
    name = read_name(text)
    if name != unicodedata.normalize("NFC", " ".join(text.split())):
        raise ValueError(
            Sentence(
                "name.invisible",
                "a name cannot have invisible characters; without them it is {name}",
                name=name,
            )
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
