"""The author's check finds each kind of fault in a game that has it planted, and none elsewhere."""

from dataclasses import replace

import pytest

from engines import Listing
from engines.checking import RESERVED, Fault, check_game
from node.view.commands import WEB, WORDS
from tests.engines.plain import games
from tests.engines.plain.games import listing


def test_a_sound_game_passes():
    check_game(listing(games.Medley), games=3)


@pytest.mark.parametrize(
    ("rules", "kind", "words"),
    [
        (games.ScoresAHand, "leak", "this card is hidden here"),
        (games.PeeksToList, "leak", "(games.py, line"),
        (games.DescribesAllHands, "leak", "this card is hidden here"),
        (games.KeepsItsCards, "endless", "went on for 50 moves"),
        (games.RollsForASeven, "endless", "more than 500 things"),
        (games.UsesRandom, "differs", "two nodes disagree"),
        (games.TrustsASetsOrder, "differs", "in another process"),
        (games.RemembersWhatItSaw, "differs", "two nodes disagree"),
        (games.NeedsThreeUnshownCards, "differs", "would take it for cheating"),
        (games.DealsOnlyLowCards, "dropped", "IndexError"),
        (games.TakesAHandForHidden, "undone", "another card is open"),
        (games.SaysDrop, "untypable", "begins with `drop`, a command"),
        (games.HasASemicolon, "untypable", "has a `;`, which"),
        (games.SpellsAFaceDownCard, "leak", "the face of a face-down card"),
        (games.DrawsWithoutADeal, "leak", "the move 'play <card>' names a hidden card"),
        (games.DrawsWithoutADeal, "leak", "give it with `table.deal`"),
        (games.ReadsADeck, "leak", "still in a deck"),
        (games.ShowsABareCard, "broken", "write [card] (games.py, line"),
        (games.ReadsAList, "broken", "takes one card"),
        (games.LacksItsDecorator, "broken", "@dataclass above `class LacksItsDecorator`"),
        (games.AimsAndFails, "broken", "Ann: aim Mary Lou; Mary Lou: aim Ann]"),
        (games.DividesByZero, "broken", "ZeroDivisionError"),
        (games.HasNoMove, "broken", "`moves` must give"),
        (games.KeepsAnObject, "broken", "cannot be part of a game's state"),
        (games.ShufflesAHandAway, "broken", "must be shown before"),
        (games.RollsToList, "broken", "only `start` and `play` may roll"),
    ],
)
def test_a_planted_fault_is_found_and_named(rules, kind, words):
    with pytest.raises(Fault) as caught:
        check_game(listing(rules, range(2, 3)))
    assert (caught.value.kind, words in str(caught.value)) == (kind, True), caught.value


def test_a_claim_about_a_face_down_card_is_no_leak_if_it_may_be_false():
    check_game(listing(games.Bluffs, range(2, 3)), games=6)


@pytest.mark.parametrize("part", ["text", "panel", "presenter", "policy"])
def test_a_listing_that_names_a_missing_part_is_broken(part):
    with pytest.raises(Fault, match=r"has a bug.*'tests.engines.plain:absent'"):
        check_game(replace(listing(games.HighCard), **{part: "tests.engines.plain:absent"}))


def test_a_compiled_game_whose_public_state_tells_of_a_hidden_face_leaks(monkeypatch):
    from engines.shelfie.state import ShelfieState

    monkeypatch.setattr(ShelfieState, "_public", lambda state: state.record.face.tolist())
    with pytest.raises(Fault, match="leaks a hidden card"):
        check_game("shelfie")


def test_a_listing_that_points_to_no_rules_is_broken():
    with pytest.raises(Fault, match="neither a class of Rules nor a Game"):
        check_game(Listing("Pi", players=range(2, 3), game="math:pi"))


def test_no_command_of_the_table_can_begin_a_move():
    assert WORDS | {WEB.word} <= RESERVED
