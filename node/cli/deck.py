"""`nodealer deck`: check a Five Lands deck, and print it in its standard form, with comments."""

from argparse import Namespace
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from engines import load
from engines.lands.cards import Deck, kin_amount
from engines.lands.checks import check_cards, check_deck
from engines.sentences import Sentence
from node.cli.printing import print_lines
from node.games.loading import older_set_note, read_deck, read_terms
from node.view.language import say


def deck(args: Namespace) -> None:
    terms = read_terms("lands", None, args.cards, [args.choice])
    plain = read_deck(terms, args.choice, 0)
    checked = check_deck(check_cards(terms.cards), plain)
    costs = Counter(card.cost for card in checked.creatures)
    curve, warnings = [costs[cost] for cost in range(max(costs) + 1)], list(_warnings(checked))
    lines = [load(*terms.edition).write_deck(terms.cards, plain), *_comments(_chart(curve))]
    notes = [*filter(None, [older_set_note(terms)]), *warnings]
    text = "\n".join([*lines, *[""] * bool(notes), *_comments(notes)])
    fields = {"deck": text, "rules": terms.rules_version, "curve": curve, "warnings": warnings}
    print_lines(args, fields, text)


def _comments(lines: Iterable[str]) -> list[str]:
    return [f"# {say(line)}" for line in lines]


def _chart(curve: Sequence[int]) -> Iterator[str]:
    mean = sum(cost * cards for cost, cards in enumerate(curve)) / sum(curve)
    yield Sentence("deck.curve", "Cost curve: the mean is {mean:.1f}", mean=mean)
    for cost, cards in enumerate(curve):
        yield f"{cost:>2} {'*' * cards} {cards or ''}".rstrip()


def _warnings(deck: Deck) -> Iterator[str]:
    for card in {card.name: card for card in deck.creatures}.values():
        supply = sum(land.produces.get(card.kin, 0) for land in deck.lands)
        if supply < card.need:
            yield Sentence(
                "deck.unplayable",
                "Warning: {card} cannot be played. It needs {need}, and these lands give {supply}.",
                card=card.name,
                need=kin_amount(card.kin, card.need),
                supply=supply,
            )
