"""Going through a recorded game, on the whole terminal or in sentences."""

import asyncio
from typing import TYPE_CHECKING

from engines.sentences import Explained, Sentence, all_of
from node.console.plain import Voice, not_done
from node.console.streams import read_lines
from node.view import captions
from node.view.answers import help_entry, in_own_words
from node.view.commands import split_command
from node.view.reel import COMMANDS, Reel, Replay

if TYPE_CHECKING:
    from prompt_toolkit.input import Input
    from prompt_toolkit.output import Output


async def show(
    replay: Replay,
    *,
    ascii_only: bool,
    input: "Input | None" = None,
    output: "Output | None" = None,
) -> None:
    """Full screen. Raises KeyboardInterrupt on Ctrl-C."""
    # Imported here, so that `narrate` does without prompt-toolkit.
    from node.console.screens.replay import ReplayScreen
    from node.console.toolkit.terminal import Terminal

    await Terminal(ReplayScreen(replay), ascii_only, input, output).run()


async def narrate(replay: Replay, *, ascii_only: bool, interactive: bool) -> None:
    """The whole game in sentences, or as much of it as typed commands ask for."""
    voice, reel = Voice(ascii_only), Reel(replay)
    await voice.during(_converse(reel, voice) if interactive else _recite(reel, voice))


async def _recite(reel: Reel, voice: Voice) -> None:
    voice.say(_heading(reel))
    for position in reel.replay.positions:
        voice.say(*position.lines)
    reel.step(reel.last)
    voice.say(*reel.outcome())


async def _converse(reel: Reel, voice: Voice) -> None:
    lines = read_lines()
    voice.say(_heading(reel), *reel.replay.positions[0].lines)
    voice.say(Sentence("replay.advice", "Press Enter for the next move, or type help."))
    while split_command(line := reel.as_meant(await anext(lines, "quit")))[0] != "quit":
        try:
            voice.say(*await _reply(reel, line))
        except Explained as refusal:
            voice.say(not_done(refusal.reason))


async def _reply(reel: Reel, line: str) -> list[str]:
    word, rest = split_command(line)
    match word:
        case "help":
            return [help_entry(*entry) for entry in in_own_words(COMMANDS, "")]
        case "rules":
            return reel.rules()
        case "board":
            return reel.presenter().spoken()
        case "look":
            return reel.presenter().look(rest)
        case "hint":
            return captions.hint_lines(await asyncio.to_thread(reel.replay.hints, reel.index))
    reel.obey(line)
    if word == "seat":
        return reel.presenter().spoken()
    place = Sentence("replay.at", "{place}.", place=reel.place())
    return [place, *reel.replay.positions[reel.index].lines, *reel.outcome()]


def _heading(reel: Reel) -> str:
    return Sentence(
        "replay.heading",
        "{game}, played by {names}, in {count} move.",
        "{game}, played by {names}, in {count} moves.",
        game=reel.listing.title,
        names=all_of(dict.fromkeys(name for at in reel.replay.positions for name in at.names)),
        count=reel.last,
    )
