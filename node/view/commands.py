"""The commands that are not moves: how they are typed, and what `help` says of them."""

from collections.abc import Sequence
from typing import NamedTuple

from engines.sentences import Sentence
from node.view.events import Snapshot


class Command(NamedTuple):
    usage: str
    meaning: str

    @property
    def word(self) -> str:
        return self.usage.split()[0]


RULES = Command("rules", Sentence("command.rules", "how the game is played"))
LOOK = Command("look THING", Sentence("command.look", "details of a card, cell, goal or player"))
BOARD = Command("board", Sentence("command.board", "the position in words"))
GOAL = Command("goal", Sentence("command.goal", "how to win, and how near the end is"))
ANYWHERE = (
    Command("say TEXT", Sentence("command.say", "chat")),
    Command("score", Sentence("command.score", "who has won how many games this evening")),
    Command("help", Sentence("command.help", "this list")),
    RULES,
    Command(
        "quit",
        Sentence("command.quit", "stop; a game is saved, and `nodealer resume` goes on with it"),
    ),
)
WEB = Command("web [NAME]", Sentence("command.web", "the QR code for guests, or for that seat"))
DECK = Command("deck [NAME|FILE]", Sentence("command.deck", "choose your deck, or list the decks"))
HOSTING = (
    Command("add [LEVEL]", Sentence("command.add", "seat a bot: 1 to 8, easy, normal or hard")),
    Command("level NAME LEVEL", Sentence("command.level", "change how well a bot plays")),
    Command("remove NAME", Sentence("command.remove", "free a seat, taken or held")),
    Command("game [NAME]", Sentence("command.game", "change the game, or list the games")),
    Command("variant [NAME]", Sentence("command.variant", "change the variant, or list them")),
    Command("seats [NUMBER]", Sentence("command.seats", "change the number of seats")),
    Command("clock [SECONDS|off]", Sentence("command.clock", "set the time for a turn")),
    DECK,
    Command("start", Sentence("command.start", "begin now, with those who are here")),
)
VISITING = (DECK, Command("ready", Sentence("command.ready", "begin with the deck that you have")))
LOOKING_ON = (Command("sit", Sentence("command.sit-down", "take a free seat")),)
PLAYING = (
    GOAL,
    Command("moves", Sentence("command.moves", "some moves that you could make")),
    Command("hint", Sentence("command.hint", "the best few moves, with their chances of winning")),
    Command("preview MOVE", Sentence("command.preview", "what a move would do, without making it")),
    LOOK,
    BOARD,
    Command("recap", Sentence("command.recap", "what has happened since your last turn")),
    Command("bot [LEVEL]", Sentence("command.bot", "let a bot play your seat")),
    Command("back", Sentence("command.back", "take your seat again")),
    Command(
        "offers on|off", Sentence("command.offers", "hear offers to trade, or decline them all")
    ),
    Command(
        "questions on|off", Sentence("command.questions", "be asked before a costly move, or not")
    ),
    Command("undo [N]", Sentence("command.undo", "take back your last line of moves, or N lines")),
    Command("allow", Sentence("command.allow", "agree to an undo, or to a newcomer")),
    Command("deny", Sentence("command.deny", "refuse it")),
    Command("withdraw", Sentence("command.withdraw", "take back an offer, or a request to undo")),
    Command("nudge", Sentence("command.nudge", "ring the bell of whoever is to move")),
    Command("drop NAME", Sentence("command.drop", "vote to go on without a player who is gone")),
    Command("keep NAME", Sentence("command.keep", "take that vote back")),
    Command("resign", Sentence("command.resign", "give up: it counts as a loss")),
    Command("leave", Sentence("command.leave", "go for good, and give your seat to a bot")),
)
WATCHING = (
    Command("sit [NAME]", Sentence("command.sit", "ask for that seat; with no name, list them")),
    Command("withdraw", Sentence("command.stop-asking", "stop asking for it")),
    GOAL,
    LOOK,
    BOARD,
)
AFTERWARDS = (
    Command("review [NAME]", Sentence("command.review", "your costliest moves, and your luck")),
    Command(
        "rematch [GAME] [LEVEL]", Sentence("command.rematch", "play again with the same people")
    ),
)
LEARNING = (
    Command("next", Sentence("command.next", "go on; Enter alone does too")),
    Command("hint", Sentence("command.lesson-hint", "the move that the lesson is after")),
    Command("again", Sentence("command.again", "take this lesson from its start")),
    Command("back", Sentence("command.lesson-back", "go to the lesson before")),
    Command("skip", Sentence("command.skip", "go to the next lesson")),
    Command("start", Sentence("command.first-game", "leave the lessons, and play a game")),
    *(command for command in PLAYING if command.word in ("goal", "preview", "look", "board")),
    *(command for command in ANYWHERE if command.word in ("help", "rules")),
    Command("quit", Sentence("command.lesson-quit", "stop")),
)

LOBBY_WORDS = frozenset(command.word for command in (*HOSTING, *VISITING, *LOOKING_ON))
ANYWHERE_WORDS = frozenset(command.word for command in ANYWHERE)
_LEFT_TO_GAMES = {"game", "variant", "seats", "clock", "deck", "ready"}  # whose moves may start so
WORDS = (LOBBY_WORDS - _LEFT_TO_GAMES) | {
    command.word for command in (*ANYWHERE, *PLAYING, *WATCHING, *AFTERWARDS)
}
# Those that are whole as they are, so that there is nothing to edit if one is refused.
BARE_WORDS = frozenset(each.word for each in PLAYING if each.usage.split(" [")[0] == each.word)
MAX_LINE = 1000  # characters


def split_command(line: str) -> tuple[str, str]:
    """The first word in lower case, and the rest as typed."""
    word, rest = [*line.split(maxsplit=1), "", ""][:2]
    return "quit" if word.lower() == "exit" else word.lower(), rest.strip()


def is_command(word: str, snapshot: Snapshot) -> bool:
    return word in WORDS or (word in LOBBY_WORDS and snapshot.view is None)


def is_yes(line: str) -> bool:
    return line.lower() in ("y", "yes")


def leaves_question_open(line: str, snapshot: Snapshot) -> bool:
    """Any other line is taken for its answer."""
    word, rest = split_command(line)
    is_refused = bool(rest) and takes_nothing(word, snapshot)
    return is_refused or word in ANYWHERE_WORDS or (word == WEB.word and bool(snapshot.invite))


def moves_in(line: str) -> list[str]:
    return [*filter(None, map(str.strip, line.split(";")))]


def last_move(line: str) -> tuple[str, str]:
    """The line as far as its last move, and that move, which is empty if it is a command."""
    word, _ = split_command(line)
    if word in WORDS and word != "preview":
        return "", ""
    move = (line.lstrip()[len(word) :] if word == "preview" else line).rpartition(";")[2].lstrip()
    return line[: len(line) - len(move)], move


def last_word(line: str) -> tuple[str, str]:
    """The whole words of a line, and the one that is being typed."""
    start = max(line.rfind(" "), line.rfind(";")) + 1
    return line[:start], line[start:]


def usable_commands(snapshot: Snapshot) -> list[Command]:
    if snapshot.lesson:
        return [*LEARNING]
    by_phase: dict[str, Sequence[Command]] = {
        "lobby": _in_the_lobby(snapshot),
        "playing": PLAYING if snapshot.people else WATCHING,
        "over": AFTERWARDS,
    }
    return [*by_phase.get(snapshot.phase, ()), *[WEB] * bool(snapshot.invite), *ANYWHERE]


def takes_nothing(word: str, snapshot: Snapshot) -> bool:
    """Whether this command stands alone. `rules` may name a game, and `help` is never refused."""
    usages = {command.usage for command in usable_commands(snapshot)}
    return word in usages - {"rules", "help"}


def _in_the_lobby(snapshot: Snapshot) -> Sequence[Command]:
    lobby = snapshot.arrangement
    has_decks = lobby is not None and lobby.offer.terms.cards is not None
    if snapshot.hosting:
        return [command for command in HOSTING if has_decks or command != DECK]
    if lobby is None or lobby.seat is None:
        return LOOKING_ON
    return VISITING if has_decks else ()
