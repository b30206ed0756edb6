"""What deck lists and card sets share as files: limits, encodings, and errors that name a line."""

import codecs
import re

from engines.sentences import Sentence
from engines.terms import BadSetup, Source

MAX_BYTES = 64 * 1024
MAX_LINE = 500  # characters; reading TOML takes time by the square of a key's length

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# What a word processor, a web page or a chat adds to text that is copied from it.
_PASTED = str.maketrans("\u00a0\u202f“”„", '  """', "\ufeff\u200b\u2060")
_FENCE = re.compile(r"\s*```\w*\s*")


def fault(file: str, line: int | None, cause: str) -> BadSetup:
    if line:
        return BadSetup(
            Sentence(
                "lands.bad-line", "{file}, line {line}: {cause}", file=file, line=line, cause=cause
            )
        )
    return BadSetup(Sentence("lands.bad-file", "{file}: {cause}", file=file, cause=cause))


def lines_of(source: Source) -> list[str]:
    """A file's lines, whichever system or editor saved it."""
    if len(source.content) > MAX_BYTES:
        raise fault(
            source.name,
            None,
            Sentence(
                "lands.file-too-big",
                "the file is over the limit of {size} KB",
                size=MAX_BYTES // 1024,
            ),
        )
    text = _decode(source.content).translate(_PASTED).rstrip("\x1a")
    if "\0" in text:
        raise fault(
            source.name,
            None,
            Sentence("lands.not-a-text-file", "this is not a text file; save it as plain text"),
        )
    lines = re.split(r"\r*\n|\r", text)
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_LINE:
            raise fault(
                source.name,
                number,
                Sentence(
                    "lands.line-too-long",
                    "a line has at most {count} character",
                    "a line has at most {count} characters",
                    count=MAX_LINE,
                ),
            )
    return ["" if _FENCE.fullmatch(line) else line for line in lines]


def _decode(content: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if content.startswith(mark):
            return content.decode(encoding, errors="replace")
    if content.count(0) > len(content) // 4:  # UTF-16 without its mark
        little = content[1::2].count(0) > content[::2].count(0)
        return content.decode("utf-16-le" if little else "utf-16-be", errors="replace")
    try:
        return content.decode("utf-8")
    except UnicodeDecodeError:
        return content.decode("cp1252", errors="replace")
