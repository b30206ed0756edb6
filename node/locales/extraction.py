"""All that there is to translate, in our own source or in another package's."""

import ast
import tomllib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from engines import GAMES, Listing, rules_text
from engines.lessons.course import read_course
from engines.listing import OUR_PACKAGE
from node.locales import CARD, DECK, PAGE, blocks_of
from node.locales.catalogue import OURS, source_of

_ROOT = OURS.parent.parent


class Original(NamedTuple):
    context: str
    forms: tuple[str, ...]


def originals(game: Listing | None = None) -> dict[Original, str]:
    """With no game, ours. Each has its area, which names the .po file that it goes in."""
    found: dict[Original, str] = {}
    for area, some in _of_package(game) if game else _ours():
        for original in some:
            found.setdefault(original, area)
    return found


def _ours() -> Iterator[tuple[str, Iterable[Original]]]:
    games = [game for game in GAMES.values() if game.package == OUR_PACKAGE]
    for package in ("engines", "protocol", "ai", "node"):
        for path in sorted((_ROOT / package).rglob("*.py")):
            parts = path.relative_to(_ROOT).with_suffix("").parts
            own = [game.name for game in games if game.name in parts]
            room = parts[1] if package == "node" and len(parts) > 2 else package
            yield own[0] if own else room, _sentences(path)
    for game in games:
        yield from _texts(game)
    for path in sorted((_ROOT / "engines/lands").glob("*.toml")):
        yield "lands-cards", _names(path)


def _of_package(game: Listing) -> Iterator[tuple[str, Iterable[Original]]]:
    for path in sorted(source_of(game).rglob("*.py")):
        yield game.name, _sentences(path)
    yield from _texts(game)


def _sentences(path: Path) -> Iterator[Original]:
    for call in ast.walk(ast.parse(path.read_bytes())):
        match call:
            case ast.Call(ast.Name("Sentence"), [ast.Constant(str(code)), *english]):
                texts = [str(form.value) for form in english if isinstance(form, ast.Constant)]
                if texts and code != "verbatim":
                    yield Original(code, tuple(texts))


def _texts(game: Listing) -> Iterator[tuple[str, Iterable[Original]]]:
    if game.lessons:
        passages = read_course(game).sentences()
        yield f"{game.name}-lessons", (Original(text.code, text.forms) for text in passages)
    if game.text:
        blocks = blocks_of(rules_text(game.name))
        yield f"{game.name}-rules", (Original(PAGE, (block,)) for block in blocks)


def _names(card_file: Path) -> Iterator[Original]:
    cards = tomllib.loads(card_file.read_text(encoding="utf-8"))
    for part, context in (("lands", CARD), ("creatures", CARD), ("spells", CARD), ("decks", DECK)):
        yield from (Original(context, (name,)) for name in cards.get(part, ()))
