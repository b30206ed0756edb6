"""A fault in a card set or a deck, and the checks that all their tables share."""

from collections.abc import Collection, Sequence

from engines.lands.cards import nearest, quoted
from engines.sentences import Sentence, all_of, one_of, series
from engines.terms import BadSetup, Plain

Path = tuple[str | int, ...]


class Flaw(BadSetup):
    """A fault, and the keys that lead to it, by which the reader of a file finds its line."""

    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(cause)
        self.path = path


def check_keys(
    entry: Plain, path: Path, what: str, required: Sequence[str], optional: Collection[str] = ()
) -> None:
    if not isinstance(entry, dict):
        raise Flaw(
            path,
            Sentence(
                "lands.not-a-table",
                "{what} must be a table with {keys}",
                what=what,
                keys=series(required),
            ),
        )
    known = list(dict.fromkeys([*required, *optional]))
    for key in entry:
        if key not in known:
            raise Flaw((*path, key), _unknown_key(what, key, known))
    if missing := [key for key in required if key not in entry]:
        raise Flaw(
            path,
            Sentence(
                "lands.missing-keys", "{what} lacks its {keys}", what=what, keys=all_of(missing)
            ),
        )


def _unknown_key(what: str, key: Plain, known: Collection[str]) -> str:
    if near := nearest(key, known):
        return Sentence(
            "lands.misspelt-key",
            "{what} cannot have {word}; did you mean {key}? It can have {keys}",
            what=what,
            word=quoted(key),
            key=near,
            keys=all_of(known),
        )
    return Sentence(
        "lands.unknown-key",
        "{what} cannot have {word}; it can have {keys}",
        what=what,
        word=quoted(key),
        keys=all_of(known),
    )


def check_number(value: Plain, path: Path, allowed: range) -> None:
    if type(value) is not int or value not in allowed:
        raise Flaw(
            path,
            Sentence(
                "lands.bad-number",
                "{card}'s {key} must be a whole number from {least} to {most}",
                card=path[1],
                key=path[-1],
                least=allowed[0],
                most=allowed[-1],
            ),
        )


def check_word(value: Plain, path: Path, allowed: Sequence[str]) -> None:
    if value not in allowed:
        raise Flaw(
            path,
            Sentence(
                "lands.bad-word",
                "{card}'s {key} must be {words}",
                card=path[1],
                key=path[-1],
                words=one_of(allowed),
            ),
        )
