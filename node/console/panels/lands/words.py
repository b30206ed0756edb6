"""The position, and any card, cell or player in it, as plain sentences."""

from collections import Counter
from collections.abc import Iterable, Sequence

from engines.english import listed
from engines.lands.board import CELL_NAMED, cell_name, home_cells, in_field, land_cells
from engines.lands.cards import Creature, Land, folded, nearest, quoted
from engines.lands.state import LandsState
from engines.seats import read_seat
from engines.terms import Ambiguous, Malformed


def explain(card: Creature | Land) -> list[str]:
    if isinstance(card, Land):
        return [f"{card.name}: a land with {card.life} life that produces {card.output()}."]
    meanings = {
        "Flying: it cannot walk or besiege.": card.flying,
        f"Swift: it moves up to {card.swift} steps, the last of which may besiege.": card.swift,
        f"Teleport: it can go to any free cell within {card.teleport} steps.": card.teleport,
        f"Shot: it can deal {card.shot} to an enemy within {card.shot_range}, unhurt.": card.shot,
        f"Mend: it can heal a friend beside it by {card.mend}.": card.mend,
        f"On summon: it deals {card.strike} to an enemy within {card.strike_range}.": card.strike,
        f"On summon: you draw {card.draw}.": card.draw,
        f"On summon: the land behind it heals {card.repair}.": card.repair,
    }
    price = f"costs {card.cost} resource and needs {card.need} {card.kin}"
    first = f"{card.name} {price}. Attack {card.attack}, life {card.life}."
    return [first, *(meaning for meaning, has in meanings.items() if has)]


def _counted(names: Iterable[str]) -> str:
    copies = Counter(names).items()
    return ", ".join(name if count == 1 else f"{count} {name}" for name, count in copies) or "none"


class Words:
    def __init__(self, view: LandsState, names: Sequence[str]) -> None:
        self._view, self._names = view, names

    def position(self, near: int) -> list[str]:
        view = self._view
        turn = f"{self._names[view.active]} is to play, with {view.record.resource} resource."
        lines = [f"Round {view.round_number}. {'The game is over.' if view.over else turn}"]
        for seat in (1 - near, near):
            lines.append(self._counts(seat))
            lines += [self._land(cell) for cell in land_cells(seat) if view.site(cell).life]
            lines += [self._creature(cell) for cell in view.units(seat)]
            lines += [f"In hand: {self._summary(view.card(s))}." for s in view.known_hand(seat)]
        return lines

    def look(self, what: str) -> list[str]:
        typed = folded(what)
        cards: dict[str, Land | Creature] = {}
        for deck in self._view.decks:
            cards |= {folded(land.name): land for land in deck.lands}
            cards |= {folded(card.name): card for card in deck.creatures}
        if typed in CELL_NAMED:
            return self._cell(CELL_NAMED[typed])
        if not typed:
            raise Malformed("look at a cell such as c3, a card or a player")
        fitting = [typed] if typed in cards else [name for name in cards if name.startswith(typed)]
        namesakes = [self._player(s) for s, name in enumerate(self._names) if folded(name) == typed]
        if len(fitting) > 1 and not namesakes:
            options = " or ".join(cards[name].name for name in fitting)
            raise Ambiguous(f"{quoted(what)} could be {options}")
        if fitting and (typed in cards or not namesakes):
            return explain(cards[fitting[0]]) + [line for lines in namesakes for line in lines]
        try:
            return self._player(read_seat(what.split(), self._names)[0])
        except Malformed:
            near = nearest(what, [card.name for card in cards.values()])
            hint = f"; did you mean {near}?" if near else ""
            raise Malformed(f"{quoted(what)} is no cell, card or player here{hint}") from None

    def _cell(self, cell: int) -> list[str]:
        if not in_field(cell):
            return [self._land(cell)]
        if unit := self._view.unit(cell):
            return [self._creature(cell), *explain(unit.card)]
        homes = [name for seat, name in enumerate(self._names) if cell in home_cells(seat)]
        return [f"{cell_name(cell)} is free.", *(f"It is in {name}'s home row." for name in homes)]

    def _player(self, seat: int) -> list[str]:
        view = self._view
        unseen = Counter(card.name for card in view.decks[seat].creatures)
        piles = {
            "Known in hand": view.known_hand(seat),
            "Looters under the deck": view.looters(seat),
            "Graveyard": view.graveyard(seat),
        }
        unseen.subtract(view.card(slot).name for slots in piles.values() for slot in slots)
        unseen.subtract(unit.card.name for unit in view.units(seat).values())
        return [
            self._counts(seat),
            *(f"{pile}: {_counted(view.card(s).name for s in piles[pile])}." for pile in piles),
            f"Not yet seen: {_counted(unseen.elements())}.",
        ]

    def _counts(self, seat: int) -> str:
        view, turns = self._view, self._view.turns_to_famine(seat)
        cards = f"{len(view.hand(seat))} in hand, {len(view.deck(seat))} in the deck"
        famine = f"famine in {turns} turns" if turns > 1 else "famine next turn"
        return f"{self._names[seat]}: {view.scores()[seat]} of 5 lands, {cards}, {famine}."

    def _land(self, cell: int) -> str:
        card, seat, life, tapped = self._view.site(cell)
        title = f"{cell_name(cell)}: {self._names[seat]}'s {card.name}"
        if not life:
            return f"{title}, destroyed."
        enemies = listed(map(cell_name, self._view.besiegers(cell)))
        notes = ", tapped" * tapped + f", open to a siege from {enemies}" * bool(enemies)
        return f"{title}, life {life} of {card.life}, produces {card.output()}{notes}."

    def _creature(self, cell: int) -> str:
        card, seat, life, tapped = (self._view.units(0) | self._view.units(1))[cell]
        facts = [f"attack {card.attack}", f"life {life} of {card.life}", *card.abilities()]
        owner = f"{self._names[seat]}'s {card.name}"
        return f"{cell_name(cell)}: {owner}, {', '.join(facts)}{', tapped' * tapped}."

    @staticmethod
    def _summary(card: Creature) -> str:
        price = [card.name, f"cost {card.cost}", f"needs {card.need} {card.kin}"]
        return ", ".join([*price, f"attack {card.attack}", f"life {card.life}", *card.abilities()])
