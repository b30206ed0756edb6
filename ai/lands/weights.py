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
    "moves next": (-0.108, 0.577),
    "lands": (1.324, 0.302),
    "log of lands": (0.466, 0.235),
    "land life": (-0.329, 0.038),
    "log of turns to starve": (-0.343, 3.522),
    "creatures": (-0.081, -0.040),
    "attack": (0.039, -0.044),
    "life": (0.055, 0.102),
    "speed": (0.042, 0.048),
    "flyers": (0.206, -0.017),
    "ranks advanced": (0.007, 0.005),
    "lands it can destroy": (-0.283, 0.196),
    "share it can destroy": (0.123, 1.923),
    "hand": (-0.251, -0.132),
    "resource in hand": (-0.270, 0.031),
    "deck": (-0.139, 0.163),
    "cost on the board": (0.048, 0.050),
    "attack by ranks": (-0.010, 0.015),
    "past the enemy": (-0.001, 0.020),
    "playable in hand": (0.296, 0.085),
}
WEIGHTS = (_SPRINT, _STANDARD)  # by rules version. A feature that is left out weighs nothing
