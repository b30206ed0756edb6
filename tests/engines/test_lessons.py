"""Files of lessons: ours hold under the rules, and a bad one is refused with its place."""

from dataclasses import replace

import eights
import pytest

from engines import GAMES
from engines.checking import Fault, check_game
from engines.lessons.course import read_course
from engines.lessons.exercise import Exercise, WrongMove, rehearse
from engines.registry import game_of
from engines.terms import BadSetup, Illegal

LISTINGS = [*GAMES.values(), replace(eights.LISTING, name="eights")]
GOOD = """
format = 1
[[lesson]]
id = "one"
title = "One"
seed = 7
[[lesson.step]]
text = "A {club}."
task = "Play."
accept = ["play 4c"]
"""


def notation(exercise, listing):
    return game_of(listing).notation(exercise.state.view(0), ["Ann", "Ada"], 0)


def lesson_of(game, name):
    course = read_course(GAMES[game])
    codes = [lesson.title.code for lesson in course.lessons]
    exercise = Exercise(course, codes.index(f"lesson.{game}.{name}.title"))
    return exercise, lambda text: exercise.attempt(notation(exercise, GAMES[game]).parse(text))


@pytest.fixture
def listing_with(tmp_path, monkeypatch):
    def write(text):
        (folder := tmp_path / tmp_path.name).mkdir()
        (folder / "__init__.py").touch()
        (folder / "lessons.toml").write_text(text, encoding="utf-8")
        monkeypatch.syspath_prepend(tmp_path)
        return replace(LISTINGS[-1], lessons=f"{folder.name}:lessons.toml")

    return write


@pytest.mark.parametrize("listing", LISTINGS, ids=lambda listing: listing.name)
def test_every_answer_leads_to_the_end_and_every_mistake_that_is_foreseen_can_be_made(listing):
    rehearse(course := read_course(listing))
    for index in range(len(course.lessons)):
        exercise = Exercise(course, index)
        while not exercise.is_done:
            step, before, said = exercise.step, exercise.state, set()
            for move in before.moves() if step.mistakes else ():
                if move not in exercise.answers:
                    with pytest.raises(WrongMove) as wrong:
                        exercise.attempt(move)
                    said.add(wrong.value.reason)
            assert exercise.state is before
            assert {mistake.answer for mistake in step.mistakes} <= said
            while not exercise.is_done and exercise.step is step:
                exercise.go_on()


def test_what_the_lessons_say_of_the_score_is_so():
    for game, name, scores in [
        ("shelfie", "groups", 1 + 5),
        ("crazy", "last-card", 7 + 4),
        ("lands", "siege", 5),
    ]:
        exercise, _ = lesson_of(game, name)
        exercise.finish()
        assert exercise.state.scores()[0] == scores > exercise.state.scores()[1]


def test_a_step_takes_any_move_that_gains_enough_and_the_rules_refuse_their_own():
    exercise, attempt = lesson_of("shelfie", "groups")
    with pytest.raises(Illegal):
        attempt("f4 2")
    with pytest.raises(WrongMove, match="would not both join"):
        attempt("e3 e4 5")
    attempt("e4 e3 2")
    assert not exercise.answers


def test_a_step_that_repeats_lasts_until_no_such_move_is_left():
    exercise, attempt = lesson_of("crazy", "racing")
    first = exercise.step
    attempt("buy 2")
    assert exercise.step is first
    attempt("buy 3")
    assert exercise.step is not first


def test_a_text_is_a_sentence_with_a_code_and_may_have_braces(listing_with):
    said = {each.code: each for each in read_course(listing_with("\ufeff" + GOOD)).sentences()}
    assert said["lesson.eights.one.1.text"] == "A {club}."


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format = 1", "format = 2", "at the top: this program cannot read format 2"),
        ("format = 1", "format = ", r"TOMLDecodeError.*line 2"),
        ("seed = 7", "", "lesson 1: the first lesson needs a `seed`"),
        ("seed = 7", "seed = true", "lesson 1: `seed` must be a whole number"),
        ("seed = 7", "seed = 7\nopenning = []", "`openning` means nothing here.*opening"),
        ("seed = 7", "seed = 7\ndice = ['two']", "each of `dice` is a roll"),
        ("seed = 7", "seed = 7\nopening = ['play kd']", "`play kd` cannot be played.*`play 4c`"),
        ("seed = 7", "seed = 7\nopening = ['draw']", "step 1: the learner is not to move"),
        ('id = "one"', 'id = "One"', "`id` must be a lower-case word"),
        ('task = "Play."', "", "lesson 1, step 1: `task` is missing"),
        ('["play 4c"]', '"play 4c"', "`accept` must be a list of texts"),
        ("play 4c", "play kd", "step 1: nothing in `accept` is legal.*`play 4c`"),
    ],
)
def test_a_mistake_in_a_file_is_named_with_its_place(listing_with, old, new, message):
    with pytest.raises(BadSetup, match=message):
        rehearse(read_course(listing_with(GOOD.replace(old, new))))


def test_the_authors_check_tries_every_answer(listing_with):
    after = "[[lesson.step]]\ntext = 'So.'\nbefore = ['play 7c; play 5c']"
    with pytest.raises(Fault, match="step 2: `play 5c` cannot be played"):
        check_game(listing_with(GOOD.replace('"play 4c"', '"play 4c", "play 5c"') + after))
