"""A game's presenter and its panel, without a terminal."""

from functools import cache

from engines import listing_of, load
from node.console.panels import draw_panel
from node.console.toolkit.canvas import Canvas
from node.view.answers import present


def presented(game, view, names, seat, bots):
    presenter = present(listing_of(game), load(game).notation(view, names, seat), bots)
    presenter.listing, presenter.tableau = listing_of(game), cache(presenter.tableau)
    return presenter


def drawn(presenter, typed="", size=(80, 17)):
    canvas, tableau = Canvas(*size), presenter.tableau(typed)
    draw_panel(canvas, presenter.listing, tableau)
    assert canvas.targets() <= set(tableau.picks)
    return canvas


def pick(presenter, typed, target):
    return presenter.tableau(typed).picks[target]
