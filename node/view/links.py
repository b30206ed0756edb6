"""The links to a served table, in words."""

from engines.sentences import Sentence
from node.view.events import SeatLink, Serving


def described(shown: Serving | SeatLink) -> list[tuple[str, str]]:
    """Sentences, each with the link that it leads up to, if any. The last has a seat's."""
    if isinstance(shown, SeatLink):
        name = shown.name
        warning = Sentence(
            "web.keep-link",
            "Whoever scans this can see {name}'s cards, and move for them. Show it to nobody else.",
            name=name,
        )
        return [(warning, ""), (Sentence("web.seat-of", "{name}'s seat:", name=name), shown.url)]
    again = Sentence(
        "web.again",
        "Type `web` to see this again, or `web NAME` to put a seat, such as yours, on a phone.",
    )
    return [
        (Sentence("web.invite", "Friends on this network scan the code, or open:"), shown.invite),
        (Sentence("web.board", "The board, for a television:"), shown.board),
        (again, ""),
        (Sentence("web.own", "Your own seat, in a browser on this machine:"), shown.url),
    ]


def in_brief(invite: str) -> str:
    return Sentence("web.in-brief", "Phones open {link}, or scan the code: type `web`", link=invite)
