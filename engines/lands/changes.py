"""What can happen to a creature, a land or a card, whether a move or an effect brings it about."""

from engines.compiler import compiled
from engines.lands.battle import EMPTY, Battle, card_at, owner, source_at
from engines.lands.board import COLUMNS, ROW
from engines.lands.vocabulary import ON_DEATH
from engines.record import EVERYONE, NOBODY


@compiled
def trigger(battle: Battle, source: int, when: int, cell: int) -> None:
    """If a source has effects for this moment, they join the end of the chain."""
    if battle.triggers[source] >> when & 1:
        link = battle.triggered
        battle.chain_source[link], battle.chain_when[link] = source, when
        battle.chain_cell[link] = cell
        battle.triggered += 1


@compiled
def place(battle: Battle, slot: int, cell: int, health: int) -> None:
    battle.board[cell], battle.health[cell] = slot, health
    battle.army[owner(battle, slot)] |= 1 << cell


@compiled
def _lift(battle: Battle, cell: int) -> int:
    slot = int(battle.board[cell])
    battle.board[cell], battle.health[cell] = EMPTY, 0
    battle.army[owner(battle, slot)] &= ~(1 << cell)
    battle.ready &= ~(1 << cell)
    return slot


@compiled
def relocate(battle: Battle, cell: int, goal: int) -> None:
    health, untapped = battle.health[cell], battle.ready >> cell & 1
    place(battle, _lift(battle, cell), goal, health)
    battle.ready |= untapped << goal


@compiled
def remove(battle: Battle, cell: int) -> int:
    """A creature leaves the board, and is as printed again. Returns its slot."""
    card, slot = card_at(battle, cell), _lift(battle, cell)
    battle.attack[card], battle.life[card] = battle.printed_attack[card], battle.printed_life[card]
    battle.stunned &= ~(1 << slot)
    return slot


@compiled
def slay(battle: Battle, cell: int) -> None:
    trigger(battle, card_at(battle, cell), ON_DEATH, cell)
    battle.buried |= 1 << remove(battle, cell)


@compiled
def wound(battle: Battle, cell: int, damage: int) -> None:
    battle.health[cell] -= max(0, damage - battle.armor[card_at(battle, cell)])
    if battle.health[cell] <= 0:
        slay(battle, cell)


@compiled
def restore(battle: Battle, cell: int, amount: int) -> None:
    """Heal a creature, or a land that stands."""
    if battle.board[cell] == EMPTY:
        most = battle.land_life[int(cell >= COLUMNS), cell % COLUMNS]
    else:
        most = battle.life[card_at(battle, cell)]
    if battle.health[cell]:
        battle.health[cell] = min(battle.health[cell] + amount, most)


@compiled
def ravage(battle: Battle, land: int, damage: int, cause: int) -> None:
    """Damage a land, and end the game if its owner has no other."""
    battle.health[land] = max(battle.health[land] - damage, 0)
    if battle.health[land] == 0:
        battle.standing &= ~(1 << land)
        battle.ready &= ~(1 << land)
        trigger(battle, source_at(battle, land), ON_DEATH, land)
        if not battle.standing >> land - land % COLUMNS & ROW:
            battle.ending = cause


@compiled
def release(battle: Battle, slot: int) -> None:
    """A card leaves a hand, face up."""
    battle.holder[slot], battle.seen[slot] = NOBODY, EVERYONE
    battle.hand_size[owner(battle, slot)] -= 1


@compiled
def discard(battle: Battle, slot: int) -> None:
    release(battle, slot)
    battle.buried |= 1 << slot
