"""A person is asked before a costly move, unless they have turned that off. A program never is."""

from dataclasses import replace

import pytest

from node.saves.settings import Settings
from node.view.events import Moved, Question, Refused, YourTurn
from node.view.guidance import guidance_on
from tests.node.session.visitor import local, seated


async def until_a_summon_is_possible(ann):
    await ann.expect(YourTurn)
    while not any(move.startswith("summon") for move in ann.moves()):
        ann.type("end")
        await ann.expect(YourTurn)


async def test_a_person_is_asked_until_they_turn_the_questions_off(tmp_path):
    async with seated(local("lands"), tmp_path, questions=True) as ann:
        await until_a_summon_is_possible(ann)
        ann.type("end")
        assert "You could still play" in (await ann.expect(Question, Moved)).text
        ann.type("no")
        assert isinstance(await ann.expect(Refused, Moved), Refused)
        ann.type("questions off")
        await ann.hear("questions.off")
        assert guidance_on(ann.snapshot, "end").tone == "warning"
        ann.type("end")
        assert (await ann.expect(Question, Moved)).text == "end"
    assert not Settings(tmp_path).questions


@pytest.mark.parametrize("page_sent_last_line", [False, True])
async def test_a_program_is_not(tmp_path, page_sent_last_line):
    async with seated(local("lands"), tmp_path, questions=True, person=False) as ann:
        ann.sitting.desk.options = replace(ann.sitting.desk.options, person=page_sent_last_line)
        await until_a_summon_is_possible(ann)
        ann.type("end")
        assert (await ann.expect(Question, Moved)).text == "end"
