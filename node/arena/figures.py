"""What the cards of a Five Lands set, and a round robin of its decks, add up to."""

import statistics
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from engines.terms import Plain
from node.arena.balance import ENDINGS, Duel
from node.arena.contest import plain_number

DEAR = 6  # resource


class Share(NamedTuple):
    part: float
    whole: int

    @classmethod
    def of(cls, values: Iterable[float]) -> "Share":
        listed = list(values)
        return cls(plain_number(sum(listed)), len(listed))

    @property
    def value(self) -> float | None:
        return self.part / self.whole if self.whole else None


class CardFigures(NamedTuple):
    cost: int
    played: Share  # of the games in which it was drawn, each deck's counted apart
    won: Share  # of those in which it was played


class SetFigures(NamedTuple):
    games: int
    median_rounds: float
    first_player: Share
    endings: Mapping[str, Share]
    decks: Mapping[str, Share]
    pairings: Mapping[tuple[str, ...], Share]  # the wins of the deck that is named first
    cards: Mapping[str, CardFigures]
    walkers: Share  # of the creatures that do not fly, those with no way to go further than a cell
    dear: Share
    spent: Share

    @classmethod
    def of(
        cls, card_set: Plain, pairings: Sequence[tuple[str, ...]], duels: Sequence[Duel]
    ) -> "SetFigures":
        creatures = card_set["creatures"].values()
        costs = {
            name: card["cost"]
            for section in ("creatures", "spells")
            for name, card in card_set.get(section, {}).items()
        }
        sides = [side for duel in duels for side in duel.sides]
        meetings = [pair for duel in duels for pair in (duel.sides, duel.sides[::-1])]
        spent = sum(side.spent for side in sides)
        return cls(
            games=len(duels),
            median_rounds=plain_number(statistics.median(duel.rounds for duel in duels)),
            first_player=Share.of(duel.sides[0].share for duel in duels),
            endings={end: Share.of(d.ending == end for d in duels) for end in ENDINGS.values()},
            decks={
                deck: Share.of(side.share for side in sides if side.deck == deck)
                for deck in card_set["decks"]
            },
            pairings={
                pair: Share.of(a.share for a, b in meetings if (a.deck, b.deck) == pair)
                for pair in pairings
            },
            cards={
                name: CardFigures(
                    cost,
                    Share.of(name in side.played for side in sides if name in side.drawn),
                    Share.of(side.share for side in sides if name in side.played),
                )
                for name, cost in costs.items()
            },
            walkers=Share.of(
                max(card.get("swift", 0), card.get("teleport", 0)) <= 1
                for card in creatures
                if not card.get("flying")
            ),
            dear=Share.of(cost >= DEAR for cost in costs.values()),
            spent=Share(spent, spent + sum(side.unspent for side in sides)),
        )

    def cost_range(self) -> tuple[int, int]:
        costs = [card.cost for card in self.cards.values()]
        return min(costs), max(costs)

    def plain(self) -> dict[str, Plain]:
        """The fields of `balance --json`."""
        least, most = self.cost_range()
        return {
            "games": self.games,
            "median_rounds": self.median_rounds,
            "first_player_wins": self.first_player.part,
            "endings": {ending: share.part for ending, share in self.endings.items()},
            "decks": {deck: share.value for deck, share in self.decks.items()},
            "cards": {
                name: {"drawn": played.whole, "played": played.part, "won": won.part}
                for name, (_, played, won) in self.cards.items()
            },
            "pairings": [
                {"decks": pair, "games": share.whole, "wins": share.part}
                for pair, share in self.pairings.items()
            ],
            "walkers": self.walkers.value,
            "costs": {"least": least, "most": most, "dear": self.dear.value},
            "resource_spent": self.spent.value,
        }
