"""`nodealer replay`: step through a saved game."""

import json
from argparse import Namespace

from engines import load
from node.console import replay as console
from node.console.standard import is_typed_at, run_async, wants_ascii, wants_full_screen
from node.saves.reader import find_file, read_saved
from node.saves.recording import Recording
from node.view.language import as_json


def replay(args: Namespace) -> None:
    saved = read_saved(find_file(args.file, args.data_dir))
    recording, ascii_only = Recording(saved), wants_ascii(args)
    if args.json:
        notation = load(recording.game, recording.rules_version).notation
        for index, still in enumerate(recording.positions):
            view = notation(still.view, still.names, recording.seat).describe()
            told = {"position": index, "lines": as_json(still.lines)}
            print(json.dumps({**told, "view": view, "names": still.names}))
    elif wants_full_screen(args):
        run_async(console.show(recording, ascii_only=ascii_only))
    else:
        run_async(console.narrate(recording, ascii_only=ascii_only, interactive=is_typed_at()))
