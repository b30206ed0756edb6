"""The settings that a player turns on and off at the table."""

from typing import NamedTuple

from engines.sentences import Sentence
from node.session.desk import Desk
from node.session.refusal import Refusal


class Switch(NamedTuple):
    on: Sentence
    off: Sentence
    usage: Sentence


SWITCHES = {
    "offers": Switch(
        Sentence("offers.on", "Offers are on."),
        Sentence("offers.off", "Offers are off."),
        Sentence("offers.on-or-off", "type `offers off` to decline all offers, or `offers on`"),
    ),
    "questions": Switch(
        Sentence("questions.on", "You will be asked before a costly move."),
        Sentence("questions.off", "You will not be asked before a move. Previews still warn."),
        Sentence("questions.on-or-off", "type `questions off` or `questions on`"),
    ),
}


def set_switch(desk: Desk, name: str, choice: str) -> None:
    switch, is_on = SWITCHES[name], choice == "on"
    if choice not in ("on", "off"):
        raise Refusal(switch.usage)
    desk.settings.remember(**{name: is_on})
    desk.display.notify(switch.on if is_on else switch.off)
