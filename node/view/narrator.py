"""The facts of the log, in words."""

from itertools import takewhile
from typing import TYPE_CHECKING, Any

from engines import listing_of, load
from engines.sentences import Sentence, all_of
from node.view.answers import present
from protocol.charter import Charter
from protocol.effects import Fact, NoShow, Played, Reseated, Resigned, SeatTaken, Served, Undone

if TYPE_CHECKING:
    from engines.game import Notation


class Narrator:
    def __init__(self, charter: Charter) -> None:
        self.charter = charter
        self._game = load(*charter.terms.edition)
        self.moves: list[Played] = []  # that stand, of those that it has followed

    def follow(self, fact: Fact) -> str:
        """Take the facts in order. Returns the news of one that is the table's, not the game's."""
        match fact:
            case Played():
                self.moves.append(fact)
            case Reseated():
                return Sentence(
                    "log.reseated",
                    "The table goes on without {names}; a bot takes over. "
                    "Any hidden cards of theirs are dealt anew.",
                    names=all_of(map(self.charter.name_of, fact.out)),
                )
            case Undone(_, seat, to):
                news = _take_back(self.charter.names[seat], self.moves_since(to), len(fact.exposed))
                self.moves = [move for move in self.moves if move.step < to]
                return news
            case Resigned(_, seat, charter):
                self.charter = charter
                return _resignation(charter.names[seat], plays_on=bool(charter.seats[seat].bot))
            case SeatTaken(_, seat, was, charter):
                self.charter = charter
                return _arrival(charter.names[seat], was)
            case NoShow(_, name):
                return Sentence("log.no-show", "{name} never sat down; play goes on.", name=name)
        return ""

    def moves_since(self, step: int) -> str:
        if not (since := [move for move in self.moves if move.step >= step]):
            return Sentence("log.some-moves", "some moves")
        first, *rest = since
        move = f"`{self.command(first)}`"
        if not rest:
            return move
        return Sentence(
            "log.moves-since",
            "{move} and the move after it",
            "{move} and the {count} moves after it",
            move=move,
            count=len(rest),
        )

    def command(self, played: Played) -> str:
        return self._notation(played, None).format(played.move)

    def declines(self, played: Played) -> bool:
        return played.move == self._notation(played, played.seat).refusal()

    def lines(self, fact: Played | Served, seat: int | None) -> tuple[str, ...]:
        """As this seat, or a spectator, may know it."""
        notation, after = self._notation(fact, seat), fact.after.view(seat)
        if isinstance(fact, Played):
            return (*notation.tell_move(fact.move, after), *self._summary(fact, notation))
        return tuple(notation.tell_served(fact.outcome, after))

    def _summary(self, last: Played, notation: "Notation[Any]") -> list[str]:
        """If this move ends a turn."""
        active = last.before.active
        if last.after.active == active:
            return []
        *_, first = last, *takewhile(lambda m: m.before.active == active, reversed(self.moves))
        bots = [bool(seat.bot) for seat in self.charter.seats]
        presenter = present(listing_of(self.charter.terms.game), notation, bots)
        return presenter.sum_up_turn(first.before.view(notation.seat))

    def _notation(self, fact: Played | Served, seat: int | None) -> "Notation[Any]":
        view = fact.before.view(seat)
        if isinstance(fact, Played):
            view.learn({slot: fact.before.face(slot) for slot in fact.move.cards})
        return self._game.notation(view, self.charter.names, seat)


def _take_back(name: str, moves: str, exposed: int) -> Sentence:
    if not exposed:
        return Sentence("log.undone", "{name} takes back {moves}.", name=name, moves=moves)
    return Sentence(
        "log.undone-open",
        "{name} takes back {moves}. The card that was shown stays open.",
        "{name} takes back {moves}. The {count} cards that were shown stay open.",
        name=name,
        moves=moves,
        count=exposed,
    )


def _resignation(name: str, *, plays_on: bool) -> Sentence:
    if plays_on:
        return Sentence("log.resigned-to-bot", "{name} resigns; a bot plays on.", name=name)
    return Sentence("log.resigned", "{name} resigns.", name=name)


def _arrival(name: str, was: str) -> Sentence:
    if name == was:
        return Sentence("log.returned", "{name} plays on from another machine.", name=name)
    return Sentence("log.seat-taken", "{name} takes {was}'s seat.", name=name, was=was)
