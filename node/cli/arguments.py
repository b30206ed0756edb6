"""Reading the command line, and refusing options that do not go together."""

import argparse
from collections.abc import Sequence

from engines import GAMES
from engines.sentences import Sentence
from engines.terms import BadSetup
from node.cli.syntax import build_parser
from node.cli.values import data_folder
from protocol.text import read_name


def read_arguments(argv: Sequence[str] | None) -> argparse.Namespace:
    """Exits with status 2 on wrong usage."""
    parser = build_parser()
    args = parser.parse_args(argv)
    args.data_dir = data_folder(args.data_dir)
    args.typed_name, args.name = args.name, args.name and read_name(args.name)
    if args.command in ("play", "host", "arena") and (complaint := _settle_table(args)):
        parser.error(complaint)
    if args.plain and args.json:
        parser.error(Sentence("usage.plain-and-json", "--plain is not allowed with --json"))
    if args.command == "join" and len(args.deck) > 1:
        parser.error(Sentence("usage.guests-decks", "a guest brings one --deck"))
    return args


def _settle_table(args: argparse.Namespace) -> str | None:
    """Fill in the numbers of seats and bots, and say what is wrong with them, if anything."""
    listing = GAMES[args.game]
    least, most = listing.players[0], listing.players[-1]
    if args.command == "arena":
        players = own_seats = len(args.bots)
    else:
        if args.players is None:
            args.players = max(least, (args.bots or 0) + 1)
        players = args.players
        if args.bots is None:
            args.bots = players - 1 if args.command == "play" else 0
        own_seats = players if args.command == "play" else args.bots + 1
    if players not in listing.players:
        if least == most:
            return Sentence(
                "usage.players-exactly",
                "{title} is for {least} players, not {players}",
                title=listing.title,
                least=least,
                players=players,
            )
        return Sentence(
            "usage.players",
            "{title} is for {least} to {most} players, not {players}",
            title=listing.title,
            least=least,
            most=most,
            players=players,
        )
    if args.command != "arena" and not 0 <= args.bots < players:
        others = players - 1
        return Sentence(
            "usage.bots",
            "with {players} seats there can be 0 to {others} bots; --auto plays your own",
            players=players,
            others=others,
        )
    try:
        args.variant = listing.read_variant(",".join(args.variant)) or None
    except BadSetup as refusal:
        return refusal.reason
    if (args.deck or args.cards) and not listing.has_decks:
        return Sentence(
            "usage.no-decks", "{title} is not played with --deck or --cards", title=listing.title
        )
    if len(args.deck) > own_seats or (args.command == "arena" and 0 < len(args.deck) < players):
        return Sentence(
            "usage.decks",
            "there are {decks} of --deck for {seats} seats",
            decks=len(args.deck),
            seats=own_seats,
        )
    return None
