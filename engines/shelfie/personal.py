"""The twelve personal goals. A card is a shelf with one tile of each type."""

import numpy as np

from engines.bits import size
from engines.compiler import compiled
from engines.record import Ints
from engines.shelfie.shelf import TYPES, read_shelf

_PICTURES = """
    P.F..  .....  .....  ....G  .....  ..T.C  C....  ....F  ..G..  ....T  ..P..  ..B..
    ....C  .P...  F..G.  .....  .T...  .....  ...F.  .C...  .....  .G...  .B...  .P...
    ...B.  C.G..  ..P..  T.F..  .....  ...B.  .P...  ..T..  ..C..  B....  G....  ..F..
    .G...  ....B  .C..T  ...P.  .FB..  .....  T....  P....  ....B  ...C.  ..F..  ...T.
    .....  ...T.  .....  .BC..  ....P  .G.F.  ....G  ...B.  .T..P  .F...  ....C  ....G
    ..T..  ....F  B....  .....  G..C.  P....  ..B..  ...G.  F....  ...P.  ...T.  C....
"""
CARD_COUNT = 12
CARDS = np.array([read_shelf(_PICTURES.split()[card::CARD_COUNT]) for card in range(CARD_COUNT)])
MATCH_POINTS = np.array([0, 1, 2, 4, 6, 9, 12])


@compiled
def matches(shelf: Ints, card: Ints) -> int:
    cells = 0
    for tile in range(TYPES):
        cells |= shelf[tile] & card[tile]
    return size(cells)
