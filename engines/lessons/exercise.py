"""One lesson as it is played, under the game's real rules and with set luck."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from copy import copy, deepcopy
from typing import Any, NamedTuple, Self

from engines.dealer import Dealer
from engines.game import Notation, State
from engines.lessons.choices import Choices
from engines.lessons.course import BadCourse, Course, LessonStep
from engines.registry import game_of
from engines.sentences import Sentence, series
from engines.terms import BadMove, Chance, Move, Setup

LEARNER = 0  # the seat
RIVALS = ("Ada", "Bix", "Cog")
_MOST_EXAMPLES = 8
_OTHER_MOVE = Sentence(
    "lesson.other-move",
    "The rules allow that, but this lesson is after another move. Try again, or type `hint`.",
)


class WrongMove(BadMove):
    """The rules allow it, but the lesson asks for another."""


class Happening(NamedTuple):
    """A move, or a request that was served. Both states know every face."""

    before: State[Any]
    after: State[Any]
    move: Move | None
    outcome: Sequence[int] = ()


class Exercise:
    """What changes the position raises BadCourse if the file's moves do not fit it."""

    def __init__(self, course: Course, index: int) -> None:
        self._course, self.lesson = course, course.lessons[index]
        self._game = game_of(course.listing)
        self._at = 0
        self._news: list[Happening] = []
        self.state: State[Any]
        self._dealer: Dealer
        self._choices: Choices
        self.answers: list[Move] = []  # that the step accepts, the model answer first
        if self.lesson.seed is None:
            (earlier := Exercise(course, index - 1)).finish()
            self.state, self._dealer = earlier.state, earlier._dealer
        else:
            self.state, self._dealer = self._start(), Dealer(self.lesson.seed)
        self._dice = deque(self.lesson.dice)
        self._serve(self.lesson.place)
        self._play_lines(self.lesson.opening, self.lesson.place)
        self._news.clear()
        self._begin_step()

    @property
    def is_done(self) -> bool:
        return self._at == len(self.lesson.steps)

    @property
    def step(self) -> LessonStep:
        return self.lesson.steps[self._at]

    def take_news(self) -> list[Happening]:
        news, self._news = self._news, []
        return news

    def attempt(self, move: Move) -> None:
        """Make the learner's move, or raise BadMove and change nothing."""
        self.state.check(move)
        step, fits = self.step, self._choices.fits
        if not (fits(move, step.accept) and self._gains_enough(move)):
            answers = (answer for moves, answer in step.mistakes if fits(move, moves))
            raise WrongMove(next(answers, step.otherwise or _OTHER_MOVE))
        self._play(move, step.place)
        if step.repeat:
            self._find_answers()
        if not (step.repeat and self.answers):
            self._next_step()

    def go_on(self) -> None:
        """With the model answer, if a move is wanted."""
        if self.answers:
            self.attempt(self.answers[0])
        else:
            self._next_step()

    def finish(self) -> None:
        while not self.is_done:
            self.go_on()

    def branches(self) -> Iterator[Self]:
        """A copy for each answer, with that answer given."""
        for move in self.answers:
            twin = copy(self)
            twin._dealer, twin._dice, twin._news = deepcopy(self._dealer), copy(self._dice), []
            twin.attempt(move)
            yield twin

    def _start(self) -> State[Any]:
        game, players = self._game, self._course.listing.players[0]
        cards, chosen = game.read_cards(None), dict(enumerate(self._course.decks))
        seats = range(players if self._course.listing.has_decks else 0)
        decks = tuple(game.read_deck(cards, chosen.get(seat), seat) for seat in seats)
        state: State[Any] = game.start(Setup(players, None, cards, decks))
        return state

    def _next_step(self) -> None:
        self._at, self.answers = self._at + 1, []
        if not self.is_done:
            self._begin_step()

    def _begin_step(self) -> None:
        step = self.step
        self._play_lines(step.before, step.place)
        self._find_answers()
        if step.accept and self.state.mover != LEARNER:
            raise self._flaw(step.place, Sentence("course.not-due", "the learner is not to move"))
        if step.accept and not self.answers:
            flaw = Sentence(
                "course.no-answer",
                "nothing in `accept` is legal; some moves that are: {examples}",
                examples=self._examples(),
            )
            raise self._flaw(step.place, flaw)

    def _play_lines(self, lines: Iterable[str], place: str) -> None:
        for text in (text.strip() for line in lines for text in line.split(";")):
            try:
                self.state.check(move := self._notation().parse(text))
            except BadMove as refusal:
                flaw = Sentence(
                    "course.illegal",
                    "`{example}` cannot be played ({why}); some moves that can: {examples}",
                    example=text,
                    why=refusal.reason,
                    examples=self._examples(),
                )
                raise self._flaw(place, flaw) from None
            self._play(move, place)

    def _play(self, move: Move, place: str) -> None:
        before, self.state = self.state, self.state.copy()
        self.state.apply(move)
        self._news.append(Happening(before, self.state, move))
        self._serve(place)

    def _serve(self, place: str) -> None:
        while self.state.mover is None and not self.state.over:
            before, self.state = self.state, self.state.copy()
            if isinstance(request := before.awaits(), Chance) and request.dice and self._dice:
                outcome = [die - 1 for die in self._dice.popleft()]
                fits = (die in range(b) for die, b in zip(outcome, request.bounds, strict=True))
                if len(outcome) != len(request.bounds) or not all(fits):
                    flaw = Sentence("course.other-dice", "a roll in `dice` does not fit the dice")
                    raise self._flaw(place, flaw)
                self.state.serve(outcome)
            else:
                outcome = self._dealer.serve_one(self.state)
            self._news.append(Happening(before, self.state, None, outcome))

    def _find_answers(self) -> None:
        self.answers = []
        if self.state.mover == LEARNER:
            self._choices = Choices(self.state, self._notation())
            self.answers = [*filter(self._gains_enough, self._choices.fitting(self.step.accept))]

    def _gains_enough(self, move: Move) -> bool:
        return not self.step.gain or self._choices.gain(move) >= self.step.gain

    def _notation(self) -> Notation[Any]:
        seat = self.state.due()
        names = ["learner", *RIVALS][: self.state.players]
        return self._game.notation(self.state.view(seat), names, seat)

    def _examples(self) -> str:
        texts = [] if self.state.over else map(self._notation().format, self.state.moves())
        return series([f"`{text}`" for text in texts][:_MOST_EXAMPLES])

    def _flaw(self, place: str, what: str) -> BadCourse:
        return BadCourse(self._course.listing.lessons, place, what)


def rehearse(course: Course) -> None:
    """Give each answer that each step accepts, and go on from it to the end. Raises BadCourse."""
    for index in range(len(course.lessons)):
        exercise = Exercise(course, index)
        while not exercise.is_done:
            for branch in exercise.branches():
                branch.finish()
            exercise.go_on()
