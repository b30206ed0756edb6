"""Lines typed with the keyboard on the wrong layout: ЙЦУКЕН for QWERTY, or the reverse."""

import re
from collections.abc import Iterable

from node.locales.typed import typed_words
from node.view.commands import LOBBY_WORDS, WORDS
from node.view.language import spoken

_LATIN = "qwertyuiop[]asdfghjkl;'zxcvbnm,.`"
_CYRILLIC = "йцукенгшщзхъфывапролджэячсмитьбюё"
_TO_LATIN, _TO_CYRILLIC = str.maketrans(_CYRILLIC, _LATIN), str.maketrans(_LATIN, _CYRILLIC)
_CELL = re.compile(r"[a-i][1-9]")


def on_other_layout(line: str, game: str, verbs: Iterable[str]) -> str:
    """What the same keys would have typed, if only that begins with a known word."""
    line = line.lower().strip()
    own = typed_words(spoken(), game)
    known = {*WORDS, *LOBBY_WORDS, *own, *verbs} - {""}
    first, _, rest = line.partition(" ")
    latin = line.translate(_TO_LATIN)
    word = re.split("[ ,;]", latin)[0]
    if word == "say" != first:
        return f"say {rest}".strip()  # the rest was meant as it is
    if latin != line and (_CELL.fullmatch(word) or (word in known and first not in known)):
        return latin
    cyrillic = first.translate(_TO_CYRILLIC)
    if first.isascii() and first not in known and any(cyrillic in words for words in own.values()):
        return f"{cyrillic} {rest}".strip()
    return ""
