"""My Shelfie, as the rest of the program sees it."""

from engines.game import Game
from engines.ours import SHELFIE
from engines.record import NOBODY, blank
from engines.sentences import Sentence, one_of
from engines.shelfie.notation import ShelfieNotation
from engines.shelfie.record import EMPTY, MAX_GOALS, ROOM, TILES_OF_A_TYPE
from engines.shelfie.rules import ask_for_lots
from engines.shelfie.state import ShelfieState
from engines.terms import BadSetup, Setup


class Shelfie(Game[ShelfieState]):
    notation = ShelfieNotation

    def start(self, setup: Setup) -> ShelfieState:
        _check(setup)
        state = ShelfieState(blank(ROOM, setup.players))
        room = state.record
        room.house = setup.variant == "house"
        room.goal_count = 1 if setup.variant == "first-game" else MAX_GOALS
        room.first = room.finisher = NOBODY
        room.bag[:] = TILES_OF_A_TYPE
        room.board[:] = EMPTY
        ask_for_lots(room)
        return state


def _check(setup: Setup) -> None:
    listing = SHELFIE
    if setup.players not in listing.players:
        fewest, *_, most = listing.players
        raise BadSetup(
            Sentence(
                "shelfie.player-count",
                "{title} is for {fewest} to {most} players, not {players}",
                title=listing.title,
                fewest=fewest,
                most=most,
                players=setup.players,
            )
        )
    if setup.variant not in (None, *listing.variants):
        known = one_of(listing.variants)
        raise BadSetup(
            Sentence(
                "shelfie.unknown-variant",
                "{title} has no variant {word!r}: use {words}",
                title=listing.title,
                word=setup.variant,
                words=known,
            )
        )
    if setup.cards is not None or any(deck is not None for deck in setup.decks):
        raise BadSetup(
            Sentence("shelfie.no-decks", "{title} has no decks or card sets", title=listing.title)
        )


GAME = Shelfie()
