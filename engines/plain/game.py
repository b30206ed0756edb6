"""An author's rules as a `Game`, which is all that the rest of the program knows."""

from engines.game import Game
from engines.listing import Listing
from engines.plain.notation import PlainNotation
from engines.plain.rulebook import Rulebook
from engines.plain.rules import Rules
from engines.plain.state import PlainState
from engines.terms import Setup


class PlainGame(Game[PlainState]):
    notation = PlainNotation

    def __init__(self, listing: Listing, rules: type[Rules]) -> None:
        self._listing, self._rules = listing, rules

    def start(self, setup: Setup) -> PlainState:
        self._listing.check(setup)
        return PlainState(Rulebook(self._listing, self._rules, setup))
