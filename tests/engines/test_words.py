"""No word of a command is dropped unread, in any game.

A word that is slipped into a move must change it, or have it refused, unless it only says again
what the move says. Of rival words, such as two amounts or two cards, one at most can do that.
"""

import random

import eights
import pytest

from engines import GAMES, listing_of
from engines.dealer import Dealer
from engines.registry import game_of
from engines.terms import BadMove, Setup
from node.view.answers import present
from tests.engines.plain import games

NAMES = ["Ann", "Mary Lou", "Cy", "Di"]
NONSENSE = ["zzz", "99", "not"]
RIVALS = [
    ("2", "3", "4", "nothing"),
    ("gold", "wood", "vp", "card", "any card", "2 cards"),
    ("h5", "s9", "d2", "cq"),
    ("a2", "c3", "d4", "e5", "b8"),
    ("castle", "quarry", "any heart", "any 7"),
    ("ann", "mary lou"),
    ("roll", "draw", "end", "take", "summon"),
]
LISTINGS = [*map(listing_of, GAMES), eights.LISTING, games.listing(games.Medley)]
STEPS, SAMPLES = 400, 3  # in a game; and the moves tried, of each kind


def positions(listing):
    """The mover's notation at each step of a random game, for each variant."""
    game, players = game_of(listing), listing.players[:2][-1]
    cards = game.read_cards(None)
    decks = tuple(game.read_deck(cards, None, seat) for seat in range(players * listing.has_decks))
    for seed, variant in enumerate(listing.variant_choices):
        rng, dealer = random.Random(seed), Dealer(seed)
        state = game.start(Setup(players, variant or None, cards, decks))
        for _ in range(STEPS):
            dealer.serve(state)
            if (seat := state.mover) is None:
                break
            yield game.notation(state.view(seat), NAMES[:players], seat)
            state.apply(rng.choice(state.moves()))


def sample_moves(listing):
    rng, kinds = random.Random(0), {}
    for notation in positions(listing):
        moves = notation.view.moves()
        for move in rng.sample(moves, min(len(moves), 20)):
            kinds.setdefault((move.verb, len(move.cards)), []).append((notation, move))
    return [pair for pairs in kinds.values() for pair in rng.choices(pairs, k=SAMPLES)]


def reading(notation, line):
    try:
        first, *rest = notation.split(line)
        notation.view.check(move := notation.parse(first))
    except BadMove:
        return None
    return move, rest


@pytest.mark.parametrize("listing", LISTINGS, ids=lambda listing: listing.title)
def test_no_word_of_a_move_is_dropped(listing):
    moves, dropped = sample_moves(listing), set()
    assert len(moves) >= SAMPLES
    for notation, move in moves:
        words = notation.format(move).split()
        plain = reading(notation, " ".join(words))
        assert plain
        for place in range(len(words) + 1):
            for rivals, allowed in [(NONSENSE, 0), *((rivals, 1) for rivals in RIVALS)]:
                lines = [" ".join([*words[:place], word, *words[place:]]) for word in rivals]
                idle = [line for line in lines if reading(notation, line) == plain]
                dropped |= {*idle} if len(idle) > allowed else set()
    assert sorted(dropped) == []


@pytest.mark.parametrize("listing", LISTINGS, ids=lambda listing: listing.title)
@pytest.mark.parametrize("what", ["ann zzz", "zzz ann", "ann mary lou", "gold odds"])
def test_no_word_after_look_is_dropped(listing, what):
    presenter = present(listing, next(positions(listing)), [False] * 4)
    assert presenter.look("mary lou")
    with pytest.raises(BadMove):
        presenter.look(what)
