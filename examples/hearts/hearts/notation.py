"""Hearts in words: moves as they are typed, the log, and the view for programs."""

from collections.abc import Sequence

from engines.bits import members
from engines.game import Notation
from engines.record import CHANCE, MOVE, PASS, SHOW
from engines.sentences import Sentence, series
from engines.terms import UNKNOWN, Illegal, Malformed, Move, Plain
from hearts.cards import WORDS, read_card, told, word_for, words_in
from hearts.rules import CARDS, MOON, NO_CARD, PASSED, RANKS, SEATS, hand_of, pass_distance
from hearts.state import PASS_THREE, PLAY_ONE, HeartsState

BROKEN = Sentence("hearts.broken", "Hearts are broken.")

_DIRECTIONS = ("none", "left", "across", "right")  # by distance


class HeartsNotation(Notation[HeartsState]):
    def parse(self, text: str) -> Move:
        """The verb may be left out. A revoke is refused here, where the whole hand is known."""
        table, words = self.view.record, words_in(text)
        hand = hand_of(table, self.view.due())
        verb, other, count, rule = (
            ("pass", "play", PASSED, PASS_THREE)
            if table.to_choose
            else ("play", "pass", 1, PLAY_ONE)
        )
        if other in words[:1]:
            raise Illegal(rule)
        cards = [*map(read_card, words[verb in words[:1] :])]
        if missing := {card for card in cards if not hand >> card & 1}:
            raise Illegal(
                Sentence("hearts.not-held", "you do not hold {cards}", cards=told(missing))
            )
        if not len(cards) == len(set(cards)) == count:
            raise Malformed(rule)
        if not table.to_choose:
            self.view.check_card(cards[0])
        return self.view.move_for(sum(1 << card for card in cards))

    def format(self, move: Move) -> str:
        """To others, a pass is `pass ? ? ?`."""
        return " ".join([move.verb, *map(word_for, self._cards(move))])

    def prompt(self) -> str:
        example = self.format(self.view.move_for(self.view.codes()[-1]))
        if self.view.record.to_choose:
            return Sentence(
                "hearts.prompt.pass",
                "pass three cards to {name}, such as `{example}`",
                name=self._receiver(),
                example=example,
            )
        if self.view.record.played % SEATS:
            return Sentence(
                "hearts.prompt.play", "play a card, such as `{example}`", example=example
            )
        return Sentence("hearts.prompt.lead", "lead a card, such as `{example}`", example=example)

    def tell_move(self, move: Move, after: HeartsState) -> list[str]:
        name, cards, table = self.names[self.view.due()], self._cards(move), after.record
        if move.verb == "pass":
            what = (
                Sentence("hearts.three-cards", "three cards") if UNKNOWN in cards else told(cards)
            )
            return [
                Sentence(
                    "hearts.passes",
                    "{name} passes {cards} to {other}.",
                    name=name,
                    cards=what,
                    other=self._receiver(),
                )
            ]
        lines: list[str] = [
            Sentence("hearts.plays", "{name} plays {card}.", name=name, card=told(cards))
        ]
        if table.broken and not self.view.record.broken:
            lines.append(BROKEN)
        if not table.revoked and not table.played % SEATS:
            lines.append(self._trick_taken(after))
        return lines + self._revokes(after) + (self._result(after) if table.played == CARDS else [])

    def tell_served(self, outcome: Sequence[int], after: HeartsState) -> list[str]:
        served, deal = self.view.record.awaits, int(after.record.deal)
        if served == CHANCE:
            return [Sentence("hearts.deal", "Deal {number}.", number=deal)]
        if served == SHOW:
            return self._revokes(after) + self._result(after)
        if served == PASS and after.record.awaits == MOVE and self.seat is not None:
            giver = (self.seat - pass_distance(deal)) % SEATS
            return [
                Sentence(
                    "hearts.gets",
                    "{name} gets {cards} from {other}.",
                    name=self.names[self.seat],
                    cards=told(after.passed_by(giver)),
                    other=self.names[giver],
                )
            ]
        return []

    def describe(self) -> dict[str, Plain]:
        view, table = self.view, self.view.record
        played, distance = int(table.played), pass_distance(table.deal)
        just_passed = self.seat is not None and table.handed == SEATS * PASSED and played < SEATS
        received = view.passed_by(((self.seat or 0) - distance) % SEATS) if just_passed else None
        return {
            "deal": int(table.deal),
            "goal": int(table.goal),
            "pass": _DIRECTIONS[distance],
            "trick": 0 if table.to_choose else min(played // SEATS + 1, RANKS),
            "hearts_broken": bool(table.broken),
            "suit_led": WORDS[table.best][-1] if played % SEATS else None,
            "highest": self.names[table.taker] if played else None,
            "last_taker": self.names[table.last_taker] if played > SEATS else None,
            "received": received and [*map(word_for, sorted(received))],
            "players": [self._player(seat) for seat in range(SEATS)],
        }

    def _player(self, seat: int) -> dict[str, Plain]:
        table = self.view.record
        hand = sorted(map(self.view.face, self.view.hand(seat)), key=lambda c: (c == UNKNOWN, c))
        card, last = (
            None if trick[seat] == NO_CARD else WORDS[trick[seat]]
            for trick in (table.trick, table.last_trick)
        )
        return {
            "name": self.names[seat],
            "card": card,
            "last_card": last,
            "points": int(table.points[seat]),
            "total": -self.view.scores()[seat],
            "hand": [*map(word_for, hand)],
        }

    def _cards(self, move: Move) -> list[int]:
        return sorted(map(self.view.face, move.args or move.cards))

    def _receiver(self) -> str:
        return self.names[(self.view.due() + pass_distance(self.view.record.deal)) % SEATS]

    def _trick_taken(self, after: HeartsState) -> str:
        name, stake = self.names[after.record.taker], int(after.record.stake)
        if not stake:
            return Sentence("hearts.takes", "{name} takes the trick.", name=name)
        return Sentence(
            "hearts.takes-points",
            "{name} takes the trick, and {count} point.",
            "{name} takes the trick, and {count} points.",
            name=name,
            count=stake,
        )

    def _revokes(self, after: HeartsState) -> list[str]:
        """They name the seat, for whoever sits there now may have come since."""
        return [
            Sentence(
                "hearts.revoke",
                "A revoke at {name}'s seat: it kept a card that was due. The deal ends.",
                name=self.names[seat],
            )
            for seat in members(after.record.revoked & ~self.view.record.revoked)
        ]

    def _result(self, after: HeartsState) -> list[str]:
        points, lines = after.record.points.tolist(), list[str]()
        if sum(points) > MOON and not after.record.revoked:
            name = self.names[points.index(0)]
            lines.append(Sentence("hearts.moon", "{name} shoots the moon!", name=name))
        each = series(
            Sentence("hearts.tally", "{name} {points}", name=name, points=taken)
            for name, taken in zip(self.names, points, strict=True)
        )
        return [*lines, Sentence("hearts.result", "Points in this deal: {each}.", each=each)]
