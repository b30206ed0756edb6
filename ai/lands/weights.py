"""For each feature of the evaluation, its weight early and late in a game.

`python -m benchmarks.fit_lands weights` fits them.
"""

_SPRINT = {
    "moves next": (-0.001, 0.893),
    "lands": (0.164, -1.026),
    "log of lands": (4.778, 0.422),
    "land life": (0.018, 0.089),
    "log of turns to starve": (-1.235, 2.732),
    "creatures": (-0.094, -0.288),
    "attack": (0.205, 0.061),
    "life": (0.050, 0.163),
    "speed": (0.019, 0.001),
    "flyers": (0.010, 0.273),
    "ranks advanced": (0.011, 0.022),
    "lands it can destroy": (0.022, -0.251),
    "share it can destroy": (0.266, 2.006),
    "hand": (0.511, -0.145),
    "resource in hand": (-0.005, 0.038),
    "deck": (0.070, 0.516),
}
_STANDARD = {
    "moves next": (-0.030, 0.326),
    "lands": (0.522, -0.042),
    "log of lands": (0.306, 0.739),
    "land life": (-0.065, 0.084),
    "log of turns to starve": (-0.027, 1.060),
    "creatures": (0.034, -0.133),
    "attack": (0.003, 0.018),
    "life": (0.027, 0.062),
    "speed": (0.015, -0.011),
    "flyers": (0.052, 0.091),
    "ranks advanced": (-0.015, -0.003),
    "lands it can destroy": (-0.188, 0.286),
    "share it can destroy": (0.055, 0.615),
    "hand": (-0.020, -0.084),
    "resource in hand": (-0.079, 0.009),
    "deck": (-0.080, 0.186),
    "cost on the board": (0.011, 0.039),
    "attack by ranks": (0.008, 0.004),
    "past the enemy": (-0.004, 0.026),
    "playable in hand": (0.093, 0.061),
}
WEIGHTS = (_SPRINT, _STANDARD)  # by rules version. A feature that is left out weighs nothing
