"""The commands that sit down at a table: each joins a session to a console."""

import getpass
import os
import shlex
import sys
from argparse import Namespace
from dataclasses import replace
from functools import partial
from pathlib import Path

from node.cli.arguments import ASK, build_parser, read_arguments
from node.cli.reports import replay
from node.console.standard import is_typed_at, run_async, wants_ascii, wants_full_screen
from node.failure import Failure
from node.games.loading import check_table
from node.net.addresses import Address
from node.net.finder import Finder, Found, find_table
from node.saves.reader import Saved, find_file, save_paths, saves_folder, summarize
from node.saves.settings import Settings
from node.saves.writer import make_folder
from node.session import openings, resuming, returning
from node.session.desk.options import Options
from node.session.returning import Waiting
from node.session.seating import Seating
from node.session.sitting import Opening, Sitting
from protocol.charter import Terms

_PACE_SECONDS = 0.8
_LISTED_SAVES = 30


def start(args: Namespace) -> None:
    if not wants_full_screen(args):
        build_parser().print_help(sys.stderr if args.json else sys.stdout)
    elif chosen := run_async(_choose(args)):
        kept = ["--data-dir", str(args.data_dir), *["--ascii"] * args.ascii]
        kept += ["--bind", args.bind] if args.bind else []
        following = read_arguments([*chosen, *kept])
        following.from_start_screen = True
        commands = {"play": play, "host": host, "join": join, "resume": resume, "replay": replay}
        commands[following.command](following)


async def _choose(args: Namespace) -> list[str] | None:
    from node.console.screens.start import choose

    name = args.name or Settings(args.data_dir).name
    saves = [summarize(path) for path in save_paths(args.data_dir)[:_LISTED_SAVES]]
    async with Finder(args.bind, None) as finder:
        return await choose(
            name,
            saves,
            lambda: [found.sighting for found in finder.tables()],
            ascii_only=wants_ascii(args),
        )


def play(args: Namespace) -> None:
    _sit(args, replace(_options(args), password=None), partial(openings.play, _seating(args)))


def host(args: Namespace) -> None:
    make_folder(saves_folder(args.data_dir))  # to fail now, and not once friends are waiting
    _sit(args, _options(args), partial(openings.host, _seating(args), args.port, args.broker))


def join(args: Namespace) -> None:
    options = _options(args)
    if args.watch:
        found = run_async(find_table(args.bind, args.address, args.table, watching=True))
        _visit(args, options, found)
        return
    make_folder(saves_folder(args.data_dir))
    match run_async(returning.find_seat(options, args.address, args.table)):
        case Found() as found, None:
            _visit(args, options, found)
        case there, Saved(path):
            _go_on(args, options, path, None, there.address if there else None)


def resume(args: Namespace) -> None:
    options = _options(args)
    if args.save:
        way: Path | Waiting = find_file(args.save, args.data_dir)
    else:
        way = run_async(returning.find_newest(options, args.broker))
    if isinstance(way, Path):
        _go_on(args, options, way, args.port, args.broker)
    else:
        options = resuming.resumed_options(way.draft, options, keep_level=args.level is None)
        options = replace(options, name=way.draft.name, name_is_fixed=False)
        _sit(args, options, partial(openings.join, way.found, False))


def _visit(args: Namespace, options: Options, found: Found) -> None:
    advert = found.advert
    check_table(Terms(advert.game, advert.rules_version), advert.version)
    has_key = not args.watch and returning.draft_for(options, advert.table)
    if advert.locked and not (options.password or has_key):
        options = replace(options, password=_ask_password())
    elif not advert.locked and args.password is None:  # one from the environment is not meant
        options = replace(options, password=None)
    _sit(args, options, partial(openings.join, found, args.watch))


def _go_on(
    args: Namespace, options: Options, path: Path, port: int | None, broker: Address | None
) -> None:
    save, saved = resuming.open_save(path)
    options = resuming.resumed_options(saved, options, keep_level=args.level is None)
    _sit(args, options, partial(resuming.resume, save, saved, port, broker))


def _seating(args: Namespace) -> Seating:
    return Seating(args.game, args.players, args.bots, args.variant, args.cards, args.deck)


def _options(args: Namespace) -> Options:
    settings = Settings(args.data_dir)
    person = is_typed_at() and not (args.json or args.auto)
    if args.name and not (args.json or args.auto):
        settings.remember(name=args.name)
    password = _ask_password() if args.password is ASK else args.password
    return Options(
        data_dir=args.data_dir,
        name=args.name or settings.name,
        name_is_fixed=bool(args.name) and not args.from_start_screen,
        level=args.level or "normal",
        auto=args.auto,
        deck=args.deck[0] if args.deck else None,
        bind=args.bind,
        password=password or os.environ.get("NODEALER_PASSWORD") or None,
        drop_after=args.drop_after,
        person=person,
        narrated=not args.json,
        pace=_PACE_SECONDS * person if args.pace is None else args.pace,
    )


def _ask_password() -> str:
    try:
        if is_typed_at() and (password := getpass.getpass("The table's password: ")):
            return password
    except EOFError:
        pass
    raise Failure("a private table needs its password: use --password or NODEALER_PASSWORD")


def _sit(args: Namespace, options: Options, opening: Opening) -> None:
    sitting = Sitting(options, opening)
    try:
        run_async(_attend(args, sitting))
    except KeyboardInterrupt:
        _say_how_to_resume(sitting)
        raise
    _say_how_to_resume(sitting)


async def _attend(args: Namespace, sitting: Sitting) -> None:
    """Only the console that is wanted is imported."""
    read_input = args.auto is None
    if args.json:
        from node.console import json_lines

        await json_lines.attend(sitting, read_input=read_input)
    elif read_input and wants_full_screen(args):
        from node.console.screens import full

        await full.attend(sitting, ascii_only=wants_ascii(args))
        if farewell := sitting.desk.display.farewell:
            print(farewell)
    else:
        from node.console import plain

        await plain.attend(sitting, read_input=read_input, ascii_only=wants_ascii(args))


def _say_how_to_resume(sitting: Sitting) -> None:
    if path := sitting.desk.display.unfinished:
        quoted = f'"{path}"' if sys.platform == "win32" else shlex.quote(str(path))
        print(f"The game is saved. To go on: nodealer resume {quoted}", file=sys.stderr)
