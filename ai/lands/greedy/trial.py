"""What the script thinks of effects. It knows no card: it tries a move, and judges the outcome."""

from ai.lands.greedy.ratings import VICTORY, worth
from ai.lands.greedy.weights import Weights
from ai.lands.ground import land_life, lands_left, rank
from engines.bits import lowest
from engines.compiler import compiled, overwrite, scratch
from engines.lands.battle import BATTLE, MAX_HAND, Battle, card_at
from engines.lands.board import FIELD, spread
from engines.lands.effects import resolve_next
from engines.lands.options import decode, free_cells, siege_targets, slot_for, stride
from engines.lands.rules import begin


@compiled
def _fortune(battle: Battle, weights: Weights, seat: int) -> float:
    cards = battle.hand_size[seat] + min(battle.owed[seat], battle.deck_size[seat])
    total = weights.card * min(cards, MAX_HAND) + weights.damage * land_life(battle, seat)
    total += weights.conquest * lands_left(battle, seat)
    cells, fronts = battle.army[seat], spread(battle.army[1 - seat], 1, FIELD)
    while cells:
        cell = lowest(cells)
        cells &= cells - 1
        card, is_due = card_at(battle, cell), seat == battle.active and battle.ready >> cell & 1
        total += worth(battle, weights, card, battle.health[cell])
        action = weights.readiness * battle.attack[card] * (fronts >> cell & 1)
        if not battle.flying[card]:
            total += weights.ground * rank(seat, cell)
            action += weights.tempo
        if siege_targets(battle, seat, cell, stride(battle, card), free_cells(battle)):
            action += weights.menace * battle.attack[card] / max(1, lands_left(battle, 1 - seat))
        total += action * (is_due + 1 - (battle.stunned >> battle.board[cell] & 1))
    return float(total + weights.thrift * battle.resource * (seat == battle.active))


@compiled
def foresee(battle: Battle, weights: Weights, code: int) -> float:
    """What the mover gains by the effects that a move sets off, apart from the move itself."""
    trials, seat = scratch(1, BATTLE), battle.active
    overwrite(trials[0], battle)
    trial, (action, cell, target, design) = trials[0], decode(code)
    begin(trial, action, cell, target, slot_for(trial, design))
    if trial.ending or not trial.triggered:
        return 0.0
    before = _fortune(trial, weights, seat) - _fortune(trial, weights, 1 - seat)
    while trial.resolved < trial.triggered and not trial.ending:
        resolve_next(trial)
    if trial.ending:
        return VICTORY if lands_left(trial, seat) else -VICTORY
    return _fortune(trial, weights, seat) - _fortune(trial, weights, 1 - seat) - before
