"""A game with no table, for pictures, pupils and the tests of screens."""

from collections.abc import Iterator, Sequence
from typing import Any

from engines import GAMES, load
from engines.dealer import Dealer
from engines.game import Notation, State
from engines.terms import Chance, Move, Setup, Shuffle
from node.view.events import Sitter, Snapshot, Told


class SeededGame:
    """A game as its first seat sees it. A table cannot be seeded, so a dealer serves chance."""

    def __init__(self, name: str, seats: Sequence[Sitter], seed: int) -> None:
        self._name, self._game, self._seats = name, load(name), tuple(seats)
        cards = self._game.read_cards(None)
        decks = [self._game.read_deck(cards, None, seat) for seat in range(len(seats))]
        setup = Setup(len(seats), cards=cards, decks=tuple(decks) if GAMES[name].has_decks else ())
        self.state = self._game.start(setup)
        self._dealer = Dealer(seed)
        self._rolls = self._shuffles = 0

    def snapshot(self) -> Snapshot:
        return Snapshot(
            phase="playing",
            game=self._name,
            seats=self._seats,
            view=self.state.view(0),
            seat=0,
            people=(0,),
            my_turn=self.state.mover == 0,
            rolls=self._rolls,
            shuffles=self._shuffles,
        )

    def deal(self) -> Iterator[Told]:
        while self.state.mover is None and not self.state.over:
            notation, request = self.notation(self.state), self.state.awaits()
            self._rolls += isinstance(request, Chance)
            self._shuffles += isinstance(request, Shuffle)
            outcome = self._dealer.serve_one(self.state)
            yield Told(tuple(notation.tell_served(outcome, self.state.view(0))))

    def play(self, move: Move) -> Iterator[Told]:
        notation, mover = self.notation(self.state), self.state.mover
        notation.view.learn({slot: self.state.face(slot) for slot in move.cards})
        self.state.apply(move)
        yield Told(tuple(notation.tell_move(move, self.state.view(0))), mover=mover)
        yield from self.deal()

    def notation(self, state: State[Any]) -> Notation[Any]:
        return self._game.notation(state.view(0), [seat.name for seat in self._seats], 0)
