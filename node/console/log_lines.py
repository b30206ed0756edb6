"""How both consoles for people put a line of the log."""

from node.view.language import say
from node.view.logbook import LogLine

_STYLES = {
    "chat": "class:chat",
    "notice": "class:accent",
    "alarm": "class:bad bold",
    "outcome": "class:good",
    "faint": "class:dim",
}


def styled(line: LogLine) -> tuple[str, str]:
    """Its words, and their style on a screen."""
    text = say(line.text)
    if line.tone in ("notice", "alarm"):
        text = "! " * (line.tone == "alarm") + text.replace("`", "'")
    return text, _STYLES.get(line.tone, "")
