"""Which trades a bot proposes, and which it will consider. It knows only its own hand."""

from ai.crazy.outlook import building_plan, funds, horizon, yield_of
from ai.crazy.tactics import cards_affordable, cash_value
from engines.bits import size
from engines.compiler import compiled
from engines.crazy.codes import NONE, proposal
from engines.crazy.defaults import cards_to_give, spare_card
from engines.crazy.dice import ODDS
from engines.crazy.pieces import (
    ANY_OF_SUIT,
    CARDS,
    HEARTS,
    MARKET,
    NO_WAY,
    SUIT,
    VP,
    amount,
    goods_of,
    total,
)
from engines.crazy.record import GOAL, Tabletop, bank_rate, hand_of

PATIENCE = 6  # rounds before a bot goes back to someone who turned it down
WORTH_ASKING = 0.1  # VP
WORTH_TAKING = 0.01


@compiled
def _worth(table: Tabletop, stock: int, hand: int, turns: float) -> float:
    """In VP. A part of what the bank asks for 1 VP is worth more the nearer it is to the whole."""
    purse, rate = funds(stock, hand), bank_rate(table, table.seat)
    points = cash_value(purse, rate) + size(hand & HEARTS) + 0.25 * cards_affordable(stock)
    for resource in range(VP):
        points += (amount(purse, resource) % rate / rate) ** 1.5
    return float(points + building_plan(table, stock, hand, turns)[1] / 2)


@compiled
def _could_end_it(table: Tabletop, rival: int, stock: int, cards: int, rate: int) -> bool:
    """Whether a trade that leaves a rival with this could let them finish the game."""
    points = amount(stock, VP)
    if points + (total(stock) - points + cards) // rate >= GOAL:
        return True
    return cards_affordable(table.stock[rival]) < CARDS - table.top <= cards_affordable(stock)


@compiled
def is_worth_accepting(table: Tabletop) -> bool:
    """The offer on the table can be met, leaves this seat better off, and hands over no win."""
    seat, rival, hand = table.seat, table.proposer, hand_of(table, table.seat)
    given, change = cards_to_give(table, hand), table.offered_goods - table.wanted_goods
    if given == NO_WAY:
        return False
    if amount(table.stock[seat] + change, VP) >= GOAL:
        return True
    turns, rate = horizon(table, seat), bank_rate(table, rival)
    gain = _worth(table, table.stock[seat] + change, hand & ~given | table.offered_cards, turns)
    gain -= _worth(table, table.stock[seat], hand, turns)
    for building in range(table.built):
        cards, kind = table.made_of[building], table.building_kind[building]
        if cards & table.traded_buildings:
            odds, sold = (
                ODDS[table.low[building], table.high[building]],
                table.owner[building] == seat,
            )
            each_turn = 0.1 if kind == MARKET else yield_of(kind, odds, bank_rate(table, seat))
            value = turns * each_turn + size(cards & HEARTS) + size(cards & ~HEARTS) / 4
            gain += -value if sold else value
            rate = max(1, rate - (sold and kind == MARKET))
    held = table.hand_size[rival] + size(given) - size(table.offered_cards)
    safe = not _could_end_it(table, rival, table.stock[rival] - change, held, rate)
    return safe and gain >= WORTH_TAKING


@compiled
def rounds_since_refusal(table: Tabletop, partner: int) -> int:
    """At most PATIENCE."""
    declined = table.declined_in[table.seat, partner]
    return min(PATIENCE, int(table.round_number - declined)) if declined else PATIENCE


@compiled
def _is_open_to_offers(table: Tabletop, partner: int) -> bool:
    if partner == table.seat or rounds_since_refusal(table, partner) < PATIENCE:
        return False
    # Whatever one unit they are given, it must not finish the game.
    stock = table.stock[partner] + goods_of(0, 1) + goods_of(1, 1) + goods_of(2, 1)
    cards, rate = table.hand_size[partner], bank_rate(table, partner)
    return not _could_end_it(table, partner, stock, cards, rate)


@compiled
def _best_deal(table: Tabletop, partner: int) -> tuple[int, float]:
    """One resource or spare card for one of another kind: the best such code, and its gain."""
    seat, hand = table.seat, hand_of(table, table.seat)
    stock, turns = table.stock[seat], horizon(table, seat)
    code, best, before = 0, WORTH_ASKING, _worth(table, stock, hand, turns)
    for sold in range(VP):
        gives = goods_of(sold, min(1, amount(stock, sold)))
        if not gives and not hand & SUIT[sold]:
            continue
        card = NONE if gives else spare_card(hand & SUIT[sold], hand)
        kept = hand if gives else hand ^ 1 << card
        for bought in range(VP):
            wants = goods_of(bought, min(1, amount(table.stock[partner], bought)))
            missing = SUIT[bought] & ~hand
            if bought == sold or not (wants or (missing and table.hand_size[partner] >= 3)):
                continue
            # The partner picks the card, so expect the worst.
            received = 0 if wants else 1 << spare_card(missing, 0)
            gain = _worth(table, stock - gives + wants, kept | received, turns) - before
            if gain > best:
                wish = NONE if wants else ANY_OF_SUIT + bought
                code, best = proposal(partner, gives, wants, card, NONE, wish), gain
    return code, best


@compiled
def best_proposal(table: Tabletop) -> int:
    """The turn's one offer, or a counter to the offer on the table; 0 if none is worth making."""
    code, best, answering = 0, 0.0, table.seat != table.active
    for step in range(table.players):
        partner = (table.round_number + step) % table.players  # share the offers round
        due = partner == table.active if answering else table.offers == 0
        if due and _is_open_to_offers(table, partner):
            deal, gain = _best_deal(table, partner)
            if deal and gain > best:
                code, best = deal, gain
    return code
