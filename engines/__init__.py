"""The games' rules. Listing the games is cheap; loading one imports it, and may compile it."""

from importlib import import_module
from types import ModuleType

from engines.listing import Listing
from engines.registry import GAMES, listing_of, load, rules_text

__all__ = ["GAMES", "Listing", "listing_of", "load", "rules_text"]

_LIBRARIES = {"shelfie": "engines.shelfie", "crazy": "engines.crazy", "lands": "engines.lands"}


def __getattr__(name: str) -> ModuleType:
    """Make `engines.shelfie` work after a bare `import engines`."""
    if name in _LIBRARIES:
        return import_module(_LIBRARIES[name])
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
