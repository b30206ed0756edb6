"""What the script values. `python -m benchmarks.tune_greedy` finds these by self-play."""

from typing import NamedTuple

from engines.compiler import compiled
from engines.lands.battle import Battle


class Weights(NamedTuple):
    """The unit is one point of a creature's life. The defaults are those of rules 1."""

    # The rest of a creature's worth: a constant, and each point of attack and of speed.
    body: float = -0.73
    attack: float = 2.56
    speed: float = 0.11
    price: float = 0.0  # and of cost, which stands for its effects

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
    press: float = 0.0  # and for each creature by which the army is the larger
    inertia: float = 0.0  # what a move must gain, unless it is a walker's step forward
    soaring: float = -1.75  # each row forward, for a flyer
    heading: float = 1.27  # each column nearer to an enemy land
    threat: float = 0.40  # ready to besiege
    deadly_threat: float = 0.27  # and to destroy
    aim: float = 0.16  # with an enemy in shooting range
    sentry: float = 0.13  # before a land
    guard: float = 21.40  # in the way of a siege, divided by the lands that are left
    watch: float = 0.0  # the same for a siege in two moves
    lane: float = 0.0  # with no enemy further on in the column
    hunt: float = 0.53  # beside an enemy in our half
    gang: float = 0.54  # beside an enemy that a friend is beside too
    exposure: float = 1.62  # times what an enemy would gain by attacking
    contact: float = 0.49  # times what we would gain by attacking next turn

    # What effects change
    card: float = 5.0  # each in the hand
    ground: float = 1.5  # each row that a creature has come
    tempo: float = 1.5  # a walker's action: one more by an untap, or one fewer by a stun
    readiness: float = 0.7  # any action, for each point of attack, beside an enemy
    menace: float = 4.0  # the same before a land, divided by the lands that are left
    patience: float = 2.0  # what a spell must gain to be cast
    thrift: float = 1.0  # and more, for each resource that it costs

    jitter: float = 0.05  # chance, to break ties


_SPRINT = Weights()
_STANDARD = Weights(
    body=0.17,
    attack=1.15,
    speed=-0.02,
    price=0.75,
    fight=0.94,
    focus=0.32,
    defence=0.12,
    conquest=5.93,
    damage=5.45,
    looting=1.89,
    healing=0.79,
    progress=0.81,
    onslaught=0.38,
    press=0.35,
    inertia=0.50,
    soaring=-0.45,
    heading=0.88,
    threat=0.43,
    deadly_threat=1.30,
    aim=0.55,
    sentry=0.46,
    guard=28.81,
    watch=8.59,
    lane=-0.20,
    hunt=1.08,
    gang=0.22,
    exposure=0.69,
    contact=0.16,
    card=5.41,
    ground=0.73,
    tempo=1.30,
    readiness=0.43,
    menace=4.02,
    patience=1.97,
    thrift=1.20,
)


@compiled
def weights_for(battle: Battle) -> Weights:
    return _SPRINT if battle.version == 1 else _STANDARD
