"""A state read in plain Python values, for the referee, the notation and the screen."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from numpy.typing import NDArray

from engines.bits import members
from engines.compiled import CompiledState
from engines.lands import options
from engines.lands.aiming import NO_TARGET, aims
from engines.lands.battle import EMPTY, Battle
from engines.lands.board import COLUMNS, in_field
from engines.lands.cards import CardSet, Deck, Land, Playable
from engines.lands.options import SIEGE
from engines.lands.vocabulary import ON_CAST
from engines.record import UNKNOWN


class Unit(NamedTuple):
    """A creature on the board."""

    card: Playable  # with the attack and the full life that effects have left it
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
    def __init__(self, array: NDArray[Any], cards: CardSet, decks: Sequence[Deck]) -> None:
        super().__init__(array)
        self.cards, self.decks = cards, decks

    def packs(self) -> list[range]:
        """Under rules 1 the record has slots to spare."""
        return super().packs()[:2]

    def card(self, slot: int) -> Playable:
        """The card in a slot whose face is known."""
        seat, place = divmod(self.face(slot), self.cards.deck_size)
        return self.decks[seat].creatures[place]

    def owner(self, slot: int) -> int:
        return slot // self.cards.deck_size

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
        return [slot for slot in members(self.record.buried) if self.owner(slot) == seat]

    def turns_to_famine(self, seat: int) -> int:
        """Which of a seat's coming turns will be the first with nothing to draw."""
        return len(self.deck(seat)) + 1

    def unit(self, cell: int) -> Unit | None:
        slot = int(self.record.board[cell])
        if slot == EMPTY:
            return None
        card, face = self.card(slot), self.face(slot)
        attack, life = int(self.record.attack[face]), int(self.record.life[face])
        if (attack, life) != (card.attack, card.life):
            card = replace(card, attack=attack, life=life)
        return Unit(card, self.owner(slot), *self._condition(cell))

    def is_stunned(self, cell: int) -> bool:
        """Whether the creature in a cell will stay tapped through its owner's next turn."""
        return int(self.record.board[cell]) in members(self.record.stunned)

    def was_played(self, slot: int) -> bool:
        """This turn, in which it cannot be played again."""
        return slot in members(self.record.played)

    def units(self, seat: int) -> dict[int, Unit]:
        return {cell: unit for cell in members(self.record.army[seat]) if (unit := self.unit(cell))}

    def site(self, cell: int) -> Site:
        assert not in_field(cell)
        seat = int(cell >= COLUMNS)
        return Site(self.decks[seat].lands[cell % COLUMNS], seat, *self._condition(cell))

    def piece(self, cell: int) -> Unit | Site | None:
        return self.unit(cell) if in_field(cell) else self.site(cell)

    def _condition(self, cell: int) -> tuple[int, bool]:
        return int(self.record.health[cell]), not int(self.record.ready) >> cell & 1

    def targets(self, action: int, cell: int) -> list[int]:
        """Where the creature in a cell could aim an action, were it untapped."""
        return members(options.targets(self.record, action, cell))

    def use_targets(self, cell: int) -> list[int]:
        """Where the action on a creature's or land's card could be aimed, or just NO_TARGET."""
        return members(options.use_targets(self.record, cell))

    def cast_targets(self, slot: int) -> list[int]:
        """Where a spell could be aimed, or just NO_TARGET."""
        return members(aims(self.record, self.face(slot), ON_CAST, NO_TARGET))

    def besiegers(self, land: int) -> list[int]:
        """The cells of the enemies that have a clear way to this land in one move."""
        enemies = members(self.record.army[1 - self.site(land).seat])
        return [cell for cell in enemies if land in self.targets(SIEGE, cell)]
