"""What a package says of its game, so that the game can be offered without being imported."""

import pkgutil
import re
import traceback
from dataclasses import KW_ONLY, dataclass
from importlib.util import find_spec
from itertools import combinations
from pathlib import Path
from typing import Any

from engines.sentences import Sentence, all_of, one_of, series
from engines.terms import BadSetup, Setup

OUR_PACKAGE = "nodealer"

_PLAYERS = {2, 3, 4}
_WORD = re.compile(r"[a-z][a-z0-9_-]{0,31}")
_REFERENCE = re.compile(r"\w+(\.\w+)*:[\w./-]+")


class BrokenGame(BadSetup):
    """A game's own code failed. That is for its author to mend, and no player's fault."""


class OtherRules(BadSetup):
    """A card set is for another version of its game's rules."""

    def __init__(self, version: int) -> None:
        super().__init__(
            Sentence("cards.other-rules", "these cards are for rules version {n}", n=version)
        )
        self.version = version


class Misfit(BadSetup):
    """A deck that is not legal in a card set, though it may be meant for another."""

    def __init__(self, reason: str, misses: int = 0) -> None:
        super().__init__(reason)
        self.misses = misses  # roughly, how many of its cards are wrong


@dataclass(frozen=True)
class Listing:
    """One version of a game's rules. Its parts are named as `module:object`, and not imported."""

    title: str
    _: KW_ONLY
    players: range
    game: str  # a subclass of `Rules`, or a compiled `Game`
    blurb: str = ""  # a few words for the start screen
    rules_version: int = 1
    extends: int = 0  # an older version that plays alike, and only lacks some of the variants
    variants: tuple[str, ...] = ()
    together: tuple[tuple[str, ...], ...] = ()  # groups of variants that may be combined
    has_decks: bool = False
    card_set: str = ""  # the name by which `--cards` asks for the set that comes with these rules
    text: str = ""  # the rules in Markdown, as `package:file`
    lessons: str = ""  # for `learn`, in TOML, as `package:file`
    policy: str = ""
    panel: str = ""  # a function that draws a `Tableau` on a `Canvas`
    presenter: str = ""  # a subclass of `Presenter`, to show more than `describe` gives
    # The registry fills these in, from the entry point.
    name: str = "game"
    package: str = ""

    def __post_init__(self) -> None:
        optional = (self.text, self.lessons, self.policy, self.panel, self.presenter)
        parts = [self.game, *filter(None, optional)]
        words = [self.name, *self.variants]
        if not (isinstance(self.players, range) and self.players and {*self.players} <= _PLAYERS):
            raise ValueError("`players` is a range within range(2, 5)")
        if type(self.rules_version) is not int or not 0 < self.rules_version < 2**16:
            raise ValueError("`rules_version` is a whole number from 1")
        if not (self.title and self.title.isprintable() and self.blurb.isprintable()):
            raise ValueError("the title and the blurb are a line of text each")
        if not all(isinstance(part, str) and _REFERENCE.fullmatch(part) for part in parts):
            raise ValueError("a part is named by a string, such as 'eights.rules:Eights'")
        if isinstance(self.variants, str) or not all(map(_WORD.fullmatch, words)):
            raise ValueError("a game's name and each of its variants is one lower-case word")
        if not all({*group} <= {*self.variants} for group in self.together):
            raise ValueError("`together` has groups of the `variants`, as in (('short', 'wild'),)")
        if self.extends not in range(self.rules_version):
            raise ValueError("`extends` is an earlier rules version")

    @property
    def edition(self) -> tuple[str, int]:
        return self.name, self.rules_version

    @property
    def variant_choices(self) -> list[str]:
        """Every way to play, as terms write it: "" for the standard rules, and `a,b` for two."""
        combined = (
            ",".join(some)
            for group in self.together
            for size in range(2, len(group) + 1)
            for some in combinations(sorted(group), size)
        )
        return [*dict.fromkeys(["", *self.variants, *combined])]

    def read_variant(self, text: str | None) -> str:
        """One of the `variant_choices`, from names in any order and case. Raises BadSetup."""
        names = variants_in(text)
        if unknown := [name for name in names if name not in self.variants]:
            raise BadSetup(self._lacks(unknown[0]))
        if (variant := ",".join(names)) not in self.variant_choices:
            raise BadSetup(
                Sentence(
                    "setup.clashing-variants",
                    "in {title}, the variants {words} cannot go together",
                    title=self.title,
                    words=all_of(names),
                )
            )
        return variant

    def check_variant(self, variant: str | None) -> None:
        """Raise BadSetup unless terms may have it, written just so."""
        if variant and variant != self.read_variant(variant):
            raise BadSetup(self._lacks(variant))

    def _lacks(self, variant: str) -> str:
        return Sentence(
            "setup.unknown-variant",
            "{title} has no variant '{variant}'; it has {known}",
            title=self.title,
            variant=variant,
            known=series(self.variants) or Sentence("setup.no-variants", "none"),
        )

    def check(self, setup: Setup) -> None:
        """Raise BadSetup unless the game is played like this. A charter may be a stranger's."""
        if setup.players not in self.players:
            raise BadSetup(
                Sentence(
                    "setup.wrong-players",
                    "{title} is for {numbers} players, not {players}",
                    title=self.title,
                    numbers=one_of(map(str, self.players)),
                    players=setup.players,
                )
            )
        self.check_variant(setup.variant)
        if not self.has_decks and (setup.cards is not None or setup.decks):
            raise BadSetup(
                Sentence("setup.no-decks", "{title} has no decks or card sets", title=self.title)
            )

    def fetch(self, part: str) -> Any:
        """Import one of the parts. Raises BrokenGame."""
        try:
            return pkgutil.resolve_name(part)
        except (Exception, SystemExit) as error:
            raise self.broken(error) from error

    def source_of(self, part: str) -> Path:
        """The file of one of the parts, which is not imported. Raises BrokenGame."""
        try:
            if not ((spec := find_spec(part.partition(":")[0])) and spec.origin):
                raise ModuleNotFoundError(f"there is no module for {part}")
            return Path(spec.origin).resolve(strict=True)
        except (Exception, SystemExit) as error:
            raise self.broken(error) from error

    def broken(self, error: BaseException) -> BrokenGame:
        return BrokenGame(
            Sentence(
                "game.broken",
                "{title} has a bug, for the author of the package '{package}' to mend: {cause}",
                title=self.title,
                package=self.package,
                cause=self.cause_of(error),
            )
        )

    def cause_of(self, error: BaseException) -> str:
        return cause_of(error, self.game)


def variants_in(variant: str | None) -> list[str]:
    """The names in a combination such as `a,b`, sorted."""
    return sorted({*re.findall(r"[^\s,]+", (variant or "").lower())})


def cause_of(error: BaseException, part: str) -> str:
    """An error on one line, with the last place that it passed in the package of this part."""
    module = re.split("[.:]", part)[0]
    places = [
        f" ({Path(frame.f_code.co_filename).name}, line {line})"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__", "").partition(".")[0] == module
    ]
    return " ".join(f"{type(error).__name__}: {error}".split()) + "".join(places[-1:])
