"""A game of Hearts in progress, and the judge of its moves."""

from collections.abc import Sequence

from engines.bits import members
from engines.compiled import CompiledRules, CompiledState
from engines.record import layout
from engines.sentences import Sentence
from engines.terms import Illegal, Malformed, Move, Plain
from hearts.cards import told
from hearts.rules import (
    PASSED,
    SEATS,
    TABLE,
    Table,
    duties,
    end_choice,
    hand_of,
    list_moves,
    play,
    playable,
    resume,
    slot_of,
)

PASS_THREE = Sentence("hearts.pass-three", "pass three different cards of your hand")
PLAY_ONE = Sentence("hearts.play-one", "play one card of your hand")

_COMMON = layout([], slots=1, asks=1).names or ()
_OWN_FIELDS = [name for name in TABLE.names or () if name not in _COMMON]


class HeartsState(CompiledState[Table]):
    """`pass` names three slots and shows nothing. `play` shows its card."""

    rules = CompiledRules(list_moves, play, resume)

    def _check(self, move: Move) -> None:
        if self.record.to_choose:
            held = sorted(set(move.args) & set(self.hand(self.due())))
            if len(held) != PASSED or move != Move("pass", tuple(held)):
                raise Malformed(PASS_THREE)
        elif move.verb != "play" or move.args or len(move.cards) != 1:
            raise Malformed(PLAY_ONE)
        else:
            self.check_card(self.face(move.cards[0]))

    def check_card(self, card: int) -> None:
        """By as much of the hand as this copy knows: all of it on the mover's own node."""
        table = self.record
        allowed = playable(table, hand_of(table, table.seat))
        if allowed >> card & 1:
            return
        if not table.played:
            rule = Sentence("hearts.two-leads", "the two of clubs leads the first trick")
        elif not table.played % SEATS:
            rule = Sentence("hearts.unbroken", "hearts are not broken yet: lead another suit")
        elif allowed & duties(table)[0]:
            cards = told(members(allowed))
            rule = Sentence("hearts.follow", "you must follow suit: you hold {cards}", cards=cards)
        else:
            rule = Sentence(
                "hearts.first-trick", "no heart or queen of spades may go on the first trick"
            )
        raise Illegal(rule)

    def _apply(self, move: Move) -> None:
        if move.cards:
            play(self.record, 1 << self.face(move.cards[0]))
        else:
            first = self.due() * PASSED
            self.record.passing[first : first + PASSED] = move.args
            end_choice(self.record)

    def _public(self) -> Plain:
        return [self.array[name][0].tolist() for name in _OWN_FIELDS]

    def forget(self, slots: Sequence[int]) -> None:
        """What a seat has said of its old hand is not held against its new one."""
        for seat in {self.holder(slot) for slot in slots} - {None}:
            self.record.lacks[seat] = 0
        super().forget(slots)

    def move_for(self, code: int) -> Move:
        # By slot, as the order of the faces would tell something of them.
        slots = tuple(sorted(slot_of(self.record, card) for card in members(code)))
        return Move("pass", slots) if self.record.to_choose else Move("play", cards=slots)

    def passed_by(self, seat: int) -> list[int]:
        return [self.face(slot) for slot in self.record.passing[seat * PASSED :][:PASSED]]

    def scores(self) -> list[int]:
        """Points count against a player."""
        return [-int(points) for points in self.record.total + self.record.points]

    def winners(self) -> list[int]:
        scores = self.scores()
        return [seat for seat, score in enumerate(scores) if score == max(scores)]
