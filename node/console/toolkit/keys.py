"""Keys that prompt-toolkit would misread.

It hands on a sequence that it does not know as Escape and some characters, which would clear the
line and then type on it. So does it a key that is pressed with Alt.
"""

import re
from functools import partial

from prompt_toolkit.key_binding import KeyBindings, KeyPress, KeyPressEvent
from prompt_toolkit.keys import Keys

_ENTER, _SPACE, _BACKSPACE = KeyPress(Keys.Enter), KeyPress(" "), KeyPress(Keys.Backspace)
_KEYPAD = dict(zip("jklmnopqrstuvwxyX", "*+,-./0123456789=", strict=True))  # in application mode
_BY_FINAL = {"M": _ENTER} | {final: KeyPress(sign) for final, sign in _KEYPAD.items()}
_BY_CODE = {"13": _ENTER, "57414": _ENTER, "32": _SPACE, "8": _BACKSPACE, "127": _BACKSPACE}
_PARAMETER = re.compile("[0-?]")
# A key with modifiers, as xterm's modifyOtherKeys has it, and as kitty's protocol does.
_CODED = re.compile(r"\[27;\d+;(\d+)~|\[(\d+)[\d:;]*u")
_SELECTING = ("left", "right", "up", "down", "home", "end")


def mend_keys(bindings: KeyBindings) -> None:
    bindings.add("escape", Keys.Any)(_after_escape)
    bindings.add("escape", "enter")(
        _after_escape
    )  # in place of the library's, which drops the line
    for key in _SELECTING:  # a selection would not be drawn, and typing would replace it
        for modifiers in ("s-", "c-s-"):
            bindings.add(modifiers + key)(partial(_press, KeyPress(Keys(key))))


def _press(key: KeyPress, event: KeyPressEvent) -> None:
    event.key_processor.feed(key, first=True)


def _after_escape(event: KeyPressEvent) -> None:
    """A key with Alt acts as it does without. A sequence is the key that it names, or nothing."""
    second, waiting = event.key_sequence[1], event.key_processor.input_queue
    key: KeyPress | None = second
    if second.key in ("[", "O"):
        sequence = second.data
        while waiting and (len(sequence) == 1 or _PARAMETER.fullmatch(sequence[-1])):
            sequence += waiting.popleft().data
        key = _named_by(sequence)
    if key:
        _press(key, event)


def _named_by(sequence: str) -> KeyPress | None:
    if coded := _CODED.fullmatch(sequence):
        return _BY_CODE.get(coded[1] or coded[2])
    return _BY_FINAL.get(sequence[-1]) if sequence.startswith("O") else None
