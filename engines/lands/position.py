"""A state read in plain Python values, for the referee, the notation and the screen."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from numpy.typing import NDArray

from engines.bits import members
from engines.compiled import CompiledState
from engines.lands import options
from engines.lands.battle import DECK_SIZE, EMPTY, Battle
from engines.lands.board import COLUMNS, in_field
from engines.lands.cards import Creature, Deck, Land
from engines.lands.options import SIEGE
from engines.record import UNKNOWN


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


class LandsPosition(CompiledState[Battle]):
    def __init__(self, array: NDArray[Any], decks: Sequence[Deck]) -> None:
        super().__init__(array)
        self.decks = decks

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
