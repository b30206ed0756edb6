"""The commands and their options, with their help."""

import argparse

from ai.levels import read_bot
from engines import GAMES
from engines.sentences import Sentence, all_of, series
from node.cli import values
from node.cli.usage import Parser
from node.locales import LANGUAGES, SYSTEM
from node.net.addresses import parse_address
from node.view.language import say
from protocol.lobby import CLOCKS
from protocol.text import read_name

ASK = object()  # --password with no text after it
USUAL = -1  # --web with no port after it


def _common(default: object = None) -> Parser:
    parser = Parser(add_help=False, argument_default=default)
    add = parser.add_argument
    add(
        "--plain",
        action="store_true",
        help=Sentence("help.plain", "lines instead of a full screen"),
    )
    add(
        "--json",
        action="store_true",
        help=Sentence("help.json", "one JSON object a line, for programs"),
    )
    add(
        "--lang",
        type=str.lower,
        choices=[*LANGUAGES, SYSTEM],
        metavar="|".join(LANGUAGES),
        help=Sentence("help.lang", "remembered; --lang system follows the system again"),
    )
    add("--ascii", action="store_true", help=Sentence("help.ascii", "draw with ASCII alone"))
    add(
        "--data-dir",
        type=values.path,
        metavar="DIR",
        help=Sentence("help.data-dir", "saves and settings (NODEALER_DATA_DIR)"),
    )
    add(
        "--bind",
        type=values.checked(values.bind_address),
        metavar="ADDR",
        help=Sentence("help.bind", "the only address to listen on"),
    )
    return parser


def _seated() -> Parser:
    parser = Parser(add_help=False)
    add, bot = parser.add_argument, values.checked(read_bot)
    parser.set_defaults(deck=[], clock=0, from_start_screen=False)
    _add_name_and_web(parser, argparse.SUPPRESS)
    add(
        "--level",
        type=bot,
        metavar="BOT",
        help=Sentence(
            "help.level", "who plays the bot seats: 1 to 8, easy, normal or hard (normal)"
        ),
    )
    add(
        "--auto",
        type=bot,
        metavar="BOT",
        help=Sentence("help.auto", "a bot plays your seat, with no pauses"),
    )
    add(
        "--pace",
        type=values.number(float, 0, 60),
        metavar="SECONDS",
        help=Sentence("help.pace", "time for a bot's move (0.8)"),
    )
    add(
        "--password",
        nargs="?",
        const=ASK,
        metavar="TEXT",
        help=Sentence("help.password", "for a private table (NODEALER_PASSWORD)"),
    )
    add(
        "--drop-after",
        type=values.number(float, 0, 10**6),
        metavar="SECONDS",
        help=Sentence("help.drop-after", "agree to replace a node that is silent this long"),
    )
    return parser


def _add_name_and_web(parser: Parser, default: object) -> None:
    """The start screen takes these too."""
    parser.add_argument(
        "--name",
        type=values.checked(values.typed_name),
        default=default,
        help=Sentence("help.name", "your name at the table"),
    )
    parser.add_argument(
        "--web",
        nargs="?",
        const=USUAL,
        default=default,
        type=values.number(int, 0, 65535),
        metavar="PORT",
        help=Sentence("help.web", "also serve the table to browsers (8686; 0 picks a free port)"),
    )


def _add_decks(parser: Parser, whose: str) -> None:
    parser.add_argument(
        "--deck",
        type=values.at_home,
        action="append",
        default=[],
        metavar="NAME_OR_FILE",
        help=whose,
    )


def _add_game(parser: Parser) -> None:
    parser.add_argument(
        "game", type=values.game, choices=GAMES, metavar="GAME", help=", ".join(GAMES)
    )


def _add_terms(parser: Parser, whose_decks: str) -> None:
    _add_game(parser)
    parser.add_argument(
        "--variant",
        action="append",
        default=[],
        metavar="NAME[,NAME]",
        help=Sentence(
            "help.variant",
            "one or more, which the rules explain: {variants}",
            variants=series(
                Sentence(
                    "help.variants-of",
                    "{game} has {words}",
                    game=name,
                    words=all_of(listing.variants),
                )
                for name, listing in GAMES.items()
                if listing.variants
            ),
        ),
    )
    _add_cards(parser)
    _add_decks(parser, whose_decks)


def _add_cards(parser: Parser) -> None:
    parser.add_argument(
        "--cards",
        type=values.path,
        metavar="SET",
        help=Sentence("help.cards", "a card file, or the name of a built-in set"),
    )


def _add_series(parser: Parser, games: int) -> None:
    add = parser.add_argument
    add(
        "--games",
        type=values.number(int, 1, 10**6),
        default=games,
        metavar="N",
        help=Sentence("help.series", "how many in all ({games})", games=games),
    )
    add(
        "--seed",
        type=int,
        default=0,
        metavar="S",
        help=Sentence("help.seed", "the same seed gives the same games (0)"),
    )
    add(
        "--jobs",
        type=values.number(int, 1, 256),
        metavar="J",
        help=Sentence("help.jobs", "processes (all cores)"),
    )


def _add_network(parser: Parser, port: str, broker: str) -> None:
    parser.add_argument("--port", type=values.number(int, 0, 65535), metavar="P", help=port)
    parser.add_argument(
        "--broker", type=values.checked(parse_address), metavar="HOST[:PORT]", help=broker
    )


def build_parser() -> Parser:
    # A command's defaults must not overwrite options that were typed before it.
    common, seated = _common(argparse.SUPPRESS), _seated()
    parser = Parser(
        prog="nodealer",
        description=say(
            Sentence(
                "help.program",
                "Board games for friends on a LAN, with no server to trust. With no "
                "command, it opens the start screen.",
            )
        ),
        parents=[_common()],
    )
    _add_name_and_web(parser, None)
    parser.add_argument(
        "--version", action="store_true", help=Sentence("help.version", "print the version")
    )
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, purpose: str, *more: Parser) -> Parser:
        purpose = say(purpose)
        return commands.add_parser(name, help=purpose, description=purpose, parents=[common, *more])

    play = command("play", Sentence("help.play", "play on this machine, with no network"), seated)
    host = command("host", Sentence("help.host", "open a table for friends"), seated)
    for table, bots in (
        (play, Sentence("help.bots-local", "seats for bots (every seat but yours)")),
        (host, Sentence("help.bots-hosted", "seats for bots (none)")),
    ):
        _add_terms(
            table, Sentence("help.decks", "your deck; given again, the next seat's on this machine")
        )
        table.add_argument(
            "--players",
            type=int,
            metavar="N",
            help=Sentence("help.players", "seats, bots included (2)"),
        )
        table.add_argument("--bots", type=int, metavar="K", help=bots)
        table.add_argument(
            "--clock",
            type=values.number(int, CLOCKS[0], CLOCKS[-1]),
            default=0,
            metavar="SECONDS",
            help=Sentence("help.clock", "time for a turn, after which a bot makes its moves"),
        )
    _add_network(
        host,
        Sentence("help.port", "for the embedded broker (1883; 0 picks a free one)"),
        Sentence("help.broker", "use this broker"),
    )

    learn = Sentence("help.learn", "a few minutes of lessons, and then a first game")
    _add_game(command("learn", learn, seated))

    join = command("join", Sentence("help.join", "take a seat at a table, or watch"), seated)
    tables = command("tables", Sentence("help.tables", "list the open tables"))
    for finding in (join, tables):
        finding.add_argument(
            "address",
            nargs="?",
            type=values.checked(parse_address),
            metavar="HOST[:PORT]",
            help=Sentence("help.address", "without it, the LAN is searched"),
        )
    join.add_argument(
        "--table",
        default="",
        metavar="ID",
        help=Sentence("help.table", "which table, if there are several"),
    )
    way_in = join.add_mutually_exclusive_group().add_argument
    way_in(
        "--watch", action="store_true", help=say(Sentence("help.watch", "look on without a seat"))
    )
    way_in(
        "--seat",
        nargs="?",
        const="",
        type=values.checked(lambda text: text and read_name(text)),
        metavar="NAME",
        help=say(Sentence("help.seat", "ask for this seat of a running game, or pick one")),
    )
    _add_decks(join, Sentence("help.own-deck", "your deck"))

    resume = command("resume", Sentence("help.resume", "go on with a saved game"), seated)
    resume.add_argument(
        "save",
        type=values.at_home,
        nargs="?",
        metavar="SAVE",
        help=Sentence("help.save", "the newest unfinished one"),
    )
    _add_network(
        resume,
        Sentence("help.own-port", "for this node's own broker"),
        Sentence("help.moved-broker", "where another node is now"),
    )
    command("games", Sentence("help.games", "list the installed games"))
    command("saves", Sentence("help.saves", "list the saved games"))
    command("history", Sentence("help.history", "past games, and your record")).add_argument(
        "--name",
        type=values.checked(read_name),
        default=argparse.SUPPRESS,
        help=Sentence("help.whose-history", "only the games played under this name"),
    )
    review = command("review", Sentence("help.review", "what decided a game: mistakes and luck"))
    review.add_argument(
        "--seat",
        metavar="NAME",
        help=Sentence("help.whose-review", "the player to review; by default you"),
    )
    for reading in (
        review,
        command("replay", Sentence("help.replay", "step through a game")),
        command("verify", Sentence("help.verify", "check a save or record offline")),
    ):
        reading.add_argument(
            "file",
            type=values.at_home,
            nargs="?",
            metavar="FILE",
            help=Sentence("help.file", "your last game, by default"),
        )
    export = command("export", Sentence("help.export", "write a record without private keys"))
    export.add_argument("file", type=values.at_home, metavar="SAVE")
    export.add_argument("out", type=values.path, metavar="OUT")

    _add_game(command("rules", Sentence("help.rules", "how a game is played")))
    deck = command("deck", Sentence("help.deck", "check a deck, and print it in its standard form"))
    deck.add_argument("choice", type=values.at_home, metavar="NAME_OR_FILE")
    _add_cards(deck)
    _add_cards(command("cards", Sentence("help.list-cards", "list a Five Lands card set")))
    balance = command("balance", Sentence("help.balance", "play every pairing of a set's decks"))
    _add_cards(balance)
    balance.add_argument(
        "--level",
        type=values.checked(read_bot),
        default="normal",
        metavar="BOT",
        help=Sentence("help.balance-bot", "who plays both sides (normal)"),
    )
    _add_series(balance, 400)

    arena = command("arena", Sentence("help.arena", "bots against each other, seats rotated"))
    _add_terms(arena, Sentence("help.arena-decks", "once for each bot"))
    arena.add_argument(
        "bots",
        nargs="+",
        type=values.checked(read_bot),
        metavar="BOT",
        help=Sentence(
            "help.arena-bots", "1 to 8, random, greedy, easy, normal, hard or mcts:SIMULATIONS"
        ),
    )
    _add_series(arena, 100)
    command("bench", Sentence("help.bench", "measure this machine's speed"))
    return parser
