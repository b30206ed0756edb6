"""One deal of Hearts, played in our engine and in OpenSpiel's at once."""

from random import Random

import pyspiel
from hearts.cards import WORDS
from hearts.game import GAME
from hearts.rules import CARDS, MOON, SEATS, pass_distance

from engines.bits import members
from engines.dealer import Dealer
from engines.terms import Setup

_THEIR_GAME = pyspiel.load_game("hearts")
_THEIR_RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "j", "q", "k", "a"]
_CARD_OF = [WORDS.index(rank + suit) for rank in _THEIR_RANKS for suit in "cdhs"]  # by action


def code_of(action: int) -> int:
    return 1 << _CARD_OF[action]


class Twins:
    """The seed gives the cards, and which of the four ways they are passed."""

    def __init__(self, seed: int) -> None:
        self.ours, self.theirs = GAME.start(Setup(SEATS)), _THEIR_GAME.new_initial_state()
        self.ours.record.deal = seed % 4
        Dealer(seed).serve(self.ours)
        self.theirs.apply_action(pass_distance(self.ours.record.deal))
        for slots in zip(*map(self.ours.hand, range(SEATS)), strict=True):
            for slot in slots:
                self.theirs.apply_action(_CARD_OF.index(self.ours.face(slot)))

    @property
    def over(self) -> bool:
        return self.ours.record.played == CARDS

    def make(self, code: int) -> None:
        self.ours.check(move := self.ours.move_for(code))
        self.ours.apply(move)
        while self.ours.mover is None and not self.over:
            self.ours.serve()
        for card in members(code):
            self.theirs.apply_action_with_legality_check(_CARD_OF.index(card))

    def make_any(self, random: Random) -> None:
        self.make(random.choice(self.ours.codes()))

    def their_points(self) -> list[int]:
        """By seat, as OpenSpiel counts them."""
        return [MOON - round(spared) for spared in self.theirs.returns()]
