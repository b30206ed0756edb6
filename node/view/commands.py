"""The commands that are not moves: how they are typed, and what `help` says of them."""

from typing import NamedTuple


class Command(NamedTuple):
    usage: str
    meaning: str

    @property
    def word(self) -> str:
        return self.usage.split()[0]


ANYWHERE = (
    Command("say TEXT", "chat"),
    Command("help", "this list"),
    Command("rules", "how the game is played"),
    Command("quit", "stop; a game is saved, and `nodealer resume` goes on with it"),
)
HOSTING = (
    Command("add [LEVEL]", "seat a bot: easy, normal or hard"),
    Command("level NAME LEVEL", "change how well a bot plays"),
    Command("remove NAME", "take a bot or a guest off the table"),
    Command("start", "begin now, with those who are here"),
)
PLAYING = (
    Command("moves", "some moves that you could make"),
    Command("hint", "the best few moves, with their chances of winning"),
    Command("preview MOVE", "what a move would do, without making it"),
    Command("look THING", "details of a card, cell, goal or player"),
    Command("board", "the position in words"),
    Command("recap", "what has happened since your last turn"),
    Command("bot [LEVEL]", "let a bot play your seat"),
    Command("back", "take your seat again"),
    Command("offers on|off", "hear offers to trade, or decline them all"),
    Command("drop NAME", "vote to go on without a player who is gone"),
    Command("keep NAME", "take that vote back"),
    Command("leave", "go for good, and give your seat to a bot"),
)
AFTERWARDS = (Command("rematch [GAME]", "play again with the same people"),)

WORDS = frozenset(command.word for command in (*ANYWHERE, *HOSTING, *PLAYING, *AFTERWARDS))
MAX_LINE = 1000  # characters


def split_command(line: str) -> tuple[str, str]:
    """The first word in lower case, and the rest as typed."""
    word, rest = [*line.split(maxsplit=1), "", ""][:2]
    return "quit" if word.lower() == "exit" else word.lower(), rest.strip()
