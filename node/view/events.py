"""All that a console knows of a session: a snapshot to draw, and events to report."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol

from engines import Listing, listing_of, load
from node.view.review import Review

if TYPE_CHECKING:
    from engines.game import Notation, State
    from protocol.lobby.offer import Offer
    from protocol.lobby.score import Score


SettingWord = Literal["game", "variant", "seats", "clock", "deck"]


class Sitter(NamedTuple):
    name: str  # empty while the seat is free
    bot: bool = False  # whether a bot is playing the seat just now
    level: str = ""  # of a bot in the lobby
    away: bool = False  # its node has gone silent


class Wait(NamedTuple):
    names: tuple[str, ...]
    since: float  # as time.time() has it


class Arrangement(NamedTuple):
    """A lobby, beyond who sits in it."""

    offer: "Offer"
    seat: int | None  # ours
    decks: tuple[str, ...]  # the ready-made ones


class Countdown(NamedTuple):
    seat: int
    seconds: int  # that are left
    running: bool  # not while the table waits on the network


class LessonView(NamedTuple):
    """The step of a lesson that is being taken."""

    number: int  # of the lesson, from 1
    total: int
    title: str
    text: str
    task: str
    moves: tuple[str, ...]  # that it accepts; none if it is only read
    buttons: tuple[tuple[str, str], ...]  # a label, and the line that it sends


class Suggestion(NamedTuple):
    level: str  # to play next
    rating: int | None  # the person's, if any game has been rated
    is_change: bool = True  # from the level that was just played


@dataclass(frozen=True)
class Snapshot:
    phase: Literal["opening", "lobby", "playing", "over"] = "opening"
    game: str = ""  # empty until it is known
    rules_version: int | None = None
    variant: str | None = None
    table: str = ""  # its short id; empty in local play
    seats: tuple[Sitter, ...] = ()
    hosting: bool = False
    arrangement: Arrangement | None = None
    score: "Score | None" = None  # of the evening, with this game once it is over
    suggestion: Suggestion | None = None  # a moment after a game against bots
    invitations: tuple[str, ...] = ()  # the exact lines that friends can type to join
    invite: str = ""  # the address for guests' browsers, if the table is served to them
    busy: str = ""  # slow work under way, such as "Thinking"
    connected: bool = True
    view: "State[Any] | None" = None  # never changed once it is here
    seat: int | None = None  # whose view it is; None for a spectator
    people: tuple[int, ...] = ()  # the seats of the people at this keyboard
    my_turn: bool = False  # a person here must move for `seat`
    waiting: Wait | None = None  # for whom, if not for a person here
    clock: Countdown | None = None  # while a person who is timed must move
    request: str = ""  # the one that `allow` or `deny` would answer
    resigned: tuple[int, ...] = ()  # seats
    is_practice: bool = False  # a move has gone back that nobody was asked about
    can_skip: bool = False  # a blank line would hurry the bots
    alert: str = ""  # what needs a person's attention, such as "Bob is silent: `drop bob`"
    rolls: int = 0  # chance events checked so far
    shuffles: int = 0  # shuffles whose proofs were checked
    lesson: LessonView | None = None

    @property
    def names(self) -> list[str]:
        return [sitter.name for sitter in self.seats]

    @property
    def names_and_holds(self) -> list[str]:
        """By seat, with those for whom a lobby holds one."""
        lobby = self.arrangement
        return [seat.name for seat in lobby.offer.seats] if lobby else self.names

    @property
    def listing(self) -> Listing:
        return listing_of(self.game, self.rules_version)

    @property
    def is_conceded(self) -> bool:
        """The game has ended by resignation, before the rules would end it."""
        return len(self.seats) - len(self.resigned) == 1 and self.phase == "over"

    def notation(self) -> "Notation[Any]":
        return load(self.game, self.rules_version).notation(self.view, self.names, self.seat)


class Changed(NamedTuple):
    """There is a new snapshot. Any other event may come with one too."""


class Listening(NamedTuple):
    address: str
    table: str


class Serving(NamedTuple):
    """The table is served to browsers."""

    url: str  # of our own seat
    invite: str  # for guests
    board: str  # for a television
    code: tuple[str, ...]  # the invitation's QR code, in lines to draw dark on light
    is_wanted: bool  # on the screen: a node that has resumed has shown it before


class SeatLink(NamedTuple):
    name: str
    url: str
    code: tuple[str, ...]


class Started(NamedTuple):
    save: Path | None  # a spectator has none
    resumed: bool


class YourTurn(NamedTuple):
    seat: int


class Moved(NamedTuple):
    step: int
    seat: int
    text: str


class WentBack(NamedTuple):
    step: int  # the moves from this one on no longer stand
    seat: int  # that asked


class Requested(NamedTuple):
    """The answer is `allow` or `deny`."""

    kind: str  # "undo" or "seat"
    name: str  # of whoever asks
    seat: int
    text: str


class Rolled(NamedTuple):
    step: int
    dice: tuple[int, ...]


@dataclass(frozen=True)
class Told:
    """Lines for the log. Each person here has a version of their own, which may hold secrets."""

    public: tuple[str, ...]
    private: Mapping[int, tuple[str, ...]] = field(default_factory=dict)
    mover: int | None = None  # if these lines tell of a move
    past: bool = False  # from before a resume, or before a spectator came

    def lines(self, seat: int | None) -> tuple[str, ...]:
        return self.public if seat is None else self.private.get(seat, self.public)


class Chatted(NamedTuple):
    name: str
    text: str


class Notice(NamedTuple):
    """News of the table itself: somebody came, left, cheated or was replaced."""

    text: str
    alarming: bool = False
    rings: bool = False  # the bell


class Refused(NamedTuple):
    message: str
    line: str  # what was typed, so that it need not be typed again


class Question(NamedTuple):
    """The next line is the answer: `y` or `yes`, or anything else for no."""

    text: str


class Lapsed(NamedTuple):
    """The question needs no answer any more."""


class Hint(NamedTuple):
    text: str
    chance: float


class Hints(NamedTuple):
    best: tuple[Hint, ...]


class Reviewed(NamedTuple):
    review: Review


class Asked(NamedTuple):
    """A command that only shows something, which is the console's to answer."""

    command: (
        Literal["help", "rules", "goal", "moves", "board", "look", "preview", "recap"]
        | Literal["sit", "score"]
        | SettingWord
    )
    argument: str


class Taught(NamedTuple):
    """A step of a lesson is shown, or has more to say."""

    lesson: LessonView


class Learnt(NamedTuple):
    """The lessons have come to their end."""


class Ended(NamedTuple):
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    head: str
    save: Path | None


Event = (
    Changed
    | Listening
    | Serving
    | SeatLink
    | Started
    | YourTurn
    | Moved
    | WentBack
    | Requested
    | Rolled
    | Told
    | Chatted
    | Notice
    | Refused
    | Question
    | Lapsed
    | Hints
    | Reviewed
    | Asked
    | Taught
    | Learnt
    | Ended
)


def is_another_lesson(before: Snapshot, now: Snapshot) -> bool:
    """Or the game after the lessons: either way, what has happened so far is void."""
    return (before.lesson and before.lesson.title) != (now.lesson and now.lesson.title)


def rings(event: Event) -> bool:
    """Whether it is to call a person who is looking elsewhere."""
    return isinstance(event, Requested) or (isinstance(event, Notice) and event.rings)


class Session(Protocol):
    """A place at a table, from the lobby to the end and through any rematches."""

    @property
    def snapshot(self) -> Snapshot: ...

    async def run(self, report: Callable[[Event], None]) -> None:
        """Returns on `quit` or `leave`, or at the end if nobody is typing. Raises Failure."""

    def submit(self, line: str) -> None:
        """Take any line that was typed. Lines are carried out in order."""

    def close_input(self) -> None:
        """No more lines will come: stop, as on `quit`, once a person here is needed."""


class Sighting(NamedTuple):
    """A table on the LAN."""

    table: str  # its short id
    address: str
    game: str
    host: str
    seats: int
    taken: int
    started: bool
    locked: bool


class SavedGame(NamedTuple):
    path: Path
    game: str
    names: tuple[str, ...]
    played: float  # when it was last written, as time.time() has it
    status: str  # "unfinished", "finished", "left", "dropped", or why it cannot be read
    resumable: bool = False  # also if it is damaged, or if another player has missed its end
