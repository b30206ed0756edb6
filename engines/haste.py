"""Whether a call of a compiled function may wait for the compiler. This imports no numba."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_HURRIED = ContextVar("hurried", default=False)

is_hurried = _HURRIED.get
set_hurried = _HURRIED.set  # for a new thread, which starts in no hurry


@contextmanager
def hurried(whether: bool = True) -> Iterator[None]:
    """In a hurry, a function whose machine code is not on the disk runs as Python.

    That is quick enough for the rules, and far too slow for a search.
    """
    before = _HURRIED.set(whether)
    try:
        yield
    finally:
        _HURRIED.reset(before)
