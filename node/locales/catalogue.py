"""A language's .po files, ours and those of other packages' games, as one gettext catalogue."""

import io
from collections.abc import Iterator
from contextlib import suppress
from gettext import GNUTranslations
from importlib.util import find_spec
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import PoFileError, read_po

from engines import GAMES, Listing
from engines.listing import OUR_PACKAGE
from node.locales.flaws import flaws_of

OURS = Path(__file__).parent


def translations(tag: str) -> GNUTranslations:
    """What is missing from it is said in English. So is what another package has got wrong."""
    catalogue = Catalog(tag, fuzzy=False)
    for folder in {folder_of(game) for game in GAMES.values()} - {OURS}:
        with suppress(OSError, PoFileError, ValueError):
            for message in messages(folder / tag):
                if not any(flaws_of(message, catalogue.num_plurals)):
                    catalogue[message.id] = message
    for message in messages(OURS / tag):
        catalogue.delete(message.id, message.context)
        catalogue[message.id] = message
    write_mo(compiled := io.BytesIO(), catalogue)
    compiled.seek(0)
    return GNUTranslations(compiled)


def messages(folder: Path) -> Iterator[Message]:
    for path in sorted(folder.glob("*.po")):
        with path.open("rb") as file:
            catalogue = read_po(file, ignore_obsolete=True, abort_invalid=True)
        yield from (message for message in catalogue if message.id)


def folder_of(listing: Listing) -> Path:
    """Another package keeps its translations in a folder `locales`, as we do."""
    return OURS if listing.package == OUR_PACKAGE else source_of(listing) / "locales"


def source_of(listing: Listing) -> Path:
    """The folder of the top-level package that has a game's rules."""
    name = listing.game.partition(":")[0].partition(".")[0]
    spec = find_spec(name)
    folders = spec and spec.submodule_search_locations
    return Path(folders[0]) if folders else OURS.parent
