"""Plain rules in words: a move is typed as its author lists it."""

from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import fields, is_dataclass
from difflib import get_close_matches
from typing import Any

from engines.game import Notation
from engines.plain.forms import FACE_DOWN, PLAYER, SHOWN, canonical, face_down_in
from engines.plain.pieces import Card, Player
from engines.plain.state import PlainState
from engines.plain.table import Remark
from engines.seats import write_seat
from engines.sentences import Sentence, all_of, one_of, verbatim
from engines.terms import UNKNOWN, Ambiguous, Illegal, Move, Plain

UNSEEN = "?"
_EXAMPLES = 4


class PlainNotation(Notation[PlainState]):
    def parse(self, text: str) -> Move:
        """If it leaves no doubt, the words may come in any order, or the first be left out."""
        self.view.due()
        typed = text.casefold().split()
        namings: list[Callable[[int], str]] = [self._seat, self.names.__getitem__, "@{}".format]
        spelt = [
            (self._spell(move, naming).casefold().split(), move)
            for move in self.view.moves()
            for naming in namings[: 3 if PLAYER in move.verb else 1]
        ]
        for fitting in (
            [move for words, move in spelt if words == typed],
            [move for words, move in spelt if sorted(words) == sorted(typed)],
            [move for words, move in spelt if typed and words[1:] == typed],
        ):
            if len(set(map(self.format, fitting))) == 1:
                return min(fitting, key=self._witnesses)
        if begun := [m for words, m in spelt if typed and {*typed} <= {*words}]:
            raise Ambiguous(
                Sentence("move.say-more", "say which: {moves}", moves=self._some(begun))
            )
        texts = {self.format(move): move for move in self.view.moves()}
        nearest = [texts[near] for near in get_close_matches(text, texts, _EXAMPLES + 1, cutoff=0)]
        raise Illegal(
            Sentence("move.try", "that is not a move now; try {moves}", moves=self._some(nearest))
        )

    def format(self, move: Move) -> str:
        return self._spell(move, self._seat)

    def told(self, move: Move) -> str:
        """With its mover, and all players by their whole names."""
        name, text = self.names[self.view.active], self._spell(move, self.names.__getitem__)
        return Sentence("plain.moves", "{name}: {move}", name=name, move=text)

    def tell_move(self, move: Move, after: PlainState) -> list[str]:
        return [self.told(move), *self.tell_served((), after)]

    def tell_served(self, outcome: Sequence[int], after: PlainState) -> list[str]:
        return [*map(PlainNotation(after, self.names, self.seat)._tell, after.remarks)]

    def prompt(self) -> str:
        if moves := self.view.moves():
            return Sentence("plain.prompt", "type {moves}", moves=self._some(moves))
        return Sentence("plain.prompt-unknown", "type a move")

    def describe(self) -> dict[str, Plain]:
        if (record := self.view.record) is None:
            return {}
        slots = self.view.settled
        viewer = self.seat if self.seat is not None and slots.knows_all_of(self.seat) else None
        return dict(self._plain(self.view.book.describe(record, slots, viewer), slots.face))

    def _witnesses(self, move: Move) -> int:
        """Of cards with equal faces, the one that fewest have seen is best played face down."""
        return sum(self.view.settled.seen[slot].bit_count() for slot in face_down_in(move))

    def _seat(self, seat: int) -> str:
        return write_seat(seat, self.names)

    def _spell(self, move: Move, naming: Callable[[int], str]) -> str:
        args, cards, face = iter(move.args), iter(move.cards), self.view.face
        places: dict[str, Callable[[], str]] = {
            SHOWN: lambda: self._face(face(next(cards))),
            FACE_DOWN: lambda: self._face(face(next(args))),
            PLAYER: lambda: naming(next(args)),
        }
        return " ".join(places[word]() if word in places else word for word in move.verb.split())

    def _face(self, face: int) -> str:
        book = self.view.book
        return UNSEEN if face == UNKNOWN else book.text_of(book.box.faces[face])

    def _some(self, moves: Iterable[Move]) -> str:
        texts = [f"`{text}`" for text in dict.fromkeys(map(self.format, moves))]
        if len(texts) > _EXAMPLES:
            texts[_EXAMPLES - 1 :] = [Sentence("plain.more", "another of the `moves`")]
        return one_of(texts)

    def _tell(self, remark: Remark) -> str:
        faces = [self.view.face(slot) for pack in self.view.packs() for slot in pack]
        words = [_joined(self._plain(word, faces), ", ") for word in remark.words]
        match remark.kind:
            case "roll":
                return Sentence("plain.roll", "The roll is {dice}.", dice=all_of(words))
            case "shuffle":
                return Sentence(
                    "plain.shuffle",
                    "{count} card is shuffled.",
                    "{count} cards are shuffled.",
                    count=remark.words[0],
                )
            case "deal":
                return _dealt(*words)
            case "peek":
                return _peeked(*words)
            case "peek-held":
                return _peeked_in_hand(*words)
            case "show":
                return Sentence("plain.show", "Turned up: {cards}.", cards=all_of(words))
            case "show-held":
                name, cards = words[0], all_of(words[1:])
                return Sentence("plain.show-held", "{name} shows {cards}.", name=name, cards=cards)
        return verbatim(" ".join(words))

    def _plain(self, value: Any, faces: Sequence[int]) -> Plain:
        """An author's value for JSON and the screen, with cards and players by name."""
        if isinstance(value, Card):
            return self._face(faces[value._slot])
        if isinstance(value, Player):
            return self.names[value]
        if value is None or type(value) in (bool, int, float):
            return value
        if isinstance(value, Mapping):
            return {_joined(self._plain(k, faces)): self._plain(v, faces) for k, v in value.items()}
        if not _has_words(value):
            if is_dataclass(value):
                return self._plain({f.name: getattr(value, f.name) for f in fields(value)}, faces)
            if isinstance(value, Iterable):
                items = sorted(value, key=canonical) if isinstance(value, Set) else value
                return [self._plain(item, faces) for item in items]
        return self.view.book.text_of(value)


def _dealt(name: str, *faces: str) -> str:
    if UNSEEN not in faces:
        return Sentence("plain.deal", "{name} gets {cards}.", name=name, cards=all_of(faces))
    return Sentence(
        "plain.deal-unseen",
        "{name} gets {count} card.",
        "{name} gets {count} cards.",
        name=name,
        count=len(faces),
    )


def _peeked(name: str, *faces: str) -> str:
    if UNSEEN not in faces:
        return Sentence("plain.peek", "{name} peeks at {cards}.", name=name, cards=all_of(faces))
    return Sentence(
        "plain.peek-unseen",
        "{name} peeks at {count} card.",
        "{name} peeks at {count} cards.",
        name=name,
        count=len(faces),
    )


def _peeked_in_hand(name: str, holder: str, *faces: str) -> str:
    if UNSEEN not in faces:
        return Sentence(
            "plain.peek-held",
            "{name} peeks at {holder}'s {cards}.",
            name=name,
            holder=holder,
            cards=all_of(faces),
        )
    return Sentence(
        "plain.peek-held-unseen",
        "{name} peeks at {count} of {holder}'s cards.",
        name=name,
        holder=holder,
        count=len(faces),
    )


def _has_words(value: object) -> bool:
    return any("__str__" in vars(kind) for kind in type(value).__mro__[:-1])


def _joined(value: Plain, between: str = " ") -> str:
    return between.join(map(_joined, value)) if isinstance(value, list) else str(value)
