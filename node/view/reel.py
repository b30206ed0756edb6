"""A place in a recorded game, and the commands that move it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from engines import listing_of, load, rules_text
from engines.seats import read_only_seat
from engines.sentences import Sentence
from node.view import captions, commands
from node.view.answers import NoAnswer, present
from node.view.commands import split_command
from node.view.events import Hints, Sitter
from node.view.language import say_page
from node.view.meaning import Reading, stays_as_typed
from node.view.presenter import Presenter

if TYPE_CHECKING:
    from engines.game import State

ENDS = Sentence("replay.help.ends", "the first position, or the last")
COMMANDS = (
    ("next [N]", Sentence("replay.help.next", "go forward; so does Enter alone")),
    ("back [N]", Sentence("replay.help.back", "go back")),
    ("start, end", ENDS),
    ("go N", Sentence("replay.help.go", "the position after move N; so does the number alone")),
    ("seat NAME", Sentence("replay.help.seat", "see the table from that player's side")),
    ("hint", Sentence("replay.help.hint", "the best few moves for the player who was to move")),
    commands.BOARD,
    commands.LOOK,
    commands.RULES,
    ("quit", Sentence("replay.help.quit", "stop")),
)


class Still(NamedTuple):
    """One position of a recorded game."""

    view: "State[Any]"
    lines: tuple[str, ...]  # what led to it
    seats: tuple[Sitter, ...]  # who had them then

    @property
    def names(self) -> list[str]:
        return [sitter.name for sitter in self.seats]


class Replay(Protocol):
    """A recorded game: the position before the first move, and after each."""

    game: str
    rules_version: int
    seat: int | None  # whose save it is; None for an exported record
    positions: list[Still]

    @property
    def standing(self) -> tuple[Sequence[int], Sequence[int]] | None:
        """The scores and the winners, if the game is over."""

    def hints(self, index: int) -> Hints:
        """From the view of the seat that was to move. Slow. Raises Failure if there is none."""


class Reel:
    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        self.listing = listing_of(replay.game, replay.rules_version)
        self.index = 0
        self.last = len(replay.positions) - 1
        self.seat = replay.seat

    @property
    def names(self) -> list[str]:
        return self.replay.positions[self.index].names

    def presenter(self) -> Presenter[Any]:
        view, _, seats = self.replay.positions[self.index]
        notation = load(*self.listing.edition).notation(view, self.names, self.seat)
        return present(self.listing, notation, [sitter.bot for sitter in seats])

    def as_meant(self, line: str) -> str:
        if stays_as_typed(line):
            return line
        # A game's words may clash with those for `next` and `end`, and only `look` needs them.
        things = self.presenter().names_to_type()
        meant = Reading("", self.names, things).of(line)
        is_look = split_command(meant)[0] == "look"
        return Reading(self.replay.game, self.names, things).of(line) if is_look else meant

    def rules(self) -> list[str]:
        return say_page(rules_text(*self.listing.edition)).splitlines()

    def place(self) -> str:
        return Sentence("replay.place", "Move {n} of {last}", n=self.index, last=self.last)

    def outcome(self) -> list[str]:
        """The scores and the winners, if this position is the end of the game."""
        if self.index < self.last or self.replay.standing is None:
            return []
        scores, winners = self.replay.standing
        return [captions.final_scores(self.names, scores), captions.verdict(self.names, winners)]

    def step(self, moves: int) -> None:
        self.index = max(0, min(self.index + moves, self.last))

    def next_seat(self) -> None:
        self.seat = 0 if self.seat is None else (self.seat + 1) % len(self.names)

    def obey(self, line: str) -> None:
        """Carry out a command that moves or turns the view. Raises NoAnswer or BadMove."""
        word, rest = split_command(line)
        match word:
            case "" | "next" | "n":
                self.step(self._number(rest or "1"))
            case "back" | "b":
                self.step(-self._number(rest or "1"))
            case "start" | "end" if not rest:
                self.index = self.last if word == "end" else 0
            case "seat":
                self.seat = read_only_seat(rest, self.names)
            case _ if word == "go" or (word.isdecimal() and not rest):
                index = self._number(rest if word == "go" else word)
                if index > self.last:
                    raise NoAnswer(
                        Sentence("replay.past-the-end", "the last move is number {n}", n=self.last)
                    )
                self.index = index
            case _:
                raise NoAnswer(
                    Sentence(
                        "replay.unknown-command",
                        "a replay has no command '{word}': try next, back or help",
                        word=line.strip()[:20],
                    )
                )

    def _number(self, text: str) -> int:
        if not text.isdecimal() or len(text) > 9:
            raise NoAnswer(
                Sentence("replay.no-number", "a number is needed, from 0 to {n}", n=self.last)
            )
        return int(text)
