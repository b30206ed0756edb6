"""Decks as text, the way card players type them."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from itertools import takewhile

from engines.lands.board import LETTERS
from engines.lands.cards import CardSet, Deck, folded, nearest, quoted
from engines.lands.checks import check_deck
from engines.lands.decklines import LineReader, ListLine
from engines.lands.files import fault
from engines.lands.flaws import Flaw
from engines.listing import Misfit
from engines.sentences import Sentence
from engines.terms import BadSetup

_WORD = re.compile(r"[^\W\d_]+")
_HEADING_WORDS = (
    *("land", "creature", "spell", "card", "deck", "list", "decklist", "main", "maindeck"),
    *("side", "board", "sideboard", "total", "sum", "in", "all", "and", "other", "empty", "none"),
)
_MOST_REMARKS = 100  # that are compared with every card's name, which is slow
_PROSE = 5  # words, which is more than a card's name and its count would have


def read_list(cards: CardSet, lines: Sequence[str], file: str, first_line: int = 1) -> Deck:
    """The deck in these lines, with its creatures in the standard order."""
    reader = LineReader(_names(cards))
    listed = [reader.read(number, line) for number, line in enumerate(lines, first_line)]
    try:
        return _deck(cards, listed, file)
    except BadSetup as refusal:  # a title such as "Wolf (second try)" passes for a card
        first = next((place for place, line in enumerate(listed) if line.bare), 0)
        with suppress(BadSetup):
            return _deck(cards, listed[first:], file)
        copies = sum(entry.copies for line in listed for entry in line.entries)
        unread = sum(bool(line.text) for line in listed if not line.entries)
        misses = unread + abs(copies - len(LETTERS) - cards.deck_size)
        raise Misfit(refusal.reason, misses) from None


def _names(cards: CardSet) -> list[str]:
    return [*cards.lands, *cards.playable]


def _deck(cards: CardSet, listed: Sequence[ListLine], file: str) -> Deck:
    known = _names(cards)
    remarks = list(_remarks(listed, cards, known, file))
    parts = _parts(listed, cards, file)
    try:
        deck = check_deck(cards, {part: [name for name, _ in parts[part]] for part in parts})
    except Flaw as flaw:
        entries, place = parts[str(flaw.path[0])], int(flaw.path[1])
        number, cause = entries[place][1] if entries else listed[0].number, flaw.reason
        if any(_is_sideboard(line) and line.number < number for line in listed):
            cause = Sentence("lands.no-sideboard", "Five Lands has no sideboard: take these out")
        elif remarks and place == len(entries) - 1:  # a misspelt card may pass for a remark
            for line in remarks[:_MOST_REMARKS]:
                if _resembled(line, known) or line.text[0].isdigit():
                    raise _unreadable(file, line, known) from None
            cause = Sentence(
                "lands.title-is-no-card",
                "{cause} ({word} on line {line} is no card)",
                cause=cause,
                word=quoted(remarks[-1].text),
                line=remarks[-1].number,
            )
        raise fault(file, number, cause) from None
    return deck._replace(creatures=tuple(sorted(deck.creatures, key=lambda c: (c.cost, c.name))))


def write_list(deck: Deck) -> str:
    lines = ["# Lands, in columns a to e", *(land.name for land in deck.lands)]
    for kind, heading in {"creature": "# Creatures", "spell": "# Spells"}.items():
        if copies := Counter(card.name for card in deck.creatures if card.type == kind):
            lines += ["", heading, *(f"{count} {name}" for name, count in copies.items())]
    return "\n".join(lines) + "\n"


def _parts(
    listed: Sequence[ListLine], cards: CardSet, file: str
) -> dict[str, list[tuple[str, int]]]:
    """Each copy of a card, with its line. Lands that are marked a to e stand as they are marked."""
    parts: dict[str, list[tuple[str, int]]] = {"lands": [], "creatures": []}
    columns: list[str] = []
    for line in listed:
        for name, copies, column in line.entries:
            if copies > cards.deck_size:
                cause = Sentence(
                    "lands.no-room-in-deck", "no deck has room for that many of {card}", card=name
                )
                raise fault(file, line.number, cause)
            parts["lands" if name in cards.lands else "creatures"] += [(name, line.number)] * copies
            columns += [column] * copies * (name in cards.lands)
    if sorted(columns) == list(LETTERS):
        parts["lands"] = [parts["lands"][columns.index(letter)] for letter in LETTERS]
    return parts


def _remarks(
    listed: Sequence[ListLine], cards: CardSet, known: Collection[str], file: str
) -> Iterator[ListLine]:
    """The lines that are neither cards nor plainly headings. Raises at one that must be a card."""
    kins = [kin for land in cards.lands.values() for kin in land.produces]
    usual = {word + ending for word in (*_HEADING_WORDS, *kins) for ending in ("", "s")}
    begun, asides = False, 0
    for place, line in enumerate(listed):
        begun = begun or bool(line.entries)
        text = folded(line.text)
        if line.entries or usual.issuperset(_WORD.findall(text)) or re.fullmatch(r"\D.*:", text):
            continue
        asides += begun
        if begun and (
            asides > _MOST_REMARKS
            or not _is_aside(line, listed[place - 1], listed[place + 1 :], known)
        ):
            raise _unreadable(file, line, known)
        yield line


def _is_aside(
    line: ListLine, above: ListLine, below: Sequence[ListLine], known: Collection[str]
) -> bool:
    """Whether a line among the cards heads a group of them, or is a note that stands apart."""
    group = takewhile(lambda later: later.entries or not later.text, below)
    size = sum(entry.copies for later in group for entry in later.entries)
    if line.text.endswith(f"({size})") or line.text.lower().endswith(f"({size} cards)"):
        return True
    if above.entries or _resembled(line, known):
        return False
    decorated = not line.text[0].isalnum()
    return len(line.text.split()) >= _PROSE or (line.name == line.text and (size > 0 or decorated))


def _is_sideboard(line: ListLine) -> bool:
    return not line.entries and "".join(_WORD.findall(folded(line.text))) in ("side", "sideboard")


def _resembled(line: ListLine, known: Collection[str]) -> str | None:
    """The card that a line seems to be about."""
    words = " ".join(_WORD.findall(folded(line.text)))
    named = (name for name in known if f" {folded(name)} " in f" {words} ")
    counted = line.name != line.text
    return nearest(line.name, known) or (max(named, key=len, default=None) if counted else None)


def _unreadable(file: str, line: ListLine, known: Collection[str]) -> BadSetup:
    word, near = quoted(line.name), _resembled(line, known)
    if not near:
        cause = Sentence("lands.unknown-card", "no card is called {word}", word=word)
    elif re.search(rf"\b{re.escape(folded(near))}\b", folded(line.text)):
        cause = Sentence(
            "lands.unreadable-entry",
            "cannot read {word}; write a count and a name, such as {example}",
            word=quoted(line.text),
            example=quoted(f"2 {near}"),
        )
    else:
        cause = Sentence(
            "lands.misspelt-card",
            "no card is called {word}; did you mean {card}?",
            word=word,
            card=near,
        )
    return fault(file, line.number, cause)
