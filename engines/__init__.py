"""The games' rules. Listing the games is cheap; loading one compiles it."""

from importlib import import_module, resources
from types import ModuleType
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from engines.game import Game

__all__: list[str] = []


class Listing(NamedTuple):
    """What is known of a game without loading it."""

    title: str
    blurb: str
    players: range
    rules_version: int
    variants: tuple[str, ...] = ()
    has_decks: bool = False


GAMES = {
    "shelfie": Listing(
        "My Shelfie", "pick tiles, fill your shelf", range(2, 5), 1, ("first-game", "house")
    ),
    "crazy": Listing("Crazy Development", "build, trade and roll with 54 cards", range(2, 5), 1),
    "lands": Listing("Five Lands", "a card battle on a grid", range(2, 3), 1, has_decks=True),
}


def load(name: str) -> "Game[Any]":
    game: Game[Any] = import_module(f"engines.{name}.game").GAME
    return game


def rules_text(name: str) -> str:
    return (resources.files(__name__) / name / "rules.md").read_text(encoding="utf-8")


def __getattr__(name: str) -> ModuleType:
    """Make `engines.shelfie` work after a bare `import engines`."""
    if name in GAMES:
        return import_module(f"engines.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
