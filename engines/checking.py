"""One check for the author of a game: random games, played as separate nodes would play them."""

import hashlib
import json
import os
import pickle
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib import resources
from itertools import product
from random import Random
from typing import Any

from engines.dealer import Dealer
from engines.game import Notation, State
from engines.lessons.course import read_course
from engines.lessons.exercise import rehearse
from engines.listing import BrokenGame, Listing
from engines.plain.forms import face_down_in
from engines.plain.notation import PlainNotation
from engines.plain.state import PlainState
from engines.plain.table import Endless, HiddenCard, Unrepeatable
from engines.registry import game_of, listing_of
from engines.terms import BadMove, BadSetup, Move, Setup, Show

__all__ = ["Fault", "check_game"]

# What the table takes as its own commands, or will. No move may begin with one of them.
_COMMANDS = """add allow back board bot deny drop exit goal help hint keep leave level look moves
nudge offers preview questions quit recap rematch remove resign review rules say score sit start
undo web withdraw"""
RESERVED = frozenset(_COMMANDS.split())

_NAMES = ("Ann", "Mary Lou", "李雷", "Dee")
_MAX_STEPS = 30_000
_MOVES_TRIED = 2  # at each turn
_DROP_CHANCES = (0.3, 0.05, 0.01)  # at each step, so that drops come early in some games and late
_MAX_DROPS = 12
_UNDO_CHANCE = 0.5  # at each move that shows a hidden card
_HASH_SEEDS = ("1", "2", "3")

_FAULTS = {
    "leak": "leaks a hidden card",
    "endless": "fails to end",
    "differs": "differs between nodes",
    "dropped": "cannot survive a dropped player, whose hand and the decks are dealt anew",
    "undone": "cannot survive a take-back, after which the cards that the move showed stay open",
    "untypable": "has a move that cannot be typed",
    "broken": "has a bug",
}
_KINDS = {HiddenCard: "leak", Endless: "endless", Unrepeatable: "differs"}


class Fault(AssertionError):
    """Its `kind` is leak, endless, differs, dropped, undone, untypable or broken."""

    def __init__(self, kind: str, detail: str) -> None:
        super().__init__(f"The game {_FAULTS[kind]}: {detail}")
        self.kind, self.detail = kind, detail


def check_game(game: str | Listing, games: int = 3) -> None:
    """Raise the first Fault that is found in an installed game, or in a listing.

    It plays this many games for each number of players and each variant, and as many again in
    which players are dropped, and in which moves are taken back. They are the same every time.
    """
    listing = listing_of(game) if isinstance(game, str) else game
    _check_parts(listing)
    ours = [*_endings(listing, games)]
    with ThreadPoolExecutor() as pool:
        elsewhere = [*pool.map(partial(_endings_elsewhere, listing), _HASH_SEEDS)]
    for theirs in elsewhere:
        if theirs != ours[: len(theirs)]:
            raise Fault(
                "differs",
                "the same moves and luck gave another game in another process. Do the rules "
                "depend on the order of a set, on `hash` or `id`, or on earlier games?",
            )
    for seed, setup in product(range(games), _setups(listing)):
        _Rehearsal(listing, setup, seed).play(_DROP_CHANCES[seed % len(_DROP_CHANCES)])
    for seed, setup in product(range(games), _setups(listing)):
        _Rehearsal(listing, setup, seed, _UNDO_CHANCE).play()


def _check_parts(listing: Listing) -> None:
    """Those that no game here would touch."""
    package, _, file = listing.text.partition(":")
    try:
        if listing.text:
            (resources.files(package) / file).read_text(encoding="utf-8")
    except Exception as error:
        detail = f"text='{listing.text}' cannot be read: {listing.cause_of(error)}"
        raise Fault("broken", detail) from error
    for part in filter(None, (listing.panel, listing.presenter, listing.policy)):
        try:
            listing.fetch(part)
        except BrokenGame as broken:
            cause = broken.__cause__ or broken
            raise Fault("broken", f"'{part}' fails to load: {listing.cause_of(cause)}") from cause
    try:
        if listing.lessons:
            rehearse(read_course(listing))
    except BadSetup as flaw:
        raise Fault("broken", flaw.reason) from flaw


def _endings(listing: Listing, games: int) -> Iterator[str]:
    for seed, setup in product(range(games), _setups(listing)):
        yield _Rehearsal(listing, setup, seed).play()


def _endings_elsewhere(listing: Listing, hash_seed: str) -> list[str]:
    """Python orders a set of strings differently in each process, and so on each node."""
    environment = {"PYTHONHASHSEED": hash_seed, "PYTHONPATH": os.pathsep.join(sys.path)}
    other = subprocess.run(
        [sys.executable, "-m", __name__],
        input=pickle.dumps(listing),
        env=os.environ | environment,
        capture_output=True,
    )
    if other.returncode:
        last_words = other.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise Fault(
            "differs", f"a game that went well here failed in another process: {last_words}"
        )
    return other.stdout.decode(errors="replace").splitlines()[-1].split()


def _setups(listing: Listing) -> Iterator[Setup]:
    try:
        game = game_of(listing)
    except BrokenGame as broken:
        raise Fault("broken", listing.cause_of(broken.__cause__ or broken)) from broken.__cause__
    cards = game.read_cards(None)
    for players, variant in product(listing.players, listing.variant_choices):
        decks = [game.read_deck(cards, None, seat) for seat in range(players * listing.has_decks)]
        yield Setup(players, variant or None, cards, tuple(decks))


def _gives_away(move: Move, own: PlainState) -> bool:
    """Whether a move spells the face of a card that it plays face down, and cannot be a bluff."""
    texts = [" ".join(own.book.text_of(face).split()) for face in own.book.box.faces]
    for slot in face_down_in(move):
        text = texts[own.face(slot)]
        if not own.is_open(slot) and f" {text} " in f" {move.verb} ":
            pack = next(pack for pack in own.packs() if slot in pack)
            others = [face for face in pack if texts[face] != text]
            if others and not any(_is_listed_with(move, own, slot, face) for face in others):
                return True
    return False


def _is_listed_with(move: Move, own: PlainState, slot: int, face: int) -> bool:
    (supposed := own.copy()).learn({slot: face})
    try:
        return move in supposed.moves()
    except BrokenGame:  # the rules need not cope with a hand that cannot be
        return False


class _Rehearsal:
    """One game. Beside a dealer's copy runs one for each seat, and a spectator's."""

    def __init__(self, listing: Listing, setup: Setup, seed: int, undo_chance: float = 0.0) -> None:
        self._listing, self._game = listing, game_of(listing)
        self._setup, self._random, self._dealer = setup, Random(seed), Dealer(seed)
        self._story: list[str] = []
        self._drops = 0
        self._undo_chance, self._has_undone = undo_chance, False

    def play(self, drop_chance: float = 0.0) -> str:
        """Returns a hash of all that happened."""
        try:
            return self._play(drop_chance)
        except BrokenGame as broken:
            cause = broken.__cause__ or broken
            detail = self._listing.cause_of(cause)
            kind = next(
                (name for kind, name in _KINDS.items() if isinstance(cause, kind)), "broken"
            )
        except Fault as fault:
            cause, detail, kind = None, fault.detail, fault.kind
        variant = f", variant {self._setup.variant}" * bool(self._setup.variant)
        moves = "; ".join(self._story[-5:]) or "none"
        where = f"{self._setup.players} players{variant}; the last moves: {moves}"
        kind = "dropped" if self._drops else "undone" if self._has_undone else kind
        raise Fault(kind, f"{detail} [{where}]") from cause

    def _play(self, drop_chance: float) -> str:
        self._truth: State[Any] = self._game.start(self._setup)
        seats = (None, *range(self._setup.players))
        self._nodes: dict[int | None, State[Any]] = {
            s: self._game.start(self._setup) for s in seats
        }
        truth, history = self._truth, hashlib.sha256()
        for _ in range(_MAX_STEPS):
            history.update(repr(self._agreed()).encode())
            if truth.over:
                break
            if self._drops < _MAX_DROPS and self._random.random() < drop_chance:
                self._drop(self._random.randrange(truth.players))
            if truth.mover is None:
                self._serve()
            else:
                self._move(truth.mover)
        if not truth.over or (isinstance(truth, PlainState) and truth.hit_limit()):
            advice = "give it a limit of its own, or if it does end, a larger `max_moves`"
            raise Fault("endless", f"random play went on for {len(self._story)} moves: {advice}")
        if len({repr((state.scores(), state.winners())) for state in self._copies()}) > 1:
            raise self._disagreement("the result")
        self._look()
        return history.hexdigest()

    def _copies(self) -> list[State[Any]]:
        return [self._truth, *self._nodes.values()]

    def _agreed(self) -> object:
        agreed, *others = [(state.public(), state.awaits()) for state in self._copies()]
        if any(other != agreed for other in others):
            raise self._disagreement("the state")
        return agreed

    def _disagreement(self, what: str) -> Fault:
        if not isinstance(self._truth, PlainState):  # which is never given a hidden face
            return Fault("leak", f"{what} depends on a face that not every node knows")
        return Fault(
            "differs",
            f"two nodes disagree on {what}. Do the rules use `random`, a clock or a variable "
            "outside the dataclass, or change anything outside `start` and `play`?",
        )

    def _notation(self, state: State[Any], seat: int | None) -> Notation[Any]:
        return self._game.notation(state, _NAMES[: state.players], seat)

    def _tell_faces(self) -> None:
        slots = [slot for pack in self._truth.packs() for slot in pack]
        for seat, node in self._nodes.items():
            view = self._truth.view(seat)
            node.learn({slot: view.face(slot) for slot in slots})

    def _serve(self) -> None:
        spectator = self._notation(self._truth.view(None), None)
        outcome = self._dealer.serve_one(self._truth)
        self._tell_faces()
        for node in self._nodes.values():
            node.serve(outcome)
        spectator.tell_served(outcome, self._nodes[None])

    def _drop(self, seat: int) -> None:
        truth = self._truth
        if isinstance(request := truth.awaits(), Show) and request.final:
            return  # nothing is dealt anew for the scoring alone
        hidden = [slot for pack in truth.packs() for slot in pack if not truth.is_open(slot)]
        if lost := [slot for slot in hidden if truth.holder(slot) in (None, seat)]:
            for state in self._copies():
                state.forget(lost)
            truth.learn(truth.guess(self._random))
            self._tell_faces()
            self._drops += 1

    def _look(self) -> None:
        seat, node = self._random.choice([*self._nodes.items()])
        json.dumps(self._notation(node, seat).describe())
        node.scores()

    def _move(self, seat: int) -> None:
        self._look()
        if not (moves := sorted(self._nodes[seat].moves())):
            raise Fault("broken", "a player must move, and has no move")
        self._agreed()  # as listing them must have changed nothing
        for move in self._random.sample(moves, min(len(moves), _MOVES_TRIED)):
            text = self._try(move, seat)
        self._story.append(text)
        if self._undo_chance and self._random.random() < self._undo_chance and self._undo(move):
            return
        onlooker = self._notation(self._knowing(move, self._truth.view(None)), None)
        for state in self._copies():
            try:
                self._knowing(move, state).apply(move)
            except BadMove:
                raise self._disagreement(f"whether '{text}' is a move") from None
        onlooker.tell_move(move, self._nodes[None])

    def _undo(self, move: Move) -> bool:
        """As if the move were made and taken back. Returns whether that leaves any trace."""
        truth = self._truth
        if faces := {slot: truth.face(slot) for slot in move.cards if not truth.is_open(slot)}:
            for state in self._copies():
                state.expose(faces)
            self._story.append("undo")
            self._has_undone = True
        return bool(faces)

    def _try(self, move: Move, seat: int) -> str:
        """Type a move, and have a spectator judge it. Returns it as the story tells it."""
        notation = self._notation(self._nodes[seat], seat)
        typed = notation.format(move)
        text = notation.told(move) if isinstance(notation, PlainNotation) else typed
        if ";" in typed:
            raise Fault("untypable", f"'{text}' has a `;`, which would end the move there")
        if (first := typed.casefold().split()[0]) in RESERVED:
            raise Fault("untypable", f"'{text}' begins with `{first}`, a command of the table")
        try:
            notation.parse(typed)
        except BadMove as refusal:
            raise Fault("untypable", f"'{text}' is refused: {refusal}") from None
        if isinstance(own := notation.view, PlainState) and _gives_away(move, own):
            raise Fault(
                "leak",
                f"'{text}' has the face of a face-down card among its words, which everyone reads",
            )
        try:
            self._knowing(move, self._truth.view(None)).check(move)
        except BrokenGame:
            raise
        except BadMove:
            raise Fault(
                "differs",
                f"'{text}' is listed for its mover, but the others would take it for cheating. "
                "Does it depend on several cards that it does not show, or on `random`?",
            ) from None
        return text

    def _knowing(self, move: Move, state: State[Any]) -> State[Any]:
        state.learn({slot: self._truth.face(slot) for slot in move.cards})
        return state


if __name__ == "__main__":
    print("\n", *_endings(pickle.load(sys.stdin.buffer), games=1))
