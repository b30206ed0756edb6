"""What moves do, and how a game goes from its set-up through its turns to its end."""

from engines.compiler import compiled
from engines.lands.battle import BY_FAMINE, BY_LIMIT, BY_SIEGE, DECK_SIZE, EMPTY, Battle
from engines.lands.board import COLUMNS, FORWARD, LAND_ROW, ROW
from engines.lands.options import (
    ATTACK,
    END,
    HEAL,
    MEND,
    NO_TARGET,
    SHOOT,
    SIEGE,
    SUMMON,
    card_at,
    decode,
    slot_for,
)
from engines.lands.tapping import choose_lands
from engines.record import (
    CHANCE,
    DEAL,
    EVERYONE,
    MOVE,
    NOBODY,
    NOTHING,
    SHOW,
    SHUFFLE,
    ask,
    ask_for,
)

FIRST_HAND, SECOND_HAND, MAX_HAND = 4, 5, 10
MAX_RESOURCE = 10
MAX_ROUNDS = 60


# Creatures and lands


@compiled
def _place(battle: Battle, slot: int, cell: int, health: int) -> None:
    battle.board[cell], battle.health[cell] = slot, health
    battle.army[slot // DECK_SIZE] |= 1 << cell


@compiled
def _lift(battle: Battle, cell: int) -> int:
    """Take a creature off the board, and return its slot."""
    slot = int(battle.board[cell])
    battle.board[cell], battle.health[cell] = EMPTY, 0
    battle.army[slot // DECK_SIZE] &= ~(1 << cell)
    battle.ready &= ~(1 << cell)
    return slot


@compiled
def _wound(battle: Battle, cell: int, damage: int) -> None:
    battle.health[cell] -= damage
    if battle.health[cell] <= 0:
        battle.buried |= 1 << _lift(battle, cell)


@compiled
def _restore(battle: Battle, cell: int, amount: int, printed: int) -> None:
    battle.health[cell] = min(battle.health[cell] + amount, printed)


@compiled
def _ravage(battle: Battle, land: int, damage: int, cause: int) -> None:
    """Damage a land, and end the game if its owner has no other."""
    battle.health[land] = max(battle.health[land] - damage, 0)
    if battle.health[land] == 0:
        battle.standing &= ~(1 << land)
        battle.ready &= ~(1 << land)
        if not battle.standing >> land - land % COLUMNS & ROW:
            battle.ending = cause
            ask(battle, NOTHING, NOBODY)


@compiled
def _besiege(battle: Battle, cell: int, land: int) -> None:
    seat = battle.active
    _ravage(battle, land, battle.attack[card_at(battle, cell)], BY_SIEGE)
    slot = _lift(battle, cell)
    if battle.health[land]:
        battle.buried |= 1 << slot
    else:
        battle.deck[seat, battle.deck_size[seat]] = slot
        battle.deck_size[seat] += 1


@compiled
def act(battle: Battle, action: int, cell: int, target: int) -> None:
    """One creature's action for this turn."""
    card = card_at(battle, cell)
    battle.ready &= ~(1 << cell)
    if action == SIEGE:
        _besiege(battle, cell, target)
    elif action == ATTACK:
        _wound(battle, cell, battle.attack[card_at(battle, target)])
        _wound(battle, target, battle.attack[card])
    elif action == SHOOT:
        _wound(battle, target, battle.shot[card])
    elif action in (MEND, HEAL):
        amount = battle.mend[card] if action == MEND else 1
        _restore(battle, target, amount, battle.life[card_at(battle, target)])
    else:
        health = battle.health[cell]
        _place(battle, _lift(battle, cell), target, health)


@compiled
def summon(battle: Battle, slot: int, cell: int, target: int) -> None:
    seat, card = battle.active, battle.face[slot]
    untapped = battle.ready >> LAND_ROW[seat] & ROW
    kin, need = battle.kin[card], battle.need[card]
    for i in range(choose_lands(battle.output[seat], untapped, kin, need, battle.paid)):
        battle.ready &= ~(1 << LAND_ROW[seat] + battle.paid[i])
    battle.resource -= battle.cost[card]
    _release(battle, slot)
    _place(battle, slot, cell, battle.life[card])

    if target != NO_TARGET:
        _wound(battle, target, battle.strike[card])
    land = cell - FORWARD[seat]
    if battle.health[land]:
        _restore(battle, land, battle.repair[card], battle.land_life[seat, cell % COLUMNS])
    if battle.draw[card] and battle.deck_size[seat]:
        ask(battle, DEAL, NOBODY)
        _ask_to_draw(battle, seat, battle.draw[card])


# Cards


@compiled
def _release(battle: Battle, slot: int) -> None:
    """A card leaves a hand, face up."""
    battle.holder[slot], battle.seen[slot] = NOBODY, EVERYONE
    battle.hand_size[slot // DECK_SIZE] -= 1


@compiled
def _discard(battle: Battle, slot: int) -> None:
    _release(battle, slot)
    battle.buried |= 1 << slot


@compiled
def _ask_to_draw(battle: Battle, seat: int, cards: int) -> None:
    for i in range(min(cards, battle.deck_size[seat])):
        ask_for(battle, battle.deck[seat, i], seat)


@compiled
def _ask_to_shuffle(battle: Battle, seat: int) -> None:
    ask(battle, SHUFFLE, NOBODY)
    for i in range(DECK_SIZE):
        ask_for(battle, battle.deck[seat, i], NOBODY)


@compiled
def _take_dealt_cards(battle: Battle) -> None:
    """Those that a full hand cannot keep are shown, if need be, and go to the graveyard."""
    dealt = battle.asked
    ask(battle, SHOW, NOBODY)
    for i in range(dealt):
        slot, seat = battle.ask[i], battle.ask_seat[i]
        battle.deck_size[seat] -= 1
        for place in range(battle.deck_size[seat]):
            battle.deck[seat, place] = battle.deck[seat, place + 1]
        battle.hand_size[seat] += 1
        if battle.hand_size[seat] > MAX_HAND:
            if battle.seen[slot] == EVERYONE:
                _discard(battle, slot)
            else:
                ask_for(battle, slot, NOBODY)
    if not battle.asked:
        ask(battle, MOVE, battle.active)


# Turns


@compiled
def weakest_land(battle: Battle, seat: int) -> int:
    """The cell of the land that famine would strike."""
    found = -1
    for land in range(LAND_ROW[seat], LAND_ROW[seat] + COLUMNS):
        if battle.health[land] and (found < 0 or battle.health[land] < battle.health[found]):
            found = land
    return found


@compiled
def _begin_turn(battle: Battle, seat: int, cards: int) -> None:
    battle.active = seat
    battle.ready |= battle.army[seat] | battle.standing & ROW << LAND_ROW[seat]
    battle.resource = min(battle.round_number, MAX_RESOURCE)
    if battle.deck_size[seat]:
        ask(battle, DEAL, NOBODY)
        _ask_to_draw(battle, seat, cards)
    else:
        ask(battle, MOVE, seat)
        _ravage(battle, weakest_land(battle, seat), 1, BY_FAMINE)


@compiled
def end_turn(battle: Battle) -> None:
    if battle.active != battle.first:
        if battle.round_number == MAX_ROUNDS:
            battle.ending = BY_LIMIT
            ask(battle, NOTHING, NOBODY)
            return
        battle.round_number += 1
    _begin_turn(battle, 1 - battle.active, 1)


@compiled
def might(battle: Battle, seat: int) -> int:
    """The higher wins a finished game: lands count first, and then their life."""
    total = 0
    for land in range(LAND_ROW[seat], LAND_ROW[seat] + COLUMNS):
        if battle.health[land]:
            total += 1000 + battle.health[land]
    return total


@compiled
def result(battle: Battle, seat: int) -> float:
    """A seat's share of the win, in a finished game."""
    lead = might(battle, seat) - might(battle, 1 - seat)
    return 0.5 if lead == 0 else 1.0 * (lead > 0)


@compiled
def play(battle: Battle, code: int) -> None:
    action, cell, target, design = decode(code)
    if action == END:
        end_turn(battle)
    elif action == SUMMON:
        summon(battle, slot_for(battle, design), cell, target)
    else:
        act(battle, action, cell, target)


@compiled
def resume(battle: Battle) -> None:
    if battle.awaits == DEAL:
        _take_dealt_cards(battle)
    elif battle.awaits == SHOW:
        for i in range(battle.asked):
            _discard(battle, battle.ask[i])
        ask(battle, MOVE, battle.active)
    elif battle.awaits == CHANCE:
        battle.first = battle.active = battle.ask[0]
        _ask_to_shuffle(battle, 0)
    elif battle.ask[0] < DECK_SIZE:
        _ask_to_shuffle(battle, 1)
    else:  # both hands and the first turn's card make one deal
        _begin_turn(battle, battle.first, FIRST_HAND + 1)
        _ask_to_draw(battle, 1 - battle.first, SECOND_HAND)
