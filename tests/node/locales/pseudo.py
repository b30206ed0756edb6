"""A language with no Latin letter, so that whatever is not translated stands out."""

import re
from gettext import NullTranslations

from engines import GAMES, load
from engines.crazy.phrases import TYPED_KINDS, TYPED_RESOURCES, TYPED_SUITS
from engines.crazy.reader import VERBS
from engines.lands.words import KEYWORDS
from node.locales import PAGE
from node.view.commands import LOBBY_WORDS, WORDS
from node.view.reel import COMMANDS
from tests.node.locales.tour import THINGS

_SET = load("lands").read_cards(None)
CARDS = [name for part in ("lands", "creatures", "spells") for name in _SET[part]]
_KEYS = "nodealer English Enter Esc Tab PgUp Ctrl Home End"
_TYPED = [
    *(*WORDS, *LOBBY_WORDS, *(usage for usage, _ in COMMANDS), "join off"),
    *(*VERBS, *TYPED_KINDS, *TYPED_RESOURCES, *TYPED_SUITS, "for with any ann joker"),
    *map(str.capitalize, VERBS),  # a prompt may start with one
    *(*KEYWORDS, *map(str.lower, CARDS), "take goals", *THINGS.values()),
    *(variant for game in GAMES.values() for variant in game.variants),
]
_LABEL = 40  # characters. Anything shorter may have a slot that is just its size


class Pseudo(NullTranslations):
    """Its letters are wide, which upsets whatever counts characters, and its sentences long."""

    def pgettext(self, context, message):
        words = re.sub(r"({.*?})|[A-Za-z]+", _word, message)
        is_sentence = len(message) > _LABEL and context != PAGE
        return words + " 长长长长" * (len(message) // _LABEL) * is_sentence

    def npgettext(self, context, one, many, count):
        return self.pgettext(context, one if count == 1 else many)


def _word(found):
    wide, narrow = divmod(len(found[0]), 2)
    return found[1] or "文" * wide + "ж" * narrow


def untranslated(*texts, known=""):
    """The Latin words of three letters or more that are no key's name, and nothing to type."""
    return _words_in(*texts) - _KNOWN - _words_in(known)


def _words_in(*texts):
    return set(re.findall("[A-Za-z]{3,}", " ".join(texts)))


_KNOWN = _words_in(_KEYS, *_TYPED)
