"""A game as a sequence of steps. Every node runs a referee of its own, and they all agree."""

from typing import TYPE_CHECKING, Any

from engines.sentences import Sentence
from engines.terms import Chance, Deal, Move, Pass, Plain, Request, Show, Shuffle, Turn
from protocol.chance import Lots, draw, own_commitment
from protocol.charter import NODE, Charter
from protocol.effects import Fact, Played, Reseated, Served
from protocol.keys import Keys
from protocol.messages import covers, nodes_in
from protocol.piles import Piles
from protocol.rebuild import lose_keys, rebuild
from protocol.steps import Cheating, Procedure, Step
from protocol.wire import HASH, Many, read

if TYPE_CHECKING:
    from engines.game import Game, State

_MOVE = (str, Many(range(-(2**31), 2**31), 64), Many(range(64), 64), object)


class Referee:
    def __init__(self, charter: Charter, game: "Game[Any]") -> None:
        """Raises BadSetup if the game cannot be played as the charter says."""
        self._table = charter.table
        members = charter.members
        self.state: State[Any] = game.start(charter.setup)
        self.lots = Lots(charter.table, [m.key for m in members], [m.commitment for m in members])
        seat_nodes = [seat.node for seat in charter.seats]
        self.piles = Piles(self.state, self.lots, [m.card_key for m in members], seat_nodes)
        self.epoch = 0
        self._number = 0
        self._facts: list[Fact] = []
        self._procedure = self._open()
        self.step: Step | None = next(self._procedure)  # None once the game is over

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

    def _heirs(self, epoch: int) -> dict[int, int]:
        """For each node that goes, the next that stays."""
        out = nodes_in(epoch)
        stay = [node for node in self.nodes if node not in out]
        return {node: next_node(node, stay) for node in self.nodes if node in out}

    def _reseat(self, epoch: int, commitments: dict[int, bytes]) -> Step:
        heirs = self._heirs(epoch)
        fork = len(commitments) <= len(heirs)
        self._facts.append(Reseated(self._number, tuple(heirs), tuple(commitments), fork))
        self.epoch = epoch
        self.lots.renew(epoch, commitments)
        lose_keys(self.piles, heirs)
        self._procedure = self._play()
        return next(self._procedure)

    def _open(self) -> Procedure[None]:
        yield Step("sign", self.nodes, lambda node, context, sent: read(sent, ()), lambda *_: ())
        yield from self._play()

    def _play(self) -> Procedure[None]:
        request = self.state.awaits()
        if not (isinstance(request, Show) and request.final):
            yield from rebuild(self.piles)
        while (request := self.state.awaits()) is not None:
            if isinstance(request, Turn):
                yield from self._turn(request.seat)
            else:
                before = self.state.copy()
                outcome = yield from self._serve(request)
                self.state.serve(outcome)
                self._facts.append(
                    Served(self._number, request, outcome, before, self.state.copy())
                )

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
        move, faces = (yield Step("move", [node], self._check_move, None))[node]
        self.piles.open(faces)
        before = self.state.copy()
        self.state.apply(move)
        self._facts.append(Played(self._number, seat, move, before, self.state.copy()))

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
