"""Decks as text, the way card players type them."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from engines.lands.battle import DECK_SIZE
from engines.lands.cards import CardSet, Deck, folded, nearest, quoted
from engines.lands.checks import Flaw, check_deck
from engines.lands.files import fault
from engines.sentences import Sentence
from engines.terms import BadSetup

_COMMENT = re.compile(r"#|//")
_SEPARATORS = re.compile(r'[",;|]')  # what a spreadsheet puts around its cells
_BULLET = re.compile(r"^[-*•] ")
_COUNTED = [
    re.compile(r"(?P<count>[0-9]+) ?[x×*] (?P<name>.+)"),
    re.compile(r"(?P<count>[0-9]+) ?(?P<name>\D.*)"),
    re.compile(r"(?P<count>[0-9]+) ?[x×*](?P<name>.+)"),
    re.compile(r"(?P<name>.+?):? \(?[x×*]? ?(?P<count>[0-9]+)[x×]?\)?"),
]
_HEADING = re.compile(
    r"[\W\d]*(lands?|creatures?|cards?|deck|deck ?list|main|main ?deck|total)[\W\d]*|\D.*:|\W*"
)


def read_list(cards: CardSet, lines: Sequence[str], file: str, first_line: int = 1) -> Deck:
    """The deck in these lines, with its creatures in the standard order."""
    known = {folded(name): name for name in (*cards.lands, *cards.creatures)}
    parts: dict[str, list[tuple[str, int]]] = {"lands": [], "creatures": []}
    titles: list[tuple[int, str]] = []  # what stands above the first card
    for number, line in enumerate(lines, first_line):
        text = _SEPARATORS.sub(" ", _COMMENT.split(line)[0])
        text = _BULLET.sub("", " ".join(text.split()))
        if entry := _entry(folded(text), known):
            name, count = entry
            if count > DECK_SIZE:
                raise fault(
                    file,
                    number,
                    Sentence(
                        "lands.no-room-in-deck",
                        "no deck has room for that many of {card}",
                        card=name,
                    ),
                )
            parts["lands" if name in cards.lands else "creatures"] += [(name, number)] * count
        elif not _HEADING.fullmatch(folded(text)):
            if any(parts.values()):
                raise _unknown_card(file, number, text, known)
            titles.append((number, text))
    try:
        deck = check_deck(cards, {part: [name for name, _ in parts[part]] for part in parts})
    except Flaw as flaw:
        entries, place = parts[str(flaw.path[0])], int(flaw.path[1])
        cause = flaw.reason
        if titles and place == len(entries) - 1:  # a misspelt first card passes for a title
            number, text = titles[-1]
            if nearest(_bare(text), known):
                raise _unknown_card(file, number, text, known) from None
            cause = Sentence(
                "lands.title-is-no-card",
                "{cause} ({word} on line {line} is no card)",
                cause=cause,
                word=quoted(text),
                line=number,
            )
        raise fault(file, entries[place][1] if entries else first_line, cause) from None
    return deck._replace(creatures=tuple(sorted(deck.creatures, key=lambda c: (c.cost, c.name))))


def write_list(deck: Deck) -> str:
    copies = Counter(card.name for card in deck.creatures)
    lines = [
        "# Lands, in columns a to e",
        *(land.name for land in deck.lands),
        "",
        "# Creatures",
        *(f"{count} {name}" for name, count in copies.items()),
    ]
    return "\n".join(lines) + "\n"


def _entry(text: str, known: Mapping[str, str]) -> tuple[str, int] | None:
    """The card and the number of copies that a folded line gives."""
    if text in known:
        return known[text], 1
    for pattern in _COUNTED:
        if (match := pattern.fullmatch(text)) and match["name"] in known:
            return known[match["name"]], int(match["count"][:9])
    return None


def _bare(text: str) -> str:
    """A line without its count."""
    matches = (pattern.fullmatch(text) for pattern in _COUNTED)
    return next((match["name"] for match in matches if match), text)


def _unknown_card(file: str, number: int, text: str, known: Mapping[str, str]) -> BadSetup:
    name = _bare(text)
    if near := nearest(name, known.values()):
        cause = Sentence(
            "lands.misspelt-card",
            "no card is called {word}; did you mean {card}?",
            word=quoted(name),
            card=near,
        )
    else:
        cause = Sentence("lands.unknown-card", "no card is called {word}", word=quoted(name))
    return fault(file, number, cause)
