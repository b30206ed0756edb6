"""What a table that is not simply running needs from its players, in one line."""

from collections.abc import Sequence

from engines.seats import read_seat, write_seat
from engines.sentences import Sentence
from node.session.play.follower import names_of
from protocol.charter import Charter
from protocol.status import Status


def command_for(word: str, charter: Charter, node: int) -> str:
    """With the whole name, unless that could be taken for a seat's number."""
    name, names = charter.name_of(node), charter.names
    if name not in names:  # a cheat that has no seat
        return f"`{word} {name}`"
    short = write_seat(seat := names.index(name), names)
    is_spelt_out = short.startswith("@") and read_seat(name.split(), names)[0] == seat
    return f"`{word} {name if is_spelt_out else short}`"


def voters_against_us(status: Status) -> list[int]:
    """Those whose vote is still open."""
    voters = [node for node in status.others if node not in status.ballot.excluded_by]
    voters = [node for node in voters if status.is_here(node) and not status.has_left(node)]
    is_seated = status.node in status.log.seat_nodes  # else it is only our old key that goes
    return [node for node in voters if is_seated and status.node in status.nodes[node].votes]


def alert_for(status: Status, invitations: Sequence[str]) -> str:
    charter, ballot = status.charter, status.ballot

    def names(*nodes: int) -> str:
        return names_of(charter, nodes)

    def typed(word: str, nodes: Sequence[int]) -> str:
        node = nodes[0]
        return command_for(word, charter, node if node in ballot.cheats else status.speaker(node))

    if status.log.finished and not (ballot.cheats and status.awaited):
        return ""
    if status.heir is not None:
        return Sentence("alert.leaving", "Handing your seat to {name}", name=names(status.heir))
    if status.node not in status.log.seat_nodes:
        return ""
    seated = [node for node in status.others if node in status.log.seat_nodes]
    wanted = [node for node in seated if node not in ballot.wish]
    silent = [node for node in wanted if not status.is_here(node)]
    if cheats := [node for node in ballot.cheats if node not in ballot.wish]:
        if status.has_left(cheats[0]):
            return Sentence(
                "alert.old-key-cheated",
                "{name}'s old key broke the rules: {drop} deals that seat anew",
                name=names(cheats[0]),
                drop=typed("drop", cheats),
            )
        return Sentence(
            "alert.cheated",
            "{names} broke the rules: {drop} goes on without them",
            names=names(*cheats),
            drop=typed("drop", cheats),
        )
    if gone := [node for node in ballot.excluded_by if node in wanted]:
        if absent := [node for node in silent if node not in gone]:
            return Sentence(
                "alert.left-behind-or-out",
                "{names} went on without you: {drop} to play on, or {watch} to watch",
                names=names(*gone),
                drop=typed("drop", gone),
                watch=typed("drop", absent),
            )
        return Sentence(
            "alert.left-behind",
            "{names} went on without you: {drop} to play on",
            names=names(*gone),
            drop=typed("drop", gone),
        )
    if voters := voters_against_us(status):
        return Sentence(
            "alert.voted-against",
            "There is a vote to go on without you, by {names}: move, or `say` something",
            names=names(*voters),
        )
    for voter in wanted:
        if wished := [node for node in wanted if node in status.nodes[voter].votes]:
            return Sentence(
                "alert.vote",
                "{voter} votes to drop {names}: {drop} agrees",
                voter=names(voter),
                names=names(*wished),
                drop=typed("drop", wished),
            )
    if silent and invitations and not any(node.heard for node in status.nodes):
        return Sentence(
            "alert.alone",
            "Nobody is here yet. If they cannot find you: {line}",
            line=invitations[0],
        )
    if silent:
        return Sentence(
            "alert.silent",
            "No word from {names}. Wait, or {drop} to seat a bot",
            names=names(*silent),
            drop=typed("drop", silent),
        )
    if wish := [node for node in ballot.wish if node in status.log.seat_nodes]:
        return Sentence(
            "alert.vote-waits",
            "Your vote waits for {names}; {keep} takes it back",
            names=names(*ballot.yet_to_vote),
            keep=typed("keep", wish),
        )
    if going := [node for node in ballot.going if node in status.log.seat_nodes]:
        return Sentence("alert.going-on", "Going on without {names}", names=names(*going))
    return ""
