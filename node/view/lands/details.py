"""The position, and any card, cell or player in it, as plain sentences."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from engines.lands.aftermath import land_name
from engines.lands.board import CELL_NAMED, cell_name, home_cells, in_field, land_cells
from engines.lands.cards import Land, Playable, Spell, folded, kin_amount, nearest, quoted
from engines.lands.state import LandsState
from engines.lands.wording import effect_texts
from engines.seats import read_only_seat
from engines.sentences import Sentence, all_of, one_of, series
from engines.terms import Ambiguous, Malformed
from node.view.captions import NONE, labelled
from node.view.lands.cards import explain, in_a_row, lingering

_TAPPED = Sentence("lands.look.tapped", "tapped")


class LandsDetails:
    def __init__(self, view: LandsState, names: Sequence[str]) -> None:
        self._view, self._names = view, names

    def position(self, near: int) -> list[str]:
        view, lines = self._view, [self._turn()]
        for seat in (1 - near, near):
            lines.append(self.counts(seat))
            lines += [self._land(cell) for cell in land_cells(seat) if view.site(cell).life]
            lines += [self._creature(cell) for cell in view.units(seat)]
            lines += [_in_hand(view.card(s), view.is_open(s)) for s in view.known_hand(seat)]
        return lines

    def look(self, what: str) -> list[str]:
        typed = folded(what)
        every: dict[str, Land | Playable] = {**self._view.cards.lands, **self._view.cards.playable}
        cards = {folded(name): card for name, card in every.items()}
        if typed in CELL_NAMED:
            return self._cell(CELL_NAMED[typed])
        if not typed:
            raise Malformed(
                Sentence("lands.look.nothing", "look at a cell such as c3, a card or a player")
            )
        fitting = [typed] if typed in cards else self._begun(typed, cards)
        namesakes = [self._player(s) for s, name in enumerate(self._names) if folded(name) == typed]
        if len(fitting) > 1 and not namesakes:
            word, names = quoted(what), one_of(cards[name].name for name in fitting)
            raise Ambiguous(
                Sentence("lands.look.ambiguous", "{word} could be {cards}", word=word, cards=names)
            )
        if fitting and (typed in cards or not namesakes):
            return explain(cards[fitting[0]]) + [line for lines in namesakes for line in lines]
        try:
            return self._player(read_only_seat(what, self._names))
        except Malformed:
            raise Malformed(_unknown(what, [card.name for card in cards.values()])) from None

    def losses(self, start: LandsState) -> list[str]:
        """The lands and creatures that the waiting player has lost since the turn's start."""
        view, seat = self._view, 1 - start.active
        fallen = [c for c in land_cells(seat) if start.site(c).life and not view.site(c).life]
        dead = [slot for slot in view.graveyard(seat) if slot not in start.graveyard(seat)]
        lost = [land_name(view, cell) for cell in fallen]
        lost += _copies(view.card(slot).name for slot in dead)
        line = Sentence(
            "lands.losses",
            "In {mover}'s turn, {name} lost {losses}.",
            mover=self._names[start.active],
            name=self._names[seat],
            losses=all_of(lost),
        )
        return [line] if lost else []

    def _begun(self, typed: str, names: Collection[str]) -> list[str]:
        """The names that begin so, or else have a word that does. The two decks' come first."""
        decks = {folded(card.name) for deck in self._view.decks for part in deck for card in part}
        found = [name for name in names if name.startswith(typed)]
        found = found or [name for name in names if f" {typed}" in name]
        return [name for name in found if name in decks] or found

    def _turn(self) -> str:
        view = self._view
        if view.over:
            return Sentence("lands.look.over", "Round {n}. The game is over.", n=view.round_number)
        return Sentence(
            "lands.look.turn",
            "Round {n}. {name} is to play, with {resource} resource.",
            n=view.round_number,
            name=self._names[view.active],
            resource=int(view.record.resource),
        )

    def _cell(self, cell: int) -> list[str]:
        if not in_field(cell):
            return [self._land(cell)]
        if unit := self._view.unit(cell):
            printed = self._view.cards.playable[unit.card.name]
            return [self._creature(cell, with_effects=False), *explain(printed)]
        homes = [name for seat, name in enumerate(self._names) if cell in home_cells(seat)]
        return [
            Sentence("lands.look.free", "{cell} is free.", cell=cell_name(cell)),
            *(Sentence("lands.look.home", "It is in {name}'s home row.", name=n) for n in homes),
        ]

    def deck(self, seat: int) -> list[str]:
        """For the seat whose view it is, which knows its whole hand."""
        view = self._view
        left = [*self._unseen(seat), *(view.card(slot).name for slot in view.looters(seat))]
        return [labelled(Sentence("lands.look.deck", "Left in your deck"), _counted(left))]

    def _player(self, seat: int) -> list[str]:
        view = self._view
        piles = {
            Sentence("lands.look.known", "Known in hand"): view.known_hand(seat),
            Sentence("lands.look.looters", "Looters under the deck"): view.looters(seat),
            Sentence("lands.look.graveyard", "Graveyard"): view.graveyard(seat),
        }
        return [
            self.counts(seat),
            *(labelled(pile, _counted(view.card(s).name for s in piles[pile])) for pile in piles),
            labelled(Sentence("lands.look.unseen", "Not yet seen"), _counted(self._unseen(seat))),
        ]

    def _unseen(self, seat: int) -> Iterable[str]:
        view = self._view
        seen = [*view.known_hand(seat), *view.looters(seat), *view.graveyard(seat)]
        unseen = Counter(card.name for card in view.decks[seat].creatures)
        unseen.subtract(view.card(slot).name for slot in seen)
        unseen.subtract(unit.card.name for unit in view.units(seat).values())
        return unseen.elements()

    def counts(self, seat: int) -> str:
        view, turns = self._view, self._view.turns_to_famine(seat)
        famine = Sentence(
            "lands.look.famine", "famine in {count} turn", "famine in {count} turns", count=turns
        )
        return Sentence(
            "lands.look.counts",
            "{name}: {lands} of 5 lands, {hand} in hand, {deck} in the deck, {famine}.",
            name=self._names[seat],
            lands=view.scores()[seat],
            hand=len(view.hand(seat)),
            deck=len(view.deck(seat)),
            famine=famine if turns > 1 else Sentence("lands.look.famine-next", "famine next turn"),
        )

    def _land(self, cell: int) -> str:
        card, seat, life, tapped = self._view.site(cell)
        if not life:
            return self._piece(cell, seat, card, [Sentence("lands.look.destroyed", "destroyed")])
        output = Sentence("lands.look.produces", "produces {output}", output=card.output())
        facts = [_life(life, card), output, *[_TAPPED] * tapped]
        if enemies := self._view.besiegers(cell):
            cells = all_of(map(cell_name, enemies))
            facts.append(Sentence("lands.look.siege", "open to a siege from {cells}", cells=cells))
        return in_a_row([self._piece(cell, seat, card, facts), *effect_texts(card)])

    def _creature(self, cell: int, *, with_effects: bool = True) -> str:
        card, seat, life, tapped = (self._view.units(0) | self._view.units(1))[cell]
        attack = Sentence("lands.look.attack", "attack {attack}", attack=card.attack)
        facts = [attack, _life(life, card), *card.abilities(), *[_TAPPED] * tapped]
        facts += [Sentence("lands.look.stunned", "stunned")] * self._view.is_stunned(cell)
        effects = effect_texts(card) if with_effects and lingering(card) else []
        return in_a_row([self._piece(cell, seat, card, facts), *effects])

    def _piece(self, cell: int, seat: int, card: Playable | Land, facts: Sequence[str]) -> str:
        return Sentence(
            "lands.look.piece",
            "{cell}: {name}'s {card}, {facts}.",
            cell=cell_name(cell),
            name=self._names[seat],
            card=card.name,
            facts=series(facts),
        )


def _life(life: int, card: Playable | Land) -> str:
    return Sentence("lands.look.life", "life {life} of {full}", life=life, full=card.life)


def _in_hand(card: Playable, is_open: bool) -> str:
    numbers = Sentence(
        "lands.look.numbers",
        "cost {cost}, needs {need}",
        cost=card.cost,
        need=kin_amount(card.kin, card.need),
    )
    body = Sentence("lands.look.body", "attack {a}, life {life}", a=card.attack, life=card.life)
    if isinstance(card, Spell):
        body = Sentence("lands.look.spell", "a spell")
    label = Sentence("lands.look.in-hand", "In hand")
    if is_open:
        label = Sentence("lands.look.open-in-hand", "In hand, open to all")
    facts = series([card.name, numbers, body, *card.abilities()])
    return in_a_row([labelled(label, facts), *effect_texts(card)])


def _counted(names: Iterable[str]) -> str:
    return series(_copies(names) or [NONE])


def _copies(names: Iterable[str]) -> list[str]:
    return [
        Sentence("lands.look.copies", "{n} {card}", n=n, card=name) if n > 1 else name
        for name, n in Counter(names).items()
    ]


def _unknown(what: str, cards: Sequence[str]) -> str:
    word = quoted(what)
    if near := nearest(what, cards):
        return Sentence(
            "lands.look.misspelt",
            "{word} is no cell, card or player here; did you mean {card}?",
            word=word,
            card=near,
        )
    return Sentence("lands.look.unknown", "{word} is no cell, card or player here", word=word)
