"""Keeping a language's .po files in step with the English."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.pofile import write_po

from node.locales import CARD, DECK, PAGE
from node.locales.catalogue import messages
from node.locales.extraction import Original
from node.locales.flaws import flaws_of, forms


def read(folder: Path) -> dict[Original, Message]:
    return {Original(m.context or "", forms(m.id)): m for m in messages(folder)}


def faults(folder: Path, wanted: Iterable[Original]) -> Iterator[str]:
    """A line for each. The folder's name is the language's tag."""
    held, plurals = read(folder), Catalog(folder.name).num_plurals
    for original in wanted:
        for flaw in flaws_of(held.pop(original, _message(original, ())), plurals):
            yield f"{original.context} {original.forms[0][:60]!r}: {flaw}"
    yield from (f"{context} {english[0][:60]!r}: it is no longer used" for context, english in held)


def updated(
    held: Mapping[Original, Message], wanted: Mapping[Original, str]
) -> dict[Original, Message]:
    """An entry for each original. Where the English has changed, the old translation is fuzzy."""
    unused: dict[str, dict[str, Message]] = defaultdict(dict)
    for original in held.keys() - wanted.keys():
        unused[original.context][original.forms[0]] = held[original]
    return {
        original: held.get(original) or _successor(original, unused[original.context])
        for original in wanted
    }


def _successor(original: Original, unused: Mapping[str, Message]) -> Message:
    likeness = 0.6 if original.context in (CARD, DECK, PAGE) else 0.0
    by_words = {tuple(english.split()): message for english, message in unused.items()}
    near = get_close_matches(tuple(original.forms[0].split()), by_words, 1, likeness)
    earlier = forms(by_words[tuple(near[0])].string) if near else ()
    return _message(original, earlier, ["fuzzy"] if any(earlier) else [])


def _message(original: Original, translated: tuple[str, ...], flags: Iterable[str] = ()) -> Message:
    context, english = original
    if len(english) > 1:
        return Message(english, translated or ("",), flags=flags, context=context)
    return Message(english[0], "".join(translated[:1]), flags=flags, context=context)


def write(folder: Path, entries: Mapping[Original, Message], areas: Mapping[Original, str]) -> None:
    """Sorted, and with no dates or line numbers, so that two people's changes seldom collide."""
    catalogues: dict[str, Catalog] = defaultdict(lambda: _Undated(folder.name, fuzzy=False))
    for original in sorted(entries, key=lambda original: original.context):
        message = entries[original]
        message.flags &= {"fuzzy"}
        catalogues[areas[original]][message.id] = message
    folder.mkdir(parents=True, exist_ok=True)
    for area, catalogue in catalogues.items():
        catalogue.header_comment = ""
        with (folder / f"{area}.po").open("wb") as file:
            write_po(file, catalogue, width=0, no_location=True)
    for path in folder.glob("*.po"):
        if path.stem not in catalogues:
            path.unlink()


class _Undated(Catalog):
    @property  # type: ignore[misc]
    def mime_headers(self) -> list[tuple[str, str]]:
        kept = ("Language", "Plural-Forms", "Content-Type")
        return [header for header in super().mime_headers if header[0] in kept]
