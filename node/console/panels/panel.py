"""What a game gives the console."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from node.console.toolkit.canvas import Canvas

if TYPE_CHECKING:
    from engines.game import State

S = TypeVar("S", bound="State[Any]")


class Panel(ABC, Generic[S]):
    """A view as a picture and as words. It has no state of its own but the line being typed.

    It shows whatever faces the view knows: one hand at a table, none to a spectator, and all in a
    replay. The view may await anything, a shuffle before the first turn included.
    """

    commands: ClassVar[Sequence[tuple[str, str]]]  # for `help`: an example, and what it does

    def __init__(
        self, view: S, names: Sequence[str], seat: int | None, bots: Sequence[bool]
    ) -> None:
        self.view = view
        self.names = names
        self.seat = seat  # whose side the game is seen from; None for a spectator
        self.bots = bots  # whether a bot is playing each seat just now

    @abstractmethod
    def draw(self, canvas: Canvas, typed: str) -> None:
        """Draw on 80×17 cells or more. Mark as targets what can be picked after `typed`."""

    @abstractmethod
    def pick(self, typed: str, target: str) -> str:
        """The command line after a target is picked with the mouse or the arrow keys."""

    @abstractmethod
    def completions(self, typed: str) -> list[str]:
        """The words that could come next, after the whole words in `typed`."""

    @abstractmethod
    def spoken(self) -> list[str]:
        """The position as short sentences that suit a screen reader."""

    @abstractmethod
    def look(self, what: str) -> list[str]:
        """Details of a card, cell, goal or player. Raises BadMove if there is no such thing."""

    @abstractmethod
    def breakdown(self) -> list[tuple[str, list[int]]]:
        """The final score: each part's name, and its value for each seat."""
