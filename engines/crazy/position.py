"""A state read in plain Python values, for the referee, the notation and the screen."""

from collections.abc import Iterable

from engines.bits import members
from engines.compiled import CompiledState
from engines.crazy.dice import MATE
from engines.crazy.parts import Building, TradeTerms
from engines.crazy.pieces import CARDS, unpack
from engines.crazy.record import (
    ACTING,
    ANSWERING,
    EVENT,
    INSPECTOR,
    Tabletop,
    bank_rate,
    draw_price,
    hand_of,
)


class CrazyPosition(CompiledState[Tabletop]):
    @property
    def phase(self) -> int | None:
        """What the awaited move is about, if a move is awaited."""
        return None if self.mover is None else int(self.record.phase)

    @property
    def actor(self) -> int:
        """The seat whose move is awaited, for callers who know that one is."""
        return int(self.record.seat)

    @property
    def cards_left(self) -> int:
        return CARDS - int(self.record.top)

    @property
    def dice(self) -> tuple[int, ...]:
        """The latest roll; empty before the first."""
        return tuple(self.record.dice.tolist()) if self.record.dice[0] else ()

    @property
    def harvest(self) -> tuple[int, ...]:
        return unpack(self.record.harvest)

    def with_joker(self, rank: int) -> tuple[int, int]:
        """The lower and the higher rank of the best building that a joker makes with this one."""
        mate = int(MATE[self.record.tame, rank])
        return min(rank, mate), max(rank, mate)

    def owners_to_demolish(self) -> list[int]:
        """Whose buildings the awaited seat may pull down."""
        is_inspecting = self.phase == EVENT and self.dice[0] == INSPECTOR
        own = [self.actor] if self.phase == ACTING or self.record.original else []
        return own + (self.rivals(self.actor) if is_inspecting else [])

    def rivals(self, seat: int) -> list[int]:
        return [other for other in range(self.players) if other != seat]

    def stock(self, seat: int) -> tuple[int, ...]:
        return unpack(self.record.stock[seat])

    def hand_size(self, seat: int) -> int:
        return int(self.record.hand_size[seat])

    def cards(self, seat: int) -> list[int]:
        """The cards of a hand that this copy knows."""
        return members(hand_of(self.record, seat))

    def faces(self, slots: Iterable[int]) -> list[int]:
        return [self.face(slot) for slot in slots]

    def slots(self, cards: Iterable[int]) -> tuple[int, ...]:
        faces = self.record.face.tolist()
        return tuple(faces.index(card) for card in sorted(cards))

    def bank_rate(self, seat: int) -> int:
        return bank_rate(self.record, seat)

    def draw_price(self, seat: int) -> int:
        return draw_price(self.record, seat)

    def buildings(self, seat: int | None = None) -> list[Building]:
        """A seat's buildings, or everyone's, in the order of their lowest cards."""
        table = self.record
        columns = (table.made_of, table.owner, table.building_kind, table.low, table.high)
        rows = zip(*(column[: table.built].tolist() for column in columns), strict=True)
        found = [Building(tuple(members(cards)), *rest) for cards, *rest in rows]
        return sorted(building for building in found if seat in (None, building.owner))

    def building_with(self, card: int) -> Building | None:
        return next((building for building in self.buildings() if card in building.cards), None)

    def offer(self) -> tuple[int, TradeTerms, list[int]] | None:
        """The offer that awaits an answer: who made it, its terms, and the cards offered."""
        if self.phase != ANSWERING:
            return None
        table = self.record
        terms = TradeTerms(
            int(table.partner),
            unpack(table.offered_goods),
            unpack(table.wanted_goods),
            tuple(members(table.traded_buildings)),
            tuple(table.wishes[: table.wish_count].tolist()),
        )
        return int(table.proposer), terms, members(table.offered_cards)
