"""Tables and saves, as the start screen and the commands list them."""

from engines.sentences import Sentence, series
from node.view.events import SavedGame, Sighting
from node.view.language import say

_STATUSES = {
    "unfinished": Sentence("save.unfinished", "unfinished"),
    "finished": Sentence("save.finished", "finished"),
    "left": Sentence("save.left", "you left"),
    "dropped": Sentence("save.dropped", "went on without you"),
}


def save_status(save: SavedGame) -> str:
    return _STATUSES.get(save.status) or without_path(save)


def without_path(save: SavedGame) -> str:
    """Why it cannot be read, for a list that has named it already."""
    return say(save.status).replace(f"{save.path} ", "")


def save_state(save: SavedGame) -> str:
    """With its players, if it can be read."""
    if not save.names:
        return save_status(save)
    status, names = save_status(save), series(save.names)
    return Sentence("save.state", "{status}: {names}", status=status, names=names)


def seats_taken(table: Sighting) -> str:
    return Sentence(
        "table.seats-taken", "{taken} of {seats} seats taken", taken=table.taken, seats=table.seats
    )
