"""Taking someone through a game's lessons, a typed line at a time."""

from collections import deque
from functools import partial

from engines import listing_of
from engines.lessons.course import read_course
from engines.lessons.exercise import Exercise, WrongMove
from engines.sentences import Sentence
from engines.terms import BadMove
from node.net.background import in_thread
from node.session import openings
from node.session.desk import Desk
from node.session.lessons.blackboard import Blackboard
from node.session.outcomes import Enrolled, Outcome, Stopped
from node.session.refusal import Refusal, check_stands_alone, refused, refused_move
from node.session.seating import Seating
from node.view.commands import WORDS, moves_in, split_command
from node.view.events import Asked, Learnt

_REST_SECONDS = 60.0  # a line ends it sooner
_NO_MOVE = Sentence("lesson.no-move", "There is no move to make just now.")
_MOVE_FIRST = Sentence(
    "lesson.move-first", "This step needs a move. `hint` shows one, and `skip` leaves the lesson."
)


async def learn(seating: Seating, desk: Desk) -> Enrolled:
    """An opening: the lessons, and then this game for a person who wants it."""
    return Enrolled(seating.game, then=seating)


async def learn_only(game: str, desk: Desk) -> Enrolled:
    """An opening for someone who has a table to go to."""
    return Enrolled(game)


class Tutor:
    """A phase with no table. The rules run on a thread, as some may still have to be compiled."""

    def __init__(self, desk: Desk, cause: Enrolled) -> None:
        self._desk, self._seating = desk, cause.then
        self._course = read_course(listing_of(cause.game))
        self._board = Blackboard(desk.display, self._course, desk.options.name)
        self._index = 0  # one past the last lesson, while the game is on offer
        self._exercise: Exercise
        self._wants_game: bool | None = None  # once the lessons are over

    async def run(self) -> Outcome:
        desk, listing = self._desk, self._course.listing
        desk.display.show(game=listing.name)
        await desk.compiler.prepare(listing.edition)
        await self._open(0)
        while self._wants_game is None:
            desk.tasks.heed()
            await self._go_round()
        if not (self._wants_game and self._seating):
            return Stopped()
        self._board.wipe()
        return await openings.play(self._seating, desk)

    async def _go_round(self) -> None:
        """Only a person is waited for while there is nothing but reading to do."""
        keyboard = self._desk.keyboard
        is_moving_on = self._desk.options.auto or not (keyboard.attended or self._board.answers)
        if is_moving_on and not self._is_through:
            await self._go_on()
        elif keyboard.lines:
            await self._carry_out(keyboard.lines.popleft())
        elif keyboard.closed:
            self._wants_game = False
        else:
            await self._desk.tasks.rest(_REST_SECONDS)

    @property
    def _offers_game(self) -> bool:
        return self._seating is not None and self._desk.keyboard.attended

    @property
    def _is_through(self) -> bool:
        return self._index == len(self._course.lessons)

    async def _open(self, index: int) -> None:
        self._index = index
        if not self._is_through:
            self._exercise = await in_thread(partial(Exercise, self._course, index))
            self._board.show_step(index + 1, self._exercise)
            return
        self._desk.display.report(Learnt())
        if self._offers_game:
            self._board.offer_game(self._exercise)
        else:
            self._wants_game = False

    async def _go_on(self) -> None:
        await in_thread(self._exercise.go_on)
        await self._present()

    async def _present(self) -> None:
        self._board.tell_news(self._exercise)
        if self._exercise.is_done:
            await self._open(self._index + 1)
        else:
            self._board.show_step(self._index + 1, self._exercise)

    async def _carry_out(self, line: str) -> None:
        try:
            if line.lower() in self._board.answers:  # a game may well have a move such as `skip`
                await self._move(line)
            else:
                await self._obey(line)
        except (Refusal, BadMove) as refusal:
            self._desk.display.report(refused(refusal, ""))

    async def _obey(self, line: str) -> None:
        check_stands_alone(*split_command(line), self._desk.display.snapshot)
        match split_command(line):
            case "help" | "rules" | "goal" | "look" | "preview" | "moves" | "board" as word, rest:
                self._desk.display.report(Asked(word, rest))
            case "quit", "":
                self._wants_game = False
            case "" | "next" | "skip" | "start", "" if self._is_through:
                self._wants_game = True
            case "start", "":
                self._desk.display.report(Learnt())
                self._wants_game = self._offers_game
            case "skip", "":
                await self._open(self._index + 1)
            case "again" | "undo", "" if not self._is_through:
                await self._open(self._index)
            case "back" | "again" | "undo", "":
                await self._open(max(0, self._index - 1))
            case "" | "next", "" if not self._board.answers:
                await self._go_on()
            case _ if not self._board.answers:
                raise Refusal(_NO_MOVE)
            case "", _:
                pass
            case "next", "":
                raise Refusal(_MOVE_FIRST)
            case "hint", "":
                self._board.show_answer()
            case word, _ if word in WORDS:
                raise Refusal(
                    Sentence("lesson.not-here", "`{word}` is not for a lesson.", word=word)
                )
            case _:
                await self._move(line)

    async def _move(self, line: str) -> None:
        """A line may have many moves, and is played as far as moves are wanted."""
        commands = deque(moves_in(line))
        if not commands:
            raise Refusal(_MOVE_FIRST)
        exercise, before, refusal = self._exercise, self._exercise.state, None
        while commands and exercise.answers and not refusal:
            notation = self._board.notation(exercise.state)
            unplayed, command = "; ".join(commands), commands.popleft()
            try:
                command, *rest = notation.split(command) or [command]
                commands.extendleft(reversed(rest))
                await in_thread(partial(exercise.attempt, notation.parse(command)))
            except WrongMove as wrong:
                refusal = refused(wrong, "")
            except BadMove as bad:
                refusal = refused_move(bad, command, unplayed, self._desk.display.snapshot)
        if exercise.state is not before:
            await self._present()
        if refusal:
            self._desk.display.report(refusal)
