"""`review`, as a command and at the table."""

import asyncio
import json
import sys

import pytest

from node.console import json_lines
from node.saves.format import decode, file_of
from node.session.desk.options import Options
from node.session.sitting import Sitting
from node.view.events import Ended, Moved, Refused, Reviewed, YourTurn
from tests.node.in_process import nodealer
from tests.node.saves.test_samples import SAMPLES
from tests.node.session.visitor import LOOPBACK, duel, local, seated
from tests.packages import on_the_path, write_package

# Each takes 4 points or 1, and then a coin gives one of them 2 more.
PURSE = """
    from dataclasses import dataclass
    from engines import Listing
    from engines.plain import Player, Rules

    LISTING = Listing("Purse", blurb="take more", players=range(2, 3), game="purse:Purse")

    @dataclass
    class Purse(Rules):
        turn: Player | None
        points: list[int]
        made: int = 0

        @classmethod
        def start(cls, table):
            return cls(table.players[0], [0, 0])

        def moves(self, table):
            return ["much", "little"]

        def play(self, table, move):
            self.points[self.turn] += 4 if move == "much" else 1
            self.made += 1
            if self.made == 2:
                self.points[table.choose(table.players)] += 2
            self.turn = table.after(self.turn) if self.made < 2 else None

        def scores(self, table):
            return self.points
"""


@pytest.fixture
def purse(tmp_path):
    write_package(tmp_path / "site", "purse", ["purse = purse:LISTING"], {"purse.py": PURSE})
    with on_the_path(tmp_path / "site"):
        yield
    sys.modules.pop("purse", None)


@pytest.fixture
def hasty(monkeypatch):
    monkeypatch.setattr("ai.review.LEVEL", "mcts:20")


async def take(data_dir, move):
    async with seated(local("purse"), data_dir) as ann:
        await ann.expect(YourTurn)
        ann.type(move)
        return await ann.expect(Ended), ann.all(Moved)


def reviewed(*words, data_dir=None):
    outcome = nodealer("review", *words, "--json", data_dir=data_dir)
    assert outcome.status == 0, outcome
    return outcome.objects[-1]


def test_a_game_of_rules_alone_is_lost_by_a_mistake_and_not_by_luck(purse, tmp_path):
    _, moved = asyncio.run(take(tmp_path, "little"))
    found = reviewed(data_dir=tmp_path)
    assert [(m["step"], m["seat"], m["text"]) for m in found["moves"]] == moved
    mine = found["moves"][0]
    assert (found["worst"], mine["best"], found["level"]) == ([mine["step"]], "much", "normal")
    assert mine["best_chance"] - mine["chance"] == pytest.approx(0.5, abs=0.15)
    assert (found["players"][0]["luck"], found["chances"][-1]) == (0, [0, 1])
    assert reviewed("--seat", "ada", data_dir=tmp_path)["worst"] == []
    told = nodealer("review", data_dir=tmp_path).output
    assert "as the bot normal estimates them" in told and "Move 1 cost" in told


def test_a_game_that_a_coin_decides_is_won_by_luck(purse, tmp_path):
    ended, _ = asyncio.run(take(tmp_path, "much"))
    found = reviewed(data_dir=tmp_path)
    assert found["worst"] == []
    for player in found["players"]:
        [stroke] = player["strokes"]
        wanted = 0.5 if player["seat"] in ended.winners else -0.5
        assert player["luck"] == stroke["gain"] == pytest.approx(wanted, abs=0.2)


def test_it_follows_the_line_that_stood_and_gives_each_player_their_own_part(hasty):
    found = reviewed(SAMPLES / "night-newcomer.save")
    names = [move["name"] for move in found["moves"]]
    assert [names.count(name) for name in ("Ann", "Bob", "Ada", "Cat")] == [5, 4, 4, 1]
    assert (found["players"][found["you"]]["name"], found["seat"]) == ("Cat", 2)
    assert (len(found["chances"]), found["chances"][-1]) == (15, [0, 0, 1])
    assert "Ann resigned after move 14." in found["notes"]
    by_step = {move["step"]: move["name"] for move in found["moves"]}
    assert {by_step[step] for step in found["players"][0]["worst"]} == {"Ann"}
    assert all(by_step[step] == p["name"] for p in found["players"] for step in p["worst"])


def test_a_rivals_hidden_cards_change_no_verdict_and_are_not_guessed_at(hasty, tmp_path):
    records = decode((whole := SAMPLES / "night-newcomer.save").read_bytes()).records
    (blind := tmp_path / "blind").write_bytes(
        file_of([r for r in records if r[0] != "card secret"])
    )
    seen, unseen = reviewed(whole), reviewed(blind)
    assert unseen["moves"] == [move for move in seen["moves"] if move["name"] == "Cat"]
    assert "does not show their cards" in unseen["notes"][0]


def test_in_a_game_that_is_not_over_only_your_moves_are_judged(hasty):
    found = reviewed(save := SAMPLES / "shelfie-unfinished.save")
    assert {move["name"] for move in found["moves"]} == {"Ann"}
    assert "no move of Ada's" in nodealer("review", save, "--seat", "Ada").failure


def test_what_cannot_be_reviewed_is_refused_in_a_line(tmp_path):
    assert "there is no game" in nodealer("review", data_dir=tmp_path).failure
    save = SAMPLES / "shelfie-finished.save"
    assert "the players are Ann, Ada" in nodealer("review", save, "--seat", "Zoe").failure


async def test_at_the_table_it_comes_after_the_game_and_can_be_withdrawn(purse, tmp_path):
    async with seated(local("purse"), tmp_path) as ann:
        await ann.expect(YourTurn)
        ann.type("review")
        assert (await ann.expect(Refused)).message.code == "review.too-early"
        ann.type("little")
        await ann.expect(Ended)
        ann.type("review", "withdraw")
        await ann.hear("review.stopped")
        ann.type("review zoe")
        assert "nobody is called" in (await ann.expect(Refused)).message
        assert not ann.all(Reviewed)
        ann.type("review")
        assert (await ann.expect(Reviewed)).review.players[0].worst[0].best == "much"
        await ann.until(lambda: not ann.snapshot.busy)


async def test_right_after_a_game_on_the_lan_it_covers_every_seat(hasty, tmp_path):
    async with duel("shelfie", tmp_path) as (first, second):
        first.type(first.moves()[0])
        await second.expect(YourTurn)
        second.type(second.moves()[0])
        await first.expect(YourTurn)
        first.type("resign", "yes")
        await first.expect(Ended)
        first.type("review")
        assert len((await first.expect(Reviewed)).review.players) == 2


async def test_a_program_gets_its_review_before_the_session_ends(
    purse, tmp_path, capsys, monkeypatch
):
    (script := tmp_path / "input").write_text("much\nreview\n")
    options = Options(tmp_path, "Ann", level="greedy", person=False, bind=LOOPBACK)
    with script.open() as stream:
        monkeypatch.setattr(sys, "stdin", stream)
        await json_lines.attend(Sitting(options, local("purse")), read_input=True)
    last = json.loads(capsys.readouterr().out.splitlines()[-1])
    assert (last["event"], last["worst"], len(last["moves"])) == ("review", [], 2)
