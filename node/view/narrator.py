"""The facts of the log, in words."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from engines import load
from engines.sentences import Sentence, all_of
from protocol.charter import Charter
from protocol.effects import Played, Reseated, Served

if TYPE_CHECKING:
    from engines.game import Notation


class Narrator:
    def __init__(self, charter: Charter) -> None:
        self._charter = charter
        self._game = load(*charter.terms.edition)

    def command(self, played: Played) -> str:
        return self._notation(played, None).format(played.move)

    def lines(self, fact: Played | Served, seat: int | None) -> tuple[str, ...]:
        """As this seat, or a spectator, may know it."""
        notation, after = self._notation(fact, seat), fact.after.view(seat)
        if isinstance(fact, Played):
            return tuple(notation.tell_move(fact.move, after))
        return tuple(notation.tell_served(fact.outcome, after))

    def reseat(self, fact: Reseated) -> str:
        return Sentence(
            "log.reseated",
            "The table goes on without {names}; a bot takes over.",
            names=self.nodes(fact.out),
        )

    def nodes(self, nodes: Iterable[int]) -> str:
        return all_of(map(self._charter.name_of, nodes))

    def _notation(self, fact: Played | Served, seat: int | None) -> "Notation[Any]":
        view = fact.before.view(seat)
        if isinstance(fact, Played):
            view.learn({slot: fact.before.face(slot) for slot in fact.move.cards})
        return self._game.notation(view, self._charter.names, seat)
