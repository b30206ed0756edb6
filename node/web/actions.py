"""The commands that make sense at a table just now, as buttons, since a phone types none."""

import time
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from engines.game import Notation
from engines.seats import write_seat
from engines.sentences import Sentence
from node.saves.settings import Settings
from node.view.events import Snapshot
from node.view.interludes import Button
from node.view.language import code_of
from node.web.feed import Feed

_PATIENCE_SECONDS = 60
_ASKING = ("alert.own-request", "seat.awaited")  # alerts about a request of our own
_WITHDRAW = Button(Sentence("action.withdraw", "Withdraw"), "withdraw", main=True)
_RULES = Button(Sentence("page.rules", "Rules"), "rules")
_QUIT = Button(Sentence("button.quit", "Quit"), "quit")


class Dialog(NamedTuple):
    text: str
    buttons: list[Button]


def dialog(feed: Feed) -> Dialog | None:
    if feed.question:
        yes, no = Sentence("button.yes", "Yes"), Sentence("button.no", "No")
        return Dialog(feed.question, [Button(yes, "yes", main=True), Button(no, "no")])
    if feed.snapshot.request:
        allow, deny = Sentence("button.allow", "Allow"), Sentence("button.deny", "Deny")
        text = Sentence("log.request", "{asks}.", asks=feed.snapshot.request)
        return Dialog(text, [Button(allow, "allow", main=True), Button(deny, "deny")])
    return None


def actions(feed: Feed) -> Iterator[Button]:
    snapshot = feed.snapshot
    if snapshot.lesson:  # it has buttons of its own
        yield _RULES
        return
    yield from _votes(snapshot.alert, snapshot.names)
    if code_of(snapshot.alert) in _ASKING:
        yield _WITHDRAW
    elif snapshot.phase == "playing" and not snapshot.people:
        yield from _ways_in(snapshot, feed.desk.options.name if feed.desk else "")
    elif code_of(snapshot.alert) == "alert.rematch" and not snapshot.people:
        yield Button(Sentence("action.follow", "Go along to the rematch"), "rematch", main=True)
    if snapshot.phase == "playing" and snapshot.seat is not None:
        yield from _in_play(snapshot, snapshot.seat)
    if snapshot.phase == "playing":
        yield Button(Sentence("page.goal", "How to win"), "goal")
    if snapshot.game:
        yield _RULES
    if snapshot.score and snapshot.score.games:
        yield Button(Sentence("page.score", "The evening's score"), "score")
    if snapshot.phase == "playing" and snapshot.seat is not None:
        yield from _switches(snapshot, feed.desk.settings) if feed.desk else ()
        yield from _partings(snapshot)
    else:
        yield _QUIT


def _votes(alert: str, names: list[str]) -> Iterator[Button]:
    """An alert names the commands that would answer it."""
    spelt_out = {write_seat(s, names): name for s, name in enumerate(names)} if all(names) else {}
    for argument in alert.arguments.values() if isinstance(alert, Sentence) else ():
        word, _, whom = (line := str(argument)[1:-1]).partition(" ")
        name = spelt_out.get(whom, whom)
        if argument == f"`{line}`" and word == "drop":
            yield Button(_drop_label(name), line, main=True)
        elif argument == f"`{line}`" and word == "keep":
            yield Button(Sentence("action.keep", "Wait for {name}", name=name), line, main=True)


def _drop_label(name: str) -> str:
    return Sentence("action.drop", "Go on without {name}", name=name)


def _ways_in(snapshot: Snapshot, own_name: str) -> Iterator[Button]:
    """Whoever has a seat's name has most likely come back for it."""
    names = snapshot.names
    own = [seat for seat, name in enumerate(names) if name.casefold() == own_name.casefold()]
    for seat in own:
        label = Sentence("action.play-on", "Play on as {name}", name=names[seat])
        yield Button(label, f"sit {write_seat(seat, names)}", main=True)
    yield Button(Sentence("action.sit", "Take a seat"), "sit", main=not own)


def _in_play(snapshot: Snapshot, seat: int) -> Iterator[Button]:
    view = snapshot.view
    assert view is not None
    if seat in snapshot.resigned:
        return
    if snapshot.my_turn:
        yield Button(Sentence("action.hint", "Hint"), "hint")
        yield Button(Sentence("page.moves", "Some moves that you could make"), "moves")
    elif view.active == seat and view.mover not in (None, seat) and _is_offer(snapshot):
        yield _WITHDRAW
    yield Button(Sentence("page.recap", "Since your last turn"), "recap")
    yield Button(Sentence("action.undo", "Take back my move"), "undo")
    if snapshot.waiting and view.mover is not None and not snapshot.seats[view.mover].bot:
        yield Button(Sentence("action.nudge", "Nudge"), "nudge")
        # The node of a phone that has gone home never falls silent, so no alert offers this.
        if time.time() - snapshot.waiting.since > _PATIENCE_SECONDS and not snapshot.alert:
            line = f"drop {write_seat(view.mover, snapshot.names)}"
            yield Button(_drop_label(snapshot.names[view.mover]), line)
    if snapshot.seats[seat].bot:
        yield Button(Sentence("action.back", "Take my seat again"), "back", main=True)
    else:
        yield Button(Sentence("action.bot", "Let a bot play for me"), "bot")


def _is_offer(snapshot: Snapshot) -> bool:
    """Whether the move that is due could be a refusal."""
    assert snapshot.view is not None
    return replace(snapshot, seat=snapshot.view.mover).notation().refusal() is not None


def _switches(snapshot: Snapshot, settings: Settings) -> Iterator[Button]:
    has_offers = type(snapshot.notation()).refusal is not Notation.refusal
    if has_offers and settings.offers:
        yield Button(Sentence("action.offers-off", "Decline all offers"), "offers off")
    elif has_offers:
        yield Button(Sentence("action.offers-on", "Hear offers again"), "offers on")
    if settings.questions:
        label = Sentence("action.questions-off", "Stop asking before costly moves")
        yield Button(label, "questions off")
    else:
        yield Button(Sentence("action.questions-on", "Ask before costly moves"), "questions on")


def _partings(snapshot: Snapshot) -> Iterator[Button]:
    """Not `quit`, which would hold the game up with no question asked."""
    if snapshot.seat not in snapshot.resigned:
        yield Button(Sentence("action.resign", "Resign"), "resign")
    if any(not s.bot for seat, s in enumerate(snapshot.seats) if seat not in snapshot.people):
        yield Button(Sentence("action.leave", "Leave for good"), "leave")
