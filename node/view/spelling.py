"""What to say of a line that starts with neither a command nor a move."""

import re
from collections.abc import Collection, Iterable
from difflib import get_close_matches

from engines.sentences import Sentence
from node.locales.typed import typed_words
from node.view.commands import WORDS, split_command
from node.view.language import spoken
from node.view.layouts import on_other_layout

_PLACE = re.compile(r"[a-z]?\d.*")  # a cell, a card or a number, which the game judges better
_LONGEST_QUOTE = 20
_LIKENESS = 0.74  # that two swapped letters of four have, and `hello` and `help` do not


def misspelling(
    line: str, game: str, commands: Iterable[str], verbs: Collection[str]
) -> Sentence | None:
    """`commands` are those that work just now, and `verbs` the words that can start a move."""
    if meant := on_other_layout(line, game, verbs):
        return Sentence(
            "word.layout",
            "your keyboard seems to be on another layout: did you mean `{example}`?",
            example=meant[: 2 * _LONGEST_QUOTE],
        )
    word = re.split("[,;]", split_command(line)[0])[0]
    if not word or word in verbs or _PLACE.fullmatch(word):
        return None
    if word in WORDS:
        return Sentence("word.not-alone", "type `{word}` on a line of its own", word=word)
    quoted = word[:_LONGEST_QUOTE]
    english = [*commands, *verbs]
    own = [word for each in english for word in typed_words(spoken(), game).get(each, ())]
    for nearest in get_close_matches(quoted, english + own, 1, _LIKENESS):
        return Sentence(
            "word.misspelt",
            "'{typed}' is not a command: did you mean `{command}`?",
            typed=quoted,
            command=nearest,
        )
    return Sentence(
        "word.unknown",
        "'{typed}' is not a command now: to chat, start with `say`; `help` lists the rest",
        typed=quoted,
    )
