"""The language of a run, which is settled first, as help and complaints about usage are in it."""

import argparse
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from node.cli.values import data_folder
from node.failure import Failure
from node.locales import LANGUAGES, SYSTEM
from node.locales.choosing import system_language
from node.saves.settings import Settings
from node.view.language import speak


def settle_language(argv: Sequence[str] | None) -> None:
    """Programs get English unless they ask, whatever the person at this machine has chosen."""
    options = _options(argv)
    if options.lang in LANGUAGES:
        speak(options.lang)
        return
    tag = options.lang or ("en" if options.json else _remembered(data_folder(options.data_dir)))
    tag = tag if tag in LANGUAGES else system_language()
    can_be_shown = LANGUAGES[tag].encode(sys.stdout.encoding or "utf-8", "ignore")
    speak(tag if can_be_shown else "en")


def remember_language(choice: str, data_dir: Path) -> None:
    with suppress(Failure):  # a command that needs the settings says what is wrong with them
        Settings(data_dir).remember(language=choice)


def _remembered(data_dir: Path) -> str:
    with suppress(Failure):
        return Settings(data_dir).language
    return SYSTEM


def _options(argv: Sequence[str] | None) -> argparse.Namespace:
    """The few that decide it, from a command line that may be wrong in any way."""
    parser = argparse.ArgumentParser(add_help=False, exit_on_error=False)
    parser.add_argument("--lang", nargs="?", type=str.lower)
    parser.add_argument("--data-dir", nargs="?")
    parser.add_argument("--json", action="store_true")
    with suppress(argparse.ArgumentError):
        parser.parse_known_args(argv, found := argparse.Namespace())
    return found
