"""For each game: how many games each figure of strength has, and at what effort."""

from typing import NamedTuple


class Plan(NamedTuple):
    """A bot is written as `benchmarks.match` has it."""

    table: str  # GAME[:CARDS]
    released_table: str  # the same, as the first release has it
    equal_time: tuple[str, str]  # today's `hard` and the release's, cut down to like times
    equal_time_target: int  # percent
    fourfold: tuple[str, str]  # four times the simulations, and one
    hint: str  # whose chances stand for those of `hint`
    upper_step: int = 57  # the least percent by which a rung above `normal` beats the one below
    games: int = 200  # in most pairings
    top_games: int = 100  # in the top two pairs of the ladder
    fourfold_games: int = 200
    scripts: tuple[str, ...] = ("greedy",)  # that `normal` is measured against
    crowd: str = "released:normal"  # who has the other seats at tables of three and four
    others: tuple[tuple[str, ...], ...] = ()  # further lineups, for the part `others`


PLANS = {
    "shelfie": Plan(
        "shelfie",
        "shelfie",
        ("hard@200", "released:hard@540"),
        60,
        ("hard@200", "hard@50"),
        "hard@800",
        crowd="released:normal@400",
    ),
    "crazy": Plan(
        "crazy",
        "crazy",
        ("hard@1300", "released:hard@1000"),
        55,
        ("hard@400", "hard@100"),
        "hard@1300",
        upper_step=52,
        fourfold_games=2000,  # luck hides a small gain
        scripts=("builder", "racer"),
        crowd="released:normal@850",
        others=(("hard@1300", "builder"), ("released:hard@1000", "builder")),  # it never trades
    ),
    "lands": Plan(
        "lands",
        "lands:sprint",
        ("hard@1150", "released:hard@1600"),
        50,
        ("6@16", "6@4"),
        "hard@200",
        others=(("hard@140", "released:hard@200"),),
    ),
}
