"""A saved game as the positions of the line that stood."""

from engines.sentences import Sentence
from node.failure import Failure
from node.saves.parts import stints_of
from node.saves.reader import Saved
from node.saves.records import audit, standing
from node.view.events import Hints, Sitter
from node.view.hints import hints_for
from node.view.narrator import Narrator
from node.view.reel import Still
from protocol.effects import Played, Served

_PRACTICE = Sentence("replay.practice", "This game was practice: moves were taken back.")


class Recording:
    """A `Replay` of a file: with all the hands that its keys open, or until the end with its own.

    People who share a keyboard share a save, which then shows none of their hands.
    """

    def __init__(self, saved: Saved) -> None:
        self.game, self.rules_version = saved.charter.terms.edition
        checked = audit(saved, with_hands=True)
        charter, line, is_over = saved.charter, checked.line, checked.log.finished
        self.line, self.stints = line, stints_of(charter, line)
        ours = [s for each in self.stints for s in each if s.node == saved.node and not s.is_bot]
        self.seat = ours[0].seat if len(ours) == 1 or (ours and is_over) else None
        self.standing = standing(checked) if is_over else None
        self.positions: list[Still] = []
        lines: list[str] = [_PRACTICE] * checked.log.referee.is_practice
        narrator, stood = Narrator(charter), {id(fact) for fact in line}
        for fact in checked.facts:
            news = narrator.follow(fact)
            if id(fact) not in stood:
                continue
            if isinstance(fact, Played):
                self.positions.append(Still(fact.before, tuple(lines), self._sitters(fact.step)))
                lines = []
            if isinstance(fact, Played | Served):
                seats = narrator.charter.seats
                is_ours = self.seat is not None and seats[self.seat].node == saved.node
                lines += narrator.lines(fact, self.seat if is_ours else None)
            elif news:
                lines.append(news)
        last = Still(checked.log.referee.state, tuple(lines), self._sitters(len(checked.log)))
        self.positions.append(last)
        if not is_over:
            self.positions = [at._replace(view=at.view.view(self.seat)) for at in self.positions]

    def _sitters(self, step: int) -> tuple[Sitter, ...]:
        stints = (next(s for s in reversed(each) if s.step <= step) for each in self.stints)
        return tuple(Sitter(stint.name, stint.is_bot) for stint in stints)

    def hints(self, index: int) -> Hints:
        state, names = self.positions[index].view, self.positions[index].names
        if (seat := state.mover) is None:
            raise Failure(Sentence("hint.no-move-due", "no move is due here"))
        if any(state.face(slot) < 0 for slot in state.hand(seat)):
            raise Failure(
                Sentence(
                    "hint.hand-hidden",
                    "this file does not show {name}'s cards",
                    name=names[seat],
                )
            )
        return hints_for((self.game, self.rules_version), state.view(seat), names)
