"""How a game is won."""

from engines.lands.rules import MAX_ROUNDS
from engines.sentences import Sentence

AIM = Sentence("lands.win.aim", "To win: destroy all five enemy lands, by walking onto them.")
WAYS_TO_END = (
    Sentence(
        "lands.win.siege",
        "Siege: a creature steps from the enemy's home row onto a land, which loses life equal to "
        "its attack. If the land falls, the creature goes back to your deck. If not, it dies.",
    ),
    Sentence("lands.win.guard", "A creature in your own home row shields the land behind it."),
    Sentence(
        "lands.win.famine",
        "Famine: with no card to draw, a player's weakest land loses 1 life each turn.",
    ),
    Sentence("lands.win.limit", "After {rounds} rounds, more lands win.", rounds=MAX_ROUNDS),
)
