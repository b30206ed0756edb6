"""Every screen, in the states that fill it most. Players have names that are not in Latin letters.

Each walk yields a name and a screen, which must be drawn before the walk goes on.
"""

import asyncio
import random
import time
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from types import SimpleNamespace

from benchmarks.seeded import SeededGame
from engines import GAMES
from engines.lessons.course import read_course
from engines.sentences import Sentence
from node.console.screens.full import TableScreen
from node.console.screens.history import HistoryScreen
from node.console.screens.replay import ReplayScreen
from node.console.screens.review import ReviewScreen
from node.console.screens.start import StartScreen
from node.console.toolkit.canvas import Canvas
from node.session.lessons.tutor import learn
from node.session.seating import Seating
from node.view import events
from node.view.events import Arrangement, Asked, SavedGame, Sighting, Sitter, Snapshot
from node.view.history import Finisher, HeadToHead, History, PastGame, Rating, Verdict
from node.view.reel import Still
from node.view.review import Judged, Review, Reviewee, Stroke
from protocol.charter import Terms
from protocol.lobby.offer import Holdup, Listed, Offer
from protocol.lobby.score import Score
from tests.node.session.visitor import seated

SIZE = (80, 24)
OURS = ("shelfie", "crazy", "lands")
NAMES = ("Аня", "Борис", "小明", "Дина")
SEATS = (Sitter("Аня"), Sitter("Борис", bot=True, level="3"), Sitter("小明"), Sitter("Дина"))
NEWS = Sentence("status.over", "The game is over")
SCORE = Score().after(NAMES[:2], [1])
THINGS = {
    "shelfie": "scoring goals card bag d4 cross аня яяя",
    "crazy": "odds costs builds h5 joker castle аня яяя",
    "lands": "deck c3 a1 b2 hero fireball barracks аня борис яяя",
}


async def screens(monkeypatch, data_dir):
    for walk in (games, pages, interludes, start_screens, afterwards):
        for stop in walk():
            yield stop
    for slow_walk in (reviews(monkeypatch), lessons(data_dir)):
        async for stop in slow_walk:
            yield stop


def table(snapshot, *happenings, typed=""):
    screen = TableScreen(lambda line: None, clock=lambda: 100.0)
    for event in (events.Changed(), *happenings):
        screen.report(event, snapshot)
    if typed:
        screen.buffer.text = typed
    return screen


def leaves(name, screen):
    """Each leaf of the page that is open."""
    before = None
    while True:
        screen.draw(canvas := Canvas(*SIZE))
        if canvas.lines() == before or "pagedown" not in screen.actions():
            return
        yield name, screen
        before = canvas.lines()
        screen.actions()["pagedown"]()


@cache
def moments(game, players):
    """From all through a game: a snapshot, what was last told, and some moves to type."""
    played, rng = SeededGame(game, SEATS[:players], seed=4), random.Random(4)
    told, found = list(played.deal()), []
    for step in range(400):
        if played.state.over:
            break
        moves, snapshot = played.state.moves(), played.snapshot()
        if step % 23 == 0 or (snapshot.my_turn and not any(some for *_, some in found)):
            kinds = {move.verb: move for move in moves} if snapshot.my_turn else {}
            found.append((snapshot, told[-3:], [*map(snapshot.notation().format, kinds.values())]))
        told += played.play(rng.choice(moves))
    return [*found[:8], (replace(played.snapshot(), phase="over", my_turn=False), told[-3:], [])]


def games():
    for game in OURS:
        for players in {2, GAMES[game].players[-1]}:
            *playing, (over, told, _) = moments(game, players)
            for snapshot, told, moves in playing:
                for typed in ("", *moves, "яяя"):
                    yield f"{game}: {typed}", table(snapshot, *told, typed=typed)
            over = replace(over, score=SCORE, suggestion=events.Suggestion("4", 1234))
            ended = events.Ended(tuple(over.view.scores()), (1,), "", Path("x"))
            yield f"{game}: result", table(over, ended)


def pages():
    for game in OURS:
        snapshot, told, moves = [moment for moment in moments(game, 2) if moment[2]][-1]
        questions = [Asked(word, "") for word in ("help", "goal", "board", "recap", "moves")]
        questions += [Asked("look", thing) for thing in THINGS[game].split()]
        for asked in [*questions, Asked("preview", moves[0]), Asked("rules", "")]:
            screen = table(snapshot, *told, asked)
            yield f"{game}: {asked}", screen
            yield from leaves(f"{game}: {asked}", screen)
        yield "hints", table(snapshot, events.Hints((events.Hint(moves[0], 0.5),)))


def interludes():
    listed = (
        Listed("Аня"),
        Listed("Борис", "3"),
        Listed("小明", is_old=True, note=Holdup.UNFIT),
        Listed("Дина", note=Holdup.HELD),
    )
    for game, seats in [("shelfie", listed), ("crazy", listed[:3]), ("lands", listed[:2])]:
        offer = Offer((Terms(*GAMES[game].edition),), seats, clock=30, score=SCORE)
        lobby = Snapshot(
            phase="lobby",
            game=game,
            table="123456",
            seats=tuple(Sitter(seat.sitter, bool(seat.bot), seat.bot) for seat in seats),
            invitations=("nodealer join 10.0.0.1",),
            score=SCORE,
        )
        for seat in (0, 2 if len(seats) > 2 else None):
            decks = ("human", "undead") * GAMES[game].has_decks
            seen = replace(lobby, hosting=seat == 0, arrangement=Arrangement(offer, seat, decks))
            yield f"{game}: lobby", table(seen)
            for word in ("game", "variant", "seats", "clock", "deck", "score"):
                yield f"{game}: lobby: {word}", table(seen, Asked(word, ""))
            yield from leaves("lobby: help", table(seen, Asked("help", "")))
    yield "lobby: free seats", table(replace(lobby, seats=(SEATS[0], Sitter("")), hosting=True))
    playing = next(snapshot for snapshot, _, moves in moments("shelfie", 2) if moves)
    waiting = replace(playing, my_turn=False, waiting=events.Wait(("Борис",), 0.0))
    watching = replace(waiting, people=(), seat=None)
    yield "opening", table(Snapshot())
    yield "waiting", table(replace(waiting, clock=events.Countdown(1, 9, False), can_skip=True))
    yield "no connection", table(replace(waiting, connected=False))
    yield "watching", table(replace(watching, busy=NEWS), events.Chatted("Борис", "привет"))
    yield "seats to ask for", table(watching, Asked("sit", ""))
    yield "two at one keyboard", table(replace(playing, people=(0, 1)))
    yield "question", table(playing, events.Question(NEWS))
    yield "request", table(replace(playing, request=NEWS, alert=NEWS))
    link, code = "10.0.0.1:8686/" + "0" * 22, ("█" * 33,) * 17
    yield "invitation", table(playing, events.Serving(link, link, link, code, True)).above
    yield "seat's link", table(playing, events.SeatLink("Аня", link, code)).above


def _history(name=""):
    def past(game, *others, resigned=False):
        seats = (Finisher("Аня", 12, False, resigned, "", True), *others)
        return PastGame(Path("x"), 1e9, Verdict("", game, seats, 0, False))

    bot, friend = (
        Finisher("Борис", 20, True, False, "3", True),
        Finisher("小明", 3, True, False, "", True),
    )
    played = [past("crazy", bot), past("lands", friend, resigned=True), past("shelfie", friend)]
    record = [HeadToHead("3", True, 12, 2, 10), HeadToHead("小明", False, 3, 2, 1)]
    return History(played, record, {game: Rating(1234, 5) for game in OURS}, [NEWS])


def start_screens():
    tables = [
        Sighting("123456", "10.0.0.5:1883", "crazy", "Борис", 4, 2, started=False, locked=True),
        Sighting("654321", "10.0.0.6:1883", "lands", "Дина", 2, 2, started=True, locked=False),
    ]
    saves = [
        SavedGame(Path(f"{n}"), "crazy", NAMES[:2], time.time() - 600, status, n == 0)
        for n, status in enumerate(["unfinished", "finished", "left", "dropped"])
    ]
    yield "first start", StartScreen("Аня", [], list, _history)
    paths = [()]
    for path in paths:
        screen = StartScreen("Аня", saves, lambda: tables, _history)
        for target in path:
            screen.click(target)
        if screen.finished or screen.above:
            continue
        yield f"start: {path}", screen
        screen.draw(canvas := Canvas(*SIZE))
        items = sorted(target for target in canvas.targets() if target.startswith("item:"))
        paths += [(*path, target) for target in items if len(path) < 3 and target not in path]


def _replay(game):
    snapshot, told, _ = moments(game, 2)[1]
    still = Still(snapshot.view, told[-1].public, snapshot.seats)
    fields = {"rules_version": GAMES[game].rules_version, "names": snapshot.names, "seat": 0}
    return SimpleNamespace(game=game, positions=[still] * 2, standing=None, **fields)


def afterwards():
    yield "history", (screen := HistoryScreen(_history()))
    screen.actions()["tab"]()
    yield "record", screen
    yield "no history", HistoryScreen(History([], [], {}, []))
    for game in OURS:
        yield f"{game}: replay", (screen := ReplayScreen(_replay(game)))
    screen.actions()["f1"]()
    yield from leaves("replay: help", screen)


async def reviews(monkeypatch):
    worst = [Judged(n + 5, n, 0, "Аня", "d4 d5 2", 0.2, "e2 3", 0.45) for n in (4, 20, 12)]
    strokes = [Stroke(n + 5, n, [NEWS], -0.1) for n in (0, 9, 10)]
    players = [
        Reviewee(0, "Аня", False, worst, -0.3, 0.05, strokes),
        Reviewee(1, "Борис", True, [], 0.12, 0.25, []),
    ]
    chances, title = [[0.5, 0.5]] * 29, GAMES["crazy"].title
    review = Review(title, "3", NAMES[:2], chances, worst, players, 0, [NEWS])
    reviewer = SimpleNamespace(share=0.5, run=partial(asyncio.sleep, 0, (review, None)))
    monkeypatch.setattr("node.console.screens.review.Reviewer", lambda *_: reviewer)
    yield "reviewing", (screen := ReviewScreen(Path("x"), ""))
    while screen.moment():
        await asyncio.sleep(0)
    for _ in players:
        yield "review", screen
        screen.actions()["tab"]()


_steps = {}


async def lessons(data_dir):
    """Each step, and each step with each of its answers to a wrong move."""
    for game in OURS:
        if game not in _steps:
            _steps[game] = await _take_lessons(game, data_dir)
        passages = list(read_course(GAMES[game]).sentences())
        for snapshot in _steps[game]:
            yield snapshot.lesson.text.code, table(snapshot)
            step = snapshot.lesson.text.code.removesuffix("text")
            for answer in passages:
                if answer.code.startswith((f"{step}wrong", f"{step}otherwise")):
                    yield answer.code, table(snapshot, events.Refused(answer, ""))


async def _take_lessons(game, data_dir):
    steps = []
    async with seated(partial(learn, Seating(game, 2, 1)), data_dir, "Аня") as learner:
        while not learner.all(events.Learnt):
            lesson = (await learner.expect(events.Taught)).lesson
            seats = tuple(
                seat._replace(name=n)
                for seat, n in zip(learner.snapshot.seats, NAMES[:2], strict=True)
            )
            steps.append(replace(learner.snapshot, seats=seats))
            if not learner.all(events.Learnt):
                learner.type(lesson.moves[0] if lesson.moves else "next")
    return steps
