"""Which of our languages a system or a browser prefers."""

import locale
import os
import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from node.locales import LANGUAGES

_WISH = re.compile(r"([a-z][\w-]*)\s*(?:;\s*q=([01](?:\.[0-9]*)?))?\s*(?:,|$)", re.IGNORECASE)


def best_of(wishes: Iterable[str]) -> str:
    """The tag of the first that we have, from names such as `ru_RU.UTF-8` and `zh-Hans-CN`."""
    tags = (re.split("[-_.@]", wish.lower())[0] for wish in wishes)
    return next((tag for tag in tags if tag in LANGUAGES), "en")


def browser_language(accept_language: str) -> str:
    """From the HTTP header of that name."""
    wishes = [(name, float(weight or 1)) for name, weight in _WISH.findall(accept_language[:200])]
    return best_of(name for name, weight in sorted(wishes, key=lambda wish: -wish[1]) if weight)


def system_language() -> str:
    """By gettext's variables, which count on every platform, or else by the desktop's setting."""
    names = ("LC_ALL", "LC_MESSAGES", "LANG")
    posix = next(filter(None, map(os.environ.get, names)), "")
    if posix in ("C", "POSIX"):
        return "en"
    wishes = [*filter(None, [*os.environ.get("LANGUAGE", "").split(":"), posix])]
    return best_of(wishes or _desktop_languages())


def _desktop_languages() -> list[str]:
    if sys.platform == "win32":
        import ctypes

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    if sys.platform == "darwin":
        import plistlib

        with suppress(OSError, ValueError):
            path = Path.home() / "Library/Preferences/.GlobalPreferences.plist"
            return list(plistlib.loads(path.read_bytes()).get("AppleLanguages", []))
    return []
