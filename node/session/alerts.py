"""What a table that is not simply running needs from its players, in one line."""

from collections.abc import Iterable, Sequence

from engines.english import listed
from engines.seats import write_seat
from protocol.charter import Charter
from protocol.messages import nodes_in
from protocol.table import Table


def command_for(word: str, charter: Charter, node: int) -> str:
    seat = charter.names.index(charter.name_of(node))
    return f"`{word} {write_seat(seat, charter.names)}`"


def alert_for(table: Table, invitations: Sequence[str]) -> str:
    charter, vote, peers = table.charter, table.reseat, table.peers

    def names(nodes: Iterable[int]) -> str:
        return listed(map(charter.name_of, nodes))

    def typed(word: str, nodes: Sequence[int]) -> str:
        node = nodes[0]
        return command_for(word, charter, node if node in table.cheats else peers.speaker(node))

    if table.log.finished and not (table.cheats and table.awaited()):
        return ""
    if table.heir is not None:
        return f"Handing your seat to {names([table.heir])}"
    wanted = [node for node in vote.others if node not in nodes_in(vote.wish)]
    if cheats := [node for node in table.cheats if node not in nodes_in(vote.wish)]:
        if peers.has_left(cheats[0]):
            name, drop = names(cheats[:1]), typed("drop", cheats)
            return f"{name}'s old key broke the rules: {drop} deals that seat anew"
        return f"{names(cheats)} broke the rules: {typed('drop', cheats)} goes on without them"
    if gone := [node for node in table.exclusion.by if node in wanted]:
        absent = [node for node in wanted if node not in gone and not peers.is_here(node)]
        watch = f", or {typed('drop', absent)} to watch" if absent else ""
        return f"{names(gone)} went on without you: {typed('drop', gone)} to play on{watch}"
    for voter in filter(peers.latest.__contains__, wanted):
        beat = peers.latest[voter].beat
        if wished := [node for node in wanted if node in nodes_in(beat.wish | beat.agreed)]:
            return f"{names([voter])} votes to drop {names(wished)}: {typed('drop', wished)} agrees"
    if silent := [node for node in wanted if not peers.is_here(node)]:
        if invitations and not peers.latest:
            return f"Nobody is here yet. If they cannot find you: {invitations[0]}"
        return f"No word from {names(silent)}. Wait, or {typed('drop', silent)} to seat a bot"
    if vote.wish:
        keep = typed("keep", nodes_in(vote.wish))
        return f"Your vote waits for {names(vote.yet_to_vote())}; {keep} takes it back"
    if vote.under_way:
        return f"Going on without {names(nodes_in(vote.agreed & ~table.log.epoch))}"
    return ""
