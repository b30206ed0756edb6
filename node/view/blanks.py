"""The words in capitals that stand, in a command's usage, for what is to be typed there."""

import re

from engines.sentences import Sentence
from node.view.language import say

_BLANKS = {
    str(blank): blank
    for blank in (
        Sentence("blank.card", "CARD"),
        Sentence("blank.cell", "CELL"),
        Sentence("blank.file", "FILE"),
        Sentence("blank.from", "FROM"),
        Sentence("blank.game", "GAME"),
        Sentence("blank.level", "LEVEL"),
        Sentence("blank.move", "MOVE"),
        Sentence("blank.name", "NAME"),
        Sentence("blank.number", "NUMBER"),
        Sentence("blank.seconds", "SECONDS"),
        Sentence("blank.text", "TEXT"),
        Sentence("blank.thing", "THING"),
        Sentence("blank.to", "TO"),
    )
}


def blanks_said(usage: str) -> str:
    return re.sub(r"\b[A-Z]+\b", lambda word: say(_BLANKS.get(word[0], word[0])), usage)
