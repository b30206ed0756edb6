"""Costly moves warn, and the worst ask first."""

import pytest

from node.view.crazy.presenter import CrazyPresenter
from node.view.lands.presenter import LandsPresenter
from node.view.shelfie.presenter import ShelfiePresenter
from tests.engines.crazy.scene import Scene
from tests.engines.lands import positions as lands
from tests.engines.shelfie import positions as shelfie

ASKS, WARNS = True, False


def found(kind, notation, line):
    notation.view.check(move := notation.parse(line))
    return kind(notation, [False, False]).cautions(move)


def gist(cautions):
    return [(caution.text.code.rpartition(".")[2], caution.asks) for caution in cautions]


@pytest.mark.parametrize(
    ("hand", "stock", "line", "expected"),
    [
        ("h5 h7 s2", (1, 1, 0, 4), "draw", [("points", ASKS)]),
        ("h5 h7 s2", (1, 1, 1, 4), "draw", []),
        ("h5 h7 s2", (0, 0, 0, 4), "bank vp gold", [("points", ASKS)]),
        ("h5 h7 joker", (3, 2, 0, 0), "build h5 h7", [("joker", ASKS)]),
        ("h5 h7 c2", (3, 2, 0, 0), "build h5 h7", []),
        ("h5 joker", (3, 2, 1, 0), "build h5 joker", []),
        ("hq hk", (3, 2, 1, 0), "build hq hk", [("odds", WARNS)]),
        ("h2 h3 h4 h5", (0, 0, 0, 0), "bank vp gold", [("heart", WARNS)]),
        ("joker", (1, 0, 0, 0), "offer bob joker for 1 wood", [("joker-given", WARNS)]),
        ("h5", (1, 0, 0, 0), "offer bob 1 gold", [("gift", WARNS)]),
        ("h5", (0, 0, 0, 0), "roll", [("free-draw", WARNS)]),
        ("h5", (1, 0, 0, 0), "roll", []),
    ],
)
def test_crazy_development(hand, stock, line, expected):
    notation = Scene(hand, stocks=[stock]).notation()
    assert gist(found(CrazyPresenter, notation, line)) == expected


@pytest.mark.parametrize(
    ("south", "north", "more", "line", "expected"),
    [
        ("Priest a7", "", {}, "a7 a8", [("siege", ASKS)]),  # 1 of 4 life
        ("Guard a7", "", {}, "a7 a8", [("siege", WARNS)]),  # 3 of 4
        ("Hero a7", "", {}, "a7 a8", []),
        ("Militia a7, Scout b7", "", {}, "a7 a8", []),  # the Scout can finish it
        ("Militia c4", "Guard c5", {}, "c4 c5", [("loss", WARNS)]),
        ("Militia c4", "Militia c5", {}, "c4 c5", []),
        ("", "", {"hand": ["Hero"]}, "end", [("unplayed", ASKS)]),
        ("", "", {"hand": ["Hero"], "round_number": 1}, "end", []),
        ("Guard b2", "Hero a3", {}, "end", []),
        ("Hero b2", "Hero a2", {}, "end", [("unguarded", WARNS)]),
        ("Hero b2", "Hero a2", {"life": lands.only_land(0, "a1", 1)}, "end", [("unguarded", ASKS)]),
        ("Hero a7", "", {"life": lands.only_land(1, "a8", 1)}, "end", [("missed-win", ASKS)]),
    ],
)
def test_five_lands(south, north, more, line, expected):
    notation = lands.notation(lands.position(south, north, **more))
    assert gist(found(LandsPresenter, notation, line)) == expected


def test_my_shelfie_asks_only_if_the_same_tiles_could_spare_the_goal():
    """The card wants a trophy at the foot of column 3."""

    def on(line, shelf=""):
        notation = shelfie.notation(shelfie.position("d4C d5T", [shelf]))
        assert notation.view.card(0)[-1] == "..T.."
        return found(ShelfiePresenter, notation, line)

    [wrong_order] = on("d4 d5 3")
    assert wrong_order.asks and "`take d5 d4 3`" in wrong_order.text
    assert on("d5 d4 3") == on("d4 2") == []
    assert gist(on("d4 3", shelf="BG.GB CC.CC")) == [("spoils", WARNS)]  # a group of five
