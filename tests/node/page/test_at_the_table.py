"""All that is not a move, from the lobby to the rematch, with no command typed."""

import re
from random import Random

from benchmarks.browser import LAPTOP
from node.web import board_words, words
from tests.node.program.harness import ROOT

MARKUP = "<img src=x>&lt;"


def test_the_scripts_ask_for_just_the_words_that_the_server_has():
    scripts = "".join(path.read_text("utf-8") for path in ROOT.glob("node/web/page/**/*.js"))
    known = {word.code for word in (*words.WORDS, *board_words.WORDS)}
    assert set(re.findall(r'\bsay\(\s*"([^"]+)"', scripts)) <= known
    assert {word.code for word in words.WORDS if f'"{word.code}"' not in scripts} == set()


def test_a_name_and_chat_that_are_html_stay_text_on_every_screen(sit, visit):
    ann, guest = sit("shelfie --players 3", name=MARKUP)
    television = visit(ann.web["board"], LAPTOP)

    def is_text(visitor, part):
        visitor.page.locator(part).get_by_text(MARKUP).first.wait_for(state="attached")
        return not visitor.page.locator("img[src=x]").count()

    assert is_text(guest, ".chairs") and is_text(visit(ann.web["invite"]), ".company")
    guest.button("Log and chat").tap()
    guest.page.get_by_label("Say something").fill(f"{MARKUP}!")
    guest.button("Send").tap()
    assert ann.expect("chat") == {"event": "chat", "name": MARKUP, "text": f"{MARKUP}!"}
    assert is_text(guest, "dialog .log")
    guest.button("Close").tap()
    ann.type("start")
    assert is_text(guest, "#board") and is_text(television, "#board")
    assert not television.page.locator("[data-pick], input").count()
    ann.type("resign")
    assert is_text(guest, ".scores") and is_text(television, ".result h2")


def test_a_host_arranges_the_lobby_and_a_private_tables_door_wants_its_password(nodes, visit):
    ann = nodes.run("Ann", "host lands --port 0 --web 0", NODEALER_PASSWORD="open sesame")
    web = ann.expect("web")
    host, bob = visit(web["url"]), visit(web["invite"])
    host.page.get_by_label("Game").select_option(label="My Shelfie")
    host.page.get_by_role("heading", name="My Shelfie").wait_for()
    host.page.get_by_label("Seats").select_option("seats 4")
    host.page.get_by_label("Clock").select_option(label="300 s a turn")
    host.button("Add a bot").tap()
    host.page.get_by_label("The level of Ada").select_option(label="level 3")
    bob.page.get_by_label("Your name").fill("Bob")
    bob.page.get_by_label("The table's password").fill("shut sesame")
    bob.button("Sit down").tap()
    bob.page.get_by_text("The password is wrong").wait_for()
    bob.page.get_by_label("The table's password").fill("open sesame")
    bob.button("Sit down").tap()
    bob.page.get_by_text("bot, level 3").wait_for()
    host.page.locator(".chairs").get_by_text("Bob").wait_for()
    assert host.page.get_by_alt_text("QR code").evaluate("code => code.naturalWidth")
    host.button("Start now").tap()
    assert ann.expect("start")["names"] == ["Ann", "Ada", "Bob"]
    assert re.match(r"[45]:\d\d", bob.page.get_by_role("timer").inner_text())


def test_a_hint_a_take_back_resigning_the_review_and_a_rematch(sit):
    ann, bob = sit("shelfie --players 2")
    ann.expect("start")
    ann.type("bot random")
    bob.stop_questions()
    bob.button("Hint").tap()
    ann.type("back")
    ann.expect("notice", saying="playing again")
    hint = bob.page.locator(".choice").first
    line = hint.locator("span").inner_text()
    assert f"into column {line[-1]}" in hint.locator("small").inner_text()
    hint.tap()
    bob.button("Confirm").tap()
    assert ann.expect("move", seat=1)["text"] == line
    bob.choose("Take back my move")
    ann.expect("request", kind="undo")
    ann.type("allow")
    ann.expect("undone")
    bob.move(Random(0))
    ann.expect("move", seat=1)

    bob.choose("Resign")
    bob.button("Yes").tap()
    assert ann.expect("end")["resigned"] == [1]
    bob.button("Review").tap()
    bob.page.get_by_role("slider").tap(position={"x": 10, "y": 10})
    bob.button("One move on").tap()
    bob.page.get_by_text(re.compile("Move 1 of")).wait_for()
    bob.page.locator(".bag").tap()
    bob.page.get_by_role("dialog").get_by_text("In the bag").wait_for()
    bob.button("Close").tap()
    bob.button("Review").tap()
    bob.page.locator(".plot polyline").first.wait_for(state="attached")
    assert bob.page.locator(".plot polyline").count() == 2
    bob.button("Result").tap()
    bob.button("Play again").tap()
    bob.page.locator(".lobby").wait_for()


def test_a_latecomer_takes_a_bots_seat_and_a_silent_player_is_voted_out(nodes, visit):
    ann = nodes.host("Ann", "shelfie --players 3 --bots 1 --level random --web 0")
    web = next(iter(ann.all("web")), None) or ann.expect("web")
    cleo, host = nodes.join("Cleo", ann), visit(web["url"])
    cleo.expect("start")
    bob = visit(web["invite"])
    bob.sit_down("Bob")
    bob.button("Take a seat").tap()
    bob.page.locator(".choice", has_text="a bot is playing it").tap()
    cleo.expect("request", kind="seat")
    cleo.type("allow")
    host.button("Allow").tap()
    ann.expect("notice", saying="Bob takes Ada's seat")
    cleo.kill()
    for voter in (host, bob):
        voter.button("Go on without Cleo").tap()
    bob.page.locator(".recent").get_by_text("goes on without Cleo").wait_for(state="attached")


def test_the_keyboard_makes_a_move_and_the_language_and_colours_outlast_a_reload(nodes, visit):
    ann = nodes.run("Ann", "play shelfie --level random --web 0")
    laptop = visit(ann.expect("web")["url"], LAPTOP, color_scheme="light")
    page, keyboard = laptop.page, laptop.page.keyboard
    laptop.due()
    keyboard.press("ArrowRight")
    keyboard.press("Enter")
    assert laptop.due().can_go_back
    keyboard.press("Escape")
    assert not laptop.due().can_go_back
    keyboard.press("Space")
    while not laptop.due().can_confirm:
        while page.evaluate("document.activeElement.dataset.pick") != "1":
            keyboard.press("Tab")
        keyboard.press("Enter")
    keyboard.press("Control+Enter")
    assert ann.expect("move", seat=0)["text"].endswith(" 1")
    page.get_by_role("log").get_by_text("Ann takes").wait_for(state="attached")

    laptop.button("Menu").tap()
    page.get_by_label("Colours").select_option("dark")
    page.get_by_label("Language").select_option(label="Русский")
    page.locator("html[lang=ru]").wait_for()
    page.reload()
    laptop.due()
    assert page.locator("html[lang=ru][data-theme=dark]").count()
    assert re.search("[а-я]{3}", page.get_by_role("banner").inner_text())


def test_a_shared_phone_shows_no_board_until_its_next_player_takes_it(nodes, visit):
    ann = nodes.run("Ann", "play shelfie --players 2 --bots 0 --web 0")
    phone = visit(ann.expect("web")["url"])
    names = ann.expect("start")["names"]
    for _ in names:
        name = names[ann.expect("turn")["seat"]]
        phone.page.get_by_role("heading", name=f"Pass the device to {name}").wait_for()
        assert not phone.page.locator("#board, .log").count()
        phone.button(f"I am {name}").tap()
        phone.move(Random(0))


def test_a_lesson_is_taken_by_taps_while_the_lobby_waits(sit):
    _, bob = sit("shelfie --players 3")
    bob.button("Learn to play").tap()
    teaching = bob.page.locator(".lesson").inner_text()
    bob.button("d2 d3 2").tap()
    bob.button("Confirm").tap()
    bob.page.locator(".lesson").filter(has_not_text=teaching).wait_for()
    bob.button("Back to the table").tap()
    bob.page.locator(".chairs").get_by_text("Bob").wait_for()


def test_my_shelfie_fits_a_phone_either_way_up_and_its_goals_can_be_tapped(nodes, visit):
    ann = nodes.run("Ann", "play shelfie --players 4 --level random --pace 0 --web 0")
    phone = visit(ann.expect("web")["url"])
    phone.due()
    assert phone.page.locator(".spot").first.bounding_box()["width"] >= 37
    for width, height in ((360, 640), (640, 360)):
        phone.page.set_viewport_size({"width": width, "height": height})
        for part in ("html", "#board"):
            assert phone.page.locator(part).evaluate("it => it.scrollHeight === it.clientHeight")
        phone.page.locator(".goal").first.tap()
        phone.page.get_by_role("dialog").get_by_text("Tokens left").first.wait_for()
        phone.button("Close").tap()


def test_a_long_press_shows_details_and_picks_nothing_and_a_table_keeps_its_columns(nodes, visit):
    ann = nodes.run("Ann", "play crazy --players 2 --bots 0 --web 0")
    phone = visit(ann.expect("web")["url"])
    phone.page.locator("[data-uncover]").tap()
    box = phone.page.locator("[data-pick^=card][data-look]").first.bounding_box()
    device, finger = (
        phone.context.new_cdp_session(phone.page),
        {"x": box["x"] + 9, "y": box["y"] + 9},
    )
    device.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [finger]})
    phone.page.get_by_role("dialog", name="Details").wait_for()
    device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    phone.button("Close").tap()
    assert not phone.due().can_go_back
    phone.button("Odds").tap()
    rows = phone.page.locator("dialog pre").inner_text().splitlines()
    assert (len(rows), len({*map(len, rows)})) == (14, 1)
