"""The start screen, which ends in the command line of what was chosen."""

import time
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from prompt_toolkit.document import Document
from prompt_toolkit.input import Input
from prompt_toolkit.output import Output

from engines import GAMES, rules_text
from engines.english import listed
from node.console.screens.pages import Page, rules_page
from node.console.screens.plan import Plan, option
from node.console.toolkit.canvas import Canvas
from node.console.toolkit.menu import Item, Menu, Prompt, draw_menu, draw_prompt
from node.console.toolkit.terminal import Action, Screen, Terminal
from node.console.toolkit.widgets import (
    DIM,
    Row,
    Span,
    key_hint,
    put_row,
    put_rows,
    spaced,
    title_bar,
)
from node.failure import Failure
from node.net.addresses import parse_address
from node.view.captions import duration, game_title
from node.view.events import SavedGame, Sighting
from protocol.text import read_name

_LOGO = (
    "╭─╮ ╭─╮ ╭─┤ ╭─╮ ╭─╮ │ ╭─╮ ╭─╮",
    "│ │ │ │ │ │ ├─╯ ╭─┤ │ ├─╯ │  ",
    "╵ ╵ ╰─╯ ╰─╯ ╰─╴ ╰─╯ ╰ ╰─╴ ╵  ",
)
_ASCENDERS = "          ╷         ╷"
_MOTTO = "Board games for friends, with no dealer to trust."
_WIDTH = 76
_TALLEST = 26


async def choose(
    name: str,
    saves: Sequence[SavedGame],
    tables: Callable[[], Sequence[Sighting]],
    *,
    ascii_only: bool,
    input: Input | None = None,
    output: Output | None = None,
) -> list[str] | None:
    """The arguments to run, or None to quit. Raises KeyboardInterrupt on Ctrl-C."""
    screen = StartScreen(name, saves, tables)
    await Terminal(screen, ascii_only, input, output).run()
    return screen.command


class StartScreen(Screen):
    def __init__(
        self, name: str, saves: Sequence[SavedGame], tables: Callable[[], Sequence[Sighting]]
    ) -> None:
        super().__init__()
        self.command: list[str] | None = None
        self._name = name
        self._saves = sorted(saves, key=lambda save: (save.status != "unfinished", -save.played))
        self._tables = tables
        self._menus = [Menu("", self._home, first="Play against bots")]
        self._prompt: Prompt | None = None
        self._refusal = ""
        self._page: Page | None = None

    # The menus

    def _home(self) -> list[Item]:
        tables = [self._table_item(table) for table in self._tables()]
        unfinished = sum(save.status == "unfinished" for save in self._saves)
        saved = f"{unfinished} unfinished" if self._saves else "none yet"
        return [
            Item("Tables on your network", heading=True),
            *(tables or [Item("None yet. A friend's table shows here as soon as it opens.")]),
            Item(""),
            Item("Play against bots", "or take turns at this keyboard", self._games(self._play)),
            Item("Host a table", "for friends on this network", self._games(self._host)),
            Item("Join by address", "if a friend's table does not show", self._ask_address),
            Item(
                "Resume a game",
                saved,
                self._opener("Saved games", self._saved) if self._saves else None,
            ),
            Item("Rules", "how each game is played", self._games(self._read)),
            Item("Your name", self._name, self._ask_name),
            Item("Quit", "", self._back),
        ]

    def _table_item(self, table: Sighting) -> Item:
        state = "under way" if table.started else f"{table.taken} of {table.seats} seats taken"
        detail = f"{game_title(table.game)} · {state}{' · password' * table.locked}"
        title = f"{table.host}'s table"
        ways = self._opener(f"{title}: {detail}", partial(self._ways_in, table))
        return Item(title, detail, ways, key=table.table)

    def _ways_in(self, table: Sighting) -> list[Item]:
        def enter(*more: str) -> None:
            if not table.locked:
                self._join(table, *more)
                return
            advice = f"{table.host}'s table is private. Ask {table.host} for its password."
            self._ask(Prompt("Password", advice, partial(self._unlock, table, more), secret=True))

        free = not table.started and table.taken < table.seats
        return [
            Item(
                "Take a seat",
                f"as {self._name}" if free else "none is free",
                enter if free else None,
            ),
            Item("Watch", "you see only what is public", partial(enter, "--watch")),
        ]

    def _unlock(self, table: Sighting, more: Sequence[str], password: str) -> None:
        if not password:
            raise ValueError("type the password, or press Esc to go back")
        self._join(table, *more, *option("--password", password))

    def _join(self, table: Sighting, *more: str) -> None:
        """The table may have moved since its menu was opened."""
        table = next((seen for seen in self._tables() if seen.table == table.table), table)
        self._go(["join", table.address, *option("--table", table.table), *more])

    def _games(self, then: Callable[[str], None]) -> Action:
        def item(game: str) -> Item:
            listing = GAMES[game]
            players = "-".join(map(str, sorted({listing.players[0], listing.players[-1]})))
            return Item(listing.title, f"{listing.blurb} · {players} players", partial(then, game))

        return self._opener("Which game?", lambda: [item(game) for game in GAMES])

    def _play(self, game: str) -> None:
        self._set_up(Plan("play", game), f"Play {game_title(game)}", "Start the game")

    def _host(self, game: str) -> None:
        self._set_up(Plan("host", game), f"Host {game_title(game)}", "Open the table")

    def _set_up(self, plan: Plan, title: str, verb: str) -> None:
        def items() -> list[Item]:
            go = Item(verb, plan.summary(), lambda: self._go(plan.command()))
            return [go, Item(""), *plan.items(self._ask)]

        self._menus.append(Menu(title, items))

    def _read(self, game: str) -> None:
        self._page = rules_page(rules_text(game).splitlines())

    def _saved(self) -> list[Item]:
        return [self._save_item(save) for save in self._saves]

    def _save_item(self, save: SavedGame) -> Item:
        verb = "resume" if save.resumable else "replay"
        if not save.game:
            mend = partial(self._end, [verb, str(save.path)]) if save.resumable else None
            return Item(save.path.name, save.status, mend, key=str(save.path))
        status = "" if save.status == "unfinished" else f"{save.status}: {verb} · "
        detail = f"{status}{duration(time.time() - save.played)} ago · {listed(save.names)}"
        command = [verb, str(save.path)]
        return Item(game_title(save.game), detail, partial(self._end, command), key=str(save.path))

    def _ask_address(self) -> None:
        def join(text: str) -> None:
            # People type or paste the whole line that the host's screen shows.
            pasted = text.replace('"', "").split()
            words = [word for word in pasted if word.lower() not in ("nodealer", "join")]
            if not words:
                raise ValueError("type an address, or press Esc to go back")
            parse_address(words[0])
            if words[1:] and (len(words) != 3 or words[1] != "--table"):
                raise ValueError("only `--table` and its id may follow the address")
            self._go(["join", *words])

        advice = "Type the address on the host's screen, such as 192.168.1.20 or 10.0.0.5:1884."
        self._ask(Prompt("Join by address", advice, join))

    def _ask_name(self) -> None:
        def rename(text: str) -> None:
            self._name = read_name(text)

        self._ask(Prompt("Your name", "This is what the others will see.", rename, self._name))

    def _opener(self, title: str, items: Callable[[], list[Item]]) -> Action:
        return lambda: self._menus.append(Menu(title, items))

    def _ask(self, prompt: Prompt) -> None:
        self._prompt, self._refusal = prompt, ""
        self.buffer.reset(Document(prompt.text))

    def _go(self, command: list[str]) -> None:
        self._end([*command, *option("--name", self._name)])

    def _end(self, command: list[str]) -> None:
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
            self._refusal = str(reason)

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
        title_bar(canvas, [], self._name)
        if self._page:
            canvas.paste(0, 1, self._page.draw(canvas.width, canvas.height - 1, canvas.height - 1))
            return
        cells = min(_WIDTH, canvas.width)
        left, top = (canvas.width - cells) // 2, 1 + max(0, canvas.height - _TALLEST) // 2
        head = self._head(roomy=canvas.height >= 20)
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

    def _head(self, roomy: bool) -> list[Row]:
        logo: list[Row] = [[Span(line, "class:accent bold")] for line in (_ASCENDERS, *_LOGO)]
        rows = [*logo, [Span(_MOTTO, DIM)], []] if roomy else []
        title = self._prompt.title if self._prompt else self._menus[-1].title
        return [*rows, [Span(title, "class:title")], []] if title else rows

    def _key_hints(self) -> list[Row]:
        if self._prompt:
            return [key_hint("Enter", "done"), key_hint("Esc", "back", "escape")]
        item = self._menus[-1].selected()
        use = (
            key_hint("← →", "change", "right")
            if item and item.turn
            else key_hint("Enter", "choose")
        )
        leave = key_hint("Esc", "back" if len(self._menus) > 1 else "quit", "escape")
        return [key_hint("↑ ↓", "move", "down"), use, leave, [Span("or use the mouse", DIM)]]
