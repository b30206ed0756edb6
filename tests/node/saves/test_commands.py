"""`saves`, `verify`, `export`, `replay` and `resume`, on good files and on bad."""

import errno
import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from node.saves.format import HEADER, decode, file_of
from node.saves.reader import read_saved
from node.saves.writer import SaveFile
from protocol.cards.group import write_scalar
from protocol.charter import Charter
from protocol.keys import Keys
from tests.node.in_process import nodealer, verified


def half_of(content):
    records = decode(content).records
    return records[: len(records) // 2]


def every_command(save):
    out = save.with_suffix(".record")
    out.unlink(missing_ok=True)
    for words in (["verify"], ["export", out], ["replay", "--json"], ["resume", "--auto=random"]):
        yield nodealer(words[0], save, *words[1:], data_dir=save.parents[1])


def test_verify_reports_the_end_that_the_game_had(played):
    result = verified(played["save"])
    assert (result["ok"], result["finished"]) == (True, True)
    assert (result["head"], result["scores"]) == (played["head"], played["scores"])
    ann, ada = played["scores"]
    assert f"finished: Ann {ann}, Ada {ada}." in nodealer("verify", played["save"]).output


def test_an_exported_record_verifies_and_holds_no_signing_key(played, content, save):
    assert nodealer("export", played["save"], save).status == 0
    assert verified(save) == verified(played["save"])
    assert decode(content).records[0][1] not in save.read_bytes()
    assert read_saved(save).published_secrets().keys() == {0}
    assert "exists already" in nodealer("export", played["save"], save).failure
    assert "exported record" in nodealer("resume", save, data_dir=save.parent).failure


def test_a_record_of_an_unfinished_game_opens_no_hand(content, save):
    save.write_bytes(file_of(half_of(content)))
    record = save.with_suffix(".record")
    nodealer("export", save, record)
    assert write_scalar(read_saved(save).keys.card_secret) not in record.read_bytes()
    for path, hidden in ((save, False), (record, True)):
        view = nodealer("replay", path, "--json").objects[-1]["view"]
        assert (view["players"][0]["card"] is None) == hidden


def test_a_replay_goes_from_empty_shelves_to_the_final_scores(played):
    first, *_, last = nodealer("replay", played["save"], "--json").objects
    assert {"".join(player["shelf"]) for player in first["view"]["players"]} == {"." * 30}
    assert [player["score"] for player in last["view"]["players"]] == played["scores"]


def test_a_torn_save_resumes(content, save, tmp_path):
    save.write_bytes(file_of(half_of(content))[:-3])
    steps = verified(save)["steps"]
    events = nodealer("resume", "game", "--auto", "greedy", "--json", data_dir=tmp_path).objects
    assert min(event["step"] for event in events if "step" in event) >= steps
    assert verified(save)["head"] == events[-1]["head"]


def test_saves_are_listed_newest_first_and_resume_takes_the_newest_unfinished(content, save):
    data_dir, unfinished = save.parents[1], file_of(half_of(content))
    assert "no saves" in nodealer("saves", data_dir=data_dir).output
    assert "no unfinished game" in nodealer("resume", data_dir=data_dir).failure
    files = [b"notes", unfinished, unfinished, content, HEADER, b""]
    for age, data in enumerate(files):
        save.with_stem(str(age)).write_bytes(data)
        os.utime(save.with_stem(str(age)), (1e9 + age,) * 2)
    assert [game["status"] for game in nodealer("saves", "--json", data_dir=data_dir).objects] == [
        "is empty",
        "breaks off before its game began",
        "finished",
        "unfinished",
        "unfinished",
        "is not a nodealer save or record",
    ]
    start = nodealer("resume", "--auto", "greedy", "--json", data_dir=data_dir).objects[0]
    assert start["save"] == str(save.with_stem("2"))


def with_later_rules(content):
    keys, options, (_, frame), *_ = decode(content).records
    old = Charter.read(frame)
    terms = old.terms._replace(rules_version=99)
    new = Charter.propose(Keys(keys[1]), terms, old.members, old.seats)
    return file_of([keys, options, ("charter", new.frame)])


def spilt_on(content, place):
    return content[:place] + b"spilt tea" + content[place + 9 :]


SPOILERS = {
    "is empty": lambda content: b"",
    "is not a nodealer save": lambda content: b"%PDF-1.7" + content,
    "newer nodealer: its format is 3": lambda content: content[:11] + b"\3" + content[12:],
    "is damaged at byte": lambda content: spilt_on(content, 30),  # on its keys
    "rules version 99": with_later_rules,
}


@pytest.mark.parametrize("cause", SPOILERS)
def test_a_bad_file_is_named_with_its_cause_and_left_untouched(content, save, cause):
    save.write_bytes(bad := SPOILERS[cause](content))
    for outcome in every_command(save):
        assert outcome.failure.startswith(str(save))
        assert cause in outcome.failure
    outcome = nodealer("verify", save, "--json")
    assert outcome.objects == [{"ok": False, "error": outcome.failure}]
    assert save.read_bytes() == bad


def notices(events):
    return [event["text"] for event in events if event["event"] == "notice"]


def test_a_damaged_save_is_only_resumed_which_keeps_the_original(content, save, tmp_path):
    for kept in ("game.save.damaged", "game.save.damaged2"):
        save.write_bytes(bad := spilt_on(content, len(content) // 2))
        for words in (["verify"], ["export", tmp_path / "out"], ["replay", "--json"]):
            assert "is damaged at byte" in nodealer(words[0], save, *words[1:]).failure
        assert save.read_bytes() == bad

        events = nodealer("resume", "--auto", "greedy", "--json", data_dir=tmp_path).objects
        [notice] = notices(events)
        assert "is damaged at byte" in notice and str(save.with_name(kept)) in notice
        assert save.with_name(kept).read_bytes() == bad
        assert save.read_bytes().startswith(file_of(decode(bad[: len(bad) // 2]).records))
        assert verified(save)["head"] == events[-1]["head"]
        assert len(nodealer("saves", "--json", data_dir=tmp_path).objects) == 1
        content = save.read_bytes()


def test_a_disk_without_locks_is_played_on_with_a_warning(content, save, tmp_path, monkeypatch):
    def no_locks(*_):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr(pytest.importorskip("fcntl"), "flock", no_locks)
    save.write_bytes(file_of(half_of(content)))
    events = nodealer("resume", "--auto", "greedy", "--json", data_dir=tmp_path).objects
    assert "has no locks" in notices(events)[0]
    assert events[-1]["event"] == "end"


@pytest.mark.parametrize("name", ["missing", ".", "~nobody-at-all/x", "x" * 5000])
def test_what_is_no_file_gets_one_line(tmp_path, name):
    outcome = nodealer("verify", name, "--json", data_dir=tmp_path)
    assert outcome.objects == [{"ok": False, "error": outcome.failure}]


def test_a_save_in_use_can_be_verified_but_not_resumed(content, save):
    save.write_bytes(torn := file_of(half_of(content))[:-3])
    writer = SaveFile(save)
    assert "in use" in nodealer("resume", save, data_dir=save.parent).failure
    assert not verified(save)["finished"]
    writer.close()
    assert save.read_bytes() == torn


def test_a_save_with_a_step_cut_out_is_refused(content, save):
    records = [record for record in half_of(content) if record[0] != "stand-in"]
    save.write_bytes(cut := file_of([*records[:-3], *records[-2:]]))
    for outcome in every_command(save):
        assert "does not follow" in outcome.failure
    assert save.read_bytes() == cut


KINDS = "keys,options,broker,charter,message,evidence,agreed,rewound,voice,leaving,card secret,left"
KINDS += ",stand-in,understudy"
FIELD = st.one_of(
    st.integers(-1, 17),
    st.sampled_from([None, True, 1.5, "", 2**31, b"", bytes(32), b"\xff" * 32, b"\x93"]),
    st.fixed_dictionaries({"level": st.sampled_from(["wise", 3]), "bind": st.just("127.0.0.1")}),
    st.lists(st.tuples(st.just("127.0.0.1"), st.sampled_from([-1, 0, 70000])), max_size=2),
)
JUNK = st.builds(
    lambda kind, fields: (kind, *fields),
    st.sampled_from(KINDS.split(",")),
    st.lists(FIELD, max_size=2),
)


def test_junk_records_with_good_checksums_give_one_line_at_worst(content, save):
    """The game is over, so that `resume` has nothing to wait for unless the junk misleads it."""
    records = decode(content).records

    @settings(max_examples=25)
    @given(JUNK, st.sampled_from([0, 3, 10, len(records)]))
    def check(junk, place):
        save.write_bytes(file_of([*records[:place], junk, *records[place:]]))
        for outcome in every_command(save):
            assert outcome.status == 0 or outcome.failure

    check()
