"""Text made fit for a terminal: harmless, wrapped, and in ASCII where that is wanted."""

import re
import unicodedata
from functools import lru_cache

from node.console.toolkit.canvas import width
from node.view.language import say

_LOOK_ALIKES = {
    "S": "♠",
    "H": "♥",
    "D": "♦",
    "C": "♣",
    "*": "★●•",
    "x": "×",
    ">": "→▶›",
    "<": "←◀‹",
    "^": "↑▲",
    "v": "↓▼",
    "o": "○□",
    "#": "■█▓▀▄▌▐",
    ".": "·…░",
    ":": "▒",
    "+": "✓",
    "-": "─┄┈╌╴╶–—−",
    "=": "═━┅┉╍╸╺",
    "|": "│┃║┆┇┊┋╎╏╵╷╹╻",
    "/": "╱",
    "\\": "╲",
    "'": "‘’",
    '"': "“”",
}
_ASCII = dict.fromkeys(range(0x2500, 0x2580), "+") | {
    ord(sign): plain for plain, signs in _LOOK_ALIKES.items() for sign in signs
}
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_CLOSING = "，。、；：？！）》」』】”’…—%,.;:?!)]\u2060"  # no row starts with one of these
_OPENING = "（《「『【“‘([\u2060"  # and none ends with one of these
_HANGING = re.compile(r" *(?:[-*] |\d+\. )?")


def harmless(text: str) -> str:
    """In words, and without anything that a terminal would obey."""
    return _CONTROLS.sub(lambda found: " " if found[0].isspace() else "", say(text))


def ascii_drawing(text: str) -> str:
    """With each drawing character swapped for an ASCII one. Names stay as they are."""
    return text.translate(_ASCII)


def encodable(text: str, encoding: str) -> str:
    """With whatever the encoding lacks swapped for something just as wide."""
    return text if text.isascii() else "".join(_stand_in(sign, encoding) for sign in text)


@lru_cache(maxsize=4096)
def _stand_in(sign: str, encoding: str) -> str:
    unaccented = unicodedata.normalize("NFD", sign)[0]
    for choice in (sign, ascii_drawing(sign), unaccented):
        if choice.encode(encoding, "ignore") and width(choice) == width(sign):
            return choice
    return "?" * width(sign)


def wrap(text: str, cells: int, indent: int | None = None) -> list[str]:
    """Break a line between words. Later rows are indented, by default to match the first."""
    text = harmless(text)
    if indent is None:
        indent = hanging.end() if (hanging := _HANGING.match(text)) else 0
    cells = max(cells, 4)
    indent = min(indent, cells // 2)
    rows = []
    while (end := _reach(text, cells)) < len(text):
        end = next((at for at in range(end, indent, -1) if _breaks_at(text, at)), end)
        rows.append(text[:end].rstrip())
        text = (" " * indent + text[end:].lstrip()).rstrip()
    return [*rows, text] if text or not rows else rows


def _breaks_at(text: str, at: int) -> bool:
    """Chinese has no spaces, and breaks beside any character that punctuation does not bind."""
    before, after = text[at - 1], text[at]
    beside_wide = 2 in (width(before), width(after)) and width(after) > 0
    return after == " " or (beside_wide and before not in _OPENING and after not in _CLOSING)


def _reach(text: str, cells: int) -> int:
    """How many characters fit in this width."""
    for count, sign in enumerate(text):
        cells -= width(sign)
        if cells < 0:
            return count
    return len(text)
