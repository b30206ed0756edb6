"""Points, and who wins."""

from engines.compiler import compiled
from engines.record import UNKNOWN
from engines.shelfie.personal import CARDS, MATCH_POINTS, matches
from engines.shelfie.record import Room
from engines.shelfie.shelf import CELLS, count_groups, group_points


@compiled
def token_points(room: Room, seat: int) -> int:
    return int(room.token[seat, 0] + room.token[seat, 1])


@compiled
def match_points(room: Room, matched: int) -> int:
    return matched if room.house else int(MATCH_POINTS[matched])


@compiled
def card_points(room: Room, seat: int) -> int:
    """For the personal goal, if this copy of the game knows it."""
    if room.face[seat] == UNKNOWN:
        return 0
    return match_points(room, matches(room.shelf[seat], CARDS[room.face[seat]]))


@compiled
def score(room: Room, seat: int) -> int:
    in_the_open = token_points(room, seat) + group_points(room.shelf[seat])
    return in_the_open + card_points(room, seat) + (room.finisher == seat)


@compiled
def standing(room: Room, seat: int) -> int:
    """The score and then the tie-break, as one number. The highest wins."""
    place_in_turn = (seat - room.first) % room.players
    tie_break = count_groups(room.shelf[seat], 3) if room.house else place_in_turn
    return score(room, seat) * CELLS + tie_break
