"""In a language that has no Latin letter, those that are left are names and words to type."""

import asyncio
import random
import re
from dataclasses import replace
from gettext import NullTranslations
from types import SimpleNamespace

import pytest

from benchmarks.picture import SeededGame
from engines import GAMES, load
from engines.sentences import Sentence
from engines.terms import BadMove
from node.console import plain
from node.console.screens.full import TableScreen
from node.console.screens.replay import ReplayScreen
from node.console.toolkit.canvas import Canvas
from node.view import events
from node.view.answers import answer, help_sections
from node.view.language import LANGUAGE, capital, say
from node.view.logbook import Logbook
from node.view.reel import COMMANDS, Still
from tests.node.console.scripted import LOBBY, Scripted, finished

OURS = ("shelfie", "crazy", "lands")
SEATS = (events.Sitter("Аня"), events.Sitter("Боб", bot=True))
KEYS = "nodealer Enter Esc Tab PgUp Space Ctrl Home End"
THINGS = "goals card bag d4 cross costs builds h5 joker c3 a1 b2 hero sage town аня боб zzz"
NEWS = Sentence("test.news", "some news")


class Buzzing(NullTranslations):
    def pgettext(self, context, message):
        return re.sub(r"({.*?})|[A-Za-z]", lambda found: found[1] or "ж", message)

    def npgettext(self, context, one, many, count):
        return self.pgettext(context, one if count == 1 else many)


@pytest.fixture(autouse=True)
def buzzing():
    token = LANGUAGE.set(Buzzing())
    yield
    LANGUAGE.reset(token)


def untranslated(text, *allowed):
    """Words of three letters or more. One that is allowed may have been cut short."""
    names = " ".join([KEYS, *allowed, *(game.title for game in GAMES.values())])
    known = set(re.findall(r"[A-Za-z]+", names))
    assert "ж" in text
    return {
        word
        for word, cut in re.findall(r"([A-Za-z]{3,})(…?)", text)
        if word not in known and not (cut and any(name.startswith(word) for name in known))
    }


def picture(screen, size=(80, 24)):
    screen.draw(canvas := Canvas(*size))
    return "\n".join(canvas.lines())


def prompt(snapshot):
    """How it begins. It is the game's, and has whole moves to type in it."""
    return capital(snapshot.notation().prompt())[:40] if snapshot.my_turn else "\0"


def table(snapshot, *happenings):
    screen = TableScreen(lambda line: None, clock=lambda: 100.0)
    for event in (events.Changed(), *happenings):
        screen.report(event, snapshot)
    return screen


def moments(game):
    """Snapshots from all through a game, each with the names of its cards and its moves."""
    played, rng = SeededGame(game, SEATS, seed=4), random.Random(4)
    cards = load(game).read_cards(None) or {}
    names = [*cards.get("lands", ()), *cards.get("creatures", ()), *cards.get("spells", ())]
    list(played.deal())
    for step in range(90):
        if played.state.over:
            return
        moves = played.state.moves()
        if step % 11 == 0 or (step < 3 and played.state.mover == 0):
            snapshot = played.snapshot()
            typed = map(snapshot.notation().format, moves) if snapshot.my_turn else ()
            yield snapshot, names, list(typed)
        list(played.play(rng.choice(moves)))


@pytest.mark.parametrize("game", OURS)
def test_a_games_screen_and_its_answers(game):
    for snapshot, cards, moves in moments(game):
        screen = table(snapshot, events.Chatted("Боб", "привет"), events.Notice(NEWS))
        verbs = [word for word, _ in help_sections(snapshot)[0][1] if "look" not in word]
        verbs = [re.sub(r"(?<!,) .*", "", word) for word in verbs]
        for typed in ("", *moves[-1:]):
            screen.buffer.text = typed
            for size in ((80, 24), (140, 40)):
                text = picture(screen, size).split(prompt(snapshot))[0]
                assert not untranslated(text, *cards, *verbs, *moves)
        for command, thing in [("board", ""), *(("look", thing) for thing in THINGS.split())]:
            try:
                lines = answer(events.Asked(command, thing), snapshot, Logbook(), 1)
            except BadMove as refusal:
                lines = [refusal.reason]
            assert not untranslated(" ".join(["ж", *map(say, lines)]), thing, *cards)


@pytest.mark.parametrize("game", OURS)
def test_help(game):
    snapshot, cards, moves = next(moments(game))
    usages = [usage for _, entries in help_sections(snapshot) for usage, _ in entries]
    screen = table(snapshot, events.Asked("help", ""))
    text = picture(screen, (100, 80)).split(prompt(snapshot))[0]
    assert not untranslated(text, *usages, *cards, *moves)


def test_the_screens_round_a_game():
    playing = next(moments("shelfie"))[0]
    waiting = replace(playing, my_turn=False, waiting=events.Wait(("Боб",), 0.0), connected=False)
    lobby = replace(LOBBY, seats=(*SEATS, events.Sitter("")), table="123")
    screens = [
        table(events.Snapshot()),
        table(lobby),
        table(replace(lobby, hosting=False)),
        table(waiting),
        table(replace(waiting, people=(), seat=None, busy=NEWS)),
        table(replace(playing, people=(0, 1))),
        table(playing, events.Question(NEWS)),
        table(playing, events.Refused(NEWS, "")),
        table(finished(seats=SEATS), events.Ended((3, 4), (1,), "", None)),
    ]
    for screen in screens:
        for size in ((80, 24), (70, 20)):
            assert not untranslated(picture(screen, size), "join easy take")


def test_a_replay():
    snapshot = next(moments("shelfie"))[0]
    replay = SimpleNamespace(game="shelfie", rules_version=1, names=snapshot.names, seat=0)
    replay.positions, replay.standing = [Still(snapshot.view, (NEWS,), snapshot.seats)], None
    screen = ReplayScreen(replay)
    assert not untranslated(picture(screen))
    screen.actions()["f1"]()
    assert not untranslated(picture(screen, (100, 40)), *(usage for usage, _ in COMMANDS))


async def test_the_console_in_sentences(capsys):
    LANGUAGE.set(Buzzing())
    session = Scripted(
        replace(LOBBY, seats=(*SEATS, events.Sitter(""))),
        events.Listening("127.0.0.1:1883", "123"),
        next(snapshot for snapshot, _, _ in moments("shelfie") if snapshot.my_turn),
        events.Started(None, resumed=False),
        events.YourTurn(0),
        events.Refused(NEWS, ""),
        events.Question(NEWS),
        events.Hints((events.Hint("d4 2", 0.5),)),
        events.Asked("recap", ""),
        finished(seats=SEATS),
        events.Ended((3, 4), (0, 1), "", None),
        stay=False,
    )
    await plain.attend(session, read_input=False, ascii_only=False)
    assert not untranslated(capsys.readouterr().out, "join take")


async def test_two_front_ends_in_one_process_can_each_have_a_language():
    async def read(language):
        LANGUAGE.set(language)
        await asyncio.sleep(0)
        return say(NEWS)

    both = await asyncio.gather(read(Buzzing()), read(NullTranslations()))
    assert both == ["жжжж жжжж", "some news"]
