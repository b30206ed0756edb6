"""One step of the log: who speaks in it, how each is judged, and what an honest node says."""

from collections.abc import Callable, Generator, Sequence
from typing import Any, NamedTuple, TypeVar

from engines.sentences import Explained, Sentence
from engines.terms import Plain
from protocol.keys import Keys

T = TypeVar("T")

OUT_OF_TURN = Sentence("cheat.out-of-turn", "it is out of turn")


class Cheating(Explained):
    """A signed message breaks the rules."""


class Step(NamedTuple):
    """Both functions get the node, and a context that binds proofs to their place in the log."""

    kind: str
    speakers: Sequence[int]
    check: Callable[[int, bytes, Plain], Any]  # what a payload means; it changes nothing
    compose: Callable[[int, bytes, Keys], Plain] | None  # None where a player has to choose


# A procedure yields steps, and is sent what each speaker's message meant, in node order.
Procedure = Generator[Step, dict[int, Any], T]
