"""The words that can be typed in place of the English ones, from a language's `typed.toml`."""

import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files

TABLE = "table"  # the part for every game


@cache
def typed_words(tag: str, game: str) -> Mapping[str, Sequence[str]]:
    """For each English word, the language's own, the usual one first. The game's come last."""
    if tag == "en":
        return {}
    parts = tomllib.loads((files(__package__) / tag / "typed.toml").read_text(encoding="utf-8"))
    entries = parts[TABLE] | parts.get(game, {})
    return {english: words.split(", ") for english, words in entries.items()}
