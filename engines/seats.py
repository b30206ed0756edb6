"""How a command names a player: by name, by the start of one, or as `@SEAT`."""

import re
from collections.abc import Collection, Sequence

from engines.sentences import Sentence, one_of, series
from engines.terms import Ambiguous, Malformed


def read_seat(words: Sequence[str], names: Sequence[str]) -> tuple[int, list[str]]:
    """The seat that the first words name, and the words that are left."""
    everyone = series(names)
    if not words:
        raise Malformed(Sentence("player.missing", "say which player: {players}", players=everyone))
    typed = [word.casefold() for word in words]
    if typed[0] in (tags := [f"@{seat}" for seat in range(len(names))]):
        return tags.index(typed[0]), list(words[1:])
    spelt = [name.casefold().split() for name in names]
    if whole := [seat for seat, name in enumerate(spelt) if typed[: len(name)] == name]:
        seat = max(whole, key=lambda seat: len(spelt[seat]))
        return seat, list(words[len(spelt[seat]) :])
    fitting = [seat for seat, name in enumerate(spelt) if name[0].startswith(typed[0])]
    if len(fitting) > 1:
        alike = one_of(names[seat] for seat in fitting)
        raise Ambiguous(
            Sentence(
                "player.ambiguous", "'{word}' could be {players}", word=words[0], players=alike
            )
        )
    if not fitting:
        raise Malformed(
            Sentence(
                "player.unknown",
                "nobody is called '{word}'; the players are {players}",
                word=words[0],
                players=everyone,
            )
        )
    return fitting[0], list(words[1:])


def read_only_seat(text: str, names: Sequence[str]) -> int:
    """The seat that the text names, with no word left over."""
    seat, rest = read_seat(text.split(), names)
    if rest:
        raise Malformed(
            Sentence(
                "player.word-too-many", "'{word}' is a word too many: name one player", word=rest[0]
            )
        )
    return seat


def write_seat(seat: int, names: Sequence[str], keywords: Collection[str] = ()) -> str:
    """One word for a seat that `read_seat` cannot mistake, whatever follows it."""
    word = names[seat].lower()
    alike = [name for name in names if name.casefold().split()[0] == word.casefold()]
    plain = re.fullmatch(r"[^\W\d_]\w*", word) and word not in keywords
    return word if plain and alike == [names[seat]] else f"@{seat}"
