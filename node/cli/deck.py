"""`nodealer deck`: check a deck, and print it in its standard form."""

from argparse import Namespace

from engines import GAMES, load
from node.cli.printing import print_lines
from node.games.loading import read_deck, read_terms


def deck(args: Namespace) -> None:
    game = next(name for name, listing in GAMES.items() if listing.has_decks)
    terms = read_terms(game, None, args.cards)
    text = load(game).write_deck(terms.cards, read_deck(terms, args.choice, 0)).rstrip()
    print_lines(args, {"deck": text}, text)
