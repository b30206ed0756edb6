"""Lines as people type them: in their language, in full width, or on the wrong layout."""

from contextvars import copy_context
from dataclasses import replace

import pytest

from engines import GAMES
from engines.shelfie.words import GOALS
from node.locales import LANGUAGES
from node.locales.typed import typed_words
from node.view.answers import help_sections, unknown_word
from node.view.commands import LOBBY_WORDS, WORDS
from node.view.events import Arrangement, Sitter
from node.view.language import say, speak
from node.view.meaning import Reading, as_meant
from node.view.seat import seat_view
from protocol.charter import Terms
from protocol.lobby.offer import Holdup, Listed, Offer
from tests.node.console.scripted import ANN, LOBBY, a_move, my_turn

OTHERS = [tag for tag in LANGUAGES if tag != "en"]
CARDS = [
    {"Волк": "wolf", "狼": "wolf"},
    {"Волчица": "she-wolf", "Огненный шар": "fireball", "火球术": "fireball"},
]


def speaking(tag, work):
    return copy_context().run(lambda: speak(tag) or work())


@pytest.mark.parametrize(
    ("tag", "game", "typed", "meant"),
    [
        ("en", "shelfie", "ｄ１，ｅ１　１", "d1,e1 1"),
        ("en", "shelfie", "е1 с2 А3 В4 2", "e1 c2 A3 B4 2"),
        ("en", "lands", "ｓ ｗｏ с；с3с4", "s wo c;c3c4"),
        ("en", "crazy", "build с5 7с", "build c5 7c"),
        ("en", "crazy", "помощь", "помощь"),
        ("en", "crazy", "ｓａｙ　你好，е1！", "say 你好，е1！"),
        ("en", "crazy", "offer петр 1 gold", "offer Пётр 1 gold"),
        ("en", "crazy", "offer ｂｏ 1 gold", "offer Ｂｏ 1 gold"),
        ("en", "lands", "deck ｍｙ/е1.txt", "deck ｍｙ/е1.txt"),
        ("ru", "shelfie", "Взять е1 и е2 в 3", "take e1  e2  3"),
        ("ru", "shelfie", "счет", "score"),
        ("ru", "shelfie", "сказать: Да, ещё", "say Да, ещё"),
        ("ru", "crazy", "предложить Петру 2 камня за 1золото", "offer Пётр 2 stone for 1 gold"),
        ("ru", "crazy", "строить с5 с7 с d9; бросок", "build c5 c7 with d9; roll"),
        ("ru", "lands", "призвать волка на с", "summon wolf  c"),
        ("ru", "lands", "призыв во е", "summon wolf e"),
        ("ru", "lands", "смотреть волчицу", "look she-wolf"),
        (
            "ru",
            "lands",
            "заклинание огненным шаром с5 вперед конец",
            "cast fireball c5 advance end",
        ),
        ("zh", "shelfie", "拿d4、d5放入第2列", "take d4,d5 2"),
        ("zh", "shelfie", "把d2和d3放入第2列", "d2 d3 2"),
        ("zh", "shelfie", "说你好，帮助我", "say 你好，帮助我"),
        ("zh", "shelfie", "聊天你好", "say 你好"),
        ("zh", "shelfie", "开始吧", "开始吧"),
        ("zh", "crazy", "建造红桃5红桃7", "build ♥5 ♥7"),
        ("zh", "crazy", "交易黄金2个木材换任意红桃", "offer 黄金 2 wood for any ♥"),
        ("zh", "crazy", "查看木材厂", "look sawmill"),
        ("zh", "lands", "召唤狼ｃ", "summon wolf c"),
        ("zh", "lands", "施放 火 c5", "cast fireball c5"),
    ],
)
def test_a_line_is_read_as_it_was_meant(tag, game, typed, meant):
    players = ["Пётр", "Ｂｏ", "黄金"]
    assert speaking(tag, lambda: Reading(game, players, CARDS).of(typed)).split() == meant.split()


@pytest.mark.parametrize(
    ("tag", "game", "typed", "meant"),
    [
        ("en", "shelfie", "рудз", "help"),
        ("en", "shelfie", "а4 в4 2", "f4 d4 2"),
        ("ru", "shelfie", "ефлу в4 в5 2", "take d4 d5 2"),
        ("ru", "crazy", "ыфн привет", "say привет"),
        ("ru", "crazy", "gjvjom", "помощь"),
        ("ru", "lands", "ыгььщт цщда с", "summon wolf c"),
        ("ru", "lands", "подскзака", "подсказка"),
    ],
)
def test_a_slip_of_layout_gets_a_hint(tag, game, typed, meant):
    snapshot = my_turn(game)
    hint = speaking(tag, lambda: unknown_word(snapshot, as_meant(typed, snapshot)))
    assert f"did you mean `{meant}`?" in hint


@pytest.mark.parametrize("game", ["shelfie", "crazy", "lands"])
def test_a_move_in_full_width_has_the_same_preview(game):
    snapshot = my_turn(game, (ANN, Sitter("李雷")))
    move = a_move(snapshot)
    wide = "".join("\u3000" if c == " " else chr(ord(c) + 0xFEE0) for c in move)
    assert seat_view(snapshot, move).guidance.is_playable
    assert seat_view(snapshot, wide).guidance == seat_view(snapshot, move).guidance


@pytest.mark.parametrize("tag", OTHERS)
def test_every_card_can_be_typed_by_the_name_that_it_is_shown_with(tag):
    snapshot = my_turn("lands")
    for card in snapshot.view.cards.playable.values():
        meant = speaking(tag, lambda c=card: as_meant(f"look {say(c.name)}", snapshot))
        assert meant.lower() == f"look {card.name.lower()}"


@pytest.mark.parametrize("tag", OTHERS)
def test_every_common_goal_can_be_looked_at_by_the_title_that_it_is_shown_with(tag):
    snapshot, look = my_turn("shelfie"), typed_words(tag, "shelfie")["look"][0]
    gap = "" if tag == "zh" else " "
    for goal in GOALS:
        meant = speaking(tag, lambda g=goal: as_meant(f"{look}{gap}{say(g.title)}", snapshot))
        assert meant == f"look {goal.title}"


@pytest.mark.parametrize("tag", OTHERS)
def test_every_command_has_a_word_that_means_nothing_else_and_help_shows_it(tag):
    for game in ("", *GAMES):
        for english in WORDS | LOBBY_WORDS:
            word = typed_words(tag, game)[english][0]
            assert speaking(tag, lambda g=game, w=word: Reading(g, [], []).of(w)).strip() == english
    snapshot = replace(my_turn("crazy"), table="3fa9c1")
    usages = [
        usage for _, entries in speaking(tag, lambda: help_sections(snapshot)) for usage in entries
    ]
    told = speaking(tag, lambda: {usage.split()[0]: say(meaning) for usage, meaning in usages})
    assert all(typed_words(tag, "crazy")[word][0] in told[word] for word in ("undo", "build"))


@pytest.mark.parametrize("line", ["remove саша", "remove алёна", "remove алена"])
def test_no_name_is_read_as_another_players(line):
    seats = (*map(Listed, ("Саша2", "Алёна", "Алена")), Listed("Саша", note=Holdup.HELD))
    lobby = Arrangement(Offer((Terms("shelfie", 1),), seats), 0, ())
    sitters = tuple(Sitter(seat.sitter) for seat in seats)
    assert as_meant(line, replace(LOBBY, seats=sitters, arrangement=lobby)).lower() == line


def test_a_player_who_is_called_after_a_card_does_not_hide_it():
    snapshot = my_turn("lands", (ANN, Sitter("Волк")))
    lines = ("призвать волка c", "исключить Волка", "web Волк")
    meant = speaking("ru", lambda: [as_meant(line, snapshot) for line in lines])
    assert meant == ["summon wolf c", "drop Волк", "web Волк"]
