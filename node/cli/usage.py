"""argparse in the reader's language: its help, and its own complaints."""

import argparse
import re
import shutil
from typing import Any, NoReturn

from engines.sentences import Sentence
from node.console.toolkit.canvas import width
from node.console.toolkit.text import wrap
from node.view.language import say
from protocol.text import printable

_PART = "(.+)"
_USAGE = Sentence("usage.prefix", "usage:")
_HEADINGS = (
    Sentence("usage.positionals", "positional arguments:"),
    Sentence("usage.options", "options:"),
)
_HELP = Sentence("help.help", "show this help message and exit")
# As argparse words them, so that each is the pattern that finds it. It has no hook for this.
_COMPLAINTS = (
    Sentence("usage.argument", "argument {key}: {cause}", key=_PART, cause=_PART),
    Sentence(
        "usage.choice", "invalid choice: {word} (choose from {words})", word=_PART, words=_PART
    ),
    Sentence("usage.unrecognized", "unrecognized arguments: {words}", words=_PART),
    Sentence("usage.required", "the following arguments are required: {words}", words=_PART),
    Sentence("usage.one-argument", "expected one argument"),
    Sentence("usage.some-arguments", "expected at least one argument"),
    Sentence("usage.no-argument", "ignored explicit argument {word}", word=_PART),
    Sentence("usage.not-whole", "invalid int value: {word}", word=_PART),
    Sentence("usage.not-allowed", "not allowed with argument {key}", key=_PART),
    Sentence(
        "usage.ambiguous", "ambiguous option: {word} could match {words}", word=_PART, words=_PART
    ),
)
_HANGING = re.compile(r" *(?:\S.*?  +)?")  # up to where an option's help starts


class Parser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        super().__init__(formatter_class=argparse.RawTextHelpFormatter, **settings)
        self.color = False  # Python 3.14's, whose codes would be measured as text

    def add_argument(self, *names: Any, **settings: Any) -> argparse.Action:
        if "help" in settings:
            settings["help"] = say(_HELP if settings["help"] == _HELP else settings["help"])
        return super().add_argument(*names, **settings)

    def format_help(self) -> str:
        """Wrapped here, as argparse counts characters and not cells."""
        usage, _, rest = super().format_help().partition("\n\n")
        hanging = "\n" + " " * width(_USAGE)
        usage = usage.replace(_USAGE, say(_USAGE), 1).replace("\n" + " " * len(_USAGE), hanging)
        cells, headings = shutil.get_terminal_size().columns - 2, {str(h): h for h in _HEADINGS}
        rows = [
            row
            for line in rest.splitlines()
            for row in wrap(headings.get(line, line), cells, _indent(line))
        ]
        return "\n".join([usage, "", *rows, ""])

    def error(self, message: str) -> NoReturn:
        cause, prog = printable(say(_complaint(message))), self.prog
        wrong = Sentence(
            "usage.wrong", "{prog}: {cause} (see {prog} --help)", prog=prog, cause=cause
        )
        self.exit(2, f"{say(wrong)}\n")


def _indent(line: str) -> int:
    return found.end() if line.startswith(" ") and (found := _HANGING.match(line)) else 0


def _complaint(message: str) -> str:
    """One of argparse's as a sentence. Any other text stays as it is."""
    for known in _COMPLAINTS:
        if found := re.fullmatch(re.escape(known).replace(re.escape(_PART), "(.+?)"), message):
            parts = dict(zip(known.arguments, map(_complaint, found.groups()), strict=True))
            return type(known)(known.code, *known.forms, **parts)
    return message
