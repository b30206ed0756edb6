"""`nodealer cards`: every card of a Five Lands set, and what it does."""

import shutil
from argparse import Namespace
from collections.abc import Iterator, Sequence

from engines.lands.cards import Land, Playable, Spell, kin_amount
from engines.lands.checks import check_cards
from engines.lands.wording import effect_texts
from engines.sentences import Sentence, series
from node.cli.printing import in_columns, print_lines
from node.console.toolkit.canvas import pad, width
from node.console.toolkit.text import wrap
from node.games.loading import read_terms
from node.view.captions import NONE, aside, deck_name, labelled
from node.view.lands.cards import rules_of
from node.view.language import capital, say

_NARROWEST_TEXT = 30  # cells; with less beside a card's numbers, its text goes below them
_COST, _NEED = Sentence("cards.cost", "cost"), Sentence("cards.need", "needs")
_HEADINGS = {
    "land": (
        Sentence("cards.lands", "Lands"),
        Sentence("cards.life", "life"),
        Sentence("cards.produces", "produces"),
    ),
    "creature": (
        Sentence("cards.creatures", "Creatures"),
        _COST,
        _NEED,
        Sentence("lands.panel.numbers", "a/l"),
    ),
    "spell": (Sentence("cards.spells", "Spells"), _COST, _NEED),
}


def cards(args: Namespace) -> None:
    card_set = check_cards(read_terms("lands", None, args.cards).cards)
    kins = list(dict.fromkeys(card.kin for card in card_set.playable.values()))
    playable = sorted(card_set.playable.values(), key=lambda c: (kins.index(c.kin), c.cost))
    every: list[Playable | Land] = [*card_set.lands.values(), *playable]
    groups = [[card for card in every if card.type == kind] for kind in _HEADINGS]
    lines = [line for group in groups if group for line in (*_table(group), "")]
    decks = labelled(
        Sentence("cards.decks", "Decks"), series([*map(_deck, card_set.decks)] or [NONE])
    )
    listed = [card.plain() | {"text": rules_of(card)} for group in groups for card in group]
    print_lines(args, {"cards": listed, "decks": list(card_set.decks)}, *lines, decks)


def _deck(name: str) -> str:
    """With the name that `--deck` takes, if it is shown by another."""
    return name if say(deck_name(name)) == name else aside(deck_name(name), name)


def _table(group: Sequence[Playable | Land]) -> Iterator[str]:
    heading, *rows = in_columns([_HEADINGS[group[0].type], *map(_numbers, group)])
    cells, start = shutil.get_terminal_size().columns - 1, max(map(width, [heading, *rows])) + 2
    yield heading
    for row, card in zip(rows, group, strict=True):
        if cells - start < _NARROWEST_TEXT:
            yield row
            yield from wrap(f"    {text}", cells) if (text := _text(card)) else ()
            continue
        for line in wrap(_text(card), cells - start, indent=0):
            yield f"{pad(row, start)}{line}".rstrip()
            row = ""


def _numbers(card: Playable | Land) -> tuple[str, ...]:
    if isinstance(card, Land):
        return card.name, str(card.life), card.output()
    numbers = card.name, str(card.cost), kin_amount(card.kin, card.need)
    return numbers if isinstance(card, Spell) else (*numbers, f"{card.attack}/{card.life}")


def _text(card: Playable | Land) -> str:
    abilities = [] if isinstance(card, Land) else card.abilities()
    keywords = Sentence("cards.keywords", "{abilities}.", abilities=series(abilities))
    return " ".join([capital(keywords)] * bool(abilities) + [*map(say, effect_texts(card))])
