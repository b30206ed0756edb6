"""What the shared suite needs to know of My Shelfie."""

from engines.terms import Setup

SETUPS = [Setup(n, variant) for n in (2, 3, 4) for variant in (None, "first-game", "house")]
SETUPS += [Setup(2, "first-game,house")]
STACKS = {2: [8, 4], 3: [8, 6, 4], 4: [8, 6, 4, 2]}


def conserved(state):
    seats = range(state.players)
    in_sight = "".join(state.board() + [row for seat in seats for row in state.shelf(seat)])
    for letter, in_bag in zip("CBGFTP", state.record.bag.tolist(), strict=True):
        assert in_bag >= 0
        assert in_sight.count(letter) + in_bag == 22
    for index in range(len(state.goals())):
        won = [state.tokens(seat)[index] for seat in seats]
        assert sorted(filter(None, won), reverse=True) + state.stack(index) == STACKS[state.players]
