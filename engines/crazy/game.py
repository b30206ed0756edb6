"""How a game of Crazy Development starts."""

from engines.crazy.notation import CrazyNotation
from engines.crazy.pieces import STARTING_STOCK
from engines.crazy.record import TABLETOP
from engines.crazy.state import CrazyState
from engines.game import Game
from engines.listing import variants_in
from engines.ours import CRAZY
from engines.record import CHANCE, NOBODY, ask, ask_for, blank
from engines.terms import Setup


class CrazyDevelopment(Game[CrazyState]):
    notation = CrazyNotation

    def start(self, setup: Setup) -> CrazyState:
        CRAZY[-1].check(setup)
        state = CrazyState(blank(TABLETOP, setup.players))
        state.record.original = "original" in variants_in(setup.variant)
        state.record.tame = "tame-jokers" in variants_in(setup.variant)
        state.record.stock[: setup.players] = STARTING_STOCK
        ask(state.record, CHANCE, NOBODY)
        ask_for(state.record, setup.players, NOBODY)
        return state


GAME = CrazyDevelopment()
