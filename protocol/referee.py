"""A game as a sequence of steps. Every node runs a referee of its own, and they all agree."""

from typing import TYPE_CHECKING, Any

from engines.sentences import Sentence
from engines.terms import Chance, Deal, Move, Pass, Plain, Request, Show, Shuffle, Turn
from protocol.chance import Lots, draw, own_commitment
from protocol.charter import NODE, Charter
from protocol.effects import (
    Fact,
    NoShow,
    Played,
    Reseated,
    Resigned,
    Retired,
    SeatTaken,
    Served,
    Undone,
)
from protocol.keys import Keys
from protocol.messages import covers, nodes_in
from protocol.motions import (
    Amendment,
    Application,
    Motion,
    Objection,
    Resignation,
    Retirement,
    Undo,
    read_motion,
)
from protocol.piles import Piles
from protocol.rebuild import lose_keys, rebuild
from protocol.roster import Roster
from protocol.steps import Cheating, Procedure, Step
from protocol.takebacks import TakeBacks
from protocol.wire import HASH, Many, read

if TYPE_CHECKING:
    from engines.game import Game, State

_MOVE = (str, Many(range(-(2**31), 2**31), 64), Many(range(64), 64), object)


class Referee:
    def __init__(self, charter: Charter, game: "Game[Any]") -> None:
        """Raises BadSetup if the game cannot be played as the charter says."""
        self._table = charter.table
        members = charter.members
        self.lots = Lots(charter.table, [m.key for m in members], [m.commitment for m in members])
        seat_nodes = [seat.node for seat in charter.seats]
        state = game.start(charter.setup)
        self.piles = Piles(state, self.lots, [m.card_key for m in members], seat_nodes)
        self.roster = Roster(charter, self.piles)
        self.takebacks = TakeBacks(self.piles)
        self.epoch = 0
        self.amended = 0  # the step of the last amendment
        self.last_motion: Motion | None = None
        self.is_practice = False  # a node that was alone has taken a move back
        self._number = 0
        self._facts: list[Fact] = []
        self._procedure = self._open()
        self.step: Step | None = next(self._procedure)  # None once the game is over

    @property
    def state(self) -> "State[Any]":
        return self.piles.state

    @property
    def nodes(self) -> list[int]:
        """Those that remain."""
        return list(self.piles.keys)

    def step_for(self, epoch: int) -> Step:
        """The open step; or for a larger epoch, the reseat that may take its place."""
        if self.step is None:
            raise Cheating(Sentence("cheat.after-the-end", "the game is over"))
        if epoch == self.epoch:
            return self.step
        stay = [node for node in self.nodes if node not in nodes_in(epoch)]
        gone = set(nodes_in(epoch & ~self.epoch))
        if not (stay and covers(epoch, self.epoch) and gone <= set(self.nodes)):
            raise Cheating(
                Sentence("cheat.wrong-epoch", "it is for an epoch that cannot follow this one")
            )
        seat_nodes = tuple(self._heirs(epoch).get(node, node) for node in self.piles.seat_nodes)

        def check(node: int, context: bytes, sent: Plain) -> Any:
            seating, commitment = read(sent, (Many(NODE, len(seat_nodes)), HASH))
            if seating != seat_nodes:
                raise Cheating(
                    Sentence("cheat.wrong-heir", "it gives a lost seat to the wrong node")
                )
            return commitment

        def compose(node: int, context: bytes, keys: Keys) -> Plain:
            return seat_nodes, own_commitment(self._table, keys, epoch, self.lots.event)

        return Step("reseat", stay, check, compose)

    def complete(self, number: int, epoch: int, meanings: dict[int, Any]) -> list[Fact]:
        """Go on from a step that all its speakers have spoken in, up to the next such step."""
        self._number, self._facts = number, []
        try:
            step = (
                self._procedure.send(meanings)
                if epoch == self.epoch
                else self._reseat(epoch, meanings)
            )
            while not step.speakers:
                step = self._procedure.send({})
            self.step = step
        except StopIteration:
            self.step = None
        return self._facts

    def compose_move(self, move: Move, context: bytes, keys: Keys) -> Plain:
        return (*move, self.piles.prove_showing(keys, context, move.cards))

    def vet(self, motion: Motion) -> None:
        """Raises Objection unless the next `move` step could carry it."""
        if self.step is None:
            raise Objection(Sentence("move.game-over", "the game is over"))
        if not isinstance(motion, Undo):
            self.roster.vet(motion)
            return
        self.takebacks.vet(motion)
        if self.step.kind != "move" or motion.steps != self._number + 1:
            raise Objection(Sentence("undo.busy", "the game is moving on; try again in a moment"))

    def check_amendment(self, sent: Plain) -> Motion:
        amendment, charter = Amendment.read(sent), self.roster.charter
        if amendment.since != self.amended or not amendment.has_consent_of(self.nodes, charter):
            raise Objection(Sentence("cheat.no-consent", "not every node has consented to it"))
        motion = read_motion(amendment.motion, self._table)
        self.vet(motion)
        return motion

    def _heirs(self, epoch: int) -> dict[int, int]:
        """For each node that goes, the next that stays."""
        out = nodes_in(epoch)
        stay = [node for node in self.nodes if node not in out]
        return {node: next_node(node, stay) for node in self.nodes if node in out}

    def _reseat(self, epoch: int, commitments: dict[int, bytes]) -> Step:
        heirs = self._heirs(epoch)
        newcomer = self.roster.newcomer
        if out := tuple(node for node in heirs if node not in (newcomer, *self.roster.spent)):
            fork = len(commitments) <= len(out)
            self._facts.append(Reseated(self._number, out, tuple(commitments), fork))
        if newcomer in heirs:
            self._facts.append(NoShow(self._number, self.roster.charter.name_of(newcomer)))
        self.epoch = epoch
        self.lots.renew(epoch, commitments)
        self.takebacks.cut()
        lose_keys(self.piles, heirs)
        self._procedure = self._play()
        return next(self._procedure)

    def _open(self) -> Procedure[None]:
        yield Step("sign", self.nodes, lambda node, context, sent: read(sent, ()), lambda *_: ())
        yield from self._play()

    def _play(self) -> Procedure[None]:
        yield from self._settle()
        while (request := self.state.awaits()) is not None and not self.roster.is_conceded:
            if isinstance(request, Turn):
                yield from self._turn(request.seat)
            else:
                before = self.state.copy()
                self.takebacks.note(request)
                outcome = yield from self._serve(request)
                self.state.serve(outcome)
                self._facts.append(
                    Served(self._number, request, outcome, before, self.state.copy())
                )

    def _settle(self) -> Procedure[None]:
        """After keys or seats have changed. A reseat may break it off, and begins it again."""
        names, request = self.roster.charter.names, self.state.awaits()
        if (seat := self.roster.seat_newcomer()) is not None:
            self._facts.append(SeatTaken(self._number, seat, names[seat], self.roster.charter))
        yield from self.piles.move_hands()
        if not (isinstance(request, Show) and request.final):
            yield from rebuild(self.piles)

    def _serve(self, request: Request) -> Procedure[tuple[int, ...]]:
        match request:
            case Chance(bounds):
                return tuple(draw((yield from self.lots.cast()), bounds))
            case Shuffle(slots, seat):
                yield from self.piles.shuffle(slots, seat)
            case Deal(cards):
                yield from self.piles.deal(cards)
            case Show(slots):
                yield from self.piles.show(slots)
            case Pass(slot, seat):
                yield from self.piles.hand_over(slot, seat)
        return ()

    def _turn(self, seat: int) -> Procedure[None]:
        node = self.piles.seat_nodes[seat]
        meaning = (yield Step("move", [node], self._check_move, None))[node]
        if isinstance(meaning, Motion):
            yield from self._amend(meaning)
            return
        (move, faces), ciphers = meaning, dict(self.piles.ciphers)
        self.piles.open(faces)
        before = self.state.copy()
        self.takebacks.mark(self._number, seat, before, ciphers)
        self.state.apply(move)
        self._facts.append(Played(self._number, seat, move, before, self.state.copy()))

    def _amend(self, motion: Motion) -> Procedure[None]:
        step = self.amended = self._number
        self.last_motion, roster = motion, self.roster
        match motion:
            case Undo(seat, to):
                self.is_practice |= self.takebacks.is_free
                exposed = tuple(self.takebacks.go_back(to))
                self._facts.append(Undone(step, seat, to, self.state.copy(), exposed))
                return
            case Resignation(seat):
                roster.resign(motion)
                self._facts.append(Resigned(step, seat, roster.charter))
            case Retirement(node, heir):
                self._facts.append(Retired(step, node, heir, roster.retire(motion)))
            case Application():
                roster.admit(motion, step)
                self.lots.add_key(motion.member.key)
                self.lots.renew(self.epoch, (yield self._greeting()))
        self.takebacks.cut()
        yield from self._settle()

    def _greeting(self) -> Step:
        """All speak, so that no seat moves unless the newcomer is there and all know of it."""

        def compose(node: int, context: bytes, keys: Keys) -> Plain:
            return own_commitment(self._table, keys, self.epoch, self.lots.event)

        return Step("greet", self.nodes, lambda node, context, sent: read(sent, HASH), compose)

    def _check_move(self, node: int, context: bytes, sent: Plain) -> tuple[Move, dict[int, int]]:
        verb, args, cards, showing = read(sent, _MOVE)
        move = Move(verb, args, cards)
        faces = self.piles.check_showing(node, context, showing, cards)
        claimed = self.state.copy() if faces else self.state
        claimed.learn(faces)
        claimed.check(move)
        return move, faces


def next_node(node: int, among: list[int]) -> int:
    """The first of these after this node, going round the table."""
    return min(among, key=lambda other: (other <= node, other))
