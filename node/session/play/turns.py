"""Who moves for our seats: a line that a person typed, a standing refusal, or a bot.

`take`, `answer` and `attend` each give the move that is to be played now, if there is one.
"""

from collections import deque
from functools import partial
from typing import TYPE_CHECKING, Any

from engines.sentences import Sentence, all_of
from engines.terms import BadMove, Move
from node.session.desk import Desk
from node.session.play.bots import Bots
from node.session.play.follower import Follower
from node.session.play.requests import CONTINUED
from node.session.play.stale import Freshness, StaleAnswers
from node.session.play.thinking import Thinking
from node.session.refusal import GAME_OVER, Refusal, read_level, refused_move
from node.view.answers import present
from node.view.captions import level_name
from node.view.commands import WORDS, is_yes, moves_in, split_command
from node.view.events import Lapsed, Question, Refused, YourTurn
from protocol.effects import Effects, Save
from protocol.text import printable

if TYPE_CHECKING:
    from engines.game import Notation

_LONGEST_QUOTE = 40
RESIGNED = Sentence("turn.resigned", "you have no seat to play any more")
_NO_MOVE = Sentence("move.blank", "there is no move on that line; `moves` lists some")


class Turns:
    def __init__(self, game: Follower, bots: Bots, desk: Desk) -> None:
        self._game, self._bots, self._settings = game, bots, desk.settings
        self._tasks, self._display = desk.tasks, desk.display
        self._person = desk.keyboard.has_typist
        self._keyboard, self._waiting = desk.keyboard, desk.keyboard.lines
        self.thinking, self.stale = Thinking(game, bots, desk), StaleAnswers(person=self._person)
        self._commands: deque[str] = deque()  # the rest of a line
        self._typist, self._typed_in = 0, (0, 0)  # the seat that typed it, and in which turn
        self._question: tuple[bytes, Move] | None = None
        self._announced = b""
        self._starts_line = False  # the next move

    @property
    def busy(self) -> bool:
        """Whether a typed line has moves left in it, or an offer is about to be declined."""
        return bool(self._commands and not self._question) or self._standing_refusal() is not None

    @property
    def asking(self) -> bool:
        return self._question is not None

    @property
    def announced(self) -> bool:
        """Whether the console has been told that a move is due here."""
        return self._announced == self._head

    def take(self, line: str) -> Move | None:
        """A line of moves. A blank one hurries the bots."""
        if not line:
            self.thinking.skip()
            return None
        self._drop(self.stale.drop_held())
        if self._keyboard.is_fresh:
            self.stale.forget()
        match self.stale.judge(line):
            case Freshness.FRESH:
                return self._begin_line(line)
            case Freshness.STALE:
                self._drop(line)
        return None

    def answer(self, line: str) -> Move | None:
        assert self._question
        (head, move), self._question = self._question, None
        if is_yes(line) and head == self._head and self._game.person_due is not None:
            self.stale.close()
            return move
        self._commands.clear()
        self._display.report(Refused(Sentence("move.not-made", "that move was not made"), ""))
        return None

    def cancel(self, *, is_owed: bool = True) -> None:
        """The decision that was asked for is no longer wanted, nor the rest of a line."""
        self._commands.clear()
        self._announced = b""
        self.stale.cancel(is_owed=is_owed)
        self._drop(self.stale.drop_held())
        if self._question:
            self._question = None
            self._display.report(Lapsed())

    def forget(self) -> None:
        """After our own undo or resignation. Alone it is done at once, and so answers the turn."""
        if not self._game.status.others:
            self.stale.close()
        self.cancel(is_owed=not self._person)

    def attend(self, *, holding_bots: bool = False) -> Move | None:
        status = self._game.status
        if status.log.finished or self._typed_in != self._turn():
            self._commands.clear()
        if self.stale.is_open and not self.announced:
            self.cancel()
        self.thinking.attend()
        if (seat := status.seat_to_play) is None:
            return None
        if refusal := self._forced_refusal(seat):
            return refusal
        if self._question:
            return None
        if level := self._bots.level(seat):
            self._starts_line |= seat != self._bots.out_of_time
            move = self.thinking.move(seat, level)
            return None if holding_bots else move
        if refusal := self._standing_refusal():
            self.stale.close()
            self._starts_line = False
            return refusal
        if self._commands and seat == self._typist:
            return self._next_command(seat)
        if line := self.stale.release():
            return self._begin_line(line)
        if not (self.announced or self._is_late_answer_waiting()):
            self._commands.clear()
            self._announced = self._head
            self.stale.open(partial(_starts_with_move, self._game.notation(seat)))
            self._display.report(YourTurn(seat))
            self._tasks.wake()
        return None

    def marks(self) -> Effects:
        """What the save is to say of the move that is about to be played."""
        step, seat = self._game.status.log.steps, self._game.status.seat_to_play
        starts_line, self._starts_line = self._starts_line, False
        if seat in self._bots.people and self._game.person_due is None:
            yield Save(("stand-in", step))  # for the history
        if seat in self._bots.people and not starts_line:
            yield Save((CONTINUED, step))

    def give_to_bot(self, level: str) -> None:
        seat = self._game.seat
        if seat not in self._bots.players:
            raise Refusal(RESIGNED)
        self._bots.stand_ins[seat] = level = read_level(level)
        self._commands.clear()
        self.stale.close()
        self._drop(self.stale.drop_held())
        self._display.notify(
            Sentence(
                "bot.stands-in",
                "A bot ({level}) plays your seat; `back` takes it again.",
                level=level_name(level),
            )
        )

    def take_back(self) -> None:
        shown, stand_ins = self._game.seat, self._bots.stand_ins
        if not self._bots.players:
            raise Refusal(RESIGNED)
        if not stand_ins:
            raise Refusal(Sentence("bot.not-standing-in", "no bot has a seat of yours"))
        seat = shown if shown in stand_ins else next(reversed(stand_ins))
        del stand_ins[seat]
        if self._game.person_due == seat:
            self._announced = b""
        name = self._game.charter.names[seat]
        self._display.notify(Sentence("bot.stands-down", "{name} is playing again.", name=name))

    @property
    def _head(self) -> bytes:
        return self._game.status.log.head

    def _begin_line(self, line: str) -> Move | None:
        if (seat := self._game.person_due) is None:
            raise Refusal(self._why_not())
        self._typist, self._typed_in, self._starts_line = seat, self._turn(), True
        self._commands = deque(moves_in(line))
        if not self._commands:
            raise Refusal(_NO_MOVE)
        return self._next_command(seat)

    def _forced_refusal(self, seat: int) -> Move | None:
        """Of an offer that was withdrawn, or not answered in time: no bot trades for a person."""
        game, is_late = self._game, seat == self._bots.out_of_time
        refusal = game.notation(seat).refusal() if is_late or game.status.is_withdrawn else None
        name = game.charter.names[seat]
        if is_late and game.clock.strike():
            self._starts_line = True
            self._display.notify(_time_is_up(name, declines=bool(refusal)), rings=True)
            self.cancel()
        elif refusal and self.stale.is_open:
            self._starts_line = False
            self.cancel()
        return refusal

    def _is_late_answer_waiting(self) -> bool:
        """If so it goes first: once a new turn is announced, it might be taken for its answer."""
        is_move = bool(self._waiting) and split_command(self._waiting[0])[0] not in WORDS
        return is_move and self.stale.is_owed

    def _drop(self, line: str | None) -> None:
        if line:
            self._display.notify(
                Sentence(
                    "move.too-late",
                    "'{line}' was not played: it answers a turn that was cancelled.",
                    line=printable(line)[:_LONGEST_QUOTE],
                )
            )

    def _next_command(self, seat: int) -> Move | None:
        notation = self._game.notation(seat)
        unplayed, command = "; ".join(self._commands), self._commands.popleft()
        try:
            command, *rest = notation.split(command) or [command]
            self._commands.extendleft(reversed(rest))
            move = notation.parse(command)
            notation.view.check(move)
        except BadMove as refusal:
            self._commands.clear()
            self._display.report(refused_move(refusal, command, unplayed, self._display.snapshot))
            self._tasks.wake()
            return None
        if self._person and self._settings.questions and (doubt := self._doubt(notation, move)):
            self._question = (self._head, move)
            self._display.report(Question(doubt))
            return None
        self.stale.close()
        return move

    def _doubt(self, notation: "Notation[Any]", move: Move) -> str | None:
        snapshot = self._display.snapshot
        presenter = present(snapshot.listing, notation, [sitter.bot for sitter in snapshot.seats])
        for text, asks in presenter.cautions(move):
            if asks:
                return Sentence("move.doubt", "{caution} Play it anyway?", caution=text)
        return None

    def _standing_refusal(self) -> Move | None:
        seat = self._game.person_due
        if seat is None or self._settings.offers or seat == self._game.status.log.state.active:
            return None  # the active player still hears a counter to their own offer
        return self._game.notation(seat).refusal()

    def _turn(self) -> tuple[int, int]:
        state = self._game.status.log.state
        return state.round_number, state.active

    def _why_not(self) -> Sentence:
        if self._game.status.log.finished:
            return GAME_OVER
        if not self._bots.players:
            return RESIGNED
        if self._game.seat in self._bots.stand_ins:
            return Sentence("turn.bot-plays", "a bot is playing your seat; `back` takes it again")
        if self._bots.out_of_time in self._bots.players:
            return Sentence("turn.out-of-time", "your time ran out: a bot is ending this turn")
        waiting = self._game.waiting()
        names = all_of(waiting.names) if waiting else Sentence("turn.the-table", "the table")
        return Sentence("turn.not-yours", "it is not your turn: waiting for {names}", names=names)


def _time_is_up(name: str, *, declines: bool) -> Sentence:
    if declines:
        return Sentence("clock.declined", "{name}'s time is up: the offer is declined.", name=name)
    return Sentence("clock.up", "{name}'s time is up: a bot moves, for this turn only.", name=name)


def _starts_with_move(notation: "Notation[Any]", line: str) -> bool:
    command, *_ = moves_in(line) or [""]
    try:
        first, *_ = notation.split(command) or [command]
        notation.view.check(notation.parse(first))
    except BadMove:
        return False
    return True
