"""The settings of a new game, as the start screen gathers them."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Literal

from ai.levels import LEVELS, NAMED, RUNGS
from engines import GAMES
from engines.sentences import Sentence, all_of
from node.console.toolkit.menu import Item, Prompt
from node.view.captions import aside, bot_name

PASSWORD = Sentence("plan.password", "Password")
_STANDARD = Sentence("plan.standard", "standard")


def option(name: str, value: str) -> list[str]:
    """Joined to its name if it would be taken for an option itself."""
    return [f"{name}={value}"] if value.startswith("-") else [name, value]


class NewGame:
    def __init__(self, verb: Literal["play", "host"], game: str, has_web: bool = False) -> None:
        self._verb = verb
        self._game = game
        self._listing = GAMES[game]
        self._players = self._listing.players[0]
        self._bots = self._players - 1 if verb == "play" else 0
        self._options = {"level": "normal", "variant": "", "deck": "", "password": ""}
        self._has_web = has_web

    def command(self) -> list[str]:
        words = [self._verb, self._game, "--players", str(self._players), "--bots", str(self._bots)]
        for name, value in self._options.items():
            words += option(f"--{name}", value) if value else []
        return words + ["--web"] * self._has_web

    def summary(self) -> str:
        friends = self._players - self._bots - 1
        here = Sentence(
            "plan.friends-here",
            "{count} friend at this keyboard",
            "{count} friends at this keyboard",
            count=friends,
        )
        afar = Sentence("plan.friends", "{count} friend", "{count} friends", count=friends)
        bots = Sentence("plan.bots", "{count} bot", "{count} bots", count=self._bots)
        company = [Sentence("plan.you", "you")]
        company += [here if self._verb == "play" else afar] if friends else []
        return all_of([*company, bots] if self._bots else company)

    def items(self, ask: Callable[[Prompt], None]) -> list[Item]:
        listing, options = self._listing, self._options
        items = [
            _setting(
                Sentence("plan.bot-seats", "Bots"), range(self._players), self._bots, self._set_bots
            )
        ]
        if len(listing.players) > 1:
            items.insert(
                0,
                _setting(
                    Sentence("plan.seats", "Seats"),
                    listing.players,
                    self._players,
                    self._set_players,
                ),
            )
        if self._bots:
            items.append(
                _setting(
                    Sentence("plan.level", "Bots' level"),
                    list(LEVELS),
                    options["level"],
                    self._set("level"),
                    _rung,
                )
            )
        if listing.variants:
            items.append(
                _setting(
                    Sentence("plan.variant", "Variant"),
                    listing.variant_choices,
                    options["variant"],
                    self._set("variant"),
                )
            )
        if listing.has_decks:
            deck = Sentence("plan.deck", "Your deck")
            advice = Sentence(
                "plan.deck-advice",
                "A deck's name, or a file. The rules list the decks that come with the game.",
            )
            usual = Sentence("plan.standard-deck", "standard")
            prompt = Prompt(deck, advice, self._set("deck"), options["deck"])
            items.append(Item(deck, options["deck"] or usual, partial(ask, prompt)))
        if self._verb == "host":
            advice = Sentence(
                "plan.password-advice",
                "Only those who know it can join or watch. Leave it empty for an open table.",
            )
            prompt = Prompt(PASSWORD, advice, self._set("password"), secret=True)
            items.append(
                Item(
                    PASSWORD,
                    Sentence("plan.password-set", "set")
                    if options["password"]
                    else Sentence("plan.password-none", "none"),
                    partial(ask, prompt),
                )
            )
        label = Sentence("plan.web", "Browsers")
        return [*items, _setting(label, (False, True), self._has_web, self._set_web, _served)]

    def _set(self, name: str) -> Callable[[str], None]:
        return partial(self._options.__setitem__, name)

    def _set_web(self, has_web: bool) -> None:
        self._has_web = has_web

    def _set_bots(self, bots: int) -> None:
        self._bots = bots

    def _set_players(self, players: int) -> None:
        """At one keyboard a new seat is a bot's, and on the network a friend's."""
        added = players - self._players if self._verb == "play" else 0
        self._players, self._bots = players, max(0, min(self._bots + added, players - 1))


def _served(has_web: bool) -> str:
    yes = Sentence("plan.web-on", "on, with a QR code for phones")
    return yes if has_web else Sentence("plan.web-off", "off")


def _rung(level: str) -> str:
    return aside(str(RUNGS[level]), bot_name(level)) if level in NAMED else level


def _setting(
    label: str,
    values: Sequence[Any],
    value: Any,
    keep: Callable[[Any], None],
    show: Callable[[Any], str] = str,
) -> Item:
    def turn(step: int) -> None:
        keep(values[(values.index(value) + step) % len(values)])

    return Item(label, show(value) or _STANDARD, partial(turn, 1), turn)
