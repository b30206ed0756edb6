"""What a lesson shows to a console."""

from collections.abc import Sequence
from typing import Any

from engines import load
from engines.game import Notation, State
from engines.lessons.course import Course
from engines.lessons.exercise import LEARNER, RIVALS, Exercise, Happening
from engines.sentences import Sentence
from engines.terms import Chance
from node.session.desk.display import Display
from node.view.events import (
    LessonView,
    Moved,
    Rolled,
    Sitter,
    Snapshot,
    Started,
    Taught,
    Told,
    YourTurn,
)

GO_ON = Sentence("lesson.go-on", "Press Enter to go on.")
_NEXT = (Sentence("button.next", "Next"), "next")
_HINT = (Sentence("button.hint", "Hint"), "hint")
_SKIP = (Sentence("button.skip", "Skip"), "skip")
_PLAY = (Sentence("button.first-game", "Play"), "start")
_QUIT = (Sentence("start.quit", "Quit"), "quit")


class Blackboard:
    def __init__(self, display: Display, course: Course, learner: str) -> None:
        self._display, self._total = display, len(course.lessons)
        self._listing = course.listing
        rivals = [name for name in (*RIVALS, "Dot") if name.casefold() != learner.casefold()]
        self._names = [learner, *rivals][: course.listing.players[0]]
        self._steps = 0  # as a log would number them

    def show_step(self, number: int, exercise: Exercise) -> None:
        step = exercise.step
        answers = tuple(map(self.notation(exercise.state).format, exercise.answers))
        buttons = (_HINT if answers else _NEXT, _SKIP)
        title, task = exercise.lesson.title, step.task or GO_ON
        lesson = LessonView(number, self._total, title, step.text, task, answers, buttons)
        is_first, display = self._display.snapshot.lesson is None, self._display
        display.show(
            phase="playing",
            game=self._listing.name,
            rules_version=self._listing.rules_version,
            seats=tuple(Sitter(name, seat != LEARNER) for seat, name in enumerate(self._names)),
            seat=LEARNER,
            people=(LEARNER,),
            view=exercise.state.view(LEARNER),
            my_turn=bool(answers),
            can_skip=not answers,
            lesson=lesson,
        )
        if is_first:
            display.report(Started(None, resumed=False))
        self.tell_news(exercise)
        display.report(Taught(lesson))
        if answers:
            display.report(YourTurn(LEARNER))

    @property
    def answers(self) -> Sequence[str]:
        """To the step that is shown, the model answer first."""
        return lesson.moves if (lesson := self._display.snapshot.lesson) else ()

    def show_answer(self) -> None:
        self._amend(task=Sentence("lesson.answer", "Try `{example}`.", example=self.answers[0]))

    def offer_game(self, exercise: Exercise) -> None:
        self._display.show(view=exercise.state.view(LEARNER), my_turn=False, can_skip=True)
        self._amend(
            number=self._total,
            title=Sentence("lesson.last.title", "Your first game"),
            text=Sentence(
                "lesson.last.text",
                "Now for a real game, against a bot. There `hint` suggests a move, `undo` takes "
                "yours back, and `rules` has all the details.",
            ),
            task=Sentence("lesson.last.task", "Press Enter to play, or type `quit`."),
            moves=(),
            buttons=(_PLAY, _QUIT),
        )

    def tell_news(self, exercise: Exercise) -> None:
        for happening in exercise.take_news():
            self._steps += 1
            self._tell(happening)

    def notation(self, state: State[Any], shown: Sequence[int] = ()) -> Notation[Any]:
        """On the learner's view, with the cards that a move shows."""
        (view := state.view(LEARNER)).learn({slot: state.face(slot) for slot in shown})
        return load(*self._listing.edition).notation(view, self._names, LEARNER)

    def wipe(self) -> None:
        self._display.show(**vars(Snapshot()))

    def _amend(self, **changes: Any) -> None:
        assert self._display.snapshot.lesson
        lesson = self._display.snapshot.lesson._replace(**changes)
        self._display.show(lesson=lesson)
        self._display.report(Taught(lesson))

    def _tell(self, happening: Happening) -> None:
        before, after, move, outcome = happening
        notation, report = self.notation(before, move.cards if move else ()), self._display.report
        if move:
            report(Moved(self._steps, before.due(), notation.format(move)))
            report(Told(tuple(notation.tell_move(move, after.view(LEARNER))), mover=before.mover))
            return
        if isinstance(request := before.awaits(), Chance) and request.dice:
            report(Rolled(self._steps, tuple(die + 1 for die in outcome)))
        report(Told(tuple(notation.tell_served(outcome, after.view(LEARNER)))))
