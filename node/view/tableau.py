"""A game's position as one seat sees it, with what can be picked: all that a panel is given."""

from collections.abc import Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

from node.view.outline import Outline

B = TypeVar("B")


class Tableau(NamedTuple, Generic[B]):
    """A *target* is a name for something that can be picked, such as a card, a cell or a button."""

    names: Sequence[str]
    seat: int | None  # whose side the game is seen from; None for a spectator
    bots: Sequence[bool]  # whether a bot is playing each seat just now
    board: B  # what the game's `describe` gives, unless it has a presenter of its own
    picks: Mapping[str, str]  # for each target, the move as it reads once that is picked
    chosen: Sequence[str]  # the targets that the typed move has in it already
    outline: Outline | None = None  # the description, sorted for a front end that has no panel
