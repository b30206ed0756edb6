"""When a bot makes an offer, and to whom.

Even in a duel a trade can look good to both sides, as each knows only its own hand: a six of hearts
is worth more to a player with a joker than its owner can tell.
"""

import numpy as np

from ai.crazy.answers import ASKING_COST
from ai.crazy.offers import list_offers
from ai.crazy.requests import REQUESTS, SINGLE_UNITS
from ai.search import OPTION
from engines.crazy.codes import part
from engines.crazy.record import ANSWERING, Tabletop
from engines.rng import new_rng

KEEN = 1200  # simulations, from which a bot asks for more than a single unit
_LEAST_GAIN = 0.0005  # in chances, for which one that is not keen asks
_PATIENCE, _KEEN_PATIENCE = 6, 3  # rounds before it goes back to someone who turned it down


def best_offers(table: Tabletop, effort: int) -> list[tuple[int, float]]:
    """Each one's code and what it gains over both answers, the best first."""
    patience, requests, least = (
        (_KEEN_PATIENCE, len(REQUESTS), ASKING_COST)
        if effort >= KEEN
        else (_PATIENCE, SINGLE_UNITS, _LEAST_GAIN)
    )
    menu, offers = np.zeros(len(REQUESTS), OPTION), []
    for partner in _partners(table):
        refused = table.declined_in[table.seat, partner]
        if not refused or table.round_number - refused >= patience:
            rng = new_rng(int(table.round_number))
            offers += menu[: list_offers(table, partner, requests, least, rng, menu)].tolist()
    fresh = (offer for offer in offers if not _asks_for_the_same_card(table, offer[0]))
    return sorted(fresh, key=lambda offer: -offer[1])


def _partners(table: Tabletop) -> list[int]:
    """There is one offer a turn, and a counter cannot be countered."""
    if table.phase == ANSWERING:
        return [int(table.active)] if table.seat != table.active else []
    return [] if table.offers else [seat for seat in range(table.players) if seat != table.seat]


def _asks_for_the_same_card(table: Tabletop, code: int) -> bool:
    """As the last offer at the table did, between the same two."""
    is_next = (table.proposer, table.partner) == (table.seat, part(code, 1))
    return bool(is_next and part(code, 7) in table.wishes[: table.wish_count])
