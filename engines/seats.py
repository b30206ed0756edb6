"""How a command names a player: by name, by the start of one, or as `@SEAT`."""

import re
from collections.abc import Collection, Sequence

from engines.terms import Ambiguous, Malformed


def read_seat(words: Sequence[str], names: Sequence[str]) -> tuple[int, list[str]]:
    """The seat that the first words name, and the words that are left."""
    everyone = ", ".join(names)
    if not words:
        raise Malformed(f"say which player: {everyone}")
    typed = [word.casefold() for word in words]
    if typed[0] in (tags := [f"@{seat}" for seat in range(len(names))]):
        return tags.index(typed[0]), list(words[1:])
    spelt = [name.casefold().split() for name in names]
    if whole := [seat for seat, name in enumerate(spelt) if typed[: len(name)] == name]:
        seat = max(whole, key=lambda seat: len(spelt[seat]))
        return seat, list(words[len(spelt[seat]) :])
    fitting = [seat for seat, name in enumerate(spelt) if name[0].startswith(typed[0])]
    if len(fitting) > 1:
        raise Ambiguous(f"'{words[0]}' could be {' or '.join(names[seat] for seat in fitting)}")
    if not fitting:
        raise Malformed(f"nobody is called '{words[0]}'; the players are {everyone}")
    return fitting[0], list(words[1:])


def write_seat(seat: int, names: Sequence[str], keywords: Collection[str] = ()) -> str:
    """One word for a seat that `read_seat` cannot mistake, whatever follows it."""
    word = names[seat].lower()
    alike = [name for name in names if name.casefold().split()[0] == word.casefold()]
    plain = re.fullmatch(r"[^\W\d_]\w*", word) and word not in keywords
    return word if plain and alike == [names[seat]] else f"@{seat}"
