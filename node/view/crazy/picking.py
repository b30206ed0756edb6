"""What picking a thing on the screen does to the command line."""

from collections.abc import Sequence

from engines.crazy.flow import exposure
from engines.crazy.notation import seat_word
from engines.crazy.phrases import (
    CARD_WORDS,
    RESOURCE_WORDS,
    TYPED_RESOURCES,
    building_word,
    card_word,
    number_in,
    split_at,
    words_in,
)
from engines.crazy.record import ACTING, EVENT
from engines.crazy.referee import verbs_due
from engines.crazy.state import CrazyState


class DraftMove:
    """A command being put together. Each pick gives the new line, or None if it has no place."""

    def __init__(self, view: CrazyState, names: Sequence[str], seat: int | None, typed: str):
        self.view = view
        self.names = names
        self.is_due = seat is not None and seat == view.mover
        self.verb, *self.words = words_in(typed) or [""]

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
            return self._trade(self.partner, ["any", *which], toggle=False)
        line: str | None = getattr(self, f"_{kind}")(*map(int, which))
        return line

    def verbs(self) -> list[str]:
        """The kinds of move that have a button."""
        if not self.is_due:
            return []
        useless = {
            "draw": self.view.record.has_drawn,
            "demolish": self.view.phase == ACTING and not self.view.buildings(self.view.actor),
        }
        return [verb for verb in verbs_due(self.view) if not useless.get(verb)]

    def has_card(self, card: int) -> bool:
        mine = split_at(self.words, ["for"])[0]
        return any(CARD_WORDS.get(word.partition("=")[0]) == card for word in mine)

    @property
    def partner(self) -> int | None:
        """The other side of the trade that is being put together."""
        if self.verb == "counter" and self.is_due:
            return self.view.active
        if self.verb != "offer" or not self.is_due:
            return None
        named = (s for s in self.view.rivals(self.view.actor) if self.words[:1] == [self._name(s)])
        return next(named, None)

    @property
    def takes_substitutes(self) -> bool:
        """Whether `with` and cards could come next, in a move that names no other card."""
        if self.verb in ("buy", "swap"):
            return bool(self.view.record.original)
        return self.verb == "bribe" or (self.verb == "bank" and len(self.words) > 1)

    def _name(self, seat: int) -> str:
        return seat_word(seat, self.names).casefold()

    def _with(self, *words: str) -> str:
        return " ".join([self.verb, *words])

    def _verb(self, verb: str) -> str:
        rivals = self.view.rivals(self.view.actor)
        if verb == self.verb and verb in ("buy", "bribe"):
            count = number_in(self.words[0]) if self.words else None
            return f"{verb} {(count or 0) + 1}"
        if verb == "offer" and len(rivals) == 1:
            return f"offer {self._name(rivals[0])}"
        return "buy 1" if verb == "buy" else verb

    def _seat(self, seat: int) -> str | None:
        if seat == self.view.actor:
            return None
        if self.view.phase == EVENT and self.verb in ("steal", "burn", "audit", "swap"):
            return self._with(self._name(seat)) if exposure(self.view.record, seat) else None
        can_lose = any(map(min, self.view.harvest, self.view.stock(seat)))
        if self.verb == "plunder" and can_lose:
            return self._with(*_toggled(self.words, [self._name(seat)]))
        return self._with(self._name(seat)) if self.verb == "offer" else None

    def _goods(self, seat: int, resource: int) -> str | None:
        name, mine = TYPED_RESOURCES[resource], seat == self.view.actor
        if self.verb == "bank" and mine:
            if self.words and RESOURCE_WORDS.get(self.words[0]) not in (None, resource):
                bought = self.words[1:] if self.words[-1] == name else []
                return self._with(self.words[0], *_one_more(bought, name))
            return self._with(name)
        if not self.view.stock(seat)[resource]:
            return None
        if self.verb in ("draw", "discard", "reroll") and mine:
            return self._with(*_one_more([] if self.verb == "reroll" else self.words, name))
        return self._trade(seat, [name], toggle=False)

    def _card(self, card: int) -> str | None:
        word = card_word(card)
        if self.verb in ("build", "accept"):
            return self._with(*_toggled([w.partition("=")[0] for w in self.words], [word]))
        if self.verb == "reroll":
            return self._with("with", word)
        if self.takes_substitutes:
            words, named = split_at(self.words, ["with"])
            return self._with(*words, "with", *_toggled(named, [word]))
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
        if toggle:
            side[:] = _toggled(side, thing)
        else:
            side[:] = _one_more(side, *thing) if len(thing) == 1 else [*side, *thing]
        return self._with(*gives, *(["for", *wants] if wants else []))


def _toggled(words: list[str], thing: list[str]) -> list[str]:
    for place in range(len(words)):
        if words[place : place + len(thing)] == thing:
            return words[:place] + words[place + len(thing) :]
    return words + thing


def _one_more(words: list[str], resource: str) -> list[str]:
    if resource not in words:
        return [*words, "1", resource]
    place = words.index(resource)
    count = number_in(words[place - 1]) if place else None
    start = place if count is None else place - 1
    return [*words[:start], str((count or 1) + 1), *words[place:]]
