"""The one door to an author's rules: it checks what they answer, and explains how they fail."""

from collections.abc import Callable, Mapping
from dataclasses import is_dataclass
from functools import wraps
from itertools import accumulate, islice, pairwise
from operator import index
from typing import Any, Concatenate, ParamSpec, TypeVar

from engines.listing import Listing
from engines.plain.forms import bare, canonical, logged, text_of, words_of
from engines.plain.pieces import MAX_CARDS, Card, Player
from engines.plain.rules import Rules
from engines.plain.slots import Slots, eyes_of
from engines.plain.table import Box, CardTable, HiddenCard
from engines.terms import EVERYONE, Move, Setup

P = ParamSpec("P")
T = TypeVar("T")

MAX_CHOICES = 10_000


def _guarded(
    method: Callable[Concatenate["Rulebook", P], T],
) -> Callable[Concatenate["Rulebook", P], T]:
    @wraps(method)
    def call(book: "Rulebook", /, *args: P.args, **named: P.kwargs) -> T:
        try:
            return method(book, *args, **named)
        except Exception as error:
            raise book.listing.broken(error) from error

    return call


class Rulebook:
    """Each method raises BrokenGame, and nothing else, if the rules are at fault."""

    def __init__(self, listing: Listing, rules: type[Rules], setup: Setup) -> None:
        self.listing, self.rules = listing, rules
        self.box = self._unpack(setup)

    @_guarded
    def _unpack(self, setup: Setup) -> Box:
        name = self.rules.__name__
        if not is_dataclass(self.rules):
            raise TypeError(f"the rules are a dataclass: write @dataclass above `class {name}`")
        if not all(type(pack) in (list, tuple, range) for pack in self.rules.packs):
            raise TypeError("`packs` is a list of lists of faces, as in: packs = [FACES]")
        faces = [face for pack in self.rules.packs for face in pack]
        if len(faces) > MAX_CARDS:
            raise ValueError(f"a game has at most {MAX_CARDS} cards, not {len(faces)}")
        edges = accumulate(map(len, self.rules.packs), initial=0)
        packs = [range(*pair) for pair in pairwise(edges)]
        return Box(tuple(map(Player, range(setup.players))), setup.variant, faces, packs)

    @_guarded
    def start(self, table: CardTable) -> Rules:
        if not isinstance(record := self.rules.start(table), self.rules):
            raise TypeError("`start` must return the game that it has set up")
        return self._with_a_turn(record)

    @_guarded
    def play(self, record: Rules, table: CardTable, choice: Any) -> None:
        record.play(table, bare(choice))
        self._with_a_turn(record)

    @_guarded
    def choices(self, record: Rules, table: CardTable) -> list[Any]:
        choices = [*islice(record.moves(table), MAX_CHOICES + 1)]
        if not 0 < len(choices) <= MAX_CHOICES:
            raise ValueError(f"`moves` must give 1 to {MAX_CHOICES} moves, not {len(choices)}")
        return choices

    @_guarded
    def logged(self, choice: Any, slots: Slots, mover: int) -> Move:
        move = logged(choice)
        named = (getattr(word, "card", word) for word in words_of(choice))
        for slot in (card._slot for card in named if isinstance(card, Card)):
            if slots.holder[slot] != mover and slots.seen[slot] != EVERYONE:
                raise HiddenCard(
                    f"the move '{move.verb}' names a hidden card that the mover does not hold. "
                    "If it was drawn or passed to the mover, give it with `table.deal`. "
                    "If it is picked blindly, name its place with a number instead"
                )
        return move

    @_guarded
    def scores(self, record: Rules, slots: Slots) -> list[int]:
        scores = record.scores(CardTable(self.box, slots))
        if len(scores) != len(self.box.players):
            raise ValueError("`scores` must give a whole number for each player")
        return [int(index(scores[player])) for player in self.box.players]

    @_guarded
    def winners(self, record: Rules, slots: Slots) -> list[int]:
        winners = set(record.winners(CardTable(self.box, slots)))
        if not winners or winners.difference(self.box.players):
            raise ValueError("`winners` must give some of the players; in a draw, all who share it")
        return sorted(map(int, winners))

    @_guarded
    def describe(self, record: Rules, slots: Slots, seat: int | None) -> Mapping[str, Any]:
        viewer = None if seat is None else self.box.players[seat]
        return dict(record.describe(CardTable(self.box, slots, eyes_of(seat)), viewer))

    @_guarded
    def canonical(self, record: Rules | None) -> str:
        return canonical(record)

    @_guarded
    def text_of(self, word: Any) -> str:
        return "".join(char if char.isprintable() else " " for char in text_of(word))

    def _with_a_turn(self, record: Rules) -> Rules:
        if record.turn is not None and record.turn not in self.box.players:
            raise ValueError(f"`turn` is a player, or None at the end, not {record.turn!r}")
        if record.turn is not None and not isinstance(record.turn, Player):
            record.turn = self.box.players[index(record.turn)]  # arithmetic gives a bare number
        return record
