"""Whether an offer is welcome, taken at face value."""

from ai.crazy.networks import chance_of
from ai.crazy.tactics import cards_affordable
from ai.crazy.value import log_odds
from engines.bits import size
from engines.compiler import compiled, overwrite, scratch
from engines.crazy.codes import ACCEPT, play
from engines.crazy.defaults import cards_to_give
from engines.crazy.pieces import CARDS, HEARTS, JOKERS, NO_WAY, VP, amount, total
from engines.crazy.record import GOAL, TABLETOP, Tabletop, bank_rate, cards_built, hand_of

ASKING_COST = 0.003  # in chances: what a search reckons for the other player's patience
# The network is easily a little out, and a player could try offers until it was. So a trade must
# gain this much in log odds, and more for each unit that it leaves the seat poorer.
_MARGIN, _MARGIN_PER_UNIT = 0.005, 0.1


@compiled
def can_accept(table: Tabletop) -> bool:
    return cards_to_give(table, hand_of(table, table.seat)) != NO_WAY


@compiled
def _units(table: Tabletop, seat: int) -> int:
    """All that a seat owns, at the bank's first rate. Jokers and buildings count twice."""
    built, stock = cards_built(table, seat), table.stock[seat]
    units = total(stock) + 3 * amount(stock, VP)
    for cards in (hand_of(table, seat), built, built):
        units += size(cards) + 3 * size(cards & HEARTS) + 4 * size(cards & JOKERS)
    return units


@compiled
def _could_end_it(before: Tabletop, after: Tabletop, rival: int) -> bool:
    stock = after.stock[rival]
    points, rate = amount(stock, VP), bank_rate(after, rival)
    if points + (total(stock) - points + after.hand_size[rival]) // rate >= GOAL:
        return True
    return cards_affordable(before.stock[rival]) < CARDS - before.top <= cards_affordable(stock)


@compiled
def is_welcome(table: Tabletop) -> bool:
    """The offer on the table can be met, hands over no win, and leaves a clearly better value."""
    if not can_accept(table):
        return False
    seat, after = table.seat, scratch(1, TABLETOP)[0]
    overwrite(after, table)
    play(after, ACCEPT)
    if amount(after.stock[seat], VP) >= GOAL:
        return True
    if _could_end_it(table, after, table.proposer):
        return False
    margin = _MARGIN + _MARGIN_PER_UNIT * max(0, _units(table, seat) - _units(after, seat))
    return log_odds(chance_of(after, seat)) - log_odds(chance_of(table, seat)) > margin


@compiled
def gain_of(table: Tabletop, seat: int) -> float:
    """What a seat would think it had gained, in chances, if the offer were accepted."""
    after = scratch(1, TABLETOP)[0]
    overwrite(after, table)
    play(after, ACCEPT)
    return chance_of(after, seat) - chance_of(table, seat)
