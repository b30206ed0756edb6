"""A terminal for tests: keys go in by a pipe, and pyte reads the escape codes that come out."""

import asyncio
import time
from contextlib import asynccontextmanager, suppress

import pyte
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output.vt100 import Vt100_Output

from node.console.toolkit.canvas import width

UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
HOME, END, PAGE_UP, PAGE_DOWN = "\x1b[H", "\x1b[F", "\x1b[5~", "\x1b[6~"
F1, F2, F3, F4 = "\x1bOP", "\x1bOQ", "\x1bOR", "\x1bOS"
ENTER, TAB, ESCAPE = "\r", "\t", "\x1b"
CTRL_C, CTRL_D, CTRL_P, CTRL_U, CTRL_Y, UNDO = "\x03", "\x04", "\x10", "\x15", "\x19", "\x1f"
PATIENCE = 30  # seconds


class Emulator:
    """It is also the file that prompt-toolkit writes to."""

    def __init__(self, pipe, size, encoding):
        self.encoding = encoding
        self.written = ""
        self.screen = pyte.Screen(*size)
        self.task = None
        self._stream = pyte.Stream(self.screen)
        self._pipe = pipe

    def write(self, text):
        self.written += text
        self._stream.feed(text)

    def flush(self):
        pass

    def isatty(self):
        return False

    def size(self):
        return Size(self.screen.lines, self.screen.columns)

    @property
    def rows(self):
        cells = self.screen.buffer
        columns, lines = range(self.screen.columns), range(self.screen.lines)
        return ["".join(cells[y][x].data for x in columns).rstrip() for y in lines]

    @property
    def text(self):
        return "\n".join(self.rows)

    def type(self, *keys):
        self._pipe.send_text("".join(keys))

    def click_at(self, x, y):
        self.type(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m")

    async def click(self, text):
        await self.shows(text)
        y, row = next((y, row) for y, row in enumerate(self.rows) if text in row)
        self.click_at(width(row[: row.index(text)]), y)

    async def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, self.text
            await asyncio.sleep(0.005)

    async def shows(self, text):
        await self.until(lambda: text in self.text)

    async def hides(self, text):
        await self.until(lambda: text not in self.text)

    async def result(self):
        """What the screen returned, or KeyboardInterrupt."""
        return await asyncio.wait_for(self.task, PATIENCE)

    def is_restored(self):
        modes = ("1049", "1000", "2004")  # the other screen, the mouse, and bracketed paste
        last = self.written.rfind
        shown = last("\x1b[?25h") > last("\x1b[?25l")
        return shown and all(last(f"\x1b[?{m}l") > last(f"\x1b[?{m}h") >= 0 for m in modes)


@asynccontextmanager
async def running(screen, *arguments, size=(80, 24), encoding="utf-8", ascii_only=False):
    async def run():
        try:
            return await screen(*arguments, ascii_only=ascii_only, input=pipe, output=output)
        except KeyboardInterrupt:  # which would stop pytest
            return KeyboardInterrupt

    with create_pipe_input() as pipe:
        terminal = Emulator(pipe, size, encoding)
        output = Vt100_Output(terminal, terminal.size, term="xterm-256color", enable_cpr=False)
        terminal.task = asyncio.create_task(run())
        await terminal.until(lambda: terminal.text.strip() or terminal.task.done())
        try:
            yield terminal
        finally:
            if terminal.task.cancel():
                with suppress(asyncio.CancelledError):
                    await terminal.task
