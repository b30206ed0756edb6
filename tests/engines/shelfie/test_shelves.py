"""Goals and groups, through the package's public functions."""

import json
import random
from itertools import combinations, product
from pathlib import Path

import pytest

from engines.shelfie import adjacency_points, goals_met, personal_points
from engines.shelfie.personal import CARDS
from engines.shelfie.shelf import write_shelf
from tests.engines.shelfie.positions import GOAL_NAMES, NO_GROUPS, rows

OTHERS_CASES = Path(__file__).resolve().parents[4] / "shared" / "data" / "shelfie-cases.json"
CARD_ONE = rows("P.F.. ....C ...B. .G... ..... ..T..")

# For each goal: shelves that meet it, then shelves that only nearly do.
CASES = {
    "six_pairs": (
        ["CCBBG FFTTG PP..C", "CBCBC CBCBC GGGGG"],
        ["CCBBG FFTTG", "CCCCC CCCCC CCCCC"],
    ),
    "four_quads": (
        ["CBCB. CBCB. CBCB. CBCB.", "CCBBB CCBBB GGFFF GGFFF"],
        ["CBC.. CBCB. CBCB. CBCB.", "CCCC. CCCC. BBGG. BBGG."],
    ),
    "corners": (
        ["C...C B...B B...B B...B B...B C...C"],
        ["C...C B...B B...B B...B B...B C...B", "C...C B...B B...B B...B C...C", ""],
    ),
    "two_squares": (
        ["CC.BB CC.BB", "CCCC. CCCC.", "CC... CC... CC... CC...", ".CC.. CCC.. CCC.. BCC.."],
        ["CCC.. CCC..", "CCC.. CCC.. CCC..", ".CC.. CCC.. CCB..", "CC.BB CC.BG"],
    ),
    "three_columns_max3": (
        ["C.C.P C.B.P C.G.T C.C.T C.B.T C.G.T"],
        ["C.F.P C.B.P C.G.T C.C.T C.B.T C.G.T", "C.C.. C.B.P C.G.T C.C.T C.B.T C.G.T"],
    ),
    "eight_same": (["C.C.C CBCBC BCBCB", "CCCCC CCCCC"], ["C.C.. CBCBC BCBCB"]),
    "diagonal": (
        [
            "C.... BC... BBC.. BBBC. BBBBC",
            "....C ...CB ..CBB .CBBB CBBBB",
            "C.... GC... FGC.. TFGC. PTFGC BPTFT",
            "....C ...CG ..CGF .CGFT CGFTP TFTPB",
        ],
        ["C.... GC... FGB.. TFGC. PTFGC", "GC... FGC.. TFGC. PTFGC"],
    ),
    "four_rows_max3": (
        ["CCCCC CBGCB CBGFT TTPPT FFFFG"],
        ["CCCCC CBGCF CBGFT TTPPT FFFFG", "CCCC. CBGCB TTPPT FFFFG"],
    ),
    "two_columns_distinct": (
        ["C...P B...T G...F F...G T...B P...C"],
        ["C...P B...T G...F F...G T...B P...P", "C.... B...T G...F F...G T...B P...C"],
    ),
    "two_rows_distinct": (["CBGFT CCCCC BGFTP"], ["CBGFT BGFTT", "CBGF. BGFTP"]),
    "cross": (
        ["C.C.. BCB.. CBC..", "..PPP ..PPP ..PPP ..BBB ..GGG ..BBB"],
        [".C... CCC.. BCB..", "C.C.. BGB.. CBC..", "C.B.. BCB.. CBC.."],
    ),
    "stairs": (
        [
            "C.... CB... CBG.. CBGF. CBGFT",
            "....C ...CB ..CBG .CBGF CBGFT",
            "C.... CB... CBG.. CBGF. CBGFT CBGFT",
            "....C ...CB ..CBG .CBGF CBGFT CBGFT",
        ],
        ["C.... CB... CBG.. CBGF.", "C.... C.... CB... CBG.. CBGF. CBGFT", NO_GROUPS],
    ),
}


@pytest.mark.parametrize("goal", GOAL_NAMES)
def test_a_common_goal_is_met_by_its_pattern_and_not_by_a_near_miss(goal):
    hits, misses = CASES[goal]
    assert [shelf for shelf in hits + misses if goal in goals_met(rows(shelf))] == hits


def test_an_empty_shelf_meets_nothing_and_scores_nothing():
    empty = rows("")
    assert (goals_met(empty), adjacency_points(empty), personal_points(empty, CARD_ONE)) == (
        set(),
        0,
        0,
    )


@pytest.mark.parametrize(
    ("shelf", "personal", "groups"),
    [
        ("PP... PPPP. FFPPB FGGGB FTCCC TTTCC", 4, 21),
        ("PPP.. BPPC. FBFB. TGTG. TTCCC TTTCC", 6, 18),
    ],
)
def test_the_rulebooks_examples_come_out_right(shelf, personal, groups):
    assert personal_points(rows(shelf), CARD_ONE) == personal
    assert adjacency_points(rows(shelf)) == groups


@pytest.mark.parametrize(("tiles", "points"), list(enumerate([0, 0, 0, 2, 3, 5, 8, 8, 8])))
def test_a_group_scores_by_its_size(tiles, points):
    letters = ("C" * tiles).ljust(10, ".")
    assert adjacency_points(rows(f"{letters[5:]} {letters[:5]}")) == points


def test_the_top_of_a_column_does_not_touch_the_foot_of_the_next():
    assert adjacency_points(rows("C.... C.... B.... G.... BC... GC...")) == 0


@pytest.mark.parametrize(("matched", "points"), list(enumerate([0, 1, 2, 4, 6, 9, 12])))
def test_a_personal_goal_scores_by_its_matches(matched, points):
    missed = str.maketrans(dict.fromkeys("CBGFTP"[matched:], "."))
    assert personal_points([row.translate(missed) for row in CARD_ONE], CARD_ONE) == points


def test_the_twelve_personal_goals_differ_and_each_has_one_tile_of_every_type():
    cards = {"".join(write_shelf(card)) for card in CARDS}
    assert len(cards) == 12
    assert {"".join(sorted(card)).strip(".") for card in cards} == {"BCFGPT"}
    assert write_shelf(CARDS[0]) == CARD_ONE


@pytest.mark.skipif(not OTHERS_CASES.exists(), reason="other projects' cases are not at hand")
def test_every_case_from_other_projects_comes_out_right():
    def answer(case):
        if case["goal"] == "personal":
            return personal_points(case["shelf"], case["card"])
        if case["goal"] == "adjacency":
            return adjacency_points(case["shelf"])
        assert case["goal"] in GOAL_NAMES
        return case["goal"] in goals_met(case["shelf"])

    cases = json.loads(OTHERS_CASES.read_text(encoding="utf-8"))
    assert cases
    assert [case for case in cases if answer(case) != case["expected"]] == []


def test_squares_and_crosses_agree_with_a_plain_search_of_random_shelves():
    rng = random.Random(0)
    for _ in range(500):
        shelf = ["".join(rng.choices("CCCBB.", k=5)) for _ in range(6)]

        def alike(cells, shelf=shelf):
            return {shelf[row][column] for row, column in cells} in ({"C"}, {"B"})

        squares = [set(product((r, r + 1), (c, c + 1))) for r, c in product(range(5), range(4))]
        crosses = [
            {(r + 1, c + 1), *product((r, r + 2), (c, c + 2))}
            for r, c in product(range(4), range(3))
        ]
        apart = any(not a & b for a, b in combinations(filter(alike, squares), 2))
        assert ("two_squares" in goals_met(shelf)) == apart, shelf
        assert ("cross" in goals_met(shelf)) == any(map(alike, crosses)), shelf


def test_letter_case_does_not_matter():
    assert adjacency_points(rows("cCc..")) == 2


@pytest.mark.parametrize(
    ("shelf", "fault"),
    [
        (["....."] * 5, "6 rows, not 5"),
        (rows("CCCC"), "row 6 must be a string of 5 letters"),
        ([None] * 6, "row 1 must be a string"),
        (rows("CCXCC ....."), "row 5 has 'X'"),
    ],
)
def test_a_misshapen_shelf_is_refused_with_its_fault(shelf, fault):
    with pytest.raises(ValueError, match=fault):
        goals_met(shelf)


def test_a_shelf_given_in_place_of_a_card_is_refused():
    with pytest.raises(ValueError, match="at most 6 cells, not 30"):
        personal_points(CARD_ONE, rows(NO_GROUPS))
