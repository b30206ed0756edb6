"""What the script values. `python -m benchmarks.fit_lands taste` finds these by self-play."""

from typing import NamedTuple


class Taste(NamedTuple):
    """The unit is one point of a creature's life."""

    # The rest of a creature's worth: a constant, and each point of attack and of speed.
    body: float = -0.73
    attack: float = 2.56
    speed: float = 0.11

    # Actions
    fight: float = 3.30  # any attack
    focus: float = 0.73  # the share of a kill that counts for setting it up
    defence: float = 0.20  # killing an enemy in our half, for each row that it has come
    conquest: float = 6.76  # destroying a land
    damage: float = 4.79  # each point of a land's life
    looting: float = 1.55  # times a looter's worth: it comes back healed, and puts off famine
    healing: float = 1.80  # each point

    # Where to stand
    progress: float = 1.68  # each row forward
    onslaught: float = 0.50  # more of that, every ten rounds
    soaring: float = -1.75  # each row forward, for a flyer
    heading: float = 1.27  # each column nearer to an enemy land
    threat: float = 0.40  # ready to besiege
    deadly_threat: float = 0.27  # and to destroy
    aim: float = 0.16  # with an enemy in shooting range
    sentry: float = 0.13  # before a land
    guard: float = 21.40  # in the way of a siege, divided by the lands that are left
    hunt: float = 0.53  # beside an enemy in our half
    gang: float = 0.54  # beside an enemy that a friend is beside too
    exposure: float = 1.62  # times what an enemy would gain by attacking
    contact: float = 0.49  # times what we would gain by attacking next turn

    jitter: float = 0.05  # chance, to break ties


TASTE = Taste()
