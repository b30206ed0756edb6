"""A seat's table as data: it is JSON, keeps secrets, and is enough to play by."""

import json
import random
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from benchmarks.seeded import SeededGame
from engines.record import UNKNOWN
from node.view.events import Ended
from node.view.language import as_json
from node.view.seat import seat_view
from tests.node.console.scripted import ANN, BOB, LOBBY, finished, my_turn

ROOT = Path(__file__).parents[3]
# For each game, how many cards of each hand its board has.
HELD = {
    "shelfie": lambda board: [
        int(any(row.strip(".") for row in shelf["wanted"])) for shelf in board["shelves"]
    ],
    "crazy": lambda board: [len(fortune["cards"]) for fortune in board["fortunes"]],
    "lands": lambda board: [len(camp["cards"]) for camp in board["camps"]],
}


def sent(snapshot, typed="", ended=None):
    return json.loads(json.dumps(as_json(seat_view(snapshot, typed, ended))))


def moments(game, count=24):
    table, rng = SeededGame(game, (ANN, BOB), seed=2), random.Random(2)
    list(table.deal())
    for _ in range(count):
        yield table
        list(table.play(rng.choice(table.state.moves())))


def seen_by(table, state, seat):
    my_turn = seat is not None and seat == state.mover
    return sent(replace(table.snapshot(), view=state, seat=seat, my_turn=my_turn))


@pytest.mark.parametrize("game", HELD)
@pytest.mark.parametrize("seat", [0, None])
def test_it_has_the_faces_that_the_seat_has_seen_and_no_other(game, seat):
    would_show = False
    for table in moments(game):
        state, view = table.state, table.state.view(seat)
        data = seen_by(table, view, seat)
        known = [sum(view.face(slot) != UNKNOWN for slot in view.hand(s)) for s in range(2)]
        assert HELD[game](data["tableau"]["board"]) == known

        other = state.copy()
        for pack in state.packs():
            unseen = [slot for slot in pack if view.face(slot) == UNKNOWN]
            other.learn(dict(zip(unseen, map(state.face, reversed(unseen)), strict=True)))
        assert seen_by(table, other.view(seat), seat) == data
        would_show = would_show or seen_by(table, other, seat) != seen_by(table, state, seat)
    assert would_show


@pytest.mark.parametrize("game", HELD)
def test_a_front_end_that_knows_no_rules_can_make_a_move_by_picking(game):
    snapshot, rng, typed = my_turn(game), random.Random(1), ""
    for _ in range(100):
        data = sent(snapshot, typed)
        if data["guidance"]["tone"] == "legal":
            break
        typed = rng.choice(list(data["tableau"]["picks"].values()))
    snapshot.view.check(snapshot.notation().parse(typed))
    assert data["status"]["your_turn"] and data["guidance"]["lines"]


def test_a_pick_keeps_the_earlier_moves_on_the_line():
    assert sent(my_turn("lands"), "advance; ")["tableau"]["picks"]["end"] == "advance; end"


def test_the_lobby_and_the_result_have_the_lines_that_their_buttons_send():
    chairs = sent(LOBBY)["lobby"]["chairs"]
    assert [[button["line"] for button in chair["buttons"]] for chair in chairs] == [
        [],
        ["remove bob"],
        ["level ada 6", "remove ada"],
        ["add"],
    ]
    assert [len(chair["levels"]) for chair in chairs] == [0, 0, 8, 0]
    chosen = [level for level in chairs[2]["levels"] if level["is_chosen"]]
    assert chosen == [{"label": "level 5 (normal)", "line": "level ada normal", "is_chosen": True}]
    result = sent(finished(), ended=Ended((3, 4), (1,), "", None))["result"]
    assert (result["verdict"], result["buttons"][0]["line"]) == ("Bob wins!", "rematch")
    assert [name for name, _ in result["parts"]][:2] == ["common goals", "personal goal"]


def test_the_view_imports_nothing_of_a_terminal():
    files = (ROOT / "node" / "view").rglob("[!_]*.py")
    modules = ", ".join(".".join(file.relative_to(ROOT).with_suffix("").parts) for file in files)
    code = f"import sys, {modules}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert "node.view.lands.presenter" in loaded
    assert [name for name in loaded if name.startswith(("node.console", "prompt_toolkit"))] == []
