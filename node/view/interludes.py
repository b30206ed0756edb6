"""Before a game and after it: the lobby and the result, with the commands that they offer."""

from collections.abc import Sequence
from typing import NamedTuple

from ai.levels import LEVELS
from engines import GAMES
from engines.seats import write_seat
from engines.sentences import Sentence
from node.view import captions
from node.view.answers import presenter_of
from node.view.events import Ended, Snapshot
from node.view.presenter import Parts


class Button(NamedTuple):
    label: str
    line: str  # to submit
    main: bool = False


class LobbySeat(NamedTuple):
    name: str  # empty while it is free
    role: str
    buttons: Sequence[Button]


class LobbyView(NamedTuple):
    blurb: str
    chairs: Sequence[LobbySeat]
    buttons: Sequence[Button]
    invitations: Sequence[str]


class ResultView(NamedTuple):
    verdict: str
    names: Sequence[str]
    parts: Parts
    scores: Sequence[int]
    winners: Sequence[int]
    checked: str
    buttons: Sequence[Button]


def lobby_view(snapshot: Snapshot) -> LobbyView:
    listing, seats = GAMES.get(snapshot.game), range(len(snapshot.seats))
    start = Button(Sentence("button.start", "Start now"), "start", main=True)
    return LobbyView(
        listing.blurb if listing else "",
        [
            LobbySeat(snapshot.names[s], _role(snapshot, s), _chair_buttons(snapshot, s))
            for s in seats
        ],
        [start] if snapshot.hosting else [],
        snapshot.invitations,
    )


def _role(snapshot: Snapshot, seat: int) -> str:
    if not snapshot.names[seat]:
        return Sentence("role.free", "free seat")
    if seat:
        return captions.role(snapshot.seats[seat])
    if snapshot.hosting:
        return Sentence("role.host-you", "host (you)")
    return Sentence("role.host", "host")


def _chair_buttons(snapshot: Snapshot, seat: int) -> list[Button]:
    sitter = snapshot.seats[seat]
    if not snapshot.hosting or seat == 0:
        return []
    if not sitter.name:
        first_free = snapshot.names.index("") == seat
        return [Button(Sentence("button.add", "Add a bot"), "add")] if first_free else []
    seated = [name for name in snapshot.names if name]
    name = write_seat(seated.index(sitter.name), seated)
    remove = Button(Sentence("button.remove", "Remove"), f"remove {name}")
    if not sitter.bot:
        return [remove]
    levels = list(LEVELS)
    at = levels.index(sitter.level) if sitter.level in levels else -1
    level = levels[(at + 1) % len(levels)]
    label = Sentence("button.level", "Make it {level}", level=level)
    return [Button(label, f"level {name} {level}"), remove]


def result_view(snapshot: Snapshot, ended: Ended) -> ResultView:
    again = Button(Sentence("button.rematch", "Play again"), "rematch", main=True)
    others = [
        Button(Sentence("button.other-game", "Play {game}", game=listing.title), f"rematch {game}")
        for game, listing in GAMES.items()
        if game != snapshot.game and len(snapshot.seats) in listing.players
    ]
    buttons = [again, *others, Button(Sentence("button.quit", "Quit"), "quit")]
    return ResultView(
        captions.verdict(snapshot.names, ended.winners),
        snapshot.names,
        presenter_of(snapshot).breakdown(),
        ended.scores,
        ended.winners,
        captions.checked(snapshot),
        buttons if snapshot.people else [],
    )
