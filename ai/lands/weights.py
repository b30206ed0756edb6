"""For each feature of the evaluation, its weight early and late in a game.

`python -m benchmarks.fit_lands weights` fits them.
"""

WEIGHTS = {
    "moves next": (-0.216, 0.961),
    "lands": (0.143, 0.345),
    "log of lands": (0.895, -0.665),
    "land life": (0.147, 0.211),
    "log of turns to starve": (-2.272, 2.681),
    "creatures": (0.366, -0.674),
    "attack": (0.106, 0.121),
    "life": (0.041, 0.138),
    "speed": (-0.079, 0.162),
    "flyers": (-0.170, 0.560),
    "ranks advanced": (-0.027, 0.086),
    "lands it can destroy": (-0.118, 0.551),
    "share it can destroy": (-0.217, 1.260),
    "hand": (0.587, -0.180),
    "resource in hand": (-0.003, 0.104),
    "deck": (0.175, 0.923),
}
