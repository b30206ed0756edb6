"""Which turn a line answers, when one has been cancelled."""

import pytest

from node.session.play import stale
from node.session.play.stale import Freshness, StaleAnswers

FRESH, STALE, DOUBTFUL = Freshness


def after_a_cancelled_turn(*, person=False, is_owed=True, reopened=True):
    answers = StaleAnswers(person=person)
    answers.open({"old", "both"}.__contains__)
    answers.cancel(is_owed=is_owed)
    if reopened:
        answers.open({"new", "both"}.__contains__)
    return answers


@pytest.mark.parametrize(
    ("lines", "verdicts"),
    [
        (["old", "new"], [STALE, FRESH]),
        (["junk", "junk"], [STALE, FRESH]),
        (["new", "old"], [FRESH, FRESH]),
        (["both", "both"], [DOUBTFUL, FRESH]),
    ],
)
def test_a_program_may_answer_a_cancelled_turn_once_or_not_at_all(lines, verdicts):
    assert [*map(after_a_cancelled_turn().judge, lines)] == verdicts


@pytest.mark.parametrize("person", [True, False])
def test_a_line_that_comes_before_the_next_turn_is_stale(person):
    assert after_a_cancelled_turn(person=person, reopened=False).judge("both") == STALE


def test_a_line_that_fits_both_turns_is_played_if_no_other_follows(monkeypatch):
    answers = after_a_cancelled_turn()
    answers.judge("both")
    assert answers.release() is None
    monkeypatch.setattr(stale, "_DOUBT_SECONDS", 0)
    assert answers.release() == "both"
    answers.close()
    assert answers.judge("new") == STALE  # from a slow program, after all


def test_a_person_cannot_accept_an_offer_that_was_changed_under_their_finger(monkeypatch):
    monkeypatch.setattr(stale, "_REFLEX_SECONDS", 1000)
    assert after_a_cancelled_turn(person=True).judge("both") == STALE
    assert after_a_cancelled_turn(person=True, is_owed=False).judge("both") == FRESH
    monkeypatch.setattr(stale, "_REFLEX_SECONDS", 0)
    assert after_a_cancelled_turn(person=True).judge("both") == FRESH
