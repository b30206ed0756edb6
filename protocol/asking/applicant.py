"""A spectator that asks for a seat, until the log admits its keys or somebody says no."""

from engines.sentences import Sentence, verbatim
from engines.terms import Plain
from protocol.asking.stance import Stances
from protocol.charter import Member, Place
from protocol.effects import Admitted, Denied, Effects, Petition, TurnedAway
from protocol.keys import Keys
from protocol.log import Log
from protocol.motions import Application, Objection, id_of, write_motion
from protocol.peers import Peers

_PATIENCE_SECONDS = 7.0  # for each node's stance, which may be a while in coming
_LATE = Sentence("seat.too-late", "the table could not reach this machine in time; ask again")


class Applicant:
    def __init__(self, log: Log, peers: Peers, stances: Stances, keys: Keys) -> None:
        self._log, self._peers, self._stances, self._keys = log, peers, stances, keys
        self.motion: Application | None = None
        self._id, self._asked = b"", 0.0

    def ask(self, seat: int, name: str, place: Place, serial: int, now: float) -> None:
        """Raises Objection."""
        charter = self._log.charter
        member = Member.of(self._keys, charter.table, place)
        motion = Application(seat, name, member, charter.seats[seat].node, serial)
        self._log.referee.vet(motion)
        self.motion, self._id, self._asked = motion, id_of(write_motion(motion)), now

    def petitions(self) -> tuple[Petition, ...]:
        if self.motion is None:
            return ()
        stances = self._stances.latest.values()
        given = {
            voice for stance in stances for key, voice, _ in stance.consents if key == self._id
        }
        silent = [self._peers.speaker(n) for n in self._log.referee.nodes if n not in given]
        seat, name = self.motion[:2]
        return (Petition(self._id, "seat", seat, name, True, True, tuple(dict.fromkeys(silent))),)

    def review(self, now: float) -> Effects:
        if self.motion is None:
            return
        log, (petition,) = self._log, self.petitions()
        if (node := log.charter.node_of(self._keys.public)) is not None:
            self.motion = None
            is_in = node in log.referee.nodes
            yield Admitted(self._keys, node, self._records(node)) if is_in else TurnedAway(_LATE)
        elif deniers := [n for n, said in self._stances.latest.items() if self._id in said.denials]:
            self.motion = None
            yield Denied(petition, deniers[0])
        else:
            try:
                log.referee.vet(self.motion)
                if now - self._asked > _PATIENCE_SECONDS:
                    self._stances.require(filter(self._peers.is_here, log.referee.nodes))
            except Objection as objection:
                self.motion = None
                yield TurnedAway(verbatim(objection.reason))

    def _records(self, node: int) -> list[tuple[Plain, ...]]:
        log, clock = self._log, self._stances.clock
        return [
            ("charter", log.charter.frame),
            ("joined", node),
            *[("clock", clock)] * bool(clock),
            *(("message", message.frame) for message in log.since(0)),
            ("agreed", log.epoch),
        ]
