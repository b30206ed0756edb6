"""What the commands that sit down at a table share: joining a session to a console."""

import getpass
import os
import shlex
import sys
from argparse import Namespace
from dataclasses import replace
from functools import partial
from pathlib import Path

from engines.sentences import Sentence
from node.cli.printing import complain
from node.cli.syntax import ASK, USUAL
from node.console.standard import is_typed_at, run_async, wants_ascii, wants_full_screen
from node.failure import Failure
from node.net.addresses import LOOPBACK, Address
from node.saves.links import Links, links_path
from node.saves.reader import Records
from node.saves.settings import Settings
from node.session import openings, resuming
from node.session.desk.options import Options
from node.session.seating import Seating
from node.session.sitting import Opening, Sitting
from node.view.events import Session
from node.view.language import say
from protocol.text import read_whole_name


def go_on(
    args: Namespace, options: Options, path: Path, port: int | None, broker: Address | None
) -> None:
    save, saved = resuming.open_save(path)
    options = resuming.resumed_options(saved, options, keep_level=args.level is None)
    opening = partial(resuming.resume, save, saved, port, broker)
    recall_web(args, saved, saved.table)
    (sit if saved.charter.members[0].place.port else sit_locally)(args, options, opening)


def recall_web(args: Namespace, kept: Records, table: bytes) -> None:
    """A node that was serving a page serves it again, and on loopback if it was."""
    assert kept.keys
    links = Links.read(links_path(args.data_dir, table, kept.keys.public))
    args.bind = args.bind or (links.loopback if links else kept.loopback)
    if links and args.web is None:
        args.web = USUAL


def seating_from(args: Namespace) -> Seating:
    return Seating(args.game, args.players, args.bots, args.variant, args.cards, args.deck)


def options_from(args: Namespace) -> Options:
    settings = Settings(args.data_dir)
    person = is_typed_at() and not (args.json or args.auto)
    is_fixed = bool(args.name) and not args.from_start_screen
    is_chosen = is_fixed or settings.has_name or args.name not in (None, settings.name)
    if args.name and is_chosen and not (args.json or args.auto):
        try:
            settings.remember(name=read_whole_name(args.typed_name))
        except ValueError as changed:
            complain(changed.args[0])
    password = ask_password() if args.password is ASK else args.password
    return Options(
        data_dir=args.data_dir,
        name=args.name or settings.name,
        name_is_fixed=is_fixed,
        name_is_chosen=is_chosen,
        level=args.level or "normal",
        auto=args.auto,
        deck=args.deck[0] if args.deck else None,
        clock=args.clock,
        bind=args.bind,
        password=password or os.environ.get("NODEALER_PASSWORD") or None,
        drop_after=args.drop_after,
        person=person,
        narrated=not args.json,
        pace=args.pace if person else args.pace or 0.0,
    )


def ask_password() -> str:
    try:
        if is_typed_at() and (
            password := getpass.getpass(say(Sentence("password.prompt", "The table's password: ")))
        ):
            return password
    except EOFError:
        pass
    raise Failure(
        Sentence(
            "password.missing",
            "a private table needs its password: use --password or NODEALER_PASSWORD",
        )
    )


def sit_locally(args: Namespace, options: Options, opening: Opening) -> None:
    """At a table with no network. Guests' nodes reach one on loopback, and nobody else does."""
    if args.web is None:
        sit(args, replace(options, password=None), opening)
    else:
        sit(args, replace(options, bind=LOOPBACK), partial(openings.with_broker, opening))


def sit(args: Namespace, options: Options, opening: Opening) -> None:
    sitting = Sitting(options if args.web is None else replace(options, narrated=True), opening)
    try:
        run_async(_attend(args, sitting))
    except KeyboardInterrupt:
        _say_how_to_resume(sitting)
        raise
    _say_how_to_resume(sitting)


async def _attend(args: Namespace, sitting: Sitting) -> None:
    """Only the console that is wanted is imported."""
    read_input = args.auto is None
    session: Session = sitting
    if args.web is not None:
        from node.web.serving import WebSitting

        session = WebSitting(sitting, None if args.web == USUAL else args.web, args.bind)
    if args.json:
        from node.console import json_lines

        await json_lines.attend(session, read_input=read_input)
    elif read_input and wants_full_screen(args):
        from node.console.screens import full

        await full.attend(session, ascii_only=wants_ascii(args))
        if farewell := sitting.desk.display.farewell:
            print(say(farewell))
    else:
        from node.console import plain

        await plain.attend(session, read_input=read_input, ascii_only=wants_ascii(args))


def _say_how_to_resume(sitting: Sitting) -> None:
    if path := sitting.desk.display.unfinished:
        quoted = f'"{path}"' if sys.platform == "win32" else shlex.quote(str(path))
        command = f"nodealer resume {quoted}"
        print(
            say(
                Sentence(
                    "save.how-to-resume", "The game is saved. To go on: {command}", command=command
                )
            ),
            file=sys.stderr,
        )
