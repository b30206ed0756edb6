"""A language with no Latin letter, so that whatever is not translated stands out."""

import re
from gettext import NullTranslations

from node.locales import PAGE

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
