"""What a front end asks of a game, answered for any game from its notation."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from engines.seats import read_only_seat
from engines.sentences import Sentence, one_of
from engines.terms import Malformed, Move
from node.view.choosing import Choosing
from node.view.language import capital
from node.view.outline import Detail, Outline, sort_out
from node.view.tableau import Tableau

if TYPE_CHECKING:
    from engines.game import Notation, State

S = TypeVar("S", bound="State[Any]")
Parts = list[tuple[str, list[int]]]

_GUESSES = 8  # at the hidden cards, to see what moves a game has


class Caution(NamedTuple):
    text: str
    asks: bool  # a person is asked before the move is made


class Presenter(Generic[S]):
    """A view as data and as words. A game that can say more than this does has a subclass.

    It tells of whatever faces the view knows: one hand at a table, none to a spectator, and all in
    a replay. The view may await anything, a shuffle before the first turn included.
    """

    aim: str = ""  # how to win, in one line

    def __init__(self, notation: "Notation[S]", bots: Sequence[bool]) -> None:
        self.notation = notation
        self.view: S = notation.view
        self.names, self.seat, self.bots = notation.names, notation.seat, bots

    def tableau(self, typed: str) -> Tableau[Any]:
        """The position, with what can be picked after the start of a move."""
        board, choosing = self.notation.describe(), Choosing(self._moves, typed)
        sorted_out = sort_out(board, self.names, self.seat)
        outline = Outline(self.view.mover, *sorted_out, choosing.buttons())
        picks, chosen = choosing.picks(), choosing.chosen()
        return Tableau(self.names, self.seat, self.bots, board, picks, chosen, outline)

    def completions(self, typed: str) -> list[str]:
        """The words that could come next, after the whole words in `typed`."""
        return Choosing(self._moves, typed.rpartition(" ")[0]).next_words()

    def verbs(self) -> Collection[str]:
        """The words that a move may start with, in or out of turn. Here any word of one may."""
        _, _, hand = self._sorted_out
        texts = [hand.text.replace(",", " ") if hand else ""]
        for seed in range(_GUESSES if self.view.mover is not None else 0):
            world = self.view.view(None) if seed else self.view.copy()  # other hands than ours too
            world.learn(world.guess(Random(seed)))
            texts += map(type(self.notation)(world, self.names, self.seat).format, world.moves())
        return set(" ".join(texts).lower().split())

    def names_to_type(self) -> list[Mapping[str, str]]:
        """What is typed for each name that is shown translated. In groups, the likeliest first."""
        return []

    def examples(self) -> dict[str, str]:
        """For `help`: moves, and what each does."""
        kinds = {move.split()[0] if " " in move else "": move for move in reversed(self._moves)}
        meaning = Sentence("commands.example", "a move that you could make now")
        return dict.fromkeys([move for move in self._moves if move in kinds.values()][:8], meaning)

    def spoken(self) -> list[str]:
        """The position as short sentences that suit a screen reader."""
        table, _, _ = self._sorted_out
        seats = [line for seat in range(len(self.names)) for line in self._about_seat(seat)]
        return [*(line for detail in table for line in _about(detail)), *seats]

    def look(self, what: str) -> list[str]:
        """Details of a card, cell, goal or player. Raises BadMove if there is no such thing."""
        table, _, hand = self._sorted_out
        things = {detail.key.lower(): detail for detail in (*table, hand) if detail}
        if thing := things.get(" ".join(what.lower().split())):
            return _about(thing)
        try:
            seat = read_only_seat(what, self.names)
        except Malformed:
            choices = one_of([*things, Sentence("look.a-player", "a player")])
            raise Malformed(Sentence("look.unknown", "look at {things}", things=choices)) from None
        name = self.names[seat]
        return self._about_seat(seat) or [Sentence("look.bare", "{name} shows nothing.", name=name)]

    def how_to_win(self) -> list[str]:
        """What follows the aim: how to score, and how near the end is."""
        return []

    def cautions(self, move: Move) -> list[Caution]:
        """Why a legal move may be regretted, the gravest reason first."""
        warning = self.notation.warning(move)
        return [Caution(warning, asks=True)] if warning else []

    def sum_up_turn(self, start: S) -> list[str]:
        """For the log, as a turn ends: what must not scroll by. `start` is the view as it began."""
        return []

    def breakdown(self) -> Parts:
        """The final score: each part's name, and its value for each seat."""
        return [(Sentence("score.points", "points"), self.view.scores())]

    @cached_property
    def _moves(self) -> list[str]:
        due = self.seat is not None and self.seat == self.view.mover
        return list(dict.fromkeys(map(self.notation.format, self.view.moves()))) if due else []

    @cached_property
    def _sorted_out(self) -> tuple[list[Detail], list[list[Detail]], Detail | None]:
        return sort_out(self.notation.describe(), self.names, self.seat)

    def _about_seat(self, seat: int) -> list[str]:
        _, seats, hand = self._sorted_out
        name = self.names[seat]
        return [
            Sentence("outline.own", "{name}'s {key}: {text}.", name=name, key=d.key, text=d.text)
            for d in (*seats[seat], hand if seat == self.seat else None)
            if d
        ]


def _about(detail: Detail) -> list[str]:
    key = capital(detail.key)
    return [
        Sentence("outline.row", "{key}, row {row}: {cells}", key=key, row=n, cells=" ".join(row))
        for n, row in enumerate(detail.rows, 1)
    ] or [Sentence("outline.detail", "{key}: {text}.", key=key, text=detail.text)]
