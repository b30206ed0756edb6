"""The translations: a folder of .po files for each language, and what reads and keeps them."""

import re

# By tag, each under its own name. English is the source, and has no folder.
LANGUAGES = {"en": "English", "zh": "中文", "ru": "Русский"}
SYSTEM = "system"  # in place of a tag: whichever the system has

# gettext's contexts for what is not written as a sentence, and so has no code of its own.
CARD = "card"
DECK = "deck"
PAGE = "rules"  # a block of a rules page


def blocks_of(page: str) -> list[str]:
    """A Markdown page is translated by its blocks, so that a change outdates only one."""
    return re.split(r"\n\n+", page.strip("\n"))
