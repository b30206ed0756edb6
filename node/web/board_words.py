"""The words on the games' boards in the page, which fills in the {places} itself."""

from engines.sentences import Sentence
from node.view.captions import BOT, YOUR_HAND

WORDS = (
    BOT,
    YOUR_HAND,
    Sentence("role.away", "away"),
    Sentence("board.to-move", "to move"),
    # My Shelfie
    Sentence("board.bag", "Tiles in the bag: {n}", n="{n}"),
    Sentence("board.last-round", "Last round"),
    Sentence("board.first", "went first"),
    Sentence("board.empty", "empty"),
    Sentence("board.wanted", "{tile} (goal: {wanted})", tile="{tile}", wanted="{wanted}"),
    Sentence("board.column", "Column {n}, from the bottom: {tiles}", n="{n}", tiles="{tiles}"),
    Sentence("board.tap-tiles", "Tap up to three tiles in a line. The first lands lowest."),
    Sentence("board.tap-column", "Tap a column of your shelf, or another outlined tile."),
    # Crazy Development
    Sentence("board.gives", "{name} gives", name="{name}"),
    Sentence("board.odds", "Odds"),
    Sentence("board.costs", "Costs"),
    Sentence("board.could-build", "You could build"),
    # Five Lands
    Sentence("board.round", "Round {n}", n="{n}"),
    Sentence("board.hand", "Cards in hand: {n}", n="{n}"),
    Sentence("board.deck", "Cards in the deck: {n}", n="{n}"),
    Sentence("board.famine", "Turns to famine: {n}", n="{n}"),
    Sentence("lands.panel.resource", "resource {left}/{full}", left="{left}", full="{full}"),
    Sentence("lands.look.attack", "attack {attack}", attack="{attack}"),
    Sentence("lands.look.life", "life {life} of {full}", life="{life}", full="{full}"),
    Sentence("lands.look.numbers", "cost {cost}, needs {need}", cost="{cost}", need="{need}"),
    Sentence("lands.look.tapped", "tapped"),
    Sentence("lands.look.stunned", "stunned"),
    Sentence("lands.look.destroyed", "destroyed"),
    Sentence("board.threatened", "open to a siege"),
)
