"""The words on the games' boards in the page."""

from engines.sentences import Sentence

WORDS: tuple[Sentence, ...] = ()
