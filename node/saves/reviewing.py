"""From a saved game to its review."""

import math
from bisect import bisect
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ai.policy import policy_for
from ai.review import LEVEL, NAMED, Analysis, Decision, Lot, is_luck
from engines import listing_of, load
from engines.game import State
from engines.seats import read_only_seat
from engines.sentences import Sentence, all_of
from engines.terms import UNKNOWN, BadMove, Deal
from node.failure import Failure
from node.saves.reader import read_saved
from node.saves.recording import Recording
from node.view.narrator import Narrator
from node.view.review import Judged, Review, Reviewee, Stroke
from protocol.effects import Played, Resigned, Served

_UNFINISHED = Sentence("review.unfinished", "The game is not over, so only your moves are judged.")
_NOTHING = Sentence("review.nothing", "this game has no move that can be reviewed")


class _Who(NamedTuple):
    seat: int
    name: str
    stands_in: bool


class Reviewing:
    """Slow to make, and slower to `work` through. After that it has a `result`."""

    def __init__(self, save: Path, name: str = "") -> None:
        """By default it is for the player whose save it is. Raises Failure."""
        saved = read_saved(save)
        self.replay = replay = Recording(saved)
        self._edition, self._charter = saved.charter.terms.edition, saved.charter
        self._is_over = replay.standing is not None
        self._played = [fact for fact in replay.line if isinstance(fact, Played)]
        self._steps = [fact.step for fact in self._played]
        self._judged = [fact for fact in self._played if self._can_judge(fact)]
        if not self._judged:
            raise Failure(_NOTHING)
        self._lots = [f for f in replay.line if isinstance(f, Served) and is_luck(f.before)]
        self._players = sorted(dict.fromkeys(map(self._mover, self._judged)), key=lambda w: w.seat)
        self._you = self._find(name, saved.name)
        decisions = [
            Decision(self._mover(f), f.before.view(f.seat), f.move, f.step) for f in self._judged
        ]
        lots = [Lot(self._shown(fact.before), self._shown(fact.after)) for fact in self._lots]
        self._analysis = Analysis(policy_for(*self._edition), decisions, lots, len(self._played))
        self.work = self._analysis.work

    @property
    def lacks_hands(self) -> bool:
        return self._is_over and len(self._judged) < len(self._played)

    def result(self) -> Review:
        moves = [self._move(place) for place in range(len(self._judged))]
        return Review(
            listing_of(*self._edition).title,
            LEVEL,
            ["/".join(dict.fromkeys(s.name for s in each)) for each in self.replay.stints],
            list(self._graph(moves)),
            moves,
            [self._player(who, moves) for who in self._players],
            self._you,
            list(self._notes()),
        )

    def _can_judge(self, fact: Played) -> bool:
        is_known = UNKNOWN not in map(fact.before.face, fact.before.hand(fact.seat))
        return is_known and (self._is_over or fact.seat == self.replay.seat)

    def _shown(self, state: State[Any]) -> State[Any]:
        """A save holds the hands of its own bots, which are not to be seen until the end."""
        return state if self._is_over else state.view(self.replay.seat)

    def _who(self, seat: int, step: int) -> _Who:
        stint = next(s for s in reversed(self.replay.stints[seat]) if s.step <= step)
        return _Who(seat, stint.name, stint.node is None)

    def _mover(self, fact: Played) -> _Who:
        return self._who(fact.seat, fact.step)

    def _find(self, name: str, own: str) -> int:
        names = [who.name for who in self._players]
        if not name:
            return names.index(own) if own in names else 0
        everyone = list(dict.fromkeys(s.name for each in self.replay.stints for s in each))
        try:
            name = everyone[read_only_seat(name, everyone)]
        except BadMove as refusal:
            raise Failure(refusal.reason) from None
        if name not in names:
            raise Failure(
                Sentence("review.not-judged", "no move of {name}'s can be reviewed", name=name)
            )
        return names.index(name)

    def _move(self, place: int) -> Judged:
        fact, found = self._judged[place], self._analysis.judgements[place]
        number = bisect(self._steps, fact.step)
        names = self.replay.positions[number - 1].names
        write = load(*self._edition).notation(fact.before.view(fact.seat), names, fact.seat).format
        text, best = write(fact.move), write(found.rival if found.cost else fact.move)
        chance, best_chance = round(found.chance, 3), round(found.chance + found.cost, 3)
        name = self._mover(fact).name
        return Judged(fact.step, number, fact.seat, name, text, chance, best, best_chance)

    def _graph(self, moves: list[Judged]) -> Iterator[list[float]]:
        """Each seat's latest estimate of its own chance, all scaled to add up to 1."""
        seats, by_number = range(len(self.replay.stints)), {move.number: move for move in moves}
        latest = {move.seat: move.best_chance for move in reversed(moves)}
        resigned = [fact for fact in self.replay.line if isinstance(fact, Resigned)]
        for position in range(len(self._played) + 1):
            if move := by_number.get(position):
                latest[move.seat] = move.chance
            rest = max(0.0, 1 - sum(latest.values())) / max(1, len(seats) - len(latest))
            out = {fact.seat for fact in resigned if bisect(self._steps, fact.step) <= position}
            shares = [max(latest.get(seat, rest), 1e-6) * (seat not in out) for seat in seats]
            if position == len(self._played) and self.replay.standing:
                shares = [float(seat in self.replay.standing[1]) for seat in seats]
            yield [round(share / (sum(shares) or 1), 3) for share in shares]

    def _player(self, who: _Who, moves: list[Judged]) -> Reviewee:
        luck = self._analysis.luck
        places = [p for p, lot in enumerate(self._lots) if self._who(who.seat, lot.step) == who]
        gains = {place: luck[place].gains[who.seat] for place in places}
        clear = [place for place in places if luck[place].is_deep and gains[place].is_clear]
        largest = sorted(clear, key=lambda place: -abs(gains[place].size))[:NAMED]
        return Reviewee(
            *who,
            [moves[place] for place in self._analysis.worst(who)],
            round(sum(gain.size for gain in gains.values()), 3) if gains else None,
            round(2 * math.hypot(*(gain.error for gain in gains.values())), 3),
            [self._stroke(self._lots[place], who.seat, gains[place].size) for place in largest],
        )

    def _stroke(self, lot: Served, seat: int, gain: float) -> Stroke:
        """A deal is told as its holder saw it."""
        narrator = Narrator(self._charter)
        for fact in self.replay.line:
            if fact.step < lot.step:
                narrator.follow(fact)
        holders = [to for _, to in lot.request.cards] if isinstance(lot.request, Deal) else []
        if holders and seat not in holders and self._is_over:
            seat = holders[0]
        lines = narrator.lines(lot, seat) or [_in_brief(narrator.charter.names, holders)]
        return Stroke(lot.step, bisect(self._steps, lot.step), lines, round(gain, 3))

    def _notes(self) -> Iterator[str]:
        judged = {fact.step for fact in self._judged}
        hidden = dict.fromkeys(self._mover(f).name for f in self._played if f.step not in judged)
        if not self._is_over:
            yield _UNFINISHED
        elif hidden:
            yield Sentence(
                "review.hidden",
                "Moves of {names} are left out: this file does not show their cards.",
                names=all_of(hidden),
            )
        for fact in self.replay.line:
            if isinstance(fact, Resigned):
                name, n = fact.charter.names[fact.seat], bisect(self._steps, fact.step)
                yield Sentence("review.resigned", "{name} resigned after move {n}.", name=name, n=n)


def _in_brief(names: Sequence[str], holders: Sequence[int]) -> str:
    """For what a game's log leaves untold. There is a holder for each card that is dealt."""
    if not holders:
        return Sentence("review.lots", "Lots are drawn.")
    if len(set(holders)) > 1:
        return Sentence("review.dealt", "The cards are dealt.")
    return Sentence(
        "review.drawn",
        "{name} draws {count} card.",
        "{name} draws {count} cards.",
        name=names[holders[0]],
        count=len(holders),
    )
