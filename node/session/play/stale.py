"""Telling the answer to a turn that was cancelled from the answer to a later one.

A line does not say which turn it answers. A simple program answers each, in order and perhaps late;
one that heeds the news answers only those that stand. Neither must get an error, or be waited for.
"""

import time
from collections import deque
from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

_DOUBT_SECONDS = 3.0  # for a program to follow a line that fits both turns with the true answer
_REFLEX_SECONDS = 1.5  # in which a person cannot have read the new position
_MOST_TURNS = 64

Fits = Callable[[str], bool]  # whether a line starts with a legal move


class Freshness(Enum):
    FRESH = auto()
    STALE = auto()
    DOUBTFUL = auto()


class _Cancelled(NamedTuple):
    fits: Fits
    is_owed: bool  # its answer is more likely to come than not


class StaleAnswers:
    def __init__(self, *, person: bool) -> None:
        self._person = person
        self._cancelled: deque[_Cancelled] = deque(maxlen=1 if person else _MOST_TURNS)
        self._open: Fits | None = None  # the turn that was announced, and has no answer yet
        self._opened = 0.0
        self._doubtful: tuple[str, float] | None = None  # a line, and since when it is held

    @property
    def is_owed(self) -> bool:
        """Whether a line is expected that is not to wait for the next turn."""
        return any(turn.is_owed for turn in self._cancelled)

    @property
    def is_open(self) -> bool:
        return self._open is not None

    @property
    def is_holding(self) -> bool:
        return self._doubtful is not None

    def open(self, fits: Fits) -> None:
        self._open, self._opened = fits, time.monotonic()

    def close(self) -> None:
        """The open turn has had its answer, or was given to a bot."""
        self._open = None

    def cancel(self, *, is_owed: bool) -> None:
        if self._open:
            self._cancelled.append(_Cancelled(self._open, is_owed))
        self._open = None

    def forget(self) -> None:
        """No answer to a cancelled turn will come."""
        self._cancelled.clear()

    def judge(self, line: str) -> Freshness:
        """A doubtful line is held, until `drop_held` or `release`."""
        if not self._cancelled:
            return Freshness.FRESH
        turn, is_open = self._cancelled.popleft(), self._open is not None
        fitted, fits = turn.fits(line), bool(self._open and self._open(line))
        if self._person:
            is_reflex = turn.is_owed and time.monotonic() - self._opened < _REFLEX_SECONDS
            is_stale = fitted and (is_reflex or not is_open)
        elif fits and fitted and turn.is_owed:
            self._doubtful = (line, time.monotonic())
            return Freshness.DOUBTFUL
        else:
            is_stale = not fits and (fitted or turn.is_owed)
        if is_stale:
            return Freshness.STALE
        self._cancelled.clear()
        return Freshness.FRESH

    def drop_held(self) -> str | None:
        """As another line has come, or the turn has gone."""
        held, self._doubtful = self._doubtful, None
        return held[0] if held else None

    def release(self) -> str | None:
        """The held line, once no other has followed it. One may yet, from a slow program."""
        if not self._doubtful or time.monotonic() - self._doubtful[1] < _DOUBT_SECONDS:
            return None
        assert self._open
        later = [*(turn.fits for turn in self._cancelled), self._open]
        self._cancelled.clear()
        self._cancelled.extend(_Cancelled(fits, is_owed=False) for fits in later)
        return self.drop_held()
