"""Picking and completing a move of any game, from the words of its listed moves."""

from collections.abc import Iterable, Sequence

Words = tuple[str, ...]

_MOST_BUTTONS = 16


class Choosing:
    """A target is a word that settles more of the move, or `move` and the words of a button."""

    def __init__(self, moves: Iterable[str], typed: str) -> None:
        self._moves = list(dict.fromkeys(tuple(move.split()) for move in moves))
        self._typed = tuple(typed.lower().split())
        # The last word may be half typed.
        begun = (words for words in (self._typed, self._typed[:-1]) if self._starting(words))
        self._begun = next(begun, ())

    def next_words(self) -> list[str]:
        at = len(self._typed)
        return list(dict.fromkeys(move[at] for move in self._starting(self._typed) if move[at:]))

    def buttons(self) -> list[tuple[str, str]]:
        """Whole moves if there are few, and otherwise as much of each as keeps them few."""
        moves = self._starting(self._begun)
        at = len(self._begun) if len(moves) > 1 else 0
        moves = moves if at else self._moves
        starts: list[Words] = []
        for length in range(at + 1, max(map(len, moves), default=0) + 1):
            longer = list(dict.fromkeys(move[:length] for move in moves))
            if len(longer) > _MOST_BUTTONS and len(starts) > 1:
                break
            starts = longer
        return [(" ".join(start), " ".join(["move", *start])) for start in starts]

    def picks(self) -> dict[str, str]:
        buttons = {target: self._line(tuple(words.split())) for words, target in self.buttons()}
        return self._words_after(()) | self._words_after(self._begun) | buttons

    def chosen(self) -> list[str]:
        for move in self._starting(self._begun)[: bool(self._begun)]:
            words = move[: len(self._begun)]
            return [*words, " ".join(["move", *words])]
        return []

    def _starting(self, words: Words) -> list[Words]:
        wanted = [word.lower() for word in words]
        return [move for move in self._moves if [*map(str.lower, move[: len(words)])] == wanted]

    def _words_after(self, begun: Words) -> dict[str, str]:
        """A word can be picked if all the moves that have it begin alike, as far as that word."""
        having: dict[str, list[Words]] = {}
        for move in self._starting(begun):
            for word in move[len(begun) :]:
                having.setdefault(word, []).append(move)
        shared = {word: _shared_start(moves) for word, moves in having.items()}
        return {w: self._line(start) for w, start in shared.items() if w in start[len(begun) :]}

    def _line(self, words: Words) -> str:
        return " ".join(words) + " " * (words not in self._moves)


def _shared_start(moves: Sequence[Words]) -> Words:
    alike = [len(set(words)) == 1 for words in zip(*moves, strict=False)]
    return moves[0][: [*alike, False].index(False)]
