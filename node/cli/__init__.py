"""The `nodealer` command: run what was asked, and end with one clear line if it fails."""

import gc
import json
import os
import sys
import threading
from argparse import Namespace
from collections.abc import Sequence
from importlib import import_module

from engines.haste import hurried
from engines.terms import BadSetup
from node.cli.arguments import read_arguments
from node.cli.language import remember_language, settle_language
from node.cli.printing import complain
from node.console.standard import disconnect, is_closed_pipe, prepare_output
from node.failure import Failure
from node.view.language import say

_SEARCHING = ("arena", "balance", "bench", "review")  # the commands that need machine code


def main(argv: Sequence[str] | None = None) -> None:
    gc.set_threshold(50_000)  # importing numba makes many objects, and next to no garbage
    prepare_output()
    settle_language(argv)
    args = read_arguments(argv)
    if args.lang:
        remember_language(args.lang, args.data_dir)
    status = run(args)
    if any(thread.daemon for thread in threading.enumerate()):
        # A compiler or a search may still be running, and would crash the interpreter's clean-up.
        sys.stderr.flush()
        os._exit(status)
    sys.exit(status)


def run(args: Namespace) -> int:
    """Each command is the function of its name, in a module that is imported when it is wanted."""
    name = "version" if args.version else args.command or "start"
    try:
        with hurried(name not in _SEARCHING and not os.environ.get("NODEALER_WAIT_FOR_BOTS")):
            getattr(import_module(f"{__name__}.{name}"), name)(args)
        sys.stdout.flush()
    except (Failure, BadSetup) as failure:
        return _fail(args, failure.reason)
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        if not is_closed_pipe(error):
            where = f"{error.filename}: " if error.filename else ""
            return _fail(args, f"{where}{error.strerror or error}")
        disconnect(sys.stdout)  # the reader has all it wants, as `head` does
    return 0


def _fail(args: Namespace, cause: str) -> int:
    if args.command == "verify" and args.json:
        print(json.dumps({"ok": False, "error": say(cause)}), flush=True)
    complain(cause)
    return 1
