"""Phones reload, sleep and tap twice, and the machine that serves them can die."""

import json
from random import Random

import pytest


@pytest.fixture
def table(sit):
    """It is Bob's first turn, and a bot moves for Ann."""
    ann, bob = sit("shelfie --players 2")
    ann.expect("start")
    ann.type("bot random")
    bob.stop_questions()
    bob.due()
    return ann, bob


def test_a_reload_and_the_door_both_lead_back_to_the_same_seat(table):
    ann, bob = table
    link = bob.page.url
    bob.page.reload()
    bob.page.get_by_role("banner").get_by_text("Your turn, Bob").wait_for()
    bob.page.goto(ann.web["invite"])
    bob.page.get_by_role("link", name="Go on as Bob").tap()
    bob.move(Random(0))
    ann.expect("move", seat=1)
    assert bob.page.url == link


def test_a_wrong_token_shows_no_table_and_leads_to_the_door(table):
    _, bob = table
    bob.page.goto(bob.page.url[:-4] + "AAAA")
    bob.page.get_by_role("link", name="Join the table").wait_for()
    assert bob.page.get_by_role("alert").inner_text()
    assert "Ann" not in bob.page.content()


def test_a_page_left_open_plays_on_once_the_killed_server_is_resumed(table, nodes):
    ann, bob = table
    bob.pick(Random(0))
    ann.kill()
    bob.page.get_by_text("The connection is lost").wait_for()
    assert bob.button("Confirm").is_disabled()
    ann = nodes.run("Ann", "resume --web")
    bob.page.get_by_role("alert").wait_for(state="detached")
    bob.move(Random(0))
    assert ann.expect("move")["seat"] == 1


def test_a_socket_that_died_in_a_sleep_is_replaced_on_waking(table):
    ann, bob = table
    lines = []

    def connect(page_side):
        lines.append(page_side)
        page_side.connect_to_server()

    bob.page.route_web_socket("**/s/*", connect)
    bob.page.reload()
    bob.due()
    lines[-1].on_message(lambda _: None)  # it stays open, and nothing gets through
    asleep = len(lines)
    bob.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    while len(lines) == asleep:
        bob.page.wait_for_timeout(100)
    bob.move(Random(0))
    ann.expect("move", seat=1)


def test_a_double_tap_neither_moves_twice_nor_presses_what_comes_up_under_it(table):
    ann, bob = table
    sent = []
    bob.page.on("websocket", lambda s: s.on("framesent", lambda f: sent.append(json.loads(f))))
    bob.page.reload()
    bob.pick(Random(0))
    box = bob.button("Confirm").bounding_box()
    x, y = box["x"] + box["width"] - 20, box["y"] + 4
    device, now = bob.context.new_cdp_session(bob.page), bob.page.evaluate("Date.now() / 1000")

    def tap(seconds):
        """At the finger's own time, however slow the machine."""
        click = {"x": x, "y": y, "button": "left", "clickCount": 1, "timestamp": now + seconds}
        for kind in ("mousePressed", "mouseReleased"):
            device.send("Input.dispatchMouseEvent", {"type": kind, **click})

    tap(0)
    tap(0.05)
    move = ann.expect("move", seat=1)["text"]
    ann.expect("move", seat=0)
    bob.button("Hint").wait_for()
    assert bob.page.evaluate("at => document.elementFromPoint(...at).innerText", [x, y]) == "Hint"
    tap(0.15)
    bob.pick(Random(0))
    assert [message["line"] for message in sent if message["type"] == "submit"] == [move]
