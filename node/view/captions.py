"""The state of a table in words, which every console puts the same way."""

from collections.abc import Sequence

from engines import GAMES
from engines.english import counted, listed
from node.view.events import Hints, Sitter, Snapshot

CONNECTION_LOST = "The connection is lost. Trying again; the game is safe."


def game_title(game: str, variant: str | None = None) -> str:
    """A table or a save may name a game that this version lacks."""
    title = GAMES[game].title if game in GAMES else game
    return f"{title} ({variant})" if variant else title


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def role(sitter: Sitter) -> str:
    if sitter.bot:
        return f"bot, {sitter.level}" if sitter.level else "bot"
    return "away" if sitter.away else "person"


def checked(snapshot: Snapshot) -> str:
    shuffles = counted(snapshot.shuffles, "shuffle")
    rolls = "1 roll or draw" if snapshot.rolls == 1 else f"{snapshot.rolls} rolls or draws"
    return f"Checked and found fair: {rolls}, and {shuffles}."


def verdict(names: Sequence[str], winners: Sequence[int]) -> str:
    if not winners:
        return "Nobody wins."
    who = listed([names[seat] for seat in winners])
    return f"{who} wins!" if len(winners) == 1 else f"{who} share the win!"


def final_scores(names: Sequence[str], scores: Sequence[int]) -> str:
    each = [f"{name} {score}" for name, score in zip(names, scores, strict=True)]
    return f"Final scores: {', '.join(each)}."


def hint_lines(hints: Hints) -> list[str]:
    return [f"{hint.text}: about {hint.chance:.0%} to win" for hint in hints.best]


def score_lines(names: Sequence[str], parts: Sequence[tuple[str, Sequence[int]]]) -> list[str]:
    """A sentence for each player."""
    return [
        f"{name}: {', '.join(f'{part} {values[seat]}' for part, values in parts)}."
        for seat, name in enumerate(names)
    ]


def duration(seconds: float) -> str:
    """In the largest unit that fits, as in "3 minutes"."""
    for unit, size in (("day", 86400), ("hour", 3600), ("minute", 60)):
        if seconds >= size:
            return counted(int(seconds // size), unit)
    return counted(max(0, int(seconds)), "second")
