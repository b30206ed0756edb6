"""Every sentence in the source can be found, named and translated."""

import ast
import pickle
import re
from collections import defaultdict
from gettext import NullTranslations
from pathlib import Path
from string import Formatter

from engines.sentences import Sentence, all_of, one_of
from engines.terms import Illegal
from node.locales import CARD, DECK
from node.locales.grammar import worded

ROOT = Path(__file__).parent.parent


def calls():
    for package in ("ai", "engines", "node", "protocol"):
        for path in (ROOT / package).rglob("*.py"):
            for call in ast.walk(ast.parse(path.read_bytes())):
                if isinstance(call, ast.Call) and getattr(call.func, "id", "") == "Sentence":
                    yield f"{path.relative_to(ROOT)}:{call.lineno}", call


def test_each_sentence_is_a_literal_with_a_code_of_its_own_and_just_the_arguments_it_needs():
    wordings = defaultdict(set)
    for where, call in calls():
        if getattr(call.args[0], "value", "") in (CARD, DECK):
            continue  # the card sets have their words
        assert all(isinstance(part, ast.Constant) for part in call.args), where
        code, *forms = (part.value for part in call.args)
        assert re.fullmatch(r"[a-z][a-z0-9-]*(\.[a-z0-9-]+)*", code), where
        places = {name for form in forms for _, name, _, _ in Formatter().parse(form) if name}
        needed = places | ({"count"} if len(forms) == 2 else set())
        assert needed == {keyword.arg for keyword in call.keywords}, where
        wordings[code].add(tuple(forms))
    assert wordings
    assert {code: forms for code, forms in wordings.items() if len(forms) > 1} == {}


class Shouting(NullTranslations):
    def pgettext(self, context, message):
        return re.sub(r"(?<!{)\b[a-z]+", lambda word: word[0].upper(), message)

    def npgettext(self, context, one, many, count):
        return self.pgettext(context, one if count % 10 == 1 else many)


def cards(count):
    return Sentence("cards", "{count} card", "{count} cards", count=count)


def test_a_language_words_the_sentences_within_a_sentence_and_leaves_names_alone():
    told = Sentence("gives", "{name} gives {what}", name="{ann}", what=all_of(map(cards, (1, 21))))
    assert told == "{ann} gives 1 card and 21 cards"
    assert worded(told, Shouting()) == "{ann} GIVES 1 CARD AND 21 CARD"


def test_lists_read_as_in_english():
    assert [all_of("abc"[:n]) for n in range(4)] == ["nothing", "a", "a and b", "a, b and c"]
    assert one_of("abc") == "a, b or c"


def test_an_error_keeps_its_code_on_its_way_from_a_worker_process():
    error = pickle.loads(pickle.dumps(Illegal(cards(2))))
    assert (str(error), error.code, Illegal("no").code) == ("2 cards", "cards", "illegal")
