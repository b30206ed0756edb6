"""Whatever the games say can be translated: take its sentences away, and no English is left."""

import re
from functools import partial
from gettext import NullTranslations

import pytest

from engines.crazy.game import GAME as CRAZY
from engines.crazy.phrases import CARD_WORDS, TYPED_KINDS, TYPED_RESOURCES, TYPED_SUITS
from engines.crazy.reader import VERBS
from engines.lands.game import GAME as LANDS
from engines.lands.game import SPRINT
from engines.lands.words import KEYWORDS
from engines.sentences import Sentence
from engines.shelfie.game import GAME as SHELFIE
from node.locales.grammar import worded
from tests.engines.blunders import said_in_game, said_of_file
from tests.engines.crazy import pieces as crazy
from tests.engines.lands import pieces as lands
from tests.engines.shelfie import pieces as shelfie

# A place with such a name holds what is typed, which is the same in every language.
TYPED_PLACE = re.compile(r"{(example|command|word|key)")


class Wordless(NullTranslations):
    """A language with no words of its own. It shows either what is typed, or all else."""

    def __init__(self, shows_typed):
        super().__init__()
        self.shows_typed = shows_typed
        self.codes = set()

    def pgettext(self, context, message):
        self.codes.add(context)
        places = re.findall(r"{.*?}", message)
        return " ".join(p for p in places if self.shows_typed or not TYPED_PLACE.match(p))

    def npgettext(self, context, one, many, count):
        return self.pgettext(context, many)


def words_in(*texts):
    """Cells and cards, such as `d4` and `♥Q`, are no words."""
    return set(re.findall(r"(?<![♦♠♣♥★×])\b[a-z]+\b", " ".join(texts), re.IGNORECASE))


def left_over(lines, language):
    assert [line for line in lines if not isinstance(line, Sentence)] == []
    return words_in(*(worded(line, language) for line in lines))


SETS = [setups[-1].cards for setups in (lands.SETUPS, lands.SPRINT_SETUPS)]
PARTS = ("lands", "creatures", "spells")
CARD_NAMES = words_in(*(n for cards in SETS for p in PARTS for n in cards.get(p, ())), "dwarf")
CRAZY_WORDS = {*VERBS, *CARD_WORDS, *TYPED_KINDS, *TYPED_RESOURCES, *TYPED_SUITS}
CRAZY_WORDS |= words_in("for with any nothing NAME a j q k")
LANDS_WORDS = {*KEYWORDS, *map(str.lower, CARD_NAMES), "CARD", "COLUMN", "joker"}


@pytest.mark.parametrize(
    ("game", "setups", "names", "typed", "variety"),
    [
        (SHELFIE, shelfie.SETUPS[::2], set(), {"take", "joker"}, 40),
        (CRAZY, crazy.SETUPS * 2, set("AJQK"), CRAZY_WORDS, 110),
        (LANDS, lands.SETUPS, CARD_NAMES | set("abcde"), LANDS_WORDS, 60),
    ],
    ids=["shelfie", "crazy", "lands"],
)
def test_a_game_says_nothing_but_sentences_names_and_words_to_type(
    game, setups, names, typed, variety
):
    lines = [line for n, setup in enumerate(setups) for line in said_in_game(game, setup, n, 400)]
    language = Wordless(shows_typed=False)
    assert left_over(lines, language) - names == set()
    assert left_over(lines, Wordless(shows_typed=True)) - names - typed == set()
    assert len(language.codes) >= variety


@pytest.mark.parametrize(
    ("read", "file", "variety"),
    [
        (partial(SPRINT.read_deck, lands.STARTER, seat=0), "deck.txt", 5),
        (SPRINT.read_cards, "cards.toml", 15),
        (LANDS.read_cards, "cards-2.toml", 15),
    ],
)
def test_a_fault_in_a_file_is_told_in_sentences(read, file, variety):
    source, language = lands.sample(file), Wordless(shows_typed=False)
    left = left_over(list(said_of_file(read, source, 0, 300)), language)
    assert left - words_in(re.sub("#.*", "", source.content.decode())) - CARD_NAMES == set()
    assert len(language.codes) >= variety


def test_a_word_glued_to_a_sentence_is_found():
    glued = Sentence("gives", "gives {what}", what=f"a {Sentence('cat', 'cat')}")
    assert left_over([glued], Wordless(shows_typed=False)) == {"a", "cat"}
