"""Dealing the unseen cards in keeping with what the other players have done, and have not."""

from ai.crazy.answers import can_accept, gain_of
from ai.crazy.designs import best_design, covers, funds, odds_of, outlay
from engines.compiler import compiled
from engines.crazy.pieces import CASTLE
from engines.crazy.record import ANSWERING, Tabletop, hand_of
from engines.rng import Rng, below, deal_unseen

_FINE_ODDS = 116  # rolls in 216: a castle that hardly anyone would leave unbuilt
_HOARDING = 10  # one player in this many is thought to
_SURE_GAIN = 0.1  # in chances: an offer that gains so much is sure to be made
_WHIM = 5  # percent: one that gains nothing is this likely


@compiled
def _hoards(table: Tabletop, seat: int) -> bool:
    """Whether a seat has had a turn, and yet holds a fine castle that it could pay for."""
    turn, turns_so_far = (seat - table.first) % table.players, table.active - table.first
    hand = hand_of(table, seat)
    is_fine = odds_of(best_design(hand, CASTLE, table.tame)) >= _FINE_ODDS
    has_played = table.round_number > 1 or turn < turns_so_far % table.players
    return bool(is_fine and has_played and covers(funds(table.stock[seat], hand), outlay(CASTLE)))


@compiled
def _would_offer(world: Tabletop, rng: Rng) -> bool:
    """The more its proposer would gain by the offer on the table, the likelier it was made."""
    lot = below(rng, 100)
    return lot < _WHIM or lot < 100 * gain_of(world, world.proposer) / _SURE_GAIN


@compiled
def deal(view: Tabletop, world: Tabletop, rng: Rng) -> None:
    """A rival who has built no fine castle most likely has no joker, so the deck may have both.

    One who pays well for a good heart most likely has one.
    """
    is_asked = view.phase == ANSWERING and can_accept(view)
    is_likely = False
    while not is_likely:
        deal_unseen(view, world, rng)
        is_likely = True
        for seat in range(view.players):
            is_likely &= seat == view.seat or not _hoards(world, seat)
        is_likely |= below(rng, _HOARDING) == 0
        is_likely = is_likely and (not is_asked or _would_offer(world, rng))
