"""What the shared suite needs to know of Crazy Development."""

from engines.record import EVERYONE, NOBODY
from engines.terms import Deal, Pass, Setup

SETUPS = [Setup(players) for players in (2, 3, 4)]
SETUPS += [Setup(2, "original"), Setup(2, "tame-jokers"), Setup(3, "original,tame-jokers")]


def conserved(state):
    """Each card is in the deck, in one hand, in one building, or face up and out of the game."""
    table, request = state.record, state.awaits()
    assert sorted(table.face.tolist()) == list(range(54))
    holders = table.holder.tolist()
    if isinstance(request, Deal):
        for slot, seat in request.cards:
            assert holders[slot] == NOBODY
            holders[slot] = seat
    elif isinstance(request, Pass):
        holders[request.slot] = request.seat
    assert set(holders[table.top :]) <= {NOBODY}
    for seat in range(state.players):
        assert holders.count(seat) == state.hand_size(seat)
        assert sum(state.stock(seat)) <= 20 or state.over or table.has_rolled or state.mover == seat
    laid_down = [slot for slot in range(table.top) if holders[slot] == NOBODY]
    assert all(table.seen[slot] == EVERYONE for slot in laid_down)
    built = [card for building in state.buildings() for card in building.cards]
    assert len(set(built)) == len(built)
    assert set(built) <= set(state.faces(laid_down))
    assert all(building.declared() for building in state.buildings())
