"""Reading the value of one option, and saying what is wrong with it."""

import argparse
import ipaddress
import math
import os
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import platformdirs

from engines import GAMES
from engines.registry import installed
from engines.sentences import Sentence
from node.failure import Failure
from node.view.language import say
from protocol.text import read_name

T = TypeVar("T")


def checked(read: Callable[[str], T]) -> Callable[[str], T]:
    def convert(text: str) -> T:
        try:
            return read(text)
        except (ValueError, Failure) as error:
            raise argparse.ArgumentTypeError(say(error.args[0])) from None

    return convert


def number(kind: Callable[[str], float], least: float, most: float) -> Callable[[str], float]:
    def convert(text: str) -> float:
        try:
            found = kind(text)
        except ValueError:
            found = math.nan
        if not least <= found <= most:
            raise argparse.ArgumentTypeError(
                say(
                    Sentence(
                        "usage.not-a-number",
                        "'{text}' is not a number from {least} to {most}",
                        text=text,
                        least=least,
                        most=most,
                    )
                )
            )
        return found

    return convert


def bind_address(text: str) -> str:
    try:
        ip = ipaddress.ip_address("127.0.0.1" if text.lower() == "localhost" else text)
    except ValueError:
        raise ValueError(
            Sentence("bind.not-an-address", "{text!r} is not an IP address", text=text)
        ) from None
    if isinstance(ip, ipaddress.IPv6Address) and ip.is_link_local:
        raise ValueError(
            Sentence(
                "bind.link-local",
                "{ip} is a link-local IPv6 address, which friends cannot use; try ::",
                ip=ip,
            )
        )
    return str(getattr(ip, "ipv4_mapped", None) or ip)


def at_home(text: str) -> str:
    """Not every shell expands `~`. Unlike pathlib's way, this leaves an unknown user's alone."""
    return os.path.expanduser(text)  # noqa: PTH111


def path(text: str) -> Path:
    return Path(at_home(text))


def game(text: str) -> str:
    name = text.lower()
    for skipped in installed().skipped:
        if skipped.name == name and name not in GAMES:
            raise argparse.ArgumentTypeError(say(skipped.reason))
    return name


def typed_name(text: str) -> str:
    """Checked, but left as typed, so that one which had to be changed is not remembered."""
    read_name(text)
    return text


def data_folder(option: Path | str | None) -> Path:
    usual = os.environ.get("NODEALER_DATA_DIR") or platformdirs.user_data_dir("nodealer", False)
    return path(str(option or usual)).absolute()
