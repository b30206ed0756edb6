"""The words in which a card file gives an effect. Compiled code knows each by its number."""

from typing import NamedTuple

MAX_EFFECTS = 3  # on one card

WHENS = ("cast", "summon", "action", "death", "siege", "turn")
ON_CAST, ON_SUMMON, ON_ACTION, ON_DEATH, ON_SIEGE, ON_TURN = range(len(WHENS))
CHOSEN = WHENS[:ON_DEATH]  # these come of a move, which can name a target

DEEDS = (
    *("damage", "heal", "strengthen", "weaken", "push", "march"),
    *("untap", "stun", "return", "destroy"),
    *("draw", "gain", "revive"),
)
DAMAGE, CURE, STRENGTHEN, WEAKEN, PUSH, MARCH = range(6)
UNTAP, STUN, RETURN, DESTROY = range(6, 10)
DRAW, GAIN, REVIVE = range(10, 13)
ON_LANDS = DEEDS[:STRENGTHEN]
WITHOUT_AMOUNT = DEEDS[UNTAP:DRAW]
FOR_THE_OWNER = DEEDS[DRAW:]  # these touch no cell

WHOMS = ("", "self", "friend", "enemy", "creature", "own-land", "enemy-land")
OWNER, SELF, FRIEND, ENEMY, CREATURE, OWN_LAND, ENEMY_LAND = range(len(WHOMS))

AREAS = ("one", "row", "column", "all")
ONE, ITS_ROW, ITS_COLUMN, ALL = range(len(AREAS))


class Effect(NamedTuple):
    when: str
    do: str
    amount: int = 0
    whom: str = ""
    area: str = "one"
    range: int = 0  # 0 is any distance

    @property
    def is_aimed(self) -> bool:
        """Whether the player names its target."""
        return self.when in CHOSEN and self.whom not in ("", "self") and self.area != "all"
