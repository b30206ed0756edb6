"""The lobby, chat and spectators."""

from tests.node.in_process import nodealer
from tests.node.program.harness import one_ending


def test_the_host_arranges_the_table_and_guests_come_and_go(nodes):
    ann = nodes.host("Ann", "shelfie --players 4")
    assert nodealer("tables", ann.address, "--json").objects == [
        {"table": ann.table, "address": ann.address, "game": "shelfie", "host": "Ann"}
        | {"seats": 4, "taken": 1, "started": False, "locked": False}
    ]
    for line, cause in [
        ("start", "needs 2 players"),
        ("remove ann", "your own seat"),
        ("remove zed", "nobody is called"),
        ("level ann easy", "not a bot"),
        ("add genius", "no bot is called"),
    ]:
        ann.type(line)
        assert cause in ann.expect("error")["message"]
    assert "the name ANN is taken" in nodes.join("ANN", ann).failure()

    bob, cat = nodes.join("Bob", ann), nodes.join("Cat", ann)
    bob.expect("notice", saying="Bob sits down")
    cat.expect("notice", saying="Cat sits down")
    bob.type("start")
    bob.expect("error", saying="only the host")
    bob.type("say \x1b[2Jhello  all")
    for listener in (ann, cat):
        assert listener.expect("chat") == {"event": "chat", "name": "Bob", "text": "[2Jhello all"}
    bob.type("quit")
    assert (bob.wait(), bob.errors) == (0, [])
    ann.expect("notice", saying="Bob has gone")
    ann.type("remove cat")
    assert "taken you off the table" in cat.failure()

    ann.type("add hard", "add", "remove bix", "level ada greedy", "start")
    assert ann.expect("start", "error")["names"] == ["Ann", "Ada"]
    assert "the table is full" in nodes.join("Dan", ann).failure()


def test_guests_are_told_when_the_host_closes_the_table(nodes):
    ann = nodes.host("Ann", "shelfie --players 3")
    bob = nodes.join("Bob", ann)
    bob.expect("notice", saying="Bob sits down")
    assert (ann.interrupt(), ann.errors) == (130, [])
    assert bob.failure() == "the host has closed the table"


def test_spectators_come_at_any_time_and_can_chat(nodes):
    ann = nodes.host("Ann", "shelfie --level greedy")
    early = nodes.join("Eve", ann, "--watch")
    early.type("say good luck")
    ann.expect("chat", name="Eve (watching)", text="good luck")
    ann.type("add")
    start = early.expect("start")
    assert (start["seat"], start["save"]) == (None, None)

    ann.play(3)
    late = nodes.join("Lee", ann, "--watch")
    for spectator in (early, late):
        spectator.expect("move", **ann.all("move")[-1])
    late.type("take d4 1", "say who is winning?")
    late.expect("error", saying="you are watching")
    ann.expect("chat", name="Lee (watching)")
    ann.type("say me", "bot")
    late.expect("chat", name="Ann", text="me")
    one_ending(ann, early, late)
    assert early.all("move") == late.all("move") == ann.all("move")
    assert early.all("turn") == late.all("turn") == []


def test_a_program_arranges_the_table_and_asks_for_the_score(nodes):
    ann = nodes.host("Ann", "shelfie")
    ann.type("score", "game")
    assert ann.expect("answer", command="score").items() >= {"games": 0, "players": []}.items()
    assert "  game lands: Five Lands" in ann.expect("answer", command="game")["lines"]
    ann.type("seats 3", "add greedy", "start")
    assert ann.expect("start", "error")["names"] == ["Ann", "Ada"]
    ann.type("score")
    assert ann.expect("answer", "error")["games"] == 0
