"""Before a game and after it: the lobby and the result, with the commands that they offer."""

from collections.abc import Sequence
from typing import NamedTuple

from ai.levels import RUNGS
from engines import GAMES
from engines.seats import write_seat
from engines.sentences import Sentence
from node.view import captions
from node.view.answers import breakdown
from node.view.arrangements import Choice, Setting, deck_title, is_picking, remarks, settings
from node.view.events import Ended, Snapshot, Suggestion
from node.view.links import in_brief
from node.view.presenter import Parts
from node.view.score import score_in_brief

_NOTES: dict[str, str] = {
    "picking": Sentence("role.picking", "choosing a deck"),
    "unfit": Sentence("role.unfit", "cannot play this"),
}


class Button(NamedTuple):
    label: str
    line: str  # to submit
    main: bool = False


class LobbySeat(NamedTuple):
    name: str  # empty while it is free
    role: str
    buttons: Sequence[Button]
    is_free: bool = False  # and not held for anybody
    detail: str = ""  # its deck, or why it holds the game up
    levels: Sequence[Choice] = ()  # of a bot, for its host to choose among


class LobbyView(NamedTuple):
    blurb: str
    chairs: Sequence[LobbySeat]
    buttons: Sequence[Button]
    invitations: Sequence[str]
    settings: Sequence[Setting] = ()
    remarks: Sequence[str] = ()


class ResultView(NamedTuple):
    verdict: str
    names: Sequence[str]
    parts: Parts
    scores: Sequence[int]
    winners: Sequence[int]
    checked: str
    buttons: Sequence[Button]
    evening: str = ""  # the running score, from the second game on
    suggestion: str = ""  # of a level to play next


def lobby_view(snapshot: Snapshot) -> LobbyView:
    listing, lobby = GAMES.get(snapshot.game), snapshot.arrangement
    said = [*(remarks(lobby.offer) if lobby else ()), score_in_brief(snapshot.score)]
    said += [in_brief(snapshot.invite)] if snapshot.invite else []
    return LobbyView(
        listing.blurb if listing else "",
        [_lobby_seat(snapshot, seat) for seat in range(len(snapshot.seats))],
        _lobby_buttons(snapshot),
        snapshot.invitations,
        [setting for setting in settings(snapshot) if _is_worth_showing(setting)],
        [remark for remark in said if remark],
    )


def _is_worth_showing(setting: Setting) -> bool:
    """The title and the chairs tell a guest of the rest."""
    if setting.word in ("clock", "deck"):
        return True
    return setting.is_ours and len(setting.choices) > 1


def _lobby_buttons(snapshot: Snapshot) -> list[Button]:
    lobby = snapshot.arrangement
    if snapshot.hosting:
        return [Button(Sentence("button.start", "Start now"), "start", main=True)]
    if lobby and is_picking(snapshot):
        ready = Button(Sentence("button.ready", "Ready"), "ready", main=True)
        return [ready, *(Button(deck_title(name), f"deck {name}") for name in lobby.decks)]
    if lobby and lobby.seat is None and "" in snapshot.names_and_holds:
        return [Button(Sentence("button.sit", "Sit down"), "sit", main=True)]
    return []


def _lobby_seat(snapshot: Snapshot, seat: int) -> LobbySeat:
    name, role, detail = snapshot.names[seat], _role(snapshot, seat), ""
    if snapshot.arrangement:
        listed = snapshot.arrangement.offer.seats[seat]
        detail = _NOTES.get(listed.note) or ("" if listed.deck is None else deck_title(listed.deck))
    buttons, is_free = _chair_buttons(snapshot, seat), not snapshot.names_and_holds[seat]
    return LobbySeat(name, role, buttons, is_free, detail, _levels(snapshot, seat))


def _role(snapshot: Snapshot, seat: int) -> str:
    if not (name := snapshot.names_and_holds[seat]):
        return Sentence("role.free", "free seat")
    if not snapshot.names[seat]:
        return Sentence("role.held", "held for {name}", name=name)
    if seat:
        is_ours = snapshot.arrangement and snapshot.arrangement.seat == seat
        return captions.YOU if is_ours else captions.role(snapshot.seats[seat])
    if snapshot.hosting:
        return Sentence("role.host-you", "host (you)")
    return Sentence("role.host", "host")


def _chair_buttons(snapshot: Snapshot, seat: int) -> list[Button]:
    sitter, names = snapshot.seats[seat], snapshot.names_and_holds
    if not snapshot.hosting or seat == 0:
        return []
    if not names[seat]:
        first_free = names.index("") == seat
        return [Button(Sentence("button.add", "Add a bot"), "add")] if first_free else []
    name = _typed_name(snapshot, seat)
    if not sitter.name:
        return [Button(Sentence("button.free", "Free it"), f"remove {name}")]
    remove = Button(Sentence("button.remove", "Remove"), f"remove {name}")
    if not (levels := _levels(snapshot, seat)):
        return [remove]
    following = RUNGS.get(sitter.level, 0) % len(levels)
    level = captions.level_name(list(RUNGS)[following])
    label = Sentence("button.level", "Make it {level}", level=level)
    return [Button(label, levels[following].line), remove]


def _levels(snapshot: Snapshot, seat: int) -> list[Choice]:
    sitter = snapshot.seats[seat]
    if not (snapshot.hosting and sitter.bot):
        return []
    start = f"level {_typed_name(snapshot, seat)}"
    return [Choice(_rung(level), f"{start} {level}", level == sitter.level) for level in RUNGS]


def _rung(level: str) -> str:
    number = str(RUNGS[level])
    name = captions.level_name(level)
    return name if level == number else captions.aside(captions.level_name(number), name)


def _typed_name(snapshot: Snapshot, seat: int) -> str:
    names = snapshot.names_and_holds
    seated = [name for name in names if name]
    return write_seat(seated.index(names[seat]), seated)


def suggested(suggestion: Suggestion) -> str:
    rung = RUNGS[suggestion.level]
    if suggestion.rating is None:
        return Sentence("result.try-level", "Try level {rung} next.", rung=rung)
    return Sentence(
        "result.rated-level",
        "Your rating is {rating}. Try level {rung} next.",
        rating=suggestion.rating,
        rung=rung,
    )


def result_view(snapshot: Snapshot, ended: Ended) -> ResultView:
    again = Button(Sentence("button.rematch", "Play again"), "rematch", main=True)
    others = [
        Button(Sentence("button.other-game", "Play {game}", game=listing.title), f"rematch {game}")
        for game, listing in GAMES.items()
        if game != snapshot.game and len(snapshot.seats) in listing.players
    ]
    if (suggestion := snapshot.suggestion) and suggestion.is_change:
        rung = RUNGS[suggestion.level]
        label = Sentence("button.next-level", "Play level {rung}", rung=rung)
        others.insert(0, Button(label, f"rematch {rung}"))
    buttons = [again, *others, Button(Sentence("button.quit", "Quit"), "quit")]
    return ResultView(
        captions.outcome(snapshot, ended.winners),
        snapshot.names,
        breakdown(snapshot),
        ended.scores,
        ended.winners,
        captions.checked(snapshot),
        buttons if snapshot.people else [],
        score_in_brief(snapshot.score) if snapshot.score and snapshot.score.games > 1 else "",
        suggested(suggestion) if suggestion else "",
    )
