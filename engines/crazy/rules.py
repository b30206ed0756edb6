"""What each move does. The moves have been checked, or come from `codes.list_moves`."""

from engines.bits import size
from engines.compiler import compiled
from engines.crazy.flow import (
    await_move,
    collect,
    deal,
    end_turn,
    exposure,
    goal_is_reached,
    produce,
    settle,
)
from engines.crazy.pieces import (
    CARD_PRICE,
    CARDS,
    COST,
    FITTING,
    GOLD,
    STONE,
    VP,
    WOOD,
    goods_of,
    lacking,
)
from engines.crazy.record import (
    ACTING,
    ANSWERING,
    ARSONIST,
    BANDIT,
    EVENT,
    PLUNDERING,
    Tabletop,
    bank_rate,
    building_with,
)
from engines.record import DEAL, DICE, EVERYONE, NOBODY, SHUFFLE, UNKNOWN, ask, ask_for


@compiled
def move_cards(table: Tabletop, cards: int, receiver: int) -> None:
    """Turn cards face up, and put them in a hand or, for NOBODY, in none."""
    if not cards:
        return
    for slot in range(table.top):
        if table.face[slot] != UNKNOWN and cards >> table.face[slot] & 1:
            if table.holder[slot] != NOBODY:
                table.hand_size[table.holder[slot]] -= 1
            if receiver != NOBODY:
                table.hand_size[receiver] += 1
            table.holder[slot], table.seen[slot] = receiver, EVERYONE


@compiled
def _pay(table: Tabletop, cost: int, cards: int) -> None:
    """Pay the bank as much of a cost as the player has. These cards leave the hand."""
    table.stock[table.active] -= cost - lacking(table.stock[table.active], cost)
    move_cards(table, cards, NOBODY)


# Before the roll


@compiled
def _take_cards(table: Tabletop, count: int) -> None:
    table.actions += 1
    ask(table, DEAL, NOBODY)
    deal(table, table.active, count)


@compiled
def draw(table: Tabletop, payment: int) -> None:
    table.has_drawn = 1
    table.stock[table.active] -= payment
    _take_cards(table, 1)


@compiled
def buy(table: Tabletop, count: int, substitutes: int) -> None:
    _pay(table, count * CARD_PRICE, substitutes)
    _take_cards(table, count)


@compiled
def bank(table: Tabletop, sold: int, bought: int, units: int, substitutes: int) -> None:
    table.actions += 1
    _pay(table, goods_of(sold, units * bank_rate(table, table.active)), substitutes)
    table.stock[table.active] += goods_of(bought, units)
    settle(table)


@compiled
def build(table: Tabletop, kind: int, low: int, high: int, cards: int, substitutes: int) -> None:
    table.actions += 1
    _pay(table, COST[kind], cards | substitutes)
    new = table.built
    table.built += 1
    table.owner[new], table.building_kind[new], table.made_of[new] = table.active, kind, cards
    table.low[new], table.high[new] = low, high


@compiled
def demolish(table: Tabletop, card: int) -> None:
    """Pull down the building with this card: one's own, or as the inspector another's."""
    gone = building_with(table, card)
    owner, cards = table.owner[gone], table.made_of[gone]
    move_cards(table, cards, owner)
    table.built -= 1
    last = table.built
    table.owner[gone], table.building_kind[gone] = table.owner[last], table.building_kind[last]
    table.low[gone], table.high[gone] = table.low[last], table.high[last]
    table.made_of[gone] = table.made_of[last]
    if owner != table.seat:
        produce(table)
    elif not table.original:
        table.actions += 1
    elif table.phase == ANSWERING and cards & table.traded_buildings:
        decline(table)


@compiled
def roll(table: Tabletop, cost: int, substitutes: int) -> None:
    table.actions += 1
    table.has_rolled = 1
    _pay(table, cost, substitutes)
    ask(table, DICE, NOBODY)
    for _ in range(3):
        ask_for(table, 6, NOBODY)


# Trades


@compiled
def propose(
    table: Tabletop, partner: int, gives: int, wants: int, cards: int, buildings: int
) -> None:
    """Make an offer or a counter-offer. `wish_for` then adds the cards that it asks for."""
    if table.phase == ACTING:
        table.actions += 1
        table.offers += 1
    else:
        table.declined_in[table.proposer, table.partner] = table.round_number
    table.proposer, table.partner = table.seat, partner
    table.offered_goods, table.wanted_goods = gives, wants
    table.offered_cards, table.traded_buildings, table.wish_count = cards, buildings, 0
    move_cards(table, cards, table.proposer)
    await_move(table, ANSWERING, partner)


@compiled
def wish_for(table: Tabletop, wish: int) -> None:
    table.wishes[table.wish_count] = wish
    table.wish_count += 1


@compiled
def grants_wishes(table: Tabletop, cards: int) -> bool:
    """Whether each wish can have a card of its own: any k must have k that fit (Hall, 1935)."""
    for some in range(1, 1 << table.wish_count):
        fitting = 0
        for wish in range(table.wish_count):
            if some >> wish & 1:
                fitting |= FITTING[table.wishes[wish]]
        if size(fitting & cards) < size(some):
            return False
    return True


@compiled
def accept(table: Tabletop, cards: int) -> None:
    proposer, partner = table.proposer, table.partner
    table.stock[proposer] += table.wanted_goods - table.offered_goods
    table.stock[partner] += table.offered_goods - table.wanted_goods
    move_cards(table, table.offered_cards, partner)
    move_cards(table, cards, proposer)
    for building in range(table.built):
        if table.made_of[building] & table.traded_buildings:
            table.owner[building] = partner if table.owner[building] == proposer else proposer
    settle(table)


@compiled
def decline(table: Tabletop) -> None:
    table.declined_in[table.proposer, table.partner] = table.round_number
    await_move(table, ACTING, table.active)


# After the roll


@compiled
def strike(table: Tabletop, victim: int) -> None:
    """The bandit, the arsonist or the tax audit, whichever was rolled."""
    if table.dice[0] == BANDIT:
        ask(table, SHUFFLE, victim)
        for slot in range(CARDS):
            if table.holder[slot] == victim:
                ask_for(table, slot, NOBODY)
    else:
        resource = WOOD if table.dice[0] == ARSONIST else VP
        table.stock[victim] -= goods_of(resource, exposure(table, victim))
        produce(table)


@compiled
def swap(table: Tabletop, victim: int, units: int, substitutes: int) -> None:
    """For each substitute, the victim gets a stone from the bank."""
    _pay(table, goods_of(STONE, units), substitutes)
    table.stock[table.active] += goods_of(GOLD, units)
    table.stock[victim] += goods_of(STONE, units) - goods_of(GOLD, units)
    produce(table)


@compiled
def bribe(table: Tabletop, points: int, substitutes: int) -> None:
    _pay(table, goods_of(GOLD, 2 * points), substitutes)
    table.stock[table.active] += goods_of(VP, points)
    if not goal_is_reached(table):
        produce(table)


@compiled
def plunder(table: Tabletop, loot: tuple[int, int, int, int]) -> None:
    """`loot` is the part of the harvest that each seat provides, in place of the bank."""
    for seat in range(table.players):
        table.stock[seat] -= loot[seat]
    collect(table)


@compiled
def discard(table: Tabletop, goods: int) -> None:
    table.stock[table.seat] -= goods
    settle(table)


@compiled
def forgo(table: Tabletop) -> None:
    """Pass up an event, plunder or a reroll."""
    if table.phase == EVENT:
        produce(table)
    elif table.phase == PLUNDERING:
        collect(table)
    else:
        end_turn(table)
