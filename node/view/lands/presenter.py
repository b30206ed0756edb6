"""What a front end asks of Five Lands: the position as data and in words, and picking."""

from collections.abc import Collection

from engines.lands.board import LETTERS
from engines.lands.commands import KEYWORDS, split_commands
from engines.lands.state import LandsState
from engines.sentences import Sentence
from node.view.lands.board import Battlefield, battlefield
from node.view.lands.details import LandsDetails
from node.view.lands.picking import OrderPicking
from node.view.presenter import Parts, Presenter
from node.view.tableau import Tableau

_EXAMPLES = {
    "summon wolf c": Sentence(
        "lands.help.summon", "summon a card into column c of your home row; also: s wolf c"
    ),
    "s spider c c4": Sentence("lands.help.strike", "summon, and strike the enemy on c4"),
    "c3 c4": Sentence(
        "lands.help.act", "the creature on c3 moves, attacks, besieges, shoots or mends, as fits"
    ),
    "shoot c3 c4": Sentence("lands.help.shoot", "shoot an enemy that you could also attack"),
    "heal c3": Sentence("lands.help.heal", "the creature on c3 heals 1"),
    "advance": Sentence("lands.help.advance", "all that can walk straight ahead do so"),
    "end": Sentence(
        "lands.help.end", "end your turn; several commands fit on a line: c3 c4 advance end"
    ),
}


class LandsPresenter(Presenter[LandsState]):
    def tableau(self, typed: str) -> Tableau[Battlefield]:
        picking = OrderPicking(self.view, self.seat, typed)
        board, chosen = battlefield(self.view, picking), sorted(picking.chosen)
        return Tableau(self.names, self.seat, self.bots, board, picking.picks(), chosen)

    def completions(self, typed: str) -> list[str]:
        picking = OrderPicking(self.view, self.seat, typed)
        words = (split_commands(self.view, typed) or [[]])[-1]
        spelt = [KEYWORDS.get(word, word) for word in words[:1]] + words[1:]
        lines = [line.split() for line in (*picking.steps.values(), *picking.starts.values())]
        following = [line[len(spelt)] for line in lines if line[:-1][: len(spelt)] == spelt]
        if not following and picking.slot is not None and words[-1] not in LETTERS:
            following = [line.split()[-1] for line in picking.steps.values()]
        fresh = [line.split()[0] for line in picking.starts.values()]
        return list(dict.fromkeys(following or fresh))

    def verbs(self) -> Collection[str]:
        return KEYWORDS

    def examples(self) -> dict[str, str]:
        return dict(_EXAMPLES)

    def spoken(self) -> list[str]:
        return LandsDetails(self.view, self.names).position(self.seat or 0)

    def look(self, what: str) -> list[str]:
        return LandsDetails(self.view, self.names).look(what)

    def breakdown(self) -> Parts:
        return [(Sentence("lands.score.left", "lands left"), self.view.scores())]
