"""What the author of a game writes."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields
from typing import Any, ClassVar, Self, cast

from engines.plain.pieces import Player
from engines.plain.table import CardTable


class Rules(ABC):
    """A subclass is a dataclass whose fields are all that there is to a game in progress.

    Every node runs these methods for itself, so they use no clock, no `random` and no variable
    outside the dataclass. Only `start` and `play` change anything, or ask the table to.
    """

    packs: ClassVar[Sequence[Sequence[Any]]] = ()  # each pack's faces; str(face) is what is typed
    max_moves: ClassVar[int] = 2000  # after which a game is stopped, and its leaders win

    turn: Player | None  # who must move; None once the game is over

    @classmethod
    @abstractmethod
    def start(cls, table: CardTable) -> Self:
        """Set a game up, as far as its first move."""

    @abstractmethod
    def moves(self, table: CardTable) -> Iterable[Any]:
        """All that the mover may do, whose own cards can be looked at.

        A move is a word or a tuple of words: strings, numbers, players and cards. Making it shows
        its cards to everyone, unless they are `face_down`.
        """

    @abstractmethod
    def play(self, table: CardTable, move: Any) -> None:
        """Make one of those moves, and go on as far as the next. Only open cards can be read."""

    @abstractmethod
    def scores(self, table: CardTable) -> Sequence[int] | Mapping[Player, int]:
        """Each player's, at any turn. More is better. Only open cards can be read."""

    def winners(self, table: CardTable) -> Sequence[int]:
        """By default, all who have the highest score."""
        scores = self.scores(table)
        best = max(scores[player] for player in table.players)
        return [player for player in table.players if scores[player] == best]

    def describe(self, table: CardTable, viewer: Player | None) -> Mapping[str, Any]:
        """What a player or a spectator is shown. A card that they have not seen is drawn as `?`."""
        return {field.name: getattr(self, field.name) for field in fields(cast(Any, self))}
