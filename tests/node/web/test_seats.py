"""The three uses of `--web`, and what keeps a phone in its seat."""

import asyncio
import json
import re
from contextvars import copy_context
from urllib.parse import urlsplit

import pytest

from node.net.background import cancel
from node.session.desk.options import Options
from node.session.sitting import Sitting
from node.view.events import Serving
from node.view.language import speak, spoken
from node.web.serving import WebSitting
from tests.node.session.visitor import LOOPBACK, hosting


def is_playing(table):
    return table["phase"] == "playing"


async def test_the_own_seat_is_played_from_the_page_and_the_terminal_alike(nodes, phone):
    ann = nodes.run("Ann", "play shelfie --level random --web 0")
    page = await phone(ann.expect("web")["url"])
    line = await page.some_move()
    await page.send("type", line=line, n=1)
    previewed = await page.expect("table", where=lambda table: table["n"] == 1)
    assert previewed["typed"] == line
    assert previewed["view"]["tableau"]["chosen"]
    await page.move()
    assert ann.expect("move", seat=0)["text"] == line
    ann.type(ann.expect("turn")["moves"][0])
    await page.until(lambda _: sum(told.startswith("Ann takes") for told in page.log) == 2)
    assert any(message.get("rings") for message in page.heard)
    assert (await page.ask("rules"))["document"][0][0] == "h1"
    assert not ann.all("answer")


async def test_a_guest_chats_resigns_reviews_plays_again_and_has_saves_apart(nodes, phone):
    ann = nodes.host("Ann", "shelfie --level random --web 0")
    web = ann.all("web")[0]
    own, bob = await phone(web["url"]), await (await phone(web["invite"])).enter("<b>Bob</b>")
    await bob.until(is_playing)
    await bob.submit("say <i>hello</i>")
    assert ann.expect("chat") == {"event": "chat", "name": "<b>Bob</b>", "text": "<i>hello</i>"}
    ann.type("bot random")
    for _ in range(2):
        await bob.move()
    await bob.turn()
    await bob.submit("resign")
    assert "Resign" in (await bob.until(lambda table: table["question"]))["question"]["text"]
    await bob.submit("yes")
    result = (await bob.until(lambda table: table["can_review"]))["view"]["result"]
    assert result["scores"] == ann.expect("end")["scores"]
    await bob.send("review")
    review = await bob.expect("review", where=lambda said: said.get("progress", 1) == 1)
    assert review["players"][review["you"]]["label"] == "<b>Bob</b>"
    await bob.send("position", index=3, seat=0)
    position = await bob.expect("position")
    assert (position["index"], position["last"]) == (3, len(review["chances"]) - 1)
    await bob.send("position", index=0, seat=0)
    await bob.expect("position")
    await bob.send("look", thing="Ann")
    points, card = (await bob.expect("sheet"))["lines"][:2]  # and no column, as none has a tile yet
    assert points == "Ann has 0 points." and "personal goal" in card

    await bob.submit("rematch")
    await own.until(lambda table: "rematch" in table["view"]["alert"])
    await own.submit("rematch")
    assert "<b>Bob</b>" in ann.expect("start")["names"]
    await bob.until(lambda table: is_playing(table) and not table["view"]["result"])
    assert (
        len([*ann.data_dir.glob("saves/*")]) == len([*ann.data_dir.glob("guests/*/saves/*")]) == 2
    )
    history = nodes.run("Ann", "history")
    assert history.wait() == 0
    assert [game["save"] for game in history.events[-1]["games"]] == [ann.all("end")[0]["save"]]


async def test_a_reload_comes_back_to_the_seat_and_a_line_sent_twice_moves_once(nodes, phone):
    ann = nodes.run("Ann", "play shelfie --players 2 --bots 0 --web 0")
    page = await phone(ann.expect("web")["url"])
    line = await page.some_move()
    stamp = page.table["stamp"]
    for _ in range(2):
        await page.send("submit", line=line, stamp=stamp)
    ann.expect("move")
    before = page.table["seat"]
    await page.open()
    assert (await page.until(lambda table: table["seat"] != before))["cover"]
    assert page.log
    # Both seats are here, so a second move would be taken at once.
    await page.send("submit", line=await page.some_move(), stamp=stamp)
    await page.submit("say done")
    ann.expect("chat")
    assert (len(ann.all("move")), ann.all("error")) == (1, [])
    assert not any(message.get("refusal") for message in page.heard)


@pytest.mark.parametrize("opening", ["host --port 0", "play --bots 0"])
async def test_resume_brings_the_guests_back_at_their_links_after_a_kill(nodes, phone, opening):
    ann = nodes.run("Ann", f"{opening} shelfie --players 2 --web 0")
    web = ann.expect("web")
    bob = await (await phone(web["invite"])).enter("Bob")
    await bob.until(is_playing)
    if opening.startswith("play"):
        await bob.submit((await bob.ask("sit"))["choices"][1]["line"])
        assert ann.expect("request")["name"] == "Bob"
        ann.type("allow")
        ann.expect("notice", saying="Bob takes")
    ann.type("bot random")
    await bob.move()
    line, stamp = await bob.some_move(), bob.table["stamp"]
    board = bob.table["view"]["tableau"]["board"]
    ann.kill()

    ann = nodes.run("Ann", "resume")
    assert ann.expect("web") == web
    await bob.open()
    assert (await bob.turn())["view"]["tableau"]["board"] == board
    await bob.send("submit", line=line, stamp=stamp, n=-1)
    assert (await bob.until(lambda table: table["n"] == -1))["my_turn"]
    await bob.submit("bot random")
    ann.type("bot random")
    ended = await bob.until(lambda table: table["view"]["result"])
    await bob.socket.close()
    assert ended["view"]["result"]["scores"] == ann.ending()["scores"]
    assert not [*ann.data_dir.glob("web/*")]


async def test_a_guest_whose_machine_is_gone_takes_the_seat_through_another(nodes, phone):
    ann = nodes.host("Ann", "shelfie --auto random --web 0")
    cy = nodes.join("Cy", ann, "--watch --web 0")
    bob = await (await phone(cy.expect("web")["invite"])).enter("Bob")
    await bob.move()
    await bob.turn()
    cy.kill()

    bob = await (await phone(ann.all("web")[0]["invite"])).enter("Bob")
    await bob.until(lambda table: is_playing(table) and table["seats"][1]["away"])
    (offered,) = (action for action in bob.table["actions"] if action["main"])
    await bob.submit(offered["line"])
    assert (await bob.turn())["seat"] == 1
    ann.expect("notice", saying="Bob plays on from another machine")
    await bob.move()


async def test_the_board_sees_no_hand_and_can_send_nothing(nodes, phone):
    ann = nodes.run("Ann", "play crazy --players 2 --bots 0 --web 0")
    web = ann.expect("web")
    own, board = await phone(web["url"]), await phone(web["board"])
    turn = ann.expect("turn")
    hand = turn["view"]["players"][turn["seat"]]["cards"]
    await own.turn()
    await board.until(lambda table: table["view"]["status"]["text"].startswith("Waiting for"))
    await board.submit("roll")
    await board.submit("quit")
    await own.ask("moves")
    await own.submit("say hello")
    await board.expect("log", where=lambda _: "Ann says: hello" in board.log)
    assert not ann.all("move")
    seen_by = [{*re.findall(r"\w+", json.dumps(page.heard[1:]))} & {*hand} for page in (own, board)]
    assert seen_by == [{*hand}, set()]
    assert len(hand) == 5
    assert "sheet" not in [message["type"] for message in board.heard]


async def test_guests_play_on_when_the_serving_player_leaves(nodes, phone):
    ann = nodes.host("Ann", "shelfie --level random --web 0")
    bob = await (await phone(ann.all("web")[0]["invite"])).enter("Bob")
    await bob.until(is_playing)
    board = await phone(ann.all("web")[0]["board"])
    ann.type("leave")
    ann.expect("notice", saying="serves its guests")
    await bob.move()
    await bob.submit("bot random")
    await bob.until(lambda table: table["view"]["result"])
    await board.until(lambda table: table["view"]["result"])
    await bob.socket.close()
    assert (ann.wait(), ann.errors) == (0, [])


async def test_a_guest_who_quits_stops_nobody_else_and_can_come_back(nodes, phone):
    ann = nodes.host("Ann", "shelfie --web 0")
    invite = ann.all("web")[0]["invite"]
    bob = await (await phone(invite)).enter("Bob")
    seat = (await bob.until(is_playing))["seat"]
    await bob.submit("quit")
    assert (await bob.expect("closed"))["again"]
    door = await phone(invite)
    await door.send("recall", link=urlsplit(bob.url).path)
    assert (await door.expect("door", where=lambda said: said["back"]))["back"]["name"] == "Bob"
    await bob.send("again")
    assert (await bob.expect("table", where=is_playing))["seat"] == seat
    ann.type("web bob")
    assert ann.expect("link")["url"] == bob.url
    await bob.expect("log", where=lambda _: any("has been shown" in line for line in bob.log))


async def test_a_seats_link_is_shown_though_somebody_watches_under_its_name(nodes, phone):
    ann = nodes.host("Ann", "shelfie --web 0")
    invite = ann.all("web")[0]["invite"]
    bob = await (await phone(invite)).enter("Bob")
    await bob.until(is_playing)
    await (await (await phone(invite)).enter("Bob")).until(is_playing)
    ann.type("web bob")
    assert ann.expect("link")["url"] == bob.url


async def test_of_two_requests_a_page_asks_about_the_one_that_it_would_answer(nodes, phone):
    ann = nodes.run("Ann", "play shelfie --players 3 --bots 0 --web 0")
    web = ann.expect("web")
    own = await phone(web["url"])
    await own.turn()
    for seat, name in enumerate(("Bob", "Cy"), 1):
        guest = await (await phone(web["invite"])).enter(name)
        await guest.until(is_playing)
        await guest.submit(f"sit {guest.table['seats'][seat]['name']}")
        assert ann.expect("request")["name"] == name
    assert (await (await own.open()).expect("table"))["question"]["text"].startswith("Bob")
    await own.submit("deny")
    await own.until(lambda table: table["question"]["text"].startswith("Cy"))


async def test_each_page_has_a_language_of_its_own(nodes, phone):
    url = nodes.run("Ann", "play shelfie --web 0").expect("web")["url"]
    russian, english = await phone(url, **{"Accept-Language": "fr, ru;q=0.8"}), await phone(url)
    assert [(await page.expect("words"))["lang"] for page in (russian, english)] == ["ru", "en"]
    statuses = [(await page.turn())["view"]["status"]["text"] for page in (russian, english)]
    assert statuses[0] != statuses[1] == "Your turn, Ann"
    await english.send("language", lang="ru")
    await english.until(lambda table: table["view"]["status"]["text"] == statuses[0])


async def test_chinese_rules_have_no_space_where_a_line_of_their_source_ends(nodes, phone):
    url = nodes.run("Ann", "play lands --web 0").expect("web")["url"]
    page = await phone(url, **{"Accept-Language": "zh-CN"})
    await page.until(is_playing)
    _, (_, (_, *opening)), *_ = (await page.ask("rules"))["document"]
    assert len("".join(opening)) > 40
    assert " " not in "".join(opening)


async def test_a_guest_takes_the_lessons_in_the_lobby_until_the_game_begins(nodes, phone):
    ann = nodes.host("Ann", "shelfie --players 3 --level random --web 0")
    bob = await (await phone(ann.all("web")[0]["invite"])).enter("Bob")
    (course,) = (await bob.until(lambda table: table["lessons"]))["lessons"]
    await bob.send("learn", game=course["game"])
    await bob.until(lambda table: table["view"]["lesson"])
    await bob.submit("skip")
    await bob.until(lambda table: table["view"]["lesson"]["number"] == 2)
    assert (await (await bob.open()).expect("table"))["view"]["lesson"]["number"] == 2
    ann.type("add")
    table = await bob.until(lambda table: is_playing(table) and not table["lesson"])
    assert (table["seat"], table["view"]["lesson"]) == (1, None)


async def test_a_private_lobby_that_is_killed_comes_back_and_one_that_is_quit_says_so(nodes, phone):
    line = "shelfie --players 3 --password sesame --web 0"
    ann = nodes.host("Ann", line)
    bob = await (await phone(ann.all("web")[0]["invite"])).enter("Bob", "sesame")
    ann.expect("notice", saying="Bob sits down")
    ann.kill()
    ann = nodes.host("Ann", line)
    ann.expect("notice", saying="Bob sits down")
    await (await bob.open()).until(lambda table: "Bob" in [seat["name"] for seat in table["seats"]])
    ann.type("quit")
    assert not (await bob.expect("closed"))["again"]
    assert (ann.wait(), ann.errors, [*ann.data_dir.glob("web/*")]) == (0, [], [])


async def test_a_local_game_takes_moves_back_freely_and_is_served_when_it_is_resumed(nodes, phone):
    ann = nodes.run("Ann", "play shelfie --level random")
    ann.play(1)
    ann.type("quit")
    assert ann.wait() == 0
    ann = nodes.run("Ann", "resume --web 0")
    web = ann.expect("web")
    own = await phone(web["url"])
    await own.turn()
    await own.submit("undo")
    ann.expect("undone")
    bob = await (await phone(web["invite"])).enter("Bob")
    await bob.until(is_playing)
    await bob.submit("sit Ada")
    await own.until(lambda table: table["question"])
    await own.submit(own.table["question"]["buttons"][0]["line"])
    await own.until(lambda table: table["my_turn"] and table["seats"][1]["name"] == "Bob")
    await own.move()
    await bob.move()


async def test_the_terminal_keeps_its_language_whichever_page_has_news_for_it(tmp_path):
    sitting = Sitting(Options(tmp_path, "Ann", bind=LOOPBACK), hosting("shelfie"))
    served, codes = WebSitting(sitting, 0, LOOPBACK), asyncio.Queue()
    running = asyncio.create_task(
        served.run(lambda event: isinstance(event, Serving) and codes.put_nowait(spoken()))
    )
    try:
        assert await codes.get() == "en"
        copy_context().run(lambda: speak("ru") or served.submit("web"))
        assert await codes.get() == "en"
    finally:
        await cancel([running])


async def test_a_costly_move_stays_picked_while_it_is_asked_about(nodes, phone):
    ann = nodes.host("Ann", "lands --pace 0 --web 0")
    bob = await (await phone(ann.all("web")[0]["invite"])).enter("Bob")
    await bob.until(lambda table: table["view"]["lobby"])
    await bob.submit("ready")
    ann.expect("start")
    ann.type("bot random")
    while not (table := await bob.turn())["question"]:
        await bob.send("type", line="end")
        await bob.submit("end")
        await bob.until(lambda now: now["question"] or not now["my_turn"])
    assert table["typed"] == "end"
    assert (await bob.submit("no"))["typed"] == ""
