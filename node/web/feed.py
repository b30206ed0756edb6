"""What a session has told, kept for pages that come and go, and the lines that they may send it."""

import secrets
import time
from collections.abc import Callable

from engines.sentences import Sentence
from node.games.loading import names_a_file
from node.session.desk import Desk
from node.session.refusal import Refusal
from node.view import events
from node.view.commands import is_command, leaves_question_open, split_command
from node.view.events import Event, Snapshot
from node.view.logbook import Logbook

_MOVING_SECONDS = 2.0  # for which a move that has had no answer keeps another out
_NO_FILES = Sentence("web.no-deck-files", "a browser can choose only among the listed decks")


class Feed:
    def __init__(self, submit: Callable[[str], None], desk: Desk | None = None) -> None:
        self.desk = desk
        self.snapshot = Snapshot()
        self.log = Logbook()
        self.ended: events.Ended | None = None
        self.question = ""
        self.chapter = 0  # it counts the logs that have been begun
        self.position = 0  # and the views that have been shown
        self._submit = submit
        self._nonce = secrets.token_hex(4)
        self._moving_until = 0.0

    @property
    def stamp(self) -> str:
        """What a line must come with. It is good for one, and for a move only in this position."""
        return f"{self._nonce}.{self.position}"

    def report(self, event: Event, snapshot: Snapshot) -> None:
        before, self.snapshot = self.snapshot, snapshot
        if snapshot.view is not before.view:
            self.position += 1
        if snapshot.view is not before.view or not isinstance(event, events.Changed):
            self._moving_until = 0.0
        if (snapshot.phase, snapshot.seat) != (before.phase, before.seat):
            self.question = ""
        if before.phase == "over" != snapshot.phase:
            self.log.forget_game()
            self.ended = None
            self.chapter += 1
        if events.is_another_lesson(before, snapshot):
            self.log = Logbook()
            self.chapter += 1
        if snapshot.request not in ("", before.request):
            self._renew()
        match event:
            case events.Told() | events.Chatted() | events.Notice():
                self.log.add(event)
            case events.Ended():
                self.ended = event
            case events.Question(text):
                self.question = text
                self._renew()
            case events.Lapsed():
                self.question = ""

    def admits(self, line: str, stamp: str) -> bool:
        """Not a second tap, nor a line that was sent again. Raises Refusal."""
        word, rest = split_command(line)
        if stamp.partition(".")[0] != self._nonce:
            return False
        if word == "deck" and rest and not self._is_no_file(rest):
            raise Refusal(_NO_FILES)
        is_fresh = stamp == self.stamp and time.monotonic() >= self._moving_until
        return is_fresh or not self._is_move(line)

    def _is_move(self, line: str) -> bool:
        word, _ = split_command(line)
        return bool(word) and not (self.question or is_command(word, self.snapshot))

    def submit(self, line: str) -> None:
        """From a page, or from the terminal."""
        if self._is_move(line):
            self._moving_until = time.monotonic() + _MOVING_SECONDS
        if not leaves_question_open(line, self.snapshot):
            self.question = ""
        self._renew()
        self._submit(line)

    def _renew(self) -> None:
        self._nonce = secrets.token_hex(4)

    def _is_no_file(self, choice: str) -> bool:
        """In any phase, as a line may wait for a lobby. Some game's moves may start with `deck`."""
        lobby = self.snapshot.arrangement
        listed = [name.casefold() for name in lobby.decks] if lobby else []
        return (choice.casefold() in listed or self.snapshot.my_turn) and not names_a_file(choice)
