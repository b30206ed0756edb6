"""One lesson as it is played, under the game's real rules and with set luck."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from copy import copy, deepcopy
from fnmatch import fnmatchcase
from typing import Any, NamedTuple, Self

from engines.dealer import Dealer
from engines.game import Notation, State
from engines.lessons.course import BadCourse, Course, Step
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
        self._answers: dict[str, Move] = {}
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
    def step(self) -> Step:
        return self.lesson.steps[self._at]

    @property
    def answers(self) -> list[Move]:
        """Those that this step accepts, the model answer first."""
        return [*self._answers.values()]

    def take_news(self) -> list[Happening]:
        news, self._news = self._news, []
        return news

    def attempt(self, move: Move) -> None:
        """Make the learner's move, or raise BadMove and change nothing."""
        self.state.check(move)
        step = self.step
        if not (self._is_among(move, step.accept) and self._gains_enough(move)):
            answers = (answer for moves, answer in step.mistakes if self._is_among(move, moves))
            raise WrongMove(next(answers, step.otherwise or _OTHER_MOVE))
        self._play(move, step.place)
        self._answers = self._acceptable() if step.repeat else {}
        if not self._answers:
            self._next_step()

    def go_on(self) -> None:
        """With the model answer, if a move is wanted."""
        if self._answers:
            self.attempt(next(iter(self._answers.values())))
        else:
            self._next_step()

    def finish(self) -> None:
        while not self.is_done:
            self.go_on()

    def branches(self) -> Iterator[Self]:
        """A copy for each answer, with that answer given."""
        for move in self._answers.values():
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
        self._at, self._answers = self._at + 1, {}
        if not self.is_done:
            self._begin_step()

    def _begin_step(self) -> None:
        step = self.step
        self._play_lines(step.before, step.place)
        self._answers = self._acceptable()
        if step.accept and self.state.mover != LEARNER:
            raise self._flaw(step.place, Sentence("course.not-due", "the learner is not to move"))
        if step.accept and not self._answers:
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

    def _acceptable(self) -> dict[str, Move]:
        fitting = self._matching(self.step.accept)
        return {text: move for text, move in fitting.items() if self._gains_enough(move)}

    def _gains_enough(self, move: Move) -> bool:
        least = self.state.scores()[LEARNER] + self.step.gain
        return not self.step.gain or self._after(move).scores()[LEARNER] >= least

    def _matching(self, patterns: Iterable[str]) -> dict[str, Move]:
        """The learner's legal moves that fit, by their text."""
        found: dict[str, Move] = {}
        if self.state.mover != LEARNER:
            return found
        notation = self._notation()
        for pattern in patterns:
            if {*"*?["} & {*pattern}:
                listed = {notation.format(move): move for move in notation.view.moves()}
                found |= {text: move for text, move in listed.items() if fnmatchcase(text, pattern)}
                continue
            try:
                self.state.check(move := notation.parse(pattern))
            except BadMove:
                continue
            found[notation.format(move)] = move
        return found

    def _is_among(self, move: Move, patterns: Sequence[str]) -> bool:
        """A move may have many spellings, and the rules list only one of those that come to the
        same: so it is known by what it does, too.
        """
        text, fitting = self._notation().format(move), self._matching(patterns)
        if text in fitting or any(fnmatchcase(text, pattern) for pattern in patterns):
            return True
        result = self._after(move).public()
        return any(self._after(other).public() == result for other in fitting.values())

    def _after(self, move: Move) -> State[Any]:
        (after := self.state.copy()).apply(move)
        return after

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
