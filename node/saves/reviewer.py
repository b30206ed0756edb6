"""A review that is worked out beside the event loop, and stops when nobody waits for it."""

import time
from contextlib import closing
from pathlib import Path

from engines.haste import hurried
from node.net.background import in_thread
from node.saves.reader import explained
from node.view.reel import Replay
from node.view.review import Review

_KEY_SECONDS, _PAUSE_SECONDS = 5.0, 0.25


class Reviewer:
    def __init__(self, save: Path, name: str) -> None:
        self._save, self._name = save, name
        self.share = 0.0  # that is done
        self._is_wanted = True

    async def run(self) -> tuple[Review, Replay]:
        """Raises Failure."""
        try:
            found = await in_thread(self._work)
        finally:
            self._is_wanted = False
        assert found
        return found

    @hurried(False)
    def _work(self) -> tuple[Review, Replay] | None:
        from node.saves.reviewing import Reviewing  # it loads numba

        reviewing = Reviewing(self._save, self._name)
        while reviewing.lacks_hands and self._is_wanted and self._has_just_ended():
            time.sleep(_PAUSE_SECONDS)
            reviewing = Reviewing(self._save, self._name)
        with closing(reviewing.work()) as work:
            for share in work:
                if not self._is_wanted:
                    return None
                self.share = share
        return reviewing.result(), reviewing.replay

    def _has_just_ended(self) -> bool:
        """The other nodes' card keys reach a save a moment after its last move."""
        with explained(self._save):
            return abs(time.time() - self._save.stat().st_mtime) < _KEY_SECONDS
