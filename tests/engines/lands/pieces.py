"""Set-ups of Five Lands for the shared suite, and the count of its cards."""

from pathlib import Path

from engines.lands.game import GAME
from engines.terms import Setup, Source

SAMPLES = Path(__file__).parent / "samples"
STARTER = GAME.read_cards(None)


def sample(name):
    return Source(name, (SAMPLES / name).read_bytes())


def setup_of(south, north, cards=STARTER):
    decks = (GAME.read_deck(cards, south, 0), GAME.read_deck(cards, north, 1))
    return Setup(2, cards=cards, decks=decks)


SETUPS = [
    setup_of("human", "beast"),
    setup_of("undead", "alliance"),
    setup_of(sample("deck.txt"), sample("deck.txt")),
    setup_of(None, "undead", GAME.read_cards(sample("cards.toml"))),
]


def conserved(state):
    for seat in range(2):
        units = state.units(seat)
        on_board = [int(state.record.board[cell]) for cell in units]
        places = state.deck(seat) + state.hand(seat) + on_board + state.graveyard(seat)
        assert sorted(places) == list(range(20 * seat, 20 * seat + 20))
        assert len(state.hand(seat)) == state.record.hand_size[seat]
        assert state.mover is None or len(state.hand(seat)) <= 10
        assert all(5 <= cell < 35 and 0 < u.life <= u.card.life for cell, u in units.items())
    assert sum(state.record.board >= 0) == len(state.units(0)) + len(state.units(1))
