"""Which phase follows which, and on what.

                 lobby       game        result
    with seats   Hosting     Playing     PlayersResult
                 Visiting
    without      Visiting    Watching    WatchersResult
                             Arriving

Lessons (`Tutor`) may come before the lobby.
Any phase may also end the session, with `Stopped` or by raising Failure.
"""

from collections.abc import Callable, Mapping
from typing import Any

from node.session.desk import Desk
from node.session.lessons.tutor import Tutor
from node.session.outcomes import (
    Admission,
    Enrolled,
    Finished,
    Outcome,
    PlayerBack,
    Reopened,
    Restored,
    Seated,
    TableFound,
    TableSet,
    Unseated,
    WatcherBack,
)
from node.session.phases.game import Playing
from node.session.phases.hosting import Hosting
from node.session.phases.phase import Phase
from node.session.phases.result import PlayersResult, WatchersResult
from node.session.phases.visiting import Visiting
from node.session.phases.watching import Arriving, Watching

PhaseKind = Callable[[Desk, Any], Phase | Tutor]  # a phase is made from what has led to it
OPENING = None  # one of `openings.py` or `resuming.py`, before the first phase

TRANSITIONS: Mapping[PhaseKind | None, Mapping[type[Outcome], PhaseKind]] = {
    OPENING: {
        TableSet: Hosting,
        TableFound: Visiting,
        Restored: Playing,
        Admission: Arriving,
        Enrolled: Tutor,
    },
    Tutor: {TableSet: Hosting},
    Hosting: {Seated: Playing, TableFound: Visiting},
    Visiting: {
        Seated: Playing,
        Unseated: Watching,
        TableFound: Visiting,
        PlayerBack: PlayersResult,
        WatcherBack: WatchersResult,
    },
    Playing: {Finished: PlayersResult, Unseated: Watching},
    Watching: {Finished: WatchersResult, TableFound: Visiting, Admission: Arriving},
    Arriving: {Restored: Playing, Unseated: Watching},
    PlayersResult: {Reopened: Playing, Unseated: Watching, TableSet: Hosting, TableFound: Visiting},
    WatchersResult: {Reopened: Watching, TableFound: Visiting},
}
