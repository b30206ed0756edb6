"""Playable sets as TOML files: the built-in ones, and a designer's on top of one or alone."""

import re
import tomllib
from collections.abc import Sequence
from importlib import resources

from engines.lands.cards import folded, quoted
from engines.lands.checks import SECTIONS, check_cards, format_of
from engines.lands.decklist import read_list
from engines.lands.files import fault, lines_of
from engines.lands.flaws import Flaw, Path, check_keys
from engines.sentences import Sentence, one_of
from engines.terms import Plain, Source

_BUILT_IN = {1: "sprint.toml", 2: "standard.toml"}  # by format
_DEED = re.compile(r"\bdo\s*=", re.I)
# A key of several words or of other letters than English ones, which TOML wants in quotes.
_UNQUOTED = re.compile(r"""\s*(?:\[+\w+\.)?(?P<name>[^\W\d][\w '’-]*?)\s*[=\].]""")


def starter_set(form: int) -> Plain:
    file = resources.files(__package__) / _BUILT_IN[form]
    return read_set(Source(file.name, file.read_bytes()))


def read_set(source: Source) -> Plain:
    """The whole set in its plain form, checked."""
    lines = lines_of(source)
    try:
        return _complete(_parse(source.name, lines), source.name, lines)
    except Flaw as flaw:
        raise fault(
            source.name, _line_of(flaw.path, lines) if flaw.path else None, flaw.reason
        ) from None


def _parse(file: str, lines: Sequence[str]) -> dict[str, Plain]:
    try:
        return tomllib.loads("\n".join(lines))
    except RecursionError:
        raise fault(
            file,
            None,
            Sentence("lands.nested-too-deeply", "this is nested too deeply to be a card set"),
        ) from None
    except tomllib.TOMLDecodeError as error:
        cause, _, place = str(error).rpartition(" (at ")
        line = re.match(r"line (\d+)", place)
        number = int(line[1]) if line else len(lines)
        raise fault(file, number, _not_toml(cause, lines[number - 1])) from None


def _not_toml(cause: str, line: str) -> str:
    key = _UNQUOTED.match(line)
    if key and not re.fullmatch(r"[\w-]+", key["name"], re.ASCII):
        return Sentence(
            "lands.unquoted-name",
            "put this name in double quotes: {example}",
            example=f'"{key["name"][:40]}"',
        )
    words = cause[:1].lower() + cause[1:80]
    return Sentence("lands.not-toml", "this is not TOML: {words}", words=words)


def _complete(document: dict[str, Plain], file: str, lines: Sequence[str]) -> Plain:
    given = _fold_keys(document, ())
    sections = SECTIONS[form := format_of(given)]
    whole = Sentence("lands.card-set", "a card set")
    check_keys(given, (), whole, ["format"], ["starter", *sections])
    plain: Plain = {section: {} for section in sections} | given
    adds = plain.pop("starter", True)
    if not isinstance(adds, bool):
        raise Flaw(
            ("starter",),
            Sentence(
                "lands.bad-starter",
                "{key} must be {words}",
                key="starter",
                words=one_of(["true", "false"]),
            ),
        )
    for section in sections:
        if not isinstance(plain[section], dict):
            raise Flaw(
                (section,),
                Sentence(
                    "lands.section-not-a-table", "the {key} must be a table: [{key}]", key=section
                ),
            )
    base = starter_set(form) if adds else {section: {} for section in sections}
    for section in (section for section in sections if section != "decks"):
        spelling = {folded(name): name for name in base[section]}
        own = {name: _fold_card(card, (section, name)) for name, card in plain[section].items()}
        plain[section] = dict(base[section])
        for name, card in own.items():  # popped, so that a second spelling is seen to clash
            plain[section][spelling.pop(folded(name), name)] = card

    lists, plain["decks"] = plain["decks"], {}
    cards = check_cards(plain)
    for name, text in lists.items():
        if not isinstance(text, str):
            raise Flaw(
                ("decks", name),
                Sentence(
                    "lands.deck-not-text",
                    'the deck {word} must be a list between """ marks',
                    word=quoted(name),
                ),
            )
        line = _line_of(("decks", name), lines)
        line += lines[line - 1].rstrip().endswith(('"""', "'''"))
        plain["decks"][name] = read_list(cards, text.split("\n"), file, line).plain()
    taken = set(map(folded, lists))
    plain["decks"] |= {name: deck for name, deck in base["decks"].items() if name not in taken}
    check_cards(plain)
    return plain


def _fold_keys(table: dict[str, Plain], path: Path) -> dict[str, Plain]:
    result = {}
    for key, value in table.items():
        if folded(key) in result:
            raise Flaw(
                (*path, key), Sentence("lands.key-twice", "{word} is given twice", word=quoted(key))
            )
        result[folded(key)] = value
    return result


def _fold_card(card: Plain, path: Path) -> Plain:
    """A card with its keys and kins in lower case. What is no card is left for the checks."""
    if not isinstance(card, dict):
        return card
    card = _fold_keys(card, path)
    if isinstance(card.get("kin"), str):
        card["kin"] = folded(card["kin"])
    if isinstance(card.get("produces"), dict):
        card["produces"] = _fold_keys(card["produces"], path)
    if isinstance(card.get("effects"), dict):  # a lone one needs no list around it
        card["effects"] = [card["effects"]]
    if isinstance(card.get("effects"), list):
        card["effects"] = [_fold_effect(effect, path) for effect in card["effects"]]
    return card


def _fold_effect(effect: Plain, path: Path) -> Plain:
    if not isinstance(effect, dict):
        return effect
    return {
        key: folded(word).replace(" ", "-").replace("_", "-") if isinstance(word, str) else word
        for key, word in _fold_keys(effect, path).items()
    }


def _line_of(path: Path, lines: Sequence[str]) -> int:
    """Where these keys lead, as far as they can be followed. tomllib keeps no positions."""
    found = 0
    for key in path:
        if isinstance(key, int):  # an effect: each has a `do`
            deeds = [at for at in range(found, len(lines)) for _ in _DEED.findall(lines[at])]
            return (deeds[key:] or [found])[0] + 1
        pattern = re.compile(
            rf"""^([^#]*[\s\[.{{,])?["']?{re.escape(str(key))}["']?\s*[=.\]]""", re.I
        )
        places = (place for place in range(found, len(lines)) if pattern.match(lines[place]))
        found = next(places, found)
    return found + 1
