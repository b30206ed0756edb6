"""Shows canvases on the whole terminal, and hands keys and clicks to whatever drew them."""

import asyncio
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from itertools import groupby

from prompt_toolkit import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.clipboard import DummyClipboard
from prompt_toolkit.data_structures import Point
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.input import Input
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import BufferControl, Layout, UIContent, Window
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType
from prompt_toolkit.output import ColorDepth, Output
from prompt_toolkit.styles import Style

from node.console.toolkit.canvas import Canvas, Cell
from node.console.toolkit.keys import mend_keys
from node.console.toolkit.text import ascii_drawing, encodable, harmless
from node.console.toolkit.theme import STYLES

Action = Callable[[], None]
PRESS = "press:"  # a target that stands for a key, such as "press:f1"

_KEYS = (
    *("up", "down", "left", "right", "pageup", "pagedown", "home", "end"),
    *("enter", "space", "tab", "s-tab", "escape", "c-d", "c-n", "c-p"),
    *("f1", "f2", "f3", "f4", "f5", "f6"),
    *"123456",
)
_WHEEL = {MouseEventType.SCROLL_UP: -3, MouseEventType.SCROLL_DOWN: 3}
_LINE_BREAK = re.compile(r"(?<![ \t;])[ \t;]*[\r\n]\s*")
_TICK = 0.125  # seconds
_ESCAPE_WAIT = 0.05  # seconds in which Escape may yet turn out to begin another key


class Screen(ABC):
    """What is on the terminal, and what it does when touched."""

    pasted_newline = "; "

    def __init__(self) -> None:
        self.buffer = Buffer(multiline=False, read_only=Condition(lambda: not self.takes_text()))
        self.finished = False
        self.above: Screen | None = None  # it has the terminal until it is finished

    @property
    def front(self) -> "Screen":
        return self.above.front if self.above and not self.above.finished else self

    @abstractmethod
    def draw(self, canvas: Canvas) -> None: ...

    @abstractmethod
    def actions(self) -> Mapping[str, Action]:
        """By the names of the keys that mean something just now. The others edit the buffer."""

    def close(self) -> None:
        """Also stops any work that it has under way."""
        self.finished = True

    def click(self, target: str) -> None:
        """On a target other than a key's."""
        return

    def scroll(self, rows: int) -> None:
        return

    def takes_text(self) -> bool:
        return True

    def moment(self) -> object:
        """Polled several times a second: the screen is drawn again when this changes."""
        return None


class Terminal(BufferControl):
    """A buffer control, so that prompt-toolkit's keys edit the line, but drawn from a canvas."""

    def __init__(
        self, screen: Screen, ascii_only: bool, input: Input | None, output: Output | None
    ) -> None:
        super().__init__(screen.buffer)
        self._first = screen
        self._ascii_only = ascii_only
        self._canvas = Canvas(0, 0)
        self._error: BaseException | None = None
        self._app: Application[None] = Application(
            Layout(Window(self, always_hide_cursor=Condition(lambda: not self._canvas.cursor))),
            style=Style.from_dict(STYLES),
            include_default_pygments_style=False,
            key_bindings=self._bindings(),
            clipboard=DummyClipboard(),  # or one player could paste what another had cut
            color_depth=ColorDepth.from_env(),  # which reads NO_COLOR
            full_screen=True,
            mouse_support=True,
            min_redraw_interval=0.02,
            input=input,
            output=output,
        )
        self._app.ttimeoutlen = self._app.timeoutlen = _ESCAPE_WAIT

    @property
    def _screen(self) -> Screen:
        return self._first.front

    async def run(self) -> None:
        """Until the screen is finished. Raises KeyboardInterrupt on Ctrl-C."""
        try:
            await self._app.run_async(self._begin, set_exception_handler=False, handle_sigint=False)
        except EOFError:  # the terminal has gone
            return
        if self._error:
            raise self._error

    def redraw(self) -> None:
        self._app.invalidate()

    def bell(self) -> None:
        self._app.output.bell()

    def close(self, error: BaseException | None = None) -> None:
        """The error is raised by `run`, once the terminal is as it was."""
        self._first.finished = True
        self._error = self._error or error
        if self._app.future and not self._app.future.done():
            self._app.exit()

    @contextmanager
    def _guard(self) -> Iterator[None]:
        """prompt-toolkit would print an error over the screen, and carry on."""
        try:
            yield
        except Exception as error:
            self.close(error)
        self.buffer = self._screen.buffer
        if self._first.finished:
            self.close()

    def _begin(self) -> None:
        self._app.create_background_task(self._keep_time())

    async def _keep_time(self) -> None:
        shown = None
        while True:
            with self._guard():
                if (moment := (self._screen.moment(), self._screen)) != shown:
                    shown = moment
                    self.redraw()
            await asyncio.sleep(_TICK)

    def _bindings(self) -> KeyBindings:
        bindings = KeyBindings()
        for key in _KEYS:
            self._bind(bindings, key)
        bindings.add("c-c", eager=True)(lambda _: self.close(KeyboardInterrupt()))
        bindings.add("c-z")(lambda event: event.app.suspend_to_background())
        bindings.add(Keys.Any, filter=Condition(lambda: self.buffer.read_only()))(lambda _: None)
        bindings.add(Keys.BracketedPaste)(self._paste)
        mend_keys(bindings)
        return bindings

    def _bind(self, bindings: KeyBindings, key: str) -> None:
        meant = Condition(lambda: key in self._screen.actions())
        bindings.add(key, filter=meant)(lambda _: self._press(key))

    def _press(self, key: str) -> None:
        with self._guard():
            if action := self._screen.actions().get(key):
                action()
        self._draw(self._canvas.width, self._canvas.height)

    def _paste(self, event: KeyPressEvent) -> None:
        """A line break at the end is dropped, so that a pasted command is still that command."""
        text = event.data.rstrip() if self.buffer.text else event.data.strip()
        self.buffer.insert_text(harmless(_LINE_BREAK.sub(self._screen.pasted_newline, text)))

    def mouse_handler(self, mouse_event: MouseEvent) -> object:
        x, y = mouse_event.position
        kind, button = mouse_event.event_type, mouse_event.button
        with self._guard():
            if kind in _WHEEL:
                self._screen.scroll(_WHEEL[kind])
            elif kind == MouseEventType.MOUSE_DOWN and button == MouseButton.LEFT:
                self._click(_target_at(self._canvas, x, y))
            else:
                return NotImplemented  # which spares a redraw
        return None

    def _click(self, target: str | None) -> None:
        if target and target.startswith(PRESS):
            self._press(target.removeprefix(PRESS))
        elif target:
            self._screen.click(target)
            self._draw(self._canvas.width, self._canvas.height)

    def _draw(self, width: int, height: int) -> Canvas:
        """Also done unseen after a key, as the next may come before the terminal is redrawn."""
        self._canvas = Canvas(width, height)
        with self._guard():
            if not self._first.finished:
                self._screen.draw(self._canvas)
        return self._canvas

    def create_content(self, width: int, height: int, preview_search: bool = False) -> UIContent:
        canvas = self._draw(width, height)
        rows = [self._fragments(row) for row in canvas.rows]
        x, y = canvas.cursor or (0, 0)
        before = sum(len(cell.text) for cell in canvas.rows[y][:x])
        return UIContent(rows.__getitem__, height, cursor_position=Point(before, y))

    def _fragments(self, row: list[Cell]) -> StyleAndTextTuples:
        encoding = self._app.output.encoding()
        fragments: StyleAndTextTuples = []
        for style, cells in groupby(row, lambda cell: cell.style):
            text = "".join(cell.text for cell in cells)
            text = ascii_drawing(text) if self._ascii_only else text
            fragments.append((style, encodable(text, encoding)))
        return fragments


def _target_at(canvas: Canvas, index: int, y: int) -> str | None:
    """prompt-toolkit counts along a row in characters, not in cells."""
    for cell in canvas.rows[y] if y < canvas.height else ():
        index -= len(cell.text)
        if index < 0:
            return cell.target
    return None
