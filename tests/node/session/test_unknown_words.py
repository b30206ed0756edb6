"""A word that is neither a command nor a move gets the same help wherever it is typed."""

import pytest
from eights import LISTING

from engines.dealer import Dealer
from engines.registry import game_of
from engines.terms import Setup
from node.view.events import Refused, Started, YourTurn
from node.view.guidance import guidance_on
from node.view.presenter import Presenter
from tests.node.console.scripted import my_turn
from tests.node.session.visitor import hosting, joining, local, seated


async def refusal(visitor, line):
    visitor.type(line)
    return (await visitor.expect(Refused)).message


async def is_helped(visitor):
    assert "did you mean `help`?" in await refusal(visitor, "hepl")
    for line in ("hello all", "good luck, Bob", "你好", "?"):
        assert "start with `say`" in await refusal(visitor, line)


@pytest.mark.parametrize(
    ("game", "move", "slip", "meant"),
    [
        ("shelfie", "d4 2", "tkae d4 2", "take"),
        ("crazy", "done", "rolll", "roll"),
        ("lands", "tp c3 c4", "sumon wolf c", "summon"),
    ],
)
async def test_it_is_helped_in_and_out_of_turn_and_with_no_seat(tmp_path, game, move, slip, meant):
    async with seated(hosting(game), tmp_path) as ann:
        opening, watching = await joining(ann), await joining(ann, watching=True)
        await is_helped(ann)
        async with (
            seated(watching, tmp_path, "Eve") as eve,
            seated(opening, tmp_path, "Bob") as bob,
        ):
            for visitor in (ann, bob, eve):
                await visitor.expect(Started)
                await visitor.until(lambda v=visitor: v.snapshot.view.mover is not None)
            mover, other = (bob, ann) if ann.snapshot.view.mover else (ann, bob)
            await mover.expect(YourTurn)
            for visitor in (mover, other, eve):
                await is_helped(visitor)
                assert f"did you mean `{meant}`?" in await refusal(visitor, slip)
            assert (await refusal(other, move)).code == "turn.not-yours"
            assert (await refusal(mover, "hint;hint")).code == "word.not-alone"


def test_chat_that_is_being_typed_in_ones_turn_is_not_taken_for_a_cell():
    assert guidance_on(my_turn(), "hello all").lines[0].code == "word.unknown"
    assert guidance_on(my_turn(), "j4 1").lines[0].code == "shelfie.not-a-cell"


def test_the_moves_of_a_game_with_no_presenter_are_known_out_of_turn():
    game = game_of(LISTING)
    state = game.start(Setup(2))
    Dealer(1).serve(state)
    seat = 1 - state.mover
    verbs = Presenter(game.notation(state.view(seat), ["Ann", "Bob"], seat), [False] * 2).verbs()
    assert "play" in verbs
    assert "hello" not in verbs


def test_a_move_word_is_known_also_to_a_hand_that_has_no_such_move():
    game = game_of(LISTING)
    for seed in range(200):
        state = game.start(Setup(3))
        Dealer(seed).serve(state)
        if len(state.moves()) == 1:
            break
    notation = game.notation(state.view(state.mover), ["Ann", "Bob", "Cy"], state.mover)
    assert [*map(notation.format, state.moves())] == ["draw"]
    assert "play" in Presenter(notation, [False] * 3).verbs()


async def test_a_command_with_words_left_over_is_refused(tmp_path):
    async with seated(local("shelfie", bots=0), tmp_path) as visitor:
        await visitor.expect(YourTurn)
        for line in ("leave me alone", "quit stalling", "resign already", "hint please"):
            assert f"`{line.split()[0]}` by itself" in await refusal(visitor, line)
        assert "'bob' is a word too many" in await refusal(visitor, "drop ann bob")
