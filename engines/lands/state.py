"""A game of Five Lands in progress, and what can be read from it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from numpy.typing import NDArray

from engines.bits import members
from engines.game import Rules, State
from engines.lands import options, rules
from engines.lands.battle import BY_LIMIT, DECK_SIZE, EMPTY, Battle
from engines.lands.board import COLUMNS, in_field, land_cells
from engines.lands.cards import Creature, Deck, Land
from engines.lands.options import END, HEAL, NO_TARGET, SIEGE, SUMMON, VERBS
from engines.lands.referee import check_move
from engines.record import UNKNOWN
from engines.terms import Move, Plain


class Unit(NamedTuple):
    """A creature on the board."""

    card: Creature
    seat: int
    life: int
    tapped: bool


class Site(NamedTuple):
    """A land in its cell. With no life left, it is destroyed."""

    card: Land
    seat: int
    life: int
    tapped: bool


def order(action: int, cell: int, target: int) -> Move:
    """A creature's action as the log records it."""
    return Move(VERBS[action], (cell,) if action == HEAL else (cell, target))


class LandsState(State[Battle]):
    rules = Rules(options.list_moves, rules.play, rules.resume)

    def __init__(self, array: NDArray[Any], decks: Sequence[Deck]) -> None:
        super().__init__(array)
        self.decks = decks

    def _check(self, move: Move) -> None:
        check_move(self, move)

    def _apply(self, move: Move) -> None:
        action = VERBS.index(move.verb)
        if action == END:
            rules.end_turn(self.record)
        elif action == SUMMON:
            cell, target = (*move.args, NO_TARGET)[:2]
            rules.summon(self.record, move.cards[0], cell, target)
        else:
            rules.act(self.record, action, move.args[0], move.args[-1])

    def _public(self) -> Plain:
        battle = self.record
        return [
            int(battle.first),
            int(battle.resource),
            battle.board.tolist(),
            battle.health.tolist(),
            members(battle.ready),
            [self.deck(seat) for seat in range(2)],
            members(battle.buried),
        ]

    def move_for(self, code: int) -> Move:
        action, cell, target, design = options.decode(code)
        if action == END:
            return Move("end")
        if action == SUMMON:
            cells = (cell,) if target == NO_TARGET else (cell, target)
            return Move("summon", cells, (options.slot_for(self.record, design),))
        return order(action, cell, target)

    def scores(self) -> list[int]:
        return [sum(self.site(cell).life > 0 for cell in land_cells(seat)) for seat in range(2)]

    def winners(self) -> list[int]:
        might = [rules.might(self.record, seat) for seat in range(2)]
        return [seat for seat in range(2) if might[seat] == max(might)]

    def hit_limit(self) -> bool:
        return bool(self.record.ending == BY_LIMIT)

    def card(self, slot: int) -> Creature:
        """The card in a slot whose face is known."""
        seat, place = divmod(self.face(slot), DECK_SIZE)
        return self.decks[seat].creatures[place]

    def known_hand(self, seat: int) -> list[int]:
        """The slots of a hand whose faces this copy knows, in the order of the deck list."""
        return sorted(
            (slot for slot in self.hand(seat) if self.face(slot) != UNKNOWN), key=self.face
        )

    def deck(self, seat: int) -> list[int]:
        """Slots, from the top."""
        return [int(slot) for slot in self.record.deck[seat, : self.record.deck_size[seat]]]

    def looters(self, seat: int) -> list[int]:
        """The open cards at the bottom of a deck. A deck that awaits its shuffle has none."""
        return [slot for slot in self.deck(seat) if self.round_number > 1 and self.is_open(slot)]

    def graveyard(self, seat: int) -> list[int]:
        return [slot for slot in members(self.record.buried) if slot // DECK_SIZE == seat]

    def turns_to_famine(self, seat: int) -> int:
        """Which of a seat's coming turns will be the first with nothing to draw."""
        return len(self.deck(seat)) + 1

    def unit(self, cell: int) -> Unit | None:
        slot = int(self.record.board[cell])
        if slot == EMPTY:
            return None
        return Unit(self.card(slot), slot // DECK_SIZE, *self._condition(cell))

    def units(self, seat: int) -> dict[int, Unit]:
        return {cell: unit for cell in members(self.record.army[seat]) if (unit := self.unit(cell))}

    def site(self, cell: int) -> Site:
        assert not in_field(cell)
        seat = int(cell >= COLUMNS)
        return Site(self.decks[seat].lands[cell % COLUMNS], seat, *self._condition(cell))

    def _condition(self, cell: int) -> tuple[int, bool]:
        return int(self.record.health[cell]), not int(self.record.ready) >> cell & 1

    def targets(self, action: int, cell: int) -> list[int]:
        """Where the creature in a cell could aim an action, were it untapped."""
        return members(options.targets(self.record, action, cell))

    def besiegers(self, land: int) -> list[int]:
        """The cells of the enemies that have a clear way to this land in one move."""
        enemies = members(self.record.army[1 - self.site(land).seat])
        return [cell for cell in enemies if land in self.targets(SIEGE, cell)]
