"""All that a node reads of its table, as one value that never changes.

It is taken after each batch of effects, and so with every move. What follows from the log is made
once a step.
"""

from typing import TYPE_CHECKING, Any, NamedTuple

from protocol.charter import Charter, Place
from protocol.effects import Petition
from protocol.log import Log
from protocol.messages import nodes_in
from protocol.peers import SILENT_SECONDS, Peers

if TYPE_CHECKING:
    from engines.game import State

Nodes = tuple[int, ...]


class Progress(NamedTuple):
    """How far the log has come."""

    steps: int
    head: bytes
    finished: bool
    state: "State[Any]"  # a copy, with each face that this node's keys open: show only its views
    seat_nodes: Nodes  # the node that has each seat now
    rolls: int  # chance events checked so far
    shuffles: int
    scores: tuple[int, ...] = ()  # once it is finished. Not the state's: a seat may have resigned
    winners: tuple[int, ...] = ()
    resigned: tuple[int, ...] = ()  # seats
    is_practice: bool = False

    @classmethod
    def of(cls, log: Log) -> "Progress":
        referee, piles = log.referee, log.referee.piles
        state, nodes = referee.state.copy(), tuple(piles.seat_nodes)
        scores, winners = referee.roster.final_score(state) if log.finished else ((), ())
        place = (len(log), log.head, log.finished, state, nodes, referee.lots.event, piles.shuffles)
        return cls(*place, scores, winners, referee.roster.resigned, referee.is_practice)


class Presence(NamedTuple):
    """What is known of another node."""

    speaker: int  # the node itself, or the heir that it has left its keys to
    silence: float  # in seconds
    heard: bool = False  # since we started. The rest is from its latest beat.
    place: Place | None = None  # only by its own word: an heir's place is not a leaver's too
    bots: tuple[int, ...] = ()  # the seats that its bots are playing
    votes: Nodes = ()  # that it would go on without

    @property
    def is_here(self) -> bool:
        return self.silence <= SILENT_SECONDS

    @classmethod
    def of(cls, node: int, peers: Peers) -> "Presence":
        speaker, silence, peer = peers.speaker(node), peers.silence(node), peers.latest.get(node)
        if peer is None:
            return cls(speaker, silence)
        beat = peer.beat
        bots, votes = tuple(nodes_in(beat.bots)), tuple(nodes_in(beat.wish | beat.agreed))
        return cls(
            speaker, silence, True, beat.place if peer.speaker == node else None, bots, votes
        )


class Ballot(NamedTuple):
    """Who is to go on without whom."""

    against: Nodes = ()  # that our players have voted to drop
    wish: Nodes = ()  # those, and the nodes that we vote against unasked or along with them
    yet_to_vote: Nodes = ()  # for that wish
    out: Nodes = ()  # by an agreement, which is final
    going: Nodes = ()  # those of them that the log has yet to put out
    cheats: Nodes = ()  # that remain, and against which there is evidence
    excluded_by: Nodes = ()  # the nodes that say that we are out


class Status(NamedTuple):
    charter: Charter  # as it stands now, with those who came later
    log: Progress
    nodes: tuple[Presence, ...]
    others: Nodes  # that remain, and are not ours
    awaited: Nodes  # those of them that the table is waiting for
    petitions: tuple[Petition, ...] = ()
    outdated: Nodes = ()  # those of them that know of no petition, nudge or clock
    clock: int = 0  # seconds for a turn

    # A spectator's:
    behind: bool = False  # it has yet to get all that happened before it came

    # A player's:
    voices: Nodes = ()  # the nodes that we speak for, our own first
    running: bool = False  # nothing holds the game up but its next step
    seat_to_play: int | None = None  # of ours
    heir: int | None = None  # the node that we are leaving our seats to
    ballot: Ballot = Ballot()
    is_first: bool = False  # it falls to us to answer strangers
    awaits_card_keys: bool = False  # after the game, from a node that is here
    passed_over: bool = False  # a message of our save is not in the log
    is_withdrawn: bool = False  # the offer that awaits an answer

    @property
    def node(self) -> int:
        """A player's own."""
        return self.voices[0]

    def speaker(self, node: int) -> int:
        return self.nodes[node].speaker

    def is_here(self, node: int) -> bool:
        return self.nodes[node].is_here

    def has_left(self, node: int) -> bool:
        return self.nodes[node].speaker != node


def presences(charter: Charter, peers: Peers) -> tuple[Presence, ...]:
    return tuple([Presence.of(node, peers) for node in range(len(charter.members))])
