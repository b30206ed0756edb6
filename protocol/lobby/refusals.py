"""Why a guest gets no seat. A host sends the English, which every version shows, and the code."""

from engines.sentences import Sentence

FULL = Sentence("lobby.full", "the table is full; --watch lets you look on")
HELD = Sentence(
    "lobby.held",
    "the seats are held for the players of the last game, until the host frees one; "
    "--watch lets you look on",
)
TOO_OLD = Sentence(
    "lobby.too-old",
    "the host has changed the game since the table opened, which only a newer nodealer can "
    "follow: update yours, or have the host open a new table",
)
NO_EDITION = Sentence(
    "lobby.no-edition", "those who are seated have decks for other rules than you can play"
)
REMOVED = Sentence("lobby.removed", "the host has taken you off the table")
BAD_NAME = Sentence("lobby.bad-name", "your name is not plain text")
FALSE_KEY = Sentence("lobby.false-key", "it asks for a seat in another's name")
CLOSED = Sentence("lobby.closed", "the host has closed the table")
NO_ANSWER = Sentence("lobby.no-answer", "the table's host does not answer")
OTHER_CHARTER = Sentence("lobby.other-charter", "the host's charter is not what the lobby showed")


def name_taken(name: str) -> Sentence:
    return Sentence(
        "lobby.name-taken",
        "the name {name} is taken at this table: choose another with --name",
        name=name,
    )


def name_held(name: str) -> Sentence:
    """In other words than a taken name, which the first release would ask for again and again."""
    return Sentence(
        "lobby.name-held",
        "a seat is held for the {name} of the last game: come under another --name",
        name=name,
    )


NAME_TAKEN = name_taken("").code


def bad_charter(why: str) -> Sentence:
    return Sentence("lobby.bad-charter", "the host's charter cannot be signed: {why}", why=why)


def other(words: str) -> Sentence:
    """In the host's own words."""
    return Sentence("lobby.refused", "{words}", words=words)


# After these there is nothing to watch.
FINAL = {each.code for each in (CLOSED, NO_ANSWER, OTHER_CHARTER, bad_charter(""))}
