"""What a front end asks of Five Lands: the position as data and in words, and picking."""

from collections.abc import Collection, Iterator, Mapping

from engines.lands.board import CELLS, LETTERS, cell_name, land_cells
from engines.lands.cards import Playable, Spell, folded
from engines.lands.state import LandsState
from engines.lands.words import KEYWORDS, words_of
from engines.sentences import Sentence
from engines.terms import Move
from node.view.lands.board import Battlefield, battlefield
from node.view.lands.cautions import cautions
from node.view.lands.details import LandsDetails
from node.view.lands.picking import OrderPicking
from node.view.lands.winning import AIM, WAYS_TO_END
from node.view.presenter import Caution, Parts, Presenter
from node.view.tableau import Tableau


class LandsPresenter(Presenter[LandsState]):
    aim = AIM

    def tableau(self, typed: str) -> Tableau[Battlefield]:
        picking = OrderPicking(self.view, self.seat, typed)
        board = battlefield(self.view, self.seat or 0, picking)
        chosen = sorted(picking.chosen | self._touched(picking))
        return Tableau(self.names, self.seat, self.bots, board, picking.picks(), chosen)

    def _touched(self, picking: OrderPicking) -> set[str]:
        """The cells that a whole move would change, such as the row that a spell hits."""
        if not (after := picking.outcome) or "advance" in picking.chosen:
            return set()
        before, now = (_pieces(state) for state in (self.view, after))
        return {cell_name(cell) for cell in range(CELLS) if before[cell] != now[cell]}

    def completions(self, typed: str) -> list[str]:
        picking = OrderPicking(self.view, self.seat, typed)
        words = words_of(picking.command)
        spelt = [KEYWORDS.get(word, word) for word in words[:1]] + words[1:]
        lines = [line.split() for line in picking.lines()]
        following = [line[len(spelt)] for line in lines if line[:-1][: len(spelt)] == spelt]
        if not following and picking.slot is not None and words[-1] not in LETTERS:
            following = [line.split()[-1] for line in picking.steps.values()]
        fresh = [line.split()[0] for line in picking.starts.values()]
        return list(dict.fromkeys(following or fresh))

    def verbs(self) -> Collection[str]:
        return KEYWORDS

    def names_to_type(self) -> list[Mapping[str, str]]:
        view, cards = self.view, self.view.cards
        held = () if self.seat is None else map(view.card, view.known_hand(self.seat))
        every = (card.name for pile in (cards.lands, cards.playable) for card in pile.values())
        return [{n: folded(n) for n in names} for names in ((card.name for card in held), every)]

    def examples(self) -> dict[str, str]:
        """They are forms to fill in: a real move might be a bad one in this position."""
        return dict(_examples(self.view))

    def spoken(self) -> list[str]:
        return LandsDetails(self.view, self.names).position(self.seat or 0)

    def look(self, what: str) -> list[str]:
        details = LandsDetails(self.view, self.names)
        if what.lower() == "deck" and self.seat is not None:
            return details.deck(self.seat)
        return details.look(what)

    def how_to_win(self) -> list[str]:
        details = LandsDetails(self.view, self.names)
        deck = [] if self.seat is None else details.deck(self.seat)
        return [*WAYS_TO_END, *map(details.counts, range(2)), *deck]

    def cautions(self, move: Move) -> list[Caution]:
        return super().cautions(move) or [*cautions(self.view, move)]

    def sum_up_turn(self, start: LandsState) -> list[str]:
        return LandsDetails(self.view, self.names).losses(start)

    def breakdown(self) -> Parts:
        return [(Sentence("lands.score.left", "lands left"), self.view.scores())]


def _pieces(view: LandsState) -> list[object]:
    """By cell. That a land taps to pay is not counted as a change to it."""
    lands = {cell: view.site(cell).life for seat in range(2) for cell in land_cells(seat)}
    return [lands[cell] if cell in lands else view.unit(cell) for cell in range(CELLS)]


def _examples(view: LandsState) -> Iterator[tuple[str, str]]:
    cards: list[Playable] = [card for deck in view.decks for card in deck.creatures]
    lands = [land for deck in view.decks for land in deck.lands]
    yield (
        "summon CARD c",
        Sentence("lands.help.summon", "summon into column c of your home row; also: s CARD c"),
    )
    yield "s CARD c CELL", Sentence("lands.help.strike", "summon, and aim what it does on arrival")
    if any(isinstance(card, Spell) for card in cards):
        yield "cast CARD CELL", Sentence("lands.help.cast", "cast a spell; some need no cell")
    yield (
        "FROM TO",
        Sentence(
            "lands.help.act",
            "two cells, such as c3 c4: move, attack, besiege, shoot or mend, as fits",
        ),
    )
    yield "shoot FROM TO", Sentence("lands.help.shoot", "shoot an enemy that you could also attack")
    if any(card.has_action() for card in (*cards, *lands)):
        yield (
            "use FROM TO",
            Sentence("lands.help.use", "take the action of a creature or a land; some need no TO"),
        )
    yield "heal CELL", Sentence("lands.help.heal", "that creature heals 1")
    yield "look deck", Sentence("lands.help.deck", "the cards that you have yet to draw")
    yield "advance", Sentence("lands.help.advance", "all that can walk straight ahead do so")
    yield (
        "end",
        Sentence("lands.help.end", "end your turn; several commands fit on a line: advance end"),
    )
