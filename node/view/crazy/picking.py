"""What picking a thing on the screen does to the command line."""

from collections.abc import Sequence

from engines.crazy.flow import exposure
from engines.crazy.phrases import (
    CARD_WORDS,
    KIND_WORDS,
    RANK_WORDS,
    RESOURCE_WORDS,
    SUIT_WORDS,
    TYPED_KINDS,
    TYPED_RESOURCES,
    building_word,
    card_word,
    number_in,
    split_at,
)
from engines.crazy.pieces import JOKER, RANKS
from engines.crazy.record import ACTING, EVENT
from engines.crazy.referee import verbs_due
from node.view.crazy.draft import DraftLine


class DraftMove(DraftLine):
    """A command being put together. Each pick gives the new line, or None if it has no place."""

    def pick(self, target: str) -> str | None:
        """A target is a kind of thing and what says which, such as `card 17` or `goods 0 2`."""
        kind, *which = target.split()
        if not self.is_due:
            return None
        if kind == "verb":
            return self._verb(which[0])
        if kind == "plan":
            return " ".join(["build", *which]) if self.view.phase == ACTING else None
        if kind == "card" and not self.verb and self.view.phase == ACTING:
            return f"build {card_word(int(which[0]))}"
        if self.verb not in verbs_due(self.view):
            return None
        if kind == "wish":
            return self._wish(which[0])
        line: str | None = getattr(self, f"_{kind}")(*map(int, which))
        return line

    def _with(self, *words: str) -> str:
        return " ".join([self.verb, *words])

    def _verb(self, verb: str) -> str:
        rivals = self.view.rivals(self.view.actor)
        if verb == self.verb and verb in ("buy", "bribe"):
            count = number_in(self.words[0]) if self.words else None
            return f"{verb} {(count or 0) + 1}"
        if verb == "offer" and len(rivals) == 1:
            return f"offer {self.name_of(rivals[0])}"
        return "buy 1" if verb == "buy" else verb

    def _seat(self, seat: int) -> str | None:
        if seat == self.view.actor:
            return None
        if self.view.phase == EVENT and self.verb in ("steal", "burn", "audit", "swap"):
            return self._with(self.name_of(seat)) if exposure(self.view.record, seat) else None
        can_lose = any(map(min, self.view.harvest, self.view.stock(seat)))
        if self.verb == "plunder" and can_lose:
            loot = self._loot()
            if loot.pop(self.name_of(seat), None) is None:
                loot[self.name_of(seat)] = []
            return self._plunder(loot)
        return self._with(self.name_of(seat)) if self.verb == "offer" else None

    def _goods(self, seat: int, resource: int) -> str | None:
        name, mine = TYPED_RESOURCES[resource], seat == self.view.actor
        if self.verb == "bank" and mine:
            if self.words and RESOURCE_WORDS.get(self.words[0]) not in (None, resource):
                bought = self.words[1:] if self.words[-1] == name else []
                return self._with(self.words[0], *_one_more(bought, name))
            return self._with(name)
        if self.verb == "reroll" and mine:
            return self._with("1", name)
        if not self.view.stock(seat)[resource]:
            return None
        if self.verb in ("draw", "discard") and mine:
            return self._with(*_one_more(self.words, name))
        if self.verb == "plunder" and not mine:
            loot, victim = self._loot(), self.name_of(seat)
            return self._plunder(loot | {victim: _one_more(loot.get(victim, []), name)})
        return self._trade(seat, [name], toggle=False)

    def _less(self, seat: int, resource: int) -> str | None:
        """Take a resource off an offer."""
        sides = split_at(self.words, ["for"])
        side, name = sides[seat == self.partner], TYPED_RESOURCES[resource]
        if self.partner is None or name not in side:
            return None
        side[:] = _one_more(side, name, -1)
        return self._offer(*sides)

    def _count(self, count: int) -> str | None:
        if not self.is_counted:
            return None
        words = [word for word in split_at(self.words, ["with"])[0] if number_in(word) is None]
        words.insert(self.verb in ("swap", "bank"), str(count))
        return self._with(*words)

    def _wish(self, word: str) -> str | None:
        """A rank straight after a suit asks for that one card."""
        gives, wants = split_at(self.words, ["for"])
        if self.partner is None:
            return None
        if word in RANK_WORDS and wants[-2:-1] == ["any"] and wants[-1] in SUIT_WORDS:
            card = SUIT_WORDS[wants[-1]] * RANKS + RANK_WORDS[word]
            return self._offer(gives, [*wants[:-2], card_word(card)])
        return self._offer(gives, [*wants, *([word] if word in CARD_WORDS else ["any", word])])

    def _suit(self, suit: int) -> str | None:
        """Two jokers can be of any suit."""
        jokers = [card_word(card) for card in self.building_cards if card >= JOKER]
        is_pair = len(jokers) == len(self.building_cards) == 2
        return self._with(TYPED_KINDS[suit], *jokers) if is_pair else None

    def _rank(self, place: int) -> str | None:
        """Declare a joker. Of two, the one that was declared longer ago."""
        cards, (words, named) = self.building_cards, split_at(self.words, ["with"])
        meant = [CARD_WORDS.get(word.rpartition("=")[2], JOKER) for word in words]
        suits = [card // RANKS for card in meant if card < JOKER]
        suits += [KIND_WORDS[word] for word in words if word in KIND_WORDS]
        if len(cards) != 2 or max(cards) < JOKER or not suits:
            return None
        joker = card_word(next(card for card in cards if card >= JOKER))
        words = [
            word for word in words if CARD_WORDS.get(word.partition("=")[0]) != CARD_WORDS[joker]
        ]
        return self._paid([*words, f"{joker}={card_word(suits[0] * RANKS + place)}"], named)

    def _card(self, card: int) -> str | None:
        word, (words, named) = card_word(card), split_at(self.words, ["with"])
        if self.verb == "reroll":
            return self._paid(words, [word])
        if self.takes_substitutes or (self.lacking and card not in self.building_cards):
            return self._paid(words, _toggled(named, [word]))
        if self.verb == "build":
            return self._with(*_toggled([*map(card_word, self.building_cards)], [word]))
        if self.verb == "accept":
            return self._with(*_toggled([*words, *named], [word]))
        return self._trade(self.view.actor, [word], toggle=True)

    def _building(self, card: int) -> str | None:
        if not (building := self.view.building_with(card)):
            return None
        if self.verb == "demolish":
            allowed = building.owner in self.view.owners_to_demolish()
            return self._with(building_word(building)) if allowed else None
        return self._trade(building.owner, building_word(building).split(), toggle=True)

    def _trade(self, owner: int | None, thing: list[str], *, toggle: bool) -> str | None:
        """Put a thing on its owner's side of an offer."""
        if self.partner is None or owner not in (self.view.actor, self.partner):
            return None
        gives, wants = split_at(self.words, ["for"])
        side = wants if owner == self.partner else gives
        side[:] = _toggled(side, thing) if toggle else _one_more(side, thing[0])
        return self._offer(gives, wants)

    def _offer(self, gives: Sequence[str], wants: Sequence[str]) -> str:
        return self._with(*gives, *(["for", *wants] if wants else []))

    def _paid(self, words: Sequence[str], substitutes: Sequence[str]) -> str:
        return self._with(*words, *(["with", *substitutes] if substitutes else []))

    def _loot(self) -> dict[str, list[str]]:
        """The words after each name in a plunder."""
        names = [*map(self.name_of, self.view.rivals(self.view.actor))]
        loot: dict[str, list[str]] = {}
        for word in self.words:
            if word in names:
                loot[word] = []
            elif loot:
                loot[[*loot][-1]].append(word)
        return loot

    def _plunder(self, loot: dict[str, list[str]]) -> str:
        return self._with(*(word for name, goods in loot.items() for word in (name, *goods)))


def _toggled(words: list[str], thing: list[str]) -> list[str]:
    for place in range(len(words)):
        if words[place : place + len(thing)] == thing:
            return words[:place] + words[place + len(thing) :]
    return words + thing


def _one_more(words: list[str], resource: str, more: int = 1) -> list[str]:
    if resource not in words:
        return [*words, "1", resource]
    place = words.index(resource)
    count = number_in(words[place - 1]) if place else None
    start = place if count is None else place - 1
    units = (count or 1) + more
    return [*words[:start], *([str(units), resource] if units else []), *words[place + 1 :]]
