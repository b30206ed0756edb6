"""How a game of Crazy Development starts."""

from engines.crazy.notation import CrazyNotation
from engines.crazy.pieces import STARTING_STOCK
from engines.crazy.record import TABLETOP
from engines.crazy.state import CrazyState
from engines.game import Game
from engines.ours import CRAZY
from engines.record import CHANCE, NOBODY, ask, ask_for, blank
from engines.sentences import Sentence
from engines.terms import BadSetup, Setup


class CrazyDevelopment(Game[CrazyState]):
    notation = CrazyNotation

    def start(self, setup: Setup) -> CrazyState:
        if setup.players not in CRAZY.players:
            raise BadSetup(
                Sentence(
                    "crazy.player-count",
                    "Crazy Development is for 2 to 4 players, not {players}",
                    players=setup.players,
                )
            )
        if setup.variant is not None:
            raise BadSetup(Sentence("crazy.no-variants", "Crazy Development has no variants"))
        state = CrazyState(blank(TABLETOP, setup.players))
        state.record.stock[: setup.players] = STARTING_STOCK
        ask(state.record, CHANCE, NOBODY)
        ask_for(state.record, setup.players, NOBODY)
        return state


GAME = CrazyDevelopment()
