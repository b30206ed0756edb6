"""`history` and `saves` on a data folder, and the arithmetic of a record and a rating."""

import os
import shutil

import pytest

from node.console.toolkit.canvas import width
from node.saves import verdict
from node.saves.format import decode
from node.saves.standing import rating_of, record_of
from node.view.history import Finisher, Verdict
from tests.node.in_process import nodealer
from tests.node.saves.test_commands import file_of, half_of, spilt_on
from tests.node.saves.test_samples import SAMPLES, expected

GAMES = ("shelfie", "crazy", "lands")


@pytest.fixture
def folder(save):
    """With the release's saves, of which that of Five Lands is the newest."""
    for age, game in enumerate(GAMES):
        for state in ("unfinished", "finished"):
            copy = shutil.copy(SAMPLES / f"{game}-{state}.save", save.parent)
            os.utime(copy, (1e9 + 10 * age + (state == "finished"),) * 2)
    return save.parents[1]


def history(folder, *more):
    [found] = nodealer("history", "--json", *more, data_dir=folder).objects
    return found


def test_the_releases_saves_are_listed_newest_first_with_their_results(folder):
    found = history(folder)
    assert [game["game"] for game in found["games"]] == ["lands", "crazy", "shelfie"]
    for game in found["games"]:
        name = f"{game['game']}-finished.save"
        assert game["save"] == str(folder / "saves" / name)
        assert (game["names"], game["scores"]) == (["Ann", "Ada"], expected(name)["scores"])
    assert [game["winners"] for game in found["games"]] == [[0], [1], [1]]
    assert found["record"] == [{"against": "greedy", "bot": True, "games": 3, "won": 1, "lost": 2}]
    assert "won 1, lost 2 of 3 games" in nodealer("history", data_dir=folder).output
    assert history(folder, "--name", "Bob")["games"] == []


def test_a_log_is_replayed_once_unless_the_cache_is_spoilt(folder, monkeypatch):
    audited, audit = [], verdict.audit
    monkeypatch.setattr(verdict, "audit", lambda saved: audited.append(saved) or audit(saved))
    first = history(folder)
    assert (history(folder), len(audited)) == (first, 3)
    cache = folder / "history.cache"
    cache.write_bytes(spilt_on(cache.read_bytes(), 40))
    assert (history(folder), len(audited)) == (first, 6)


def test_a_save_that_is_damaged_later_is_named_and_the_others_are_listed(folder):
    history(folder)
    save = folder / "saves" / "crazy-finished.save"
    save.write_bytes(spilt_on(save.read_bytes(), 5000))
    save.with_stem("folder").mkdir()
    outcome = nodealer("history", "--json", data_dir=folder)
    assert [game["game"] for game in outcome.objects[0]["games"]] == ["lands", "shelfie"]
    assert outcome.status == 0 and f"{save} is damaged at byte" in outcome.errors


def test_with_no_games_it_says_so_and_writes_nothing(tmp_path):
    assert history(tmp_path).items() >= {"games": [], "ratings": {}}.items()
    assert "not finished a game" in nodealer("history", data_dir=tmp_path).output
    assert "there is no game in" in nodealer("replay", data_dir=tmp_path).failure
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(("kept", "counted"), [(None, False), (1, True)])
def test_a_game_that_a_bot_played_for_you_does_not_count_but_one_move_is_forgiven(
    content, save, kept, counted
):
    records = decode(content).records
    spared = [record for record in records if record[0] == "stand-in"][:kept]
    save.write_bytes(file_of([r for r in records if r[0] != "stand-in" or r in spared]))
    found = history(save.parents[1])
    assert (found["games"][0]["counted"], bool(found["record"])) == (counted, counted)


@pytest.mark.parametrize(("seat", "counted"), [(1, False), (0, True)])
def test_a_game_is_not_rated_if_an_understudy_moved_for_a_bot(content, save, seat, counted):
    records = [record for record in decode(content).records if record[0] != "stand-in"]
    save.write_bytes(file_of([*records, ("understudy", seat)]))
    found = history(save.parents[1])
    assert (found["games"][0]["counted"], bool(found["record"])) == (counted, counted)
    assert ("against a stand-in" in nodealer("history", data_dir=save.parents[1]).output) != counted


def test_saves_shows_who_won_within_80_columns(folder, content):
    long = folder / "saves" / "20260101-1200-shelfie-3fa9c1-0.save"
    long.write_bytes(spilt_on(file_of(half_of(content)), 2000))
    long.with_stem("the game that we played on the night of the great storm").write_bytes(content)
    lines = nodealer("saves", data_dir=folder).output.splitlines()
    assert max(map(width, lines)) <= 80
    assert ["crazy-finished", "Ada won against Ann"] in [line.split(None, 1) for line in lines]
    assert ["crazy-unfinished", "unfinished: Ann, Ada"] in [line.split(None, 1) for line in lines]


def test_verify_and_replay_take_the_last_game(folder):
    (folder / "saves" / "never-began.save").touch()
    [checked] = nodealer("verify", "--json", data_dir=folder).objects
    assert checked["head"] == expected("lands-finished.save")["head"]
    assert "Five Lands, played by" in nodealer("replay", data_dir=folder).output


def game(*others, won=False, resigned=False, name_of_game="nim"):
    """Each of the others is a name or a level, with `+` if it won and `-` if it resigned."""
    seats = [Finisher("Ann", 0, won, resigned, "", True)]
    for text in others:
        name = text.rstrip("+-")
        level = "" if name[0].isupper() else name
        seats.append(Finisher(name, 0, "+" in text, "-" in text, level, True))
    return Verdict("", name_of_game, tuple(seats), 0, False)


def test_a_record_has_a_row_for_each_person_and_each_level():
    games = [
        game("Bob", "easy", "easy", won=True),
        game("BOB", "easy+", "easy"),
        game("Bob+", won=True),
        game("Bob", "Cy", resigned=True),
        game("Cy-", "hard+"),
    ]
    assert record_of(games) == [
        ("Bob", False, 4, 1, 1),
        ("Cy", False, 2, 1, 1),
        ("easy", True, 2, 1, 1),
        ("hard", True, 1, 0, 1),
    ]


def test_a_rating_is_where_elo_expects_the_points_that_were_made():
    even = [game("4", won=True), game("4+")]  # that rung has the starting rating
    assert rating_of(even) == (1000, 2)
    # With the added draw that is 1½ points of 2, and odds of 3 to 1 are 191 points.
    assert rating_of([game("4", won=True)]) == (1191, 1)
    assert rating_of([game("4", resigned=True)]).points == 1000 - 190
    assert rating_of([game("normal+")]) == rating_of([game("5+")])


def test_in_our_games_a_rung_counts_at_its_measured_strength():
    wins = [game("4", won=True, name_of_game=name) for name in ("lands", "shelfie", "crazy")]
    lands, shelfie, crazy = (rating_of([win]).points for win in wins)
    assert lands < shelfie < 1191 < crazy  # rung 4 is 910, 920 and 1050 in these


def test_a_rating_rests_on_the_latest_games_against_bots_of_known_strength():
    assert rating_of([game("Bob", won=True), game("random", won=True)]) == (1000, 0)
    wins, losses = [game("hard", won=True)] * 30, [game("easy+")] * 50
    assert rating_of(wins + losses) == rating_of(wins)
    assert rating_of(wins).points > 1600
