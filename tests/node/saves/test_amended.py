"""Saves of a game with a take-back, a change of seat and two resignations.

Ann takes a move back, Cat takes the seat of the bot Ada, and Bob and then Ann resign.
"""

import asyncio
import shutil

import pytest

from node.saves.format import decode, file_of
from node.saves.reader import read_saved
from node.saves.writer import SaveFile
from node.view.events import Ended, YourTurn
from tests.node.in_process import nodealer, verified
from tests.node.saves.test_samples import SAMPLES
from tests.node.session.visitor import local, seated

HOST, NEWCOMER = SAMPLES / "night-host.save", SAMPLES / "night-newcomer.save"
HEAD = "1c9200537375d8f22e3a2d2fab8ebe7f5b0ef07adf57a9e9c05ba8230077c275"


def history(save):
    return nodealer("history", "--json", data_dir=save.parents[1]).objects[0]


@pytest.mark.parametrize("sample", [HOST, NEWCOMER])
def test_a_save_and_its_record_say_who_played_which_part(sample, tmp_path):
    assert nodealer("export", sample, tmp_path / "record").status == 0
    checked = verified(sample)
    assert verified(tmp_path / "record") == checked
    wanted = {"head": HEAD, "winners": [2], "take_backs": 1, "practice": False, "cheats": []}
    assert checked.items() >= wanted.items()
    assert [(p["name"], p["bot"], p["moves"], p["resigned"]) for p in checked["parts"]] == [
        ("Ann", False, 5, True),
        ("Bob", False, 4, True),
        ("Ada", True, 4, False),
        ("Cat", False, 1, False),
    ]
    assert "Ada's seat: the bot Ada from step 0 (4 moves), Cat" in nodealer("verify", sample).output


@pytest.mark.parametrize("sample", [HOST, NEWCOMER])
def test_a_replay_has_the_moves_that_stood_under_the_names_of_their_time(sample):
    positions = nodealer("replay", sample, "--json").objects
    assert [position["names"][2] for position in positions] == ["Ada"] * 10 + ["Cat"] * 5
    told = nodealer("replay", sample).output
    assert told.count("Ann takes cat (f4)") == 1
    for line in (
        "Ann takes back `take f4 1`.",
        "Cat takes Ada's seat.",
        "Ann resigns.",
        "Cat wins!",
    ):
        assert line in told


def test_a_newcomers_unfinished_save_replays_from_its_own_side(save):
    records = [
        r for r in decode(NEWCOMER.read_bytes()).records if r[0] not in ("card secret", "finished")
    ]
    last = max(index for index, record in enumerate(records) if record[0] == "message")
    save.write_bytes(file_of(records[:last]))
    players = nodealer("replay", save, "--json").objects[-1]["view"]["players"]
    assert [player["card"] is not None for player in players] == [False, False, True]


def test_a_resignation_is_a_loss_and_a_seat_taken_late_is_not_counted(save):
    shutil.copy(HOST, save)
    assert [(row["against"], row["lost"]) for row in history(save)["record"]] == [
        ("Bob", 1),
        ("Cat", 1),
    ]
    shutil.copy(NEWCOMER, save)
    [game] = history(save)["games"]
    assert (game["seat"], game["winners"], game["resigned"]) == (2, [2], [0, 1])
    assert not game["counted"]
    [listed] = nodealer("saves", "--json", data_dir=save.parents[1]).objects
    assert (listed["names"], listed["winners"]) == (["Ann", "Bob", "Cat"], [2])


def test_a_save_gets_the_newer_format_with_its_first_amendment_and_not_before(save):
    file, versions = SaveFile.create(save), []
    for record in (records := decode(HOST.read_bytes()).records):
        file.append(record)
        versions.append(save.read_bytes()[11])
    file.close()
    assert (versions, read_saved(save).records) == (sorted(versions), records)
    for count, take_backs in ((versions.index(2), 0), (versions.index(2) + 1, 1)):
        save.write_bytes(file_of(records[:count]))
        assert verified(save)["take_backs"] == take_backs


async def undo_and_resign(data_dir):
    async with seated(local("shelfie"), data_dir) as ann:
        await ann.play(1)
        ann.type("undo")
        await ann.expect(YourTurn)
        ann.type("resign", "yes")
        return (await ann.expect(Ended)).save


def test_practice_is_shown_everywhere_and_counts_for_nothing(tmp_path):
    found = history(asyncio.run(undo_and_resign(tmp_path)))
    assert (found["games"][0]["practice"], found["record"]) == (True, [])
    for command in ("verify", "replay", "history"):
        assert "practice" in nodealer(command, data_dir=tmp_path).output


async def test_a_resignation_counts_while_the_others_have_yet_to_finish(tmp_path):
    async with seated(local("shelfie", 3, bots=1), tmp_path) as ann:
        while (await ann.expect(YourTurn)).seat != 0:
            ann.type(ann.moves()[0])
        ann.type("resign", "yes")
        await ann.until(lambda: ann.snapshot.resigned)
    [game] = nodealer("history", "--json", data_dir=tmp_path).objects[0]["games"]
    assert (game["resigned"], game["winners"], game["counted"]) == ([0], [], True)
