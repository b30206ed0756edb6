"""Going on without another node, by `drop`, and hearing that others would go on without ours."""

from engines.seats import read_only_seat
from engines.sentences import Sentence
from node.session.desk.display import Display
from node.session.machines import PlayersMachine
from node.session.play.alerts import command_for, voters_against_us
from node.session.refusal import GAME_OVER, Refusal
from protocol.status import Status


class Voting:
    def __init__(self, table: PlayersMachine, display: Display) -> None:
        self._table, self._notify = table, display.notify
        self._along: set[int] = set()  # that we vote against only as the people do
        self._told: set[int] = set()  # the nodes whose vote against us has been told

    def vote(self, status: Status, text: str, *, against: bool) -> None:
        if status.log.finished and not (status.awaited or status.ballot.against):
            raise Refusal(GAME_OVER)
        node = _node_named(status, text, "drop" if against else "keep")
        name = status.charter.name_of(node)
        if against:
            self._notify(Sentence("vote.drop", "You vote to go on without {name}.", name=name))
        elif node in status.ballot.against:
            self._notify(Sentence("vote.keep", "You vote to wait for {name}.", name=name))
        else:
            raise Refusal(Sentence("vote.none", "you have not voted to drop {name}", name=name))
        self._table.vote(node, against=against)
        self._along.discard(node)

    def attend(self, status: Status, *, has_person: bool) -> None:
        voters = voters_against_us(status)
        for voter in set(voters) - self._told:
            name = status.charter.name_of(voter)
            news = Sentence("vote.against-you", "{name} votes to go on without you.", name=name)
            self._notify(news, alarming=True, rings=True)
        self._told = set(voters)
        own = set(status.ballot.against) - self._along
        along = set() if has_person else _unwanted(status) - own
        for node in along ^ self._along:
            self._table.vote(node, against=node in along)
        self._along = along


def _unwanted(status: Status) -> set[int]:
    """The nodes that we find silent or cheating, and that all the people have voted to drop."""
    cheats = status.ballot.cheats
    voters = [node for node in status.others if status.is_here(node) and node not in cheats]
    votes = {voter: set(status.nodes[voter].votes) for voter in voters}
    people = [votes[voter] for voter in voters if _has_person(status, voter)]
    suspects = {*status.others, *cheats} - {*voters}
    return suspects.intersection(set().union(*votes.values()), *people)


def _has_person(status: Status, node: int) -> bool:
    seats = enumerate(status.log.seat_nodes)
    return any(owner == node and seat not in status.nodes[node].bots for seat, owner in seats)


def _node_named(status: Status, text: str, word: str) -> int:
    """Naming a bot must not drop the person whose machine it runs on."""
    charter = status.charter
    for cheat in set(status.ballot.cheats) - set(status.log.seat_nodes):
        if charter.name_of(cheat).casefold() == text.casefold():
            return cheat
    seat = read_only_seat(text, charter.names)
    name, node = charter.names[seat], status.log.seat_nodes[seat]
    if charter.seats[seat].node in status.ballot.out:
        raise Refusal(
            Sentence("vote.agreed", "it is already agreed to go on without {name}", name=name)
        )
    if cheats := [cheat for cheat in status.ballot.cheats if charter.name_of(cheat) == name]:
        return cheats[0]  # if it has left, its heir stays
    if node in status.voices:
        raise Refusal(
            Sentence(
                "vote.own-seat",
                "{name} is played on this machine; `leave` gives up your own seat",
                name=name,
            )
        )
    node = status.speaker(node)
    if (owner := charter.name_of(node)) != name:
        raise Refusal(
            Sentence(
                "vote.bot",
                "{name} is a bot at {owner}'s; {command} is for both",
                name=name,
                owner=owner,
                command=command_for(word, charter, node),
            )
        )
    return node
