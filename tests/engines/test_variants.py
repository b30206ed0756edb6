"""Variants: combining them, their one written form, and the rules version that a table takes."""

import pytest

from engines import Listing, load
from engines.dealer import Dealer
from engines.terms import BadSetup, Setup
from node.cli.arguments import read_arguments
from node.failure import Failure
from node.games.loading import check_table, read_terms
from node.view.captions import game_title
from protocol.charter import Terms

LISTING = Listing(
    "High",
    players=range(2, 3),
    game="a:b",
    variants=("wild", "short", "long"),
    together=(("wild", "short"), ("wild", "long")),
)


def test_the_choices_are_the_standard_rules_each_variant_and_those_that_go_together():
    assert LISTING.variant_choices == ["", "wild", "short", "long", "short,wild", "long,wild"]


@pytest.mark.parametrize("typed", ["short,wild", "Wild, SHORT", "wild short", "wild,short,wild,"])
def test_a_combination_has_one_written_form(typed):
    assert LISTING.read_variant(typed) == "short,wild"


@pytest.mark.parametrize(
    ("typed", "refusal"),
    [
        ("short,long", "the variants long and short cannot go together"),
        ("wild,quick", "no variant 'quick'; it has wild, short, long"),
    ],
)
def test_a_clash_or_an_unknown_name_is_refused(typed, refusal):
    with pytest.raises(BadSetup, match=refusal):
        LISTING.read_variant(typed)


@pytest.mark.parametrize("variant", ["wild,short", "Wild", "wild,wild", ","])
def test_terms_may_have_no_other_form(variant):
    with pytest.raises(BadSetup):
        LISTING.check(Setup(2, variant))


@pytest.mark.parametrize("options", ["house,first-game", "House --variant first-game"])
def test_the_option_takes_a_list_or_is_given_twice(options):
    args = read_arguments(f"play shelfie --variant {options}".split())
    assert args.variant == "first-game,house"
    assert game_title("shelfie", args.variant) == "My Shelfie (first-game, house)"


@pytest.mark.parametrize(
    ("game", "variant", "version"),
    [
        ("shelfie", None, 1),
        ("shelfie", "house", 1),
        ("shelfie", "house,first-game", 2),
        ("crazy", None, 1),
        ("crazy", "original", 2),
        ("crazy", "tame-jokers", 2),
    ],
)
def test_a_table_takes_the_oldest_version_that_has_its_variant(game, variant, version):
    assert read_terms(game, variant, None).rules_version == version


@pytest.mark.parametrize("variant", ["speed", "first-game,house"])
def test_a_guest_leaves_a_lobby_whose_variant_those_rules_lack(variant):
    with pytest.raises(Failure, match="variant"):
        check_table(Terms("shelfie", 1, variant))


def test_both_of_my_shelfies_variants_hold_together():
    state = load("shelfie").start(Setup(2, "first-game,house"))
    Dealer(0).serve(state)
    assert (len(state.goals()), state.record.house) == (1, 1)
