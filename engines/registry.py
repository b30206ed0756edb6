"""The installed games, by name and rules version.

A package names each of its games in the entry-point group `nodealer.games`, and points to its
`Listing`, or to a list of them, one for each version of the rules.
"""

import sys
from collections.abc import Iterator, Mapping
from contextlib import redirect_stdout
from dataclasses import replace
from functools import cache
from importlib import metadata, resources
from typing import Any, NamedTuple

from engines.game import Game
from engines.listing import OUR_PACKAGE, Listing, cause_of
from engines.sentences import Sentence, all_of
from engines.terms import BadSetup

GROUP = "nodealer.games"
_MENU = ("shelfie", "crazy", "lands")  # entry points have no order of their own


class MissingGame(BadSetup):
    """A game, or a version of its rules, is not installed. The message says what to install."""


class Skipped(NamedTuple):
    name: str
    package: str
    reason: str


class Installed(NamedTuple):
    games: dict[str, dict[int, Listing]]  # by name and rules version
    skipped: list[Skipped]


@cache
def installed() -> Installed:
    """Where two packages claim the same rules, ours keeps them, or else the first by name."""
    games: dict[str, dict[int, Listing]] = {}
    skipped = []
    points = [(at, at.dist.name if at.dist else "") for at in metadata.entry_points(group=GROUP)]
    for point, package in sorted(points, key=lambda pair: _place(pair[0].name, pair[1])):
        try:
            listings = _read(point, package)
        except (Exception, SystemExit) as error:
            skipped.append(Skipped(point.name, package, _unreadable(point, package, error)))
            continue
        for listing in listings:
            first = games.setdefault(point.name, {}).setdefault(listing.rules_version, listing)
            if first is not listing:
                skipped.append(Skipped(point.name, package, _claimed(first, package)))
    return Installed(games, skipped)


class _Newest(Mapping[str, Listing]):
    """Each game's newest rules, which a new table takes. Nothing is read until it is asked."""

    def __getitem__(self, name: str) -> Listing:
        versions = installed().games[name]
        return versions[max(versions)]

    def __iter__(self) -> Iterator[str]:
        return iter(installed().games)

    def __len__(self) -> int:
        return len(installed().games)


GAMES: Mapping[str, Listing] = _Newest()


def listing_of(name: str, version: int | None = None, *, package: str = "") -> Listing:
    """With no version, the newest. Raises MissingGame, which names the package if it is given."""
    versions = installed().games.get(name, {})
    if listing := versions.get(max(versions, default=0) if version is None else version):
        return listing
    raise MissingGame(_what_to_install(name, version, package))


def listing_for(name: str, variant: str) -> Listing:
    """For a new table: the newest rules, by the oldest version that plays them with this variant.

    So a node that lacks a variant sees another version, and is turned away only from such tables.
    """
    listing = listing_of(name)
    while listing.extends and variant in listing_of(name, listing.extends).variant_choices:
        listing = listing_of(name, listing.extends)
    return listing


def load(name: str, version: int | None = None) -> Game[Any]:
    return game_of(listing_of(name, version))


def game_of(listing: Listing) -> Game[Any]:
    """Raises BrokenGame."""
    if isinstance(found := listing.fetch(listing.game), Game):
        return found
    from engines.plain.game import PlainGame  # our own games start without it
    from engines.plain.rules import Rules

    if not (isinstance(found, type) and issubclass(found, Rules)):
        raise listing.broken(TypeError(f"{listing.game} is neither a class of Rules nor a Game"))
    return PlainGame(listing, found)


def rules_text(name: str, version: int | None = None) -> str:
    """In Markdown. A game that brings none has its title and its blurb."""
    listing = listing_of(name, version)
    if not listing.text:
        return f"# {listing.title}\n\n{listing.blurb}\n"
    package, _, file = listing.text.partition(":")
    try:
        return (resources.files(package) / file).read_text(encoding="utf-8")
    except Exception as error:
        raise listing.broken(error) from error


def _place(name: str, package: str) -> tuple[bool, int, str, str]:
    return package != OUR_PACKAGE, (*_MENU, name).index(name), name, package


def _read(point: metadata.EntryPoint, package: str) -> list[Listing]:
    with redirect_stdout(sys.stderr):  # standard output may be JSON
        found = point.load()
    listings = found if isinstance(found, list | tuple) else [found]
    if not (listings and all(isinstance(listing, Listing) for listing in listings)):
        raise TypeError(f"{point.value} is neither a Listing nor a list of them")
    return [replace(listing, name=point.name, package=package) for listing in listings]


def _unreadable(point: metadata.EntryPoint, package: str, error: BaseException) -> str:
    return Sentence(
        "game.skipped",
        "the game '{name}' of the package '{package}' is broken, and was skipped: {cause}",
        name=point.name,
        package=package,
        cause=cause_of(error, point.value),
    )


def _claimed(first: Listing, package: str) -> str:
    return Sentence(
        "game.claimed-twice",
        "the packages '{first}' and '{second}' both have '{name}' with rules version {version}; "
        "that of '{first}' is used",
        first=first.package,
        second=package,
        name=first.name,
        version=first.rules_version,
    )


def _what_to_install(name: str, version: int | None, package: str) -> str:
    games, skipped = installed()
    if name in games:
        return Sentence(
            "game.version-missing",
            "the game is {title} with rules version {version}, and this program has {ours}: "
            "install a release of the package '{package}' that has version {version}",
            title=GAMES[name].title,
            version=version,
            ours=all_of(map(str, sorted(games[name]))),
            package=package or GAMES[name].package,
        )
    if reasons := [entry.reason for entry in skipped if entry.name == name]:
        return reasons[0]
    if package:
        return Sentence(
            "game.package-missing",
            "the game is '{name}', which this program does not have: "
            "install the package '{package}', from a source that you trust",
            name=name,
            package=package,
        )
    return Sentence(
        "game.missing",
        "the game is '{name}', which this program does not have: install its package, "
        "which `nodealer games` names on a machine that has it",
        name=name,
    )
