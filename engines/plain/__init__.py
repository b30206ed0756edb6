"""Rules in plain Python. These names are public for good: see docs/adding-a-game.md."""

from engines.plain.pieces import Card, Player, face_down
from engines.plain.rules import Rules
from engines.plain.table import CardTable

__all__ = ["Card", "CardTable", "Player", "Rules", "face_down"]
