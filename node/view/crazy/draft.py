"""What a line that is being put together says so far."""

from collections.abc import Sequence
from functools import cached_property

from engines.crazy.notation import seat_word
from engines.crazy.phrases import (
    CARD_WORDS,
    RESOURCE_WORDS,
    number_in,
    split_at,
    words_in,
)
from engines.crazy.reader import Reader
from engines.crazy.record import ACTING
from engines.crazy.referee import bank_cost, shortfall, verbs_due
from engines.crazy.state import CrazyState
from engines.terms import BadMove, Move


class DraftLine:
    def __init__(self, view: CrazyState, names: Sequence[str], seat: int | None, typed: str):
        self.view = view
        self.names = names
        self.is_due = seat is not None and seat == view.mover
        self.verb, *self.words = words_in(typed) or [""]

    def read(self, line: str) -> Move | None:
        """What a line means, whether or not that is allowed."""
        try:
            return Reader(self.view, self.names).read(line)
        except BadMove:
            return None

    def legal(self, line: str | None) -> Move | None:
        if not (line and (move := self.read(line))):
            return None
        try:
            self.view.check(move)
        except BadMove:
            return None
        return move

    @cached_property
    def move(self) -> Move | None:
        """The line so far, if it is a legal move."""
        return self.legal(self.line) if self.is_due and self.verb else None

    @property
    def line(self) -> str:
        return " ".join([self.verb, *self.words])

    @property
    def unpaid(self) -> str:
        """The line without its substitutes."""
        return " ".join([self.verb, *split_at(self.words, ["with"])[0]])

    def chosen(self) -> list[str]:
        """The targets that the line names."""
        view = self.view
        if not (self.is_due and self.verb):
            return []
        named = [CARD_WORDS.get(word) for word in self.words]
        found = [f"verb {self.verb}"]
        found += [f"card {card}" for card in view.cards(view.actor) if self.has_card(card)]
        found += [f"seat {s}" for s in view.rivals(view.actor) if self.name_of(s) in self.words]
        found += [f"building {b.cards[0]}" for b in view.buildings() if {*b.cards} & {*named}]
        if self.verb == "bank":
            traded = {RESOURCE_WORDS.get(word) for word in self.words} - {None}
            found += [f"goods {view.actor} {resource}" for resource in traded]
        if self.is_counted and self.move:
            found.append(f"count {self.move.args[-1]}")
        return found

    def verbs(self) -> list[str]:
        """The kinds of move that have a button."""
        if not self.is_due:
            return []
        useless = {
            "draw": self.view.record.has_drawn,
            "demolish": self.view.phase == ACTING and not self.view.buildings(self.view.actor),
        }
        return [verb for verb in verbs_due(self.view) if not useless.get(verb)]

    def has_card(self, card: int) -> bool:
        mine = split_at(self.words, ["for"])[0]
        return any(CARD_WORDS.get(word.partition("=")[0]) == card for word in mine)

    @property
    def partner(self) -> int | None:
        """The other side of the trade that is being put together."""
        if self.verb == "counter" and self.is_due:
            return self.view.active
        if self.verb != "offer" or not self.is_due:
            return None
        named = (
            s for s in self.view.rivals(self.view.actor) if self.words[:1] == [self.name_of(s)]
        )
        return next(named, None)

    @property
    def takes_substitutes(self) -> bool:
        """Whether `with` and cards could come next, in a move that names no other card."""
        if self.verb in ("buy", "swap"):
            return bool(self.view.record.original)
        return self.verb in ("bribe", "reroll") or (self.verb == "bank" and len(self.words) > 1)

    @property
    def is_counted(self) -> bool:
        """Whether the move has all its words but perhaps for how many it takes."""
        words = [word for word in split_at(self.words, ["with"])[0] if number_in(word) is None]
        return len(words) == {"buy": 0, "bribe": 0, "swap": 1, "bank": 2}.get(self.verb)

    @cached_property
    def lacking(self) -> list[int]:
        """Of each resource, how many cards must stand in for it. Empty if none need to."""
        move = self.read(self.unpaid)
        if not (move and (self.building_cards or self.takes_substitutes)):
            return []
        short = shortfall(self.view.stock(self.view.actor), bank_cost(self.view, *move[:2]))
        return short if any(short) else []

    @property
    def building_cards(self) -> list[int]:
        """Those named for a building, less its substitutes."""
        words = [word.partition("=")[0] for word in split_at(self.words, ["with"])[0]]
        return [CARD_WORDS[word] for word in words if word in CARD_WORDS] * (self.verb == "build")

    def name_of(self, seat: int) -> str:
        return seat_word(seat, self.names).casefold()
