"""How a game of Hearts starts."""

from engines.game import Game
from engines.record import blank
from engines.terms import Setup
from hearts import LISTING
from hearts.notation import HeartsNotation
from hearts.rules import NO_CARD, SEATS, TABLE, ask_for_deal
from hearts.state import HeartsState

_GOALS = {None: 100, "short": 50, "single": 1}


class Hearts(Game[HeartsState]):
    notation = HeartsNotation

    def start(self, setup: Setup) -> HeartsState:
        LISTING.check(setup)
        state = HeartsState(blank(TABLE, SEATS))
        state.record.goal = _GOALS[setup.variant or None]
        state.record.trick[:] = state.record.last_trick[:] = NO_CARD
        ask_for_deal(state.record)
        return state


GAME = Hearts()
