"""All that rules can ask for: chance, and the handling of cards that no node may see."""

from collections.abc import Callable, Iterable, Sequence
from math import inf
from typing import Any, NamedTuple, TypeVar

from engines.listing import variants_in
from engines.plain.pieces import CARDS, Card, Player
from engines.plain.slots import Slots
from engines.terms import EVERYONE, Chance, Deal, Pass, Request, Show, Shuffle

T = TypeVar("T")

MAX_REQUESTS = 500  # from one move to the next
_MAX_SIDES, _MAX_DICE = 2**32, 64


class HiddenCard(Exception):
    """The rules have tried to read a face that they may not."""


class Endless(Exception):
    def __str__(self) -> str:
        return f"one move has asked the table for more than {MAX_REQUESTS} things"


class Unrepeatable(Exception):
    def __str__(self) -> str:
        return "run a second time, the same move has asked the table for something else"


class Box(NamedTuple):
    """What stays the same throughout a game."""

    players: tuple[Player, ...]
    variant: str | None
    faces: Sequence[Any]  # the author's, by their numbers
    packs: list[range]


class Remark(NamedTuple):
    """A line for the log, which each seat will read with the faces that it knows."""

    kind: str
    words: tuple[Any, ...]


def _refuse(request: Request) -> Sequence[int]:
    raise RuntimeError("only `start` and `play` may roll, choose, shuffle, deal, peek or show")


class CardTable:
    """Between nodes each request is a step with proofs, but to the rules it is only a call."""

    def __init__(
        self,
        box: Box,
        slots: Slots,
        eyes: int = EVERYONE,
        serve: Callable[[Request], Sequence[int]] = _refuse,
        note: Callable[[Remark], None] = lambda remark: None,
    ) -> None:
        self.players, self.variant = box.players, box.variant
        self._box, self._slots, self._eyes = box, slots, eyes
        self._serve, self._note = serve, note

    @property
    def variants(self) -> list[str]:
        """For a game whose variants go together: `if "short" in table.variants`."""
        return variants_in(self.variant)

    def after(self, player: int, steps: int = 1) -> Player:
        """The next player round the table; with -1 steps, the one before."""
        return self.players[(player + steps) % len(self.players)]

    def pack(self, number: int = 0) -> list[Card]:
        """The cards of one of the `packs`. They lie open, and in order, until they are shuffled."""
        return [CARDS[slot] for slot in self._box.packs[number]]

    def face(self, card: Card) -> Any:
        if not isinstance(card, Card):
            raise TypeError(f"`table.face` takes one card, not {card!r}")
        slot, eyes = card._slot, self._eyes
        if self._slots.seen[slot] & eyes != eyes:
            if self._is_in_deck(slot):
                raise HiddenCard(
                    "this card is still in a deck, where nobody can read it. "
                    "If it was drawn, give it with `table.deal`, or turn it up with `table.show`"
                )
            raise HiddenCard(
                "this card is hidden here. `moves` may read the mover's cards and `describe` the "
                "viewer's; other methods only those that a move or `table.show` has opened"
            )
        return self._box.faces[self._slots.face[slot]]

    def sort(self, cards: Iterable[Card]) -> list[Card]:
        """Those that may be read here in the order of their packs, and then the others."""
        face, seen, eyes = self._slots.face, self._slots.seen, self._eyes
        cards = _as_list(cards)
        return sorted(cards, key=lambda c: face[c._slot] if seen[c._slot] & eyes == eyes else inf)

    def roll(self, *dice: int) -> list[int]:
        """`roll(6, 6)` throws two dice, each from 1 to 6."""
        numbers = [number + 1 for number in self._draw(dice, dice=True)]
        self._note(Remark("roll", tuple(numbers)))
        return numbers

    def choose(self, options: Sequence[T]) -> T:
        """One of these, by a lot that is public."""
        return options[self._draw([len(options)], dice=False)[0]]

    def shuffle(self, cards: Iterable[Card], holder: int | None = None) -> list[Card]:
        """Mix cards into a deck that nobody sees; or with a holder, into a hand that only they do.

        Each card may have any of their faces afterwards. The cards are returned as a new list.
        """
        cards, seat = _as_list(cards), None if holder is None else self._seat(holder)
        slots = sorted(_slots_of(cards))
        if any(self._slots.holder[slot] not in (None, seat) for slot in slots):
            raise ValueError("a card that a player holds must be shown before it is shuffled away")
        if slots and not any(slots[0] in pack and slots[-1] in pack for pack in self._box.packs):
            raise ValueError("cards of two packs cannot be shuffled together")
        if seat is not None and any(map(self._is_in_deck, slots)):
            raise ValueError("a card of a deck must be dealt before it is shuffled into a hand")
        if slots:
            self._ask(Shuffle(tuple(slots), seat))
            self._note(Remark("shuffle", (len(slots),)))
        return cards

    def deal(self, player: int, cards: Iterable[Card]) -> list[Card]:
        """Give cards, from a deck or from another's hand, to a player, who alone gets to see them.

        They are returned as a new list. Where they lie is for the dataclass to say.
        """
        cards, seat = _as_list(cards), self._seat(player)
        slots = [slot for slot in self._hidden(cards) if self._slots.holder[slot] != seat]
        self._deal(seat, [slot for slot in slots if self._is_in_deck(slot)])
        for slot in slots:
            if self._slots.holder[slot] != seat:
                self._ask(Pass(slot, seat))
        if slots:
            self._note(Remark("deal", (self.players[seat], *(CARDS[slot] for slot in slots))))
        return cards

    def peek(self, player: int, cards: Iterable[Card]) -> list[Card]:
        """Let one player see cards, which stay with their holders. They are returned as a new list.

        A card of a deck has no holder to go back to, so it counts as dealt to the player.
        """
        cards, seat = _as_list(cards), self._seat(player)
        for holder, slots in self._by_holder(self._hidden(cards)).items():
            seen = (CARDS[slot] for slot in slots)
            if holder is None:
                self._deal(seat, slots)
                self._note(Remark("peek", (self.players[seat], *seen)))
            elif holder != seat:
                for slot in slots:
                    self._ask(Pass(slot, seat))
                    self._ask(Pass(slot, holder))
                self._note(Remark("peek-held", (self.players[seat], self.players[holder], *seen)))
        return cards

    def show(self, cards: Iterable[Card]) -> list[Card]:
        """Turn cards face up for everyone, wherever they lie. They are returned as a new list."""
        cards = _as_list(cards)
        if slots := self._hidden(cards):
            hands = self._by_holder(slots)
            # Only a card's holder can prove its face, so one from a deck goes by way of a hand.
            self._deal(0, [slot for slot in slots if self._is_in_deck(slot)])
            self._ask(Show(tuple(slots), final=False))
            for holder, held in hands.items():
                shown = tuple(CARDS[slot] for slot in held)
                if holder is None:
                    self._note(Remark("show", shown))
                else:
                    self._note(Remark("show-held", (self.players[holder], *shown)))
        return cards

    def say(self, *words: Any) -> None:
        """A line for everyone's log: `say(player, "takes the trick with", card)`."""
        self._note(Remark("say", words))

    def _ask(self, request: Request) -> Sequence[int]:
        outcome = self._serve(request)
        self._slots.mark_served(request)
        return outcome

    def _draw(self, bounds: Sequence[int], *, dice: bool) -> Sequence[int]:
        fit = all(isinstance(bound, int) and 0 < bound <= _MAX_SIDES for bound in bounds)
        if not (fit and 0 < len(bounds) <= _MAX_DICE):
            raise ValueError(f"chance takes 1 to {_MAX_DICE} dice, each with at least one outcome")
        return self._ask(Chance(tuple(map(int, bounds)), dice))

    def _deal(self, seat: int, slots: Sequence[int]) -> None:
        if slots:
            self._ask(Deal(tuple((slot, seat) for slot in slots)))

    def _seat(self, player: int) -> int:
        if player not in self.players:
            raise ValueError(f"{player!r} is not one of the players")
        return int(player)

    def _hidden(self, cards: Sequence[Card]) -> list[int]:
        return [slot for slot in _slots_of(cards) if self._slots.seen[slot] != EVERYONE]

    def _by_holder(self, slots: Sequence[int]) -> dict[int | None, list[int]]:
        hands: dict[int | None, list[int]] = {}
        for slot in slots:
            hands.setdefault(self._slots.holder[slot], []).append(slot)
        return hands

    def _is_in_deck(self, slot: int) -> bool:
        return not self._slots.seen[slot]


def _as_list(cards: Iterable[Card]) -> list[Card]:
    if isinstance(cards, Card):
        raise TypeError("the table takes a list of cards: for a single one, write [card]")
    return [*cards]


def _slots_of(cards: Sequence[Card]) -> list[int]:
    slots = [card._slot for card in cards if isinstance(card, Card)]
    if len(set(slots)) < len(cards):
        raise ValueError(f"the table takes a list of cards, each of them once, not {cards!r}")
    return slots
