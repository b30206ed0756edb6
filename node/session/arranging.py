"""What a host can change in its lobby: the bots, the game, the seats, the clock and its deck."""

from collections.abc import Sequence
from dataclasses import replace

from engines import GAMES, Listing, listing_of
from engines.seats import read_only_seat, read_seat
from engines.sentences import Sentence, all_of, one_of, series
from node.games.editions import choose_decks, with_older
from node.games.loading import read_deck, read_terms
from node.session.refusal import Refusal, read_level
from node.session.seating import bot_chair
from node.view.arrangements import NO_CLOCK, NO_VARIANT
from protocol.charter import Terms
from protocol.lobby import CLOCKS
from protocol.lobby.chairs import Chair, Hold, Spot
from protocol.lobby.host import Host

_OWN_SEAT = Sentence("lobby.own-seat", "that is your own seat; `quit` closes the table")
_ALL_HELD = Sentence("lobby.all-held", "no seat is free; `remove NAME` frees one that is held")
NO_FREE_SEAT = Sentence("lobby.no-free-seat", "no seat is free")


def read_game(text: str) -> str:
    if (game := text.lower()) not in GAMES:
        raise Refusal(
            Sentence(
                "rematch.no-such-game",
                "there is no game '{game}'; the games are {games}",
                game=game,
                games=series(GAMES),
            )
        )
    return game


def fitted(chairs: Sequence[Spot], listing: Listing, seats: int | None = None) -> list[Spot]:
    """With this many seats, or as near to theirs as the game allows. Free ones go before bots."""
    kept, numbers = list(chairs), listing.players
    seats = seats or min(max(len(kept), numbers[0]), numbers[-1])
    free = [seat for seat, chair in enumerate(kept) if chair is None]
    bots = [seat for seat, chair in enumerate(kept) if isinstance(chair, Chair) and chair.bot]
    spare, too_many = [*reversed(free), *reversed(bots)], max(0, len(kept) - seats)
    if too_many > len(spare):
        raise Refusal(
            Sentence(
                "lobby.too-many",
                "{title} with {seats} seats has no room for {people} people",
                people=len(kept) - len(spare),
                title=listing.title,
                seats=seats,
            )
        )
    kept = [chair for seat, chair in enumerate(kept) if seat not in spare[:too_many]]
    return kept + [None] * (seats - len(kept))


def with_default_decks(chairs: Sequence[Spot], editions: Sequence[Terms]) -> list[Spot]:
    """For the host's own seats."""
    return [
        replace(chair, decks=choose_decks(editions, None, seat))
        if isinstance(chair, Chair) and not chair.guest
        else chair
        for seat, chair in enumerate(chairs)
    ]


class Arranging:
    """A change is made whole, or refused. It may have to load a game, or to read a file."""

    def __init__(self, host: Host, level: str) -> None:
        self._host, self._level = host, level

    def carry_out(self, word: str, rest: str) -> None:
        host = self._host
        match word:
            case "add":
                self._add_bot(read_level(rest or self._level))
            case "level":
                self._set_level(rest)
            case "remove":
                names = self._names()
                if (seat := [*names][read_only_seat(rest, [*names.values()])]) == 0:
                    raise Refusal(_OWN_SEAT)
                host.remove(seat)
            case "start":
                self._start()
            case "game" if (game := read_game(rest)) != self._terms.game:
                self._change(with_older(read_terms(game, None, None)))
            case "variant":
                self._set_variant("" if rest.lower() == NO_VARIANT else rest)
            case "seats":
                host.chairs, host.waits = (
                    fitted(host.chairs, self._listing, self._seats(rest)),
                    True,
                )
            case "clock":
                self._set_clock(rest.lower())
            case "deck":
                read_deck(self._terms, rest, 0)
                own = host.chairs[0]
                assert isinstance(own, Chair)
                own.decks = choose_decks(host.editions, rest, 0)

    @property
    def _terms(self) -> Terms:
        return self._host.offer().terms

    @property
    def _listing(self) -> Listing:
        return listing_of(*self._terms.edition)

    def _names(self) -> dict[int, str]:
        """By the seats that are taken or held."""
        return {seat: chair.name for seat, chair in enumerate(self._host.chairs) if chair}

    def _read_seat(self, text: str) -> tuple[int, list[str]]:
        names = self._names()
        index, words = read_seat(text.split(), [*names.values()])
        return [*names][index], words

    def _add_bot(self, level: str) -> None:
        chairs = self._host.chairs
        if None not in chairs:
            raise Refusal(_ALL_HELD if any(isinstance(c, Hold) for c in chairs) else NO_FREE_SEAT)
        seat = chairs.index(None)
        chairs[seat] = bot_chair(self._host.editions, level, seat, self._names().values())

    def _set_level(self, text: str) -> None:
        seat, words = self._read_seat(text)
        if not (isinstance(chair := self._host.chairs[seat], Chair) and chair.bot):
            name = self._names()[seat]
            raise Refusal(Sentence("lobby.not-a-bot", "{name} is not a bot", name=name))
        chair.bot = read_level(" ".join(words))

    def _start(self) -> None:
        here: list[Spot] = [chair for chair in self._host.chairs if isinstance(chair, Chair)]
        if len(here) < (least := self._listing.players.start):
            raise Refusal(
                Sentence(
                    "lobby.too-few",
                    "the game needs {least} players: wait for a friend, or `add` a bot",
                    least=least,
                )
            )
        self._host.chairs, self._host.waits = here, False

    def _seats(self, text: str) -> int:
        if text not in (numbers := [*map(str, self._listing.players)]):
            raise Refusal(
                Sentence(
                    "lobby.seats",
                    "{title} is for {numbers} players, not '{text}'",
                    title=self._listing.title,
                    numbers=one_of(numbers),
                    text=text,
                )
            )
        return int(text)

    def _set_variant(self, text: str) -> None:
        now = self._terms
        best = read_terms(now.game, text, None)
        has_own_cards = now not in with_older(read_terms(now.game, now.variant, None))
        if best.variant != now.variant:
            self._change([best._replace(cards=now.cards)] if has_own_cards else with_older(best))

    def _change(self, editions: Sequence[Terms]) -> None:
        if old := [seat.name for seat in self._host.listing() if seat.is_old]:
            raise Refusal(
                Sentence(
                    "lobby.cannot-follow",
                    "an older nodealer cannot follow a change of game or variant: "
                    "{names} would have to update, or you to open a new table",
                    names=all_of(old),
                )
            )
        chairs = fitted(self._host.chairs, listing_of(*editions[0].edition))
        self._host.change(editions, with_default_decks(chairs, editions))
        self._host.waits = True

    def _set_clock(self, text: str) -> None:
        seconds = text.removesuffix("s").strip()
        if text in (NO_CLOCK, "0"):
            self._host.clock = 0
        elif not (seconds.isdecimal() and int(seconds) in CLOCKS):
            raise Refusal(
                Sentence(
                    "lobby.clock",
                    "a turn can have {least} to {most} seconds: `clock 60`, or `clock off`",
                    least=CLOCKS[0],
                    most=CLOCKS[-1],
                )
            )
        elif old := [seat.name for seat in self._host.listing() if seat.is_old and seat.sitter]:
            raise Refusal(
                Sentence(
                    "lobby.no-clock",
                    "an older nodealer keeps no clock: {names} would have to update",
                    names=all_of(old),
                )
            )
        else:
            self._host.clock = int(seconds)
