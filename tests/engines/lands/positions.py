"""Positions to order, with cards of the tests' own, so that tuning the starter set breaks none."""

from engines.dealer import Dealer
from engines.lands.board import CELL_NAMED, cell_name
from engines.lands.game import GAME
from engines.record import EVERYONE, MOVE, NOBODY
from engines.terms import Setup
from tests.engines.lands.pieces import start

NAMES = ["Ann", "Bob"]


def _human(cost, need, attack, life, **abilities):
    return {"cost": cost, "kin": "human", "need": need, "attack": attack, "life": life, **abilities}


CARDS = {
    "format": 1,
    "lands": {
        "Village": {"life": 4, "produces": {"human": 1}},
        "Town": {"life": 3, "produces": {"human": 2}},
        "Capital": {"life": 2, "produces": {"human": 3}},
        "Thicket": {"life": 4, "produces": {"beast": 1}},
        "Lodge": {"life": 3, "produces": {"human": 1, "beast": 1}},
    },
    "creatures": {
        "Militia": _human(0, 1, 2, 1),
        "Hero": _human(2, 3, 4, 3),
        "Guard": _human(1, 2, 3, 5),
        "Scout": _human(1, 1, 2, 2, swift=3),
        "Archer": _human(1, 1, 2, 2, shot=1, shot_range=2),
        "Griffin": _human(1, 1, 3, 3, flying=True, teleport=3),
        "Ghost": _human(1, 1, 4, 3, teleport=2),
        "Priest": _human(1, 1, 1, 3, mend=2),
        "Sling Master": _human(1, 1, 1, 1, strike=2, strike_range=2),
        "Sage": _human(1, 1, 1, 1, draw=2, repair=2),
    },
    "decks": {},
}
LANDS = ("Village", "Town", "Capital", "Town", "Village")


def magic(**cards):
    """A format 2 set. A card is a list of a spell's effects, or the keys of a land or creature."""
    spells = {name: card for name, card in cards.items() if isinstance(card, list)}
    lands = {name: card for name, card in cards.items() if "produces" in card}
    creatures = {name: card for name, card in cards.items() if name not in spells | lands}
    return {
        "format": 2,
        "lands": CARDS["lands"] | lands,
        "creatures": {name: _human(1, 0, 2, 2) | card for name, card in creatures.items()}
        | CARDS["creatures"],
        "spells": {
            name: {"cost": 1, "kin": "human", "need": 0, "effects": effects}
            for name, effects in spells.items()
        },
        "decks": {},
    }


def new_game(lands=LANDS, cards=CARDS):
    """A deck has as many copies as it may of the set's first ten spells and creatures."""
    chosen = [*cards.get("spells", ()), *cards["creatures"]][:10]
    deck = {"lands": lands, "creatures": [n for n in chosen for _ in range(1 + cards["format"])]}
    return start(Setup(2, cards=cards, decks=(deck, deck)))


def position(
    south="", north="", *, hand=(), lands=LANDS, life=(), deck=30, round_number=5, cards=CARDS
):
    """Ann, who is south and went first, is to move. A side is written as "Hero c3, Scout d4".

    `life` sets the life of lands and creatures by cell; `deck` cuts both decks to a size.
    """
    state = new_game(lands, cards)
    battle = state.record
    battle.awaits, battle.seat, battle.asked = MOVE, 0, 0
    battle.round_number, battle.resource = round_number, min(round_number, 10)
    battle.seen[:] = 0
    for seat, side in enumerate((south, north)):
        for entry in filter(None, side.split(", ")):
            name, place = entry.rsplit(maxsplit=1)
            slot, cell = _take(state, seat, name), CELL_NAMED[place]
            battle.board[cell], battle.health[cell] = slot, state.card(slot).life
            battle.seen[slot] = EVERYONE
            battle.army[seat] |= 1 << cell
            battle.ready |= 1 << cell
    for name in hand:
        slot = _take(state, 0, name)
        battle.holder[slot], battle.seen[slot] = 0, 1
        battle.hand_size[0] += 1
    for place, left in dict(life).items():
        battle.health[CELL_NAMED[place]] = left
        if not left:
            battle.standing &= ~(1 << CELL_NAMED[place])
            battle.ready &= ~(1 << CELL_NAMED[place])
    for seat in range(2):
        for slot in state.deck(seat)[deck:]:
            battle.seen[slot], battle.holder[slot] = EVERYONE, NOBODY
            battle.buried |= 1 << slot
            battle.deck_size[seat] -= 1
    return state


def only_land(seat, place, life):
    """For `life`: all of a seat's lands are destroyed but one."""
    return {f"{column}{1 + 7 * seat}": 0 for column in "abcde"} | {place: life}


def _take(state, seat, name):
    slots = state.deck(seat)
    slots.remove(slot := next(slot for slot in slots if state.card(slot).name == name))
    state.record.deck[seat, : len(slots)], state.record.deck_size[seat] = slots, len(slots)
    return slot


def notation(state, seat=0):
    return GAME.notation(state.view(seat), NAMES, seat)


def play(state, line):
    """Make a line's moves as the session would, and return the log."""
    log, dealer, commands = [], Dealer(0), [line]
    while commands:
        words = notation(state, state.mover)
        first, *rest = words.split(" ".join(commands))
        move = words.parse(first)
        state.check(move)
        state.apply(move)
        log += words.tell_move(move, state.view(words.seat))
        while state.mover is None and not state.over:
            onlooker = notation(state, None)
            outcome = dealer.serve_one(state)
            log += onlooker.tell_served(outcome, state.view(None))
        commands = rest
    return log


def army(state, seat):
    return {
        cell_name(cell): (unit.card.name, unit.life) for cell, unit in state.units(seat).items()
    }


def land_life(state, place):
    return state.site(CELL_NAMED[place]).life


def tapped_lands(state):
    return "".join(column for column in "abcde" if state.site(CELL_NAMED[f"{column}1"]).tapped)


def names(state, slots):
    return [state.card(slot).name for slot in slots]
