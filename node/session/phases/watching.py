"""The game, for a node without a seat."""

from engines.sentences import Sentence
from node.failure import Failure
from node.session.outcomes import Finished, Unseated
from node.session.phases.roles import AsWatcher
from node.view.events import Started

_ABANDONED_SECONDS = 60  # after which a spectator that no person could stop gives up


class Watching(AsWatcher):
    async def enter(self) -> None:
        if isinstance(self.cause, Unseated):
            self.refresh()
            self.desk.display.show(invitations=())
            self.desk.display.report(Started(None, resumed=False))

    async def attend(self) -> None:
        mesh, status = self.role.mesh, self.role.status
        if status.log.finished:
            self.outcome = Finished(self.role)
            return
        mesh.locate(status)
        mesh.attend(status.nodes, status.others, serve=False)
        silence = min(status.nodes[node].silence for node in status.others)
        if silence > _ABANDONED_SECONDS and not self.desk.keyboard.attended:
            raise Failure(
                Sentence(
                    "watch.abandoned",
                    "no player has been heard for {seconds} seconds",
                    seconds=_ABANDONED_SECONDS,
                )
            )
