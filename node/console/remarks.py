"""How both consoles for people put a line of the log."""

from node.view.language import say
from node.view.logbook import Remark

_STYLES = {
    "chat": "class:chat",
    "notice": "class:accent",
    "alarm": "class:bad bold",
    "outcome": "class:good",
    "faint": "class:dim",
}


def styled(remark: Remark) -> tuple[str, str]:
    """Its words, and their style on a screen."""
    text = say(remark.text)
    if remark.tone in ("notice", "alarm"):
        text = "! " * (remark.tone == "alarm") + text.replace("`", "'")
    return text, _STYLES.get(remark.tone, "")
