"""The worlds that the search plays in."""

from collections import Counter

import numpy as np

from engines.record import UNKNOWN, blank, layout
from engines.rng import below, deal_unseen, new_rng

CHI_SQUARED_35 = 66.6  # exceeded by chance once in 1,000, with 35 degrees of freedom


def test_unseen_faces_are_dealt_evenly_within_their_packs_and_known_ones_stay():
    view = blank(layout([], slots=8, asks=1), players=2, packs=2)
    view["face"] = [UNKNOWN, 2, UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN, 4]
    rng, worlds = new_rng(0), Counter()
    for _ in range(3600):
        world = view.copy()
        deal_unseen(view[0], world[0], rng)
        worlds[tuple(world[0].face.tolist())] += 1
    for faces in worlds:
        assert (sorted(faces[:4]), sorted(faces[4:])) == ([0, 1, 2, 3], [4, 5, 6, 7])
        assert (faces[1], faces[7]) == (2, 4)
    assert len(worlds) == 6 * 6
    assert sum((count - 100) ** 2 / 100 for count in worlds.values()) < CHI_SQUARED_35


def test_pairs_of_compiled_dice_are_even():
    rng = new_rng(1)
    counts = np.bincount([6 * below(rng, 6) + below(rng, 6) for _ in range(7200)], minlength=36)
    assert ((counts - 200) ** 2 / 200).sum() < CHI_SQUARED_35
