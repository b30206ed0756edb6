"""My Shelfie, as the rest of the program sees it."""

from engines.game import Game
from engines.listing import variants_in
from engines.ours import SHELFIE
from engines.record import NOBODY, blank
from engines.shelfie.notation import ShelfieNotation
from engines.shelfie.record import EMPTY, MAX_GOALS, ROOM, TILES_OF_A_TYPE
from engines.shelfie.rules import ask_for_lots
from engines.shelfie.state import ShelfieState
from engines.terms import Setup


class Shelfie(Game[ShelfieState]):
    notation = ShelfieNotation

    def start(self, setup: Setup) -> ShelfieState:
        SHELFIE[-1].check(setup)
        state = ShelfieState(blank(ROOM, setup.players))
        room, variants = state.record, variants_in(setup.variant)
        room.house = "house" in variants
        room.goal_count = 1 if "first-game" in variants else MAX_GOALS
        room.first = room.finisher = NOBODY
        room.bag[:] = TILES_OF_A_TYPE
        room.board[:] = EMPTY
        ask_for_lots(room)
        return state


GAME = Shelfie()
