"""What the script values. `python -m benchmarks.fit_lands taste` finds these by self-play."""

from typing import NamedTuple


class Taste(NamedTuple):
    # A creature's worth: for being there, and for each point of attack, life and speed.
    body: float = -0.50
    attack: float = 3.09
    life: float = 1.46
    speed: float = 0.56
    # Actions
    fight: float = 2.75  # any attack
    focus: float = 1.22  # the share of a kill that counts for setting it up
    defence: float = 0.61  # killing an enemy in our half, for each row that it has come
    conquest: float = 17.97  # destroying a land
    damage: float = 6.97  # each point of a land's life
    looting: float = -0.60  # the share of its worth that a looter loses
    burial: float = 0.51  # and more, if it goes under a full deck
    healing: float = 2.56  # the share of the life's worth that healing counts for
    # Where to stand
    progress: float = 1.33  # each row forward
    onslaught: float = 0.73  # more of that, every ten rounds
    soaring: float = -2.19  # each row forward, for a flyer
    heading: float = 1.22  # each column nearer to an enemy land
    threat: float = 0.56  # ready to besiege
    deadly_threat: float = 0.42  # and to destroy
    gate: float = 0.14  # and with no cell between for a blocker
    aim: float = 0.52  # with an enemy in shooting range
    company: float = -0.17  # beside any enemy
    gang: float = 0.38  # beside an enemy that a friend is beside too
    exposure: float = 1.44  # the share that counts of what an enemy would gain by attacking
    contact: float = 0.27  # the same, of our own attack next turn
    sentry: float = 1.07  # before a land
    guard: float = 1.41  # before a land that an enemy could otherwise besiege
    last_guard: float = 11.39  # more of that, divided by the lands that are left
    hunt: float = 0.95  # beside an enemy in our half
    # What to summon first
    need: float = 0.21
    cost: float = 0.65
    jitter: float = 0.05  # chance, to break ties


TASTE = Taste()
