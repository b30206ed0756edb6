"""The start screen, which ends in the command line of what was chosen."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from prompt_toolkit.document import Document
from prompt_toolkit.input import Input
from prompt_toolkit.output import Output

from engines import rules_text
from engines.listing import BrokenGame
from engines.sentences import Sentence
from node.console.screens.history import HistoryScreen
from node.console.screens.home import Home
from node.console.screens.pages import Page, rules_page
from node.console.screens.pending import Pending
from node.console.toolkit.canvas import Canvas
from node.console.toolkit.menu import Menu, Prompt, draw_menu, draw_prompt
from node.console.toolkit.terminal import Action, Screen, Terminal
from node.console.toolkit.widgets import (
    DIM,
    Row,
    Span,
    key_hint,
    paragraph,
    put_row,
    put_rows,
    spaced,
    title_bar,
)
from node.failure import Failure
from node.view.events import SavedGame, Sighting
from node.view.history import History
from node.view.language import say, say_page

_LOGO = (
    "╭─╮ ╭─╮ ╭─┤ ╭─╮ ╭─╮ │ ╭─╮ ╭─╮",
    "│ │ │ │ │ │ ├─╯ ╭─┤ │ ├─╯ │  ",
    "╵ ╵ ╰─╯ ╰─╯ ╰─╴ ╰─╯ ╰ ╰─╴ ╵  ",
)
_ASCENDERS = "          ╷         ╷"
_MOTTO = Sentence("start.motto", "Board games for friends, with no dealer to trust.")
_WIDTH = 76
_TALLEST = 26


async def choose(
    name: str,
    saves: Sequence[SavedGame],
    tables: Callable[[], Sequence[Sighting]],
    history: Callable[[str], History],
    *,
    ascii_only: bool,
    trouble: str = "",
    has_web: bool = False,
    input: Input | None = None,
    output: Output | None = None,
) -> list[str] | None:
    """The arguments to run, or None to quit. Raises KeyboardInterrupt on Ctrl-C.

    `trouble` is what the last choice came to.
    """
    screen = StartScreen(
        name, saves, tables, history, trouble, ascii_only=ascii_only, has_web=has_web
    )
    await Terminal(screen, ascii_only, input, output).run()
    return screen.command


class StartScreen(Screen):
    pasted_newline = " "

    def __init__(
        self,
        name: str,
        saves: Sequence[SavedGame],
        tables: Callable[[], Sequence[Sighting]],
        history: Callable[[str], History],
        trouble: str = "",
        *,
        ascii_only: bool = False,
        has_web: bool = False,
    ) -> None:
        """`history` gives that of the player of a name, and may be slow."""
        super().__init__()
        self.command: list[str] | None = None
        self._tables, self._history, self._trouble = tables, history, trouble
        self._home = Home(self, name, saves, tables, ascii_only=ascii_only, has_web=has_web)
        self._menus = [self._home.menu()]
        self._prompt: Prompt | None = None
        self._refusal = ""
        self._page: Page | None = None

    # What a menu can lead to

    def open(self, menu: Menu) -> None:
        self._menus.append(menu)

    def ask(self, prompt: Prompt) -> None:
        self._prompt, self._refusal = prompt, ""
        self.buffer.reset(Document(prompt.text))

    def show_rules(self, game: str) -> None:
        try:
            text = say_page(rules_text(game))
        except BrokenGame as broken:
            text = say(broken.reason)
        self._page = rules_page(text.splitlines())

    def show_history(self) -> None:
        busy = Sentence("history.reading", "Reading your games")
        self.above = Pending(self, busy, partial(self._history, self._home.name), HistoryScreen)

    def end(self, command: list[str]) -> None:
        self.command, self.finished = command, True

    # Keys and clicks

    def takes_text(self) -> bool:
        return self._prompt is not None

    def actions(self) -> Mapping[str, Action]:
        menu = self._menus[-1]
        if self._prompt:
            return {"enter": partial(self._answer, self._prompt), "escape": self._back}
        if self._page:
            return {**self._page.actions(), "enter": self._back, "escape": self._back}
        return {
            **dict.fromkeys(("up", "s-tab"), partial(menu.move, -1)),
            **dict.fromkeys(("down", "tab"), partial(menu.move, 1)),
            **dict.fromkeys(("enter", "space"), menu.choose),
            **dict.fromkeys(("escape", "c-d"), self._back),
            "left": partial(menu.turn, -1),
            "right": partial(menu.turn, 1),
        }

    def click(self, target: str) -> None:
        self._menus[-1].click(target)

    def scroll(self, rows: int) -> None:
        if self._page:
            self._page.scroll(rows)
        elif not self._prompt:
            self._menus[-1].move(1 if rows > 0 else -1)

    def _answer(self, prompt: Prompt) -> None:
        try:
            prompt.accept(self.buffer.text)
            self._prompt = None
        except (ValueError, Failure) as reason:
            self._refusal = reason.args[0]

    def _back(self) -> None:
        if self._prompt or self._page:
            self._prompt = self._page = None
        elif len(self._menus) > 1:
            self._menus.pop()
        else:
            self.finished = True

    # Drawing

    def moment(self) -> object:
        return tuple(self._tables())

    def draw(self, canvas: Canvas) -> None:
        title_bar(canvas, [], self._home.name)
        if self._page:
            canvas.paste(0, 1, self._page.draw(canvas.width, canvas.height - 1, canvas.height - 1))
            return
        cells = min(_WIDTH, canvas.width)
        left, top = (canvas.width - cells) // 2, 1 + max(0, canvas.height - _TALLEST) // 2
        head = self._head(cells, roomy=canvas.height >= 20)
        put_rows(canvas, left, top, head)
        top += len(head)
        body = Canvas(cells, max(0, canvas.height - 2 - top))
        if self._prompt:
            text, cursor = self.buffer.text, self.buffer.cursor_position
            draw_prompt(body, self._prompt, text, cursor, self._refusal)
        else:
            draw_menu(body, self._menus[-1].items(), self._menus[-1].selected())
        canvas.paste(left, top, body)
        put_row(canvas, left, canvas.height - 1, spaced(self._key_hints(), "   "))

    def _head(self, cells: int, roomy: bool) -> list[Row]:
        logo: list[Row] = [[Span(line, "class:accent bold")] for line in (_ASCENDERS, *_LOGO)]
        rows = [*logo, [Span(say(_MOTTO), DIM)], []] if roomy else []
        title = self._prompt.title if self._prompt else self._menus[-1].title
        if self._trouble and not title:
            return [
                *rows[:-2],
                *paragraph(f"× {say(self._trouble)}", cells, "class:bad bold", 2),
                [],
            ]
        return [*rows, [Span(say(title), "class:title")], []] if title else rows

    def _key_hints(self) -> list[Row]:
        if self._prompt:
            return [
                key_hint("Enter", Sentence("start.done", "done")),
                key_hint("Esc", Sentence("start.back", "back"), "escape"),
            ]
        item = self._menus[-1].selected()
        use = (
            key_hint("← →", Sentence("start.change", "change"), "right")
            if item and item.turn
            else key_hint("Enter", Sentence("start.choose", "choose"))
        )
        leave = key_hint(
            "Esc",
            Sentence("start.back", "back")
            if len(self._menus) > 1
            else Sentence("start.leave", "quit"),
            "escape",
        )
        return [
            key_hint("↑ ↓", Sentence("start.move", "move"), "down"),
            use,
            leave,
            [Span(say(Sentence("start.mouse", "or use the mouse")), DIM)],
        ]
