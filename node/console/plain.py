"""The console in sentences, with no drawings or colour, for screen readers and logs."""

import asyncio
import sys
from collections import defaultdict, deque
from collections.abc import Iterable

from engines.sentences import Explained, Sentence, all_of
from node.console.log_lines import styled
from node.console.standard import is_terminal, is_typed_at
from node.console.streams import Output, relay
from node.console.toolkit.text import ascii_drawing, harmless
from node.view import captions, events
from node.view.answers import answer, breakdown, presenter_of
from node.view.events import Event, Session, Snapshot
from node.view.interludes import lobby_view, suggested
from node.view.language import capital
from node.view.links import described
from node.view.logbook import Logbook, entry_lines
from node.view.review import spoken
from node.view.score import score_in_brief

_PAST_LINES = 8
_MOVES_READ_OUT = 12
_HEADINGS = {
    "moves": Sentence("spoken.moves", "Some moves that you could make:"),
    "recap": Sentence("spoken.recap", "Since your last turn:"),
}
_PATIENCE = 2.0  # seconds for which a wait must last before it is worth a sentence
_WITHIN_THE_PAST = (events.Changed, events.Started, events.Moved, events.Rolled)


async def attend(session: Session, *, read_input: bool, ascii_only: bool) -> None:
    voice = Voice(ascii_only)
    announcer = _Announcer(session, voice, read_input)
    try:
        await relay(session, announcer.report, voice, read_input=read_input)
    finally:
        announcer.stop_waiting()


class Voice(Output):
    def __init__(self, ascii_only: bool) -> None:
        super().__init__()
        self._ascii_only = ascii_only

    def say(self, *lines: str) -> None:
        for line in map(harmless, lines):
            self.write(ascii_drawing(line) if self._ascii_only else line)

    def show_code(self, rows: Iterable[str]) -> None:
        """The one drawing, as it is for a camera. It is black on white in any terminal."""
        if is_terminal(sys.stdout) and not self._ascii_only:
            for row in rows:
                self.write(f"\x1b[30;107m{row}\x1b[0m")

    def ring(self) -> None:
        if is_terminal(sys.stdout):
            self.write("\a")


def not_done(reason: str) -> str:
    return Sentence("spoken.refused", "Not done: {reason}", reason=reason)


class _Announcer:
    def __init__(self, session: Session, voice: Voice, listening: bool) -> None:
        self._session = session
        self._say, self._ring = voice.say, voice.ring
        self._show_code = voice.show_code
        self._listening = listening  # whether commands are read
        self._typed_at = listening and is_typed_at()  # asked now, before the input is taken over
        self._log = Logbook()
        self._before = Snapshot()
        self._past: deque[str] = deque(maxlen=_PAST_LINES)
        self._secrets: defaultdict[int, list[str]] = defaultdict(list)  # kept for a seat's turn
        self._keyboard: int | None = None  # the seat that was last asked to move
        self._taught: events.LessonView | None = None
        self._reminder: asyncio.TimerHandle | None = None

    def report(self, event: Event) -> None:
        snapshot = self._session.snapshot
        if isinstance(event, events.Told) and event.past:
            self._log.add(event)
            self._past.extend(event.lines(_only_person(snapshot)))
            return
        if self._past and not isinstance(event, _WITHIN_THE_PAST):
            self._say(Sentence("spoken.past", "The last things that happened:"), *self._past)
            self._past.clear()
        self._say(*self._sentences(event, snapshot))
        if events.rings(event):
            self._ring()
        self._note_changes(snapshot)

    def _sentences(self, event: Event, snapshot: Snapshot) -> Iterable[str]:
        match event:
            case events.Listening(address, table):
                yield Sentence("spoken.open", "Table {id} is open at {at}.", id=table, at=address)
            case events.Serving() | events.SeatLink():
                self._show_code(event.code)
                yield from (line for lines in described(event) for line in lines if line)
            case events.Started() | events.YourTurn() if snapshot.lesson:
                pass
            case events.Taught(lesson):
                yield from self._lesson(lesson, snapshot)
            case events.Learnt():
                yield Sentence("spoken.learnt", "That was the last lesson.")
            case events.Started(resumed=resumed):
                yield from self._opening_words(snapshot, resumed)
            case events.YourTurn(seat):
                yield from self._turn(snapshot, seat)
            case events.WentBack():
                self._keyboard = None  # so that the position is read out again
            case events.Told():
                yield from self._told(event, snapshot)
            case events.Chatted() | events.Notice():
                self._log.add(event)
                yield from (styled(line)[0] for line in entry_lines(event, None))
            case events.Refused(message):
                yield not_done(message)
            case events.Question(text):
                yield Sentence("spoken.question", "{text} Type yes or no.", text=text)
            case events.Hints():
                yield from captions.hint_lines(event)
            case events.Reviewed(review):
                yield from spoken(review)
            case events.Asked():
                yield from self._answer(event, snapshot)
            case events.Ended():
                yield from _ending(event, snapshot)
                if self._typed_at and snapshot.people:
                    yield Sentence("spoken.review", "Type review for your mistakes and your luck.")
                    yield Sentence("spoken.rematch", "Type rematch to play again, or quit.")

    def _answer(self, asked: events.Asked, snapshot: Snapshot) -> list[str]:
        try:
            lines = answer(asked, snapshot, self._log, _MOVES_READ_OUT)
        except Explained as refusal:
            return [not_done(refusal.reason)]
        return [_HEADINGS[asked.command], *lines] if asked.command in _HEADINGS else lines

    def _opening_words(self, snapshot: Snapshot, resumed: bool) -> Iterable[str]:
        game, who = captions.game_title(snapshot.game, snapshot.variant), _company(snapshot)
        if resumed:
            yield Sentence("spoken.resumed", "{game} goes on, with {names}.", game=game, names=who)
        else:
            yield Sentence("spoken.begun", "{game} begins, with {names}.", game=game, names=who)
        if (seat := _only_person(snapshot)) is not None:
            yield Sentence("spoken.you", "You are {name}.", name=snapshot.names[seat])
        if snapshot.view is not None and (aim := presenter_of(snapshot).aim):
            yield aim
        if self._listening:
            yield Sentence("spoken.help", "Type help for the commands, or rules to learn the game.")

    def _told(self, told: events.Told, snapshot: Snapshot) -> Iterable[str]:
        self._log.add(told)
        if len(snapshot.people) > 1:
            for seat, lines in told.private.items():
                self._secrets[seat] += [line for line in lines if line not in told.public]
        return told.lines(_only_person(snapshot))

    def _turn(self, snapshot: Snapshot, seat: int) -> Iterable[str]:
        name = snapshot.names[seat]
        if len(snapshot.people) > 1 and seat != self._keyboard:
            yield Sentence(
                "spoken.pass",
                "Pass the keyboard to {name}. What follows is for {name} alone.",
                name=name,
            )
        yield from self._secrets.pop(seat, ())
        # Within a turn of many moves, the log has said what changed, and `board` says the rest.
        if not seat == self._keyboard == self._log.last_mover():
            yield from presenter_of(snapshot).spoken()
        self._keyboard = seat
        prompt = capital(snapshot.notation().prompt())
        yield Sentence("spoken.turn", "Your turn, {name}. {prompt}", name=name, prompt=prompt)
        if snapshot.clock:
            yield _time_left(snapshot, snapshot.clock)

    def _lesson(self, lesson: events.LessonView, snapshot: Snapshot) -> Iterable[str]:
        before, self._taught = self._taught, lesson
        if before is None:
            yield Sentence(
                "spoken.lessons", "Type skip to leave a lesson, or help for the commands."
            )
        is_new = before is None or before.title != lesson.title
        if is_new:
            yield captions.lesson_heading(lesson)
        if before is None or before.text != lesson.text:
            if lesson.moves and (is_new or self._log.last_mover() != snapshot.seat):
                yield from presenter_of(snapshot).spoken()
            yield lesson.text
        if lesson.moves or self._typed_at:
            yield lesson.task

    def _note_changes(self, now: Snapshot) -> None:
        before, self._before = self._before, now
        if before.phase == "over" != now.phase or events.is_another_lesson(before, now):
            self._log.forget_game()
            self._secrets.clear()
            self._keyboard = None
        if now.busy and now.busy != before.busy:
            self._say(Sentence("spoken.busy", "{work}.", work=now.busy))
        if now.phase == "lobby":
            self._note_lobby(before, now)
        if now.connected != before.connected:
            again = Sentence("spoken.connected", "Connected again.")
            self._say(again if now.connected else captions.CONNECTION_LOST)
        if now.suggestion and not before.suggestion:
            self._say(suggested(now.suggestion))
        if now.alert and now.alert != before.alert:
            self._say(now.alert)
        had = before.clock.seconds if before.clock else 0
        if now.my_turn and now.clock and now.clock.seconds <= captions.HURRY_SECONDS < had:
            self._say(_time_left(now, now.clock))
        if _awaited(now) != _awaited(before):
            self.stop_waiting()
            if now.waiting:
                self._reminder = asyncio.get_running_loop().call_later(_PATIENCE, self._remind)

    def _remind(self) -> None:
        now = self._before
        self._say(Sentence("spoken.waiting", "Waiting for {names}.", names=all_of(_awaited(now))))
        if now.clock:
            self._say(_time_left(now, now.clock))

    def _note_lobby(self, before: Snapshot, now: Snapshot) -> None:
        arrived = before.phase != "lobby"
        if now.seats and (arrived or now.seats != before.seats):
            self._say(
                Sentence(
                    "spoken.lobby",
                    "At the table for {game}: {names}. {count} seat free.",
                    "At the table for {game}: {names}. {count} seats free.",
                    game=captions.game_title(now.game, now.variant),
                    names=_company(now),
                    count=sum(seat.is_free for seat in lobby_view(now).chairs),
                )
            )
        if now.invitations and (arrived or now.invitations != before.invitations):
            self._say(Sentence("spoken.invite", "Friends can join by typing:"), *now.invitations)
        if arrived and now.hosting and self._listening:
            self._say(
                Sentence("spoken.host", "Type add to seat a bot, start to begin now, or help.")
            )

    def stop_waiting(self) -> None:
        if self._reminder:
            self._reminder.cancel()


def _time_left(snapshot: Snapshot, clock: events.Countdown) -> str:
    return Sentence(
        "spoken.clock",
        "{name} has {count} second left.",
        "{name} has {count} seconds left.",
        name=snapshot.names[clock.seat],
        count=clock.seconds,
    )


def _only_person(snapshot: Snapshot) -> int | None:
    """Whose secrets may be read out at any time: nobody's, if the keyboard is shared."""
    return snapshot.seat if len(snapshot.people) <= 1 else None


def _awaited(snapshot: Snapshot) -> tuple[str, ...]:
    return snapshot.waiting.names if snapshot.waiting else ()


def _company(snapshot: Snapshot) -> str:
    seated = [sitter for sitter in snapshot.seats if sitter.name]
    names = [
        captions.aside(s.name, captions.role(s)) if s.bot or s.away else s.name for s in seated
    ]
    return all_of(names or [Sentence("spoken.nobody", "nobody yet")])


def _ending(ended: events.Ended, snapshot: Snapshot) -> Iterable[str]:
    yield Sentence("spoken.over", "The game is over.")
    yield from captions.score_lines(snapshot.names, breakdown(snapshot))
    yield captions.final_scores(snapshot.names, ended.scores)
    yield captions.outcome(snapshot, ended.winners)
    if snapshot.score and snapshot.score.games > 1:
        yield score_in_brief(snapshot.score)
    yield captions.checked(snapshot)
    if ended.save:
        yield Sentence("spoken.saved", "The game is saved in {path}", path=str(ended.save))
