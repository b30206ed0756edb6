"""A line as people type it, put into the English that commands and moves are read in.

What is not understood stays as it was typed, and so do chat and the names of files.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from engines import GAMES
from node.locales import DECK
from node.locales.typed import typed_words
from node.view.answers import presenter_of
from node.view.commands import ANYWHERE_WORDS, LOBBY_WORDS, MAX_LINE, WEB, last_move, split_command
from node.view.events import Snapshot
from node.view.language import LANGUAGE, say, spoken
from node.view.layouts import on_other_layout

Names = Mapping[str, str]  # for each as it is shown, what is typed for it
Found = tuple[int, str]  # where some words end, and their English

_HAN = "\u3400-\u9fff"
_RUN = re.compile(f"[{_HAN}]+|[^\\W{_HAN}]+")
_NARROW = {code + 0xFEE0: code for code in range(0x21, 0x7F)} | str.maketrans("\u3000、。", " , ")
# Not в, н or к in lower case: they are hardly alike, and в is on the key of d, another column.
_LOOK_ALIKES = str.maketrans("асеіАВСЕНКТ", "aceiABCEHKT")
_PLACE = re.compile(r"[A-Za-z]|(?:[A-Za-z][0-9]+)+|[0-9]+[A-Za-z]")
_ENDING = re.compile(r"(?<=...)(?:ец|ок|[аеиоуыюяйь]{1,2})$")  # what changes in a Russian word


def as_meant(line: str, snapshot: Snapshot) -> str:
    if stays_as_typed(line):
        return line
    names: list[Names] = [{listing.title: game for game, listing in GAMES.items()}]
    if snapshot.arrangement:
        decks = snapshot.arrangement.decks
        names.append({LANGUAGE.get().pgettext(DECK, deck): deck for deck in decks})
    pieces = presenter_of(snapshot).names_to_type() if snapshot.view is not None else []
    meant = Reading(snapshot.game, snapshot.names_and_holds, [*pieces, *names]).of(line)
    is_move = last_move(meant)[1] and split_command(meant)[0] != WEB.word
    if pieces and is_move:  # a player may be called Wolf, and a move means the card
        return Reading(snapshot.game, [], pieces).of(line)
    return meant


def stays_as_typed(line: str) -> bool:
    """It is in English already, or will be refused for its length."""
    return line.isascii() or len(line) > MAX_LINE


def is_too_early_to_read(line: str, snapshot: Snapshot) -> bool:
    """A translated move needs its game's words and cards, and a command those of its lobby."""
    if line.isascii() or spoken() == "en" or snapshot.view is not None:
        return False
    word, _ = split_command(as_meant(line, snapshot))
    return snapshot.phase == "opening" or word not in LOBBY_WORDS | ANYWHERE_WORDS


class Reading:
    def __init__(self, game: str, players: Sequence[str], things: Sequence[Names]) -> None:
        """`things` are in groups, the likeliest first."""
        entries = typed_words(spoken(), game).items()
        self._game = game
        self._words = {_folded(word): english for english, words in entries for word in words}
        spellings = Counter(map(_folded, players))
        # Between Алёна and Алена, only the exact spelling can choose.
        distinct = {name: name for name in players if spellings[_folded(name)] == 1}
        self._groups = [
            {_folded(say(shown)): typed for shown, typed in group.items() if shown}
            for group in (distinct, *things)
        ]
        self._names = {key: name for group in self._groups[::-1] for key, name in group.items()}

    def of(self, line: str) -> str:
        typed = unicodedata.normalize("NFC", line).lstrip()
        if verbatim := self._chat_or_file(typed):
            return verbatim
        meant, is_all_read = self._translated(typed.translate(_NARROW))
        return meant if is_all_read or not on_other_layout(typed, self._game, ()) else typed

    def _chat_or_file(self, line: str) -> str:
        run = _RUN.match(_folded(line))
        word = run[0] if run else ""
        for start in (word, word[:2], word[:1]) if _is_han(word) else (word,):  # it needs no space
            command = self._words.get(start, start)
            rest = re.sub("^[:：]", "", line[len(start) :]).strip()
            if command == "say":
                return f"say {rest}"
            if command == "deck" and start == word:
                return f"deck {self._names.get(_folded(rest), rest)}".strip()
        return ""

    def _translated(self, line: str) -> tuple[str, bool]:
        text, at, meant, is_all_read = _folded(line), 0, "", True
        while run := _RUN.search(text, at):
            meant += line[at : run.start()]
            if found := self._read(text, run, is_first=not meant.rpartition(";")[2].strip()):
                at, words = found
                runs_on = text[at : at + 1].isalnum() and (words.isascii() or words[-1].isalnum())
                meant += " " * meant[-1:].isalnum() + words + " " * runs_on
            else:
                at, word = run.end(), _in_latin(line[run.start() : run.end()])
                meant, is_all_read = meant + word, is_all_read and word.isascii()
        return meant + line[at:], is_all_read

    def _read(self, text: str, run: re.Match[str], *, is_first: bool) -> Found | None:
        """A player may be called anything, but no name takes a command's place."""
        known = self._words | self._names
        if pieces := _spelt_out(
            text, run.start(), known | self._words if is_first else known, known
        ):
            return pieces[-1][0], " ".join(word for _, word in pieces if word)
        if is_first or run[0].isascii():
            return None
        if amount := re.fullmatch(r"([0-9]+)(\D+)", run[0]):
            return (run.end(), f"{amount[1]} {known[amount[2]]}") if amount[2] in known else None
        return next(self._declined(text, run.start()), None) or self._begun(run)

    def _declined(self, text: str, at: int) -> Iterator[Found]:
        """As Russian has it in `призвать огненного волка`."""
        for group in self._groups:
            for name in sorted(group, key=len, reverse=True):
                stems = (re.escape(_ENDING.sub("", word)) + "[а-я]{0,3}" for word in name.split())
                found = re.compile(" +".join(stems) + r"\b").match(text, at)
                if found and len(found[0]) >= len(name) - 1:
                    yield found.end(), group[name]

    def _begun(self, run: re.Match[str]) -> Found | None:
        """One Cyrillic letter is more likely a column."""
        for group in self._groups if len(run[0]) > 1 or _is_han(run[0]) else ():
            if fitting := [group[name] for name in group if f" {run[0]}" in f" {name}"]:
                return (run.end(), fitting[0]) if len(fitting) == 1 else None
        return None


def _spelt_out(text: str, at: int, known: Names, later: Names) -> list[Found]:
    """Chinese has no spaces, so a run of it counts only if it is made wholly of known words."""
    for word in sorted((w for w in known if text.startswith(w, at)), key=len, reverse=True):
        end = at + len(word)
        is_cut = re.fullmatch(f"[^\\W{_HAN}]{{2}}", text[end - 1 : end + 1])
        if is_cut or (word.isascii() and known[word].isascii()):
            continue
        if not (_is_han(word[-1]) and _is_han(text[end:])):
            return [(end, known[word])]
        if rest := _spelt_out(text, end, later, later):
            return [(end, known[word]), *rest]
    return []


def _folded(text: str) -> str:
    """Letter for letter, so that a place in it is the same place in the text."""
    return "".join(letter.lower()[0] for letter in text.translate(_NARROW)).replace("ё", "е")


def _is_han(text: str) -> bool:
    return re.match(f"[{_HAN}]", text) is not None


def _in_latin(word: str) -> str:
    """If it is a cell, a column or a card with Cyrillic look-alikes in it."""
    latin = word.translate(_LOOK_ALIKES)
    return latin if _PLACE.fullmatch(latin) else word
