"""Set-ups of Five Lands for the shared suite, and the count of its cards."""

from pathlib import Path

from engines import load
from engines.lands.game import GAME, SPRINT
from engines.terms import Setup, Source

SAMPLES = Path(__file__).parent / "samples"
STARTER, STANDARD = SPRINT.read_cards(None), GAME.read_cards(None)


def sample(name):
    return Source(name, (SAMPLES / name).read_bytes())


def setup_of(south, north, cards=STANDARD):
    decks = (GAME.read_deck(cards, south, 0), GAME.read_deck(cards, north, 1))
    return Setup(2, cards=cards, decks=decks)


def start(setup):
    """Under the rules that its cards are for."""
    return load("lands", setup.cards["format"]).start(setup)


SETUPS = [
    setup_of("human", "beast"),
    setup_of("undead", "alliance"),
    setup_of(sample("deck-2.txt"), sample("deck-2.txt")),
    setup_of(None, "undead", GAME.read_cards(sample("cards-2.toml"))),
]
SPRINT_SETUPS = [
    setup_of("human", "beast", STARTER),
    setup_of("undead", "alliance", STARTER),
    setup_of(sample("deck.txt"), sample("deck.txt"), STARTER),
    setup_of(None, "undead", SPRINT.read_cards(sample("cards.toml"))),
]


def conserved(state):
    for seat in range(2):
        units = state.units(seat)
        on_board = [int(state.record.board[cell]) for cell in units]
        places = state.deck(seat) + state.hand(seat) + on_board + state.graveyard(seat)
        assert sorted(places) == list(state.packs()[seat])
        assert len(state.hand(seat)) == state.record.hand_size[seat]
        assert state.mover is None or len(state.hand(seat)) <= 10
        assert all(5 <= cell < 35 and 0 < u.life <= u.card.life for cell, u in units.items())
    assert sum(state.record.board >= 0) == len(state.units(0)) + len(state.units(1))
