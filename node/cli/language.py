"""The language of a run, which is settled first, as help and complaints about usage are in it."""

import argparse
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from node.failure import Failure
from node.locales import LANGUAGES
from node.locales.choosing import system_language
from node.saves.settings import Settings
from node.view.language import speak

SYSTEM = "system"
CHOICES = (*LANGUAGES, SYSTEM)


def language_options(argv: Sequence[str] | None) -> argparse.Namespace:
    """The few options that decide it, from a command line that may be wrong in any way."""
    parser = argparse.ArgumentParser(add_help=False, exit_on_error=False)
    for option in ("--lang", "--data-dir"):
        parser.add_argument(option, nargs="?")
    parser.add_argument("--json", action="store_true")
    with suppress(argparse.ArgumentError):
        parser.parse_known_args(argv, found := argparse.Namespace())
    return found


def settle_language(asked: str | None, data_dir: Path, *, json: bool) -> None:
    """Programs get English unless they ask, whatever the person at this machine has chosen."""
    tag = asked if asked in CHOICES else "en" if json else _remembered(data_dir)
    if tag not in LANGUAGES:
        tag = system_language()
    can_be_shown = LANGUAGES[tag].encode(sys.stdout.encoding or "utf-8", "ignore")
    speak(tag if can_be_shown or tag == asked else "en")


def remember_language(tag: str, data_dir: Path) -> None:
    with suppress(Failure):  # a command that needs the settings says what is wrong with them
        Settings(data_dir).remember(language=tag)


def _remembered(data_dir: Path) -> str:
    with suppress(Failure):
        return Settings(data_dir).language
    return SYSTEM
