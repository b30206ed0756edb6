"""The start screen, which ends in the command line of what was chosen."""

import time
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from prompt_toolkit.document import Document
from prompt_toolkit.input import Input
from prompt_toolkit.output import Output

from engines import GAMES, Listing, rules_text
from engines.listing import BrokenGame
from engines.sentences import Sentence, all_of
from node.console.screens.history import TITLE, HistoryScreen
from node.console.screens.joining import BY_ADDRESS, Joining
from node.console.screens.pages import Page, rules_page
from node.console.screens.pending import Pending
from node.console.screens.plan import NewGame, option
from node.console.toolkit.canvas import Canvas
from node.console.toolkit.menu import Item, Menu, Prompt, dotted, draw_menu, draw_prompt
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
from node.locales import LANGUAGES
from node.view.captions import duration, game_title, titled
from node.view.events import SavedGame, Sighting
from node.view.history import History
from node.view.language import say, say_page, spoken
from node.view.lists import save_status
from protocol.text import read_whole_name

_LOGO = (
    "╭─╮ ╭─╮ ╭─┤ ╭─╮ ╭─╮ │ ╭─╮ ╭─╮",
    "│ │ │ │ │ │ ├─╯ ╭─┤ │ ├─╯ │  ",
    "╵ ╵ ╰─╯ ╰─╯ ╰─╴ ╰─╯ ╰ ╰─╴ ╵  ",
)
_ASCENDERS = "          ╷         ╷"
_MOTTO = Sentence("start.motto", "Board games for friends, with no dealer to trust.")
_LANGUAGE = Sentence("start.language", "Language")
_LESSONS = Sentence("start.learn-detail", "five minutes of lessons, and a first game")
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
        self._name, self._trouble, self._has_web = name, trouble, has_web
        self._languages = {tag: tag if ascii_only else name for tag, name in LANGUAGES.items()}
        self._saves = sorted(saves, key=lambda save: (save.status != "unfinished", -save.played))
        self._tables, self._history = tables, history
        self._joining = Joining(tables, lambda: self._name, self._opener, self._ask, self._go)
        self._menus = [Menu("", self._home, first=Sentence("start.play", "Play against bots"))]
        self._prompt: Prompt | None = None
        self._refusal = ""
        self._page: Page | None = None

    # The menus

    def _home(self) -> list[Item]:
        tables = self._joining.items()
        if unfinished := sum(save.status == "unfinished" for save in self._saves):
            saved = Sentence("start.unfinished", "{unfinished} unfinished", unfinished=unfinished)
        elif self._saves:
            saved = Sentence("start.all-finished", "none is unfinished")
        else:
            saved = Sentence("start.no-saves", "none yet")
        return [
            Item(Sentence("start.tables", "Tables on your network"), heading=True),
            *(
                tables
                or [
                    Item(
                        Sentence(
                            "start.no-tables",
                            "None yet. A friend's table shows here as soon as it opens.",
                        )
                    )
                ]
            ),
            Item(""),
            Item(
                Sentence("start.play", "Play against bots"),
                Sentence("start.play-detail", "or take turns at this keyboard"),
                self._games(self._play),
            ),
            Item(
                Sentence("start.host", "Host a table"),
                Sentence("start.host-detail", "for friends on this network"),
                self._games(self._host),
            ),
            Item(
                BY_ADDRESS,
                Sentence("start.join-detail", "if a friend's table does not show"),
                self._joining.ask_address,
            ),
            Item(
                Sentence("start.resume", "Resume a game"),
                saved,
                self._opener(Sentence("start.saves", "Saved games"), self._saved)
                if self._saves
                else None,
            ),
            Item(
                TITLE,
                Sentence("start.history-detail", "your results, your record and replays"),
                self._open_history,
            ),
            Item(
                Sentence("start.learn", "Learn a game"),
                _LESSONS,
                self._games(self._learn, among=lambda listing: bool(listing.lessons)),
            ),
            Item(
                Sentence("page.rules", "Rules"),
                Sentence("start.rules-detail", "how each game is played"),
                self._games(self._read),
            ),
            Item(Sentence("start.name", "Your name"), self._name, self._ask_name),
            Item(_LANGUAGE, dotted(*self._languages.values()), self._choose_language),
            Item(Sentence("start.quit", "Quit"), "", self._back),
        ]

    def _games(
        self, then: Callable[[str], None], among: Callable[[Listing], bool] = lambda listing: True
    ) -> Action:
        def item(game: str) -> Item:
            listing = GAMES[game]
            players = "-".join(map(str, sorted({listing.players[0], listing.players[-1]})))
            return Item(
                listing.title,
                dotted(
                    listing.blurb, Sentence("start.players", "{players} players", players=players)
                ),
                partial(then, game),
            )

        return self._opener(
            Sentence("start.which-game", "Which game?"),
            lambda: [item(game) for game in GAMES if among(GAMES[game])],
        )

    def _learn(self, game: str) -> None:
        self._go(["learn", game])

    def _play(self, game: str) -> None:
        is_first = GAMES[game].lessons and all(save.game != game for save in self._saves)
        offer = Item(
            Sentence("start.learn-first", "Learn it first"), _LESSONS, partial(self._learn, game)
        )
        self._set_up(
            NewGame("play", game, self._has_web),
            Sentence("start.play-game", "Play {game}", game=game_title(game)),
            Sentence("start.begin", "Start the game"),
            [offer] if is_first else [],
        )

    def _host(self, game: str) -> None:
        self._set_up(
            NewGame("host", game, self._has_web),
            Sentence("start.host-game", "Host {game}", game=game_title(game)),
            Sentence("start.open", "Open the table"),
        )

    def _set_up(self, plan: NewGame, title: str, verb: str, offers: Sequence[Item] = ()) -> None:
        def items() -> list[Item]:
            go = Item(verb, plan.summary(), lambda: self._go(plan.command()))
            return [go, *offers, Item(""), *plan.items(self._ask)]

        self._menus.append(Menu(title, items))

    def _read(self, game: str) -> None:
        try:
            text = say_page(rules_text(game))
        except BrokenGame as broken:
            text = say(broken.reason)
        self._page = rules_page(text.splitlines())

    def _open_history(self) -> None:
        busy = Sentence("history.reading", "Reading your games")
        self.above = Pending(self, busy, partial(self._history, self._name), HistoryScreen)

    def _saved(self) -> list[Item]:
        return [self._save_item(save) for save in self._saves]

    def _save_item(self, save: SavedGame) -> Item:
        verb = "resume" if save.resumable else "replay"
        if not save.game:
            mend = partial(self._end, [verb, str(save.path)]) if save.resumable else None
            return Item(save.path.name, save_status(save), mend, key=str(save.path))
        ago = Sentence("start.ago", "{played} ago", played=duration(time.time() - save.played))
        action = (
            Sentence("start.resume-it", "resume")
            if save.resumable
            else Sentence("start.replay-it", "replay")
        )
        status = [titled(save_status(save), action)] * (save.status != "unfinished")
        detail = dotted(*status, ago, all_of(save.names))
        command = [verb, str(save.path)]
        return Item(game_title(save.game), detail, partial(self._end, command), key=str(save.path))

    def _ask_name(self) -> None:
        def rename(text: str) -> None:
            self._name = read_whole_name(text)

        self._ask(
            Prompt(
                Sentence("start.name", "Your name"),
                Sentence("start.name-advice", "This is what the others will see."),
                rename,
                self._name,
            )
        )

    def _choose_language(self) -> None:
        """The screen ends with it, and is opened again in that language."""
        names = self._languages
        items = [Item(names[tag], "", partial(self._go, ["--lang", tag])) for tag in names]
        self._menus.append(Menu(_LANGUAGE, lambda: items, first=names[spoken()]))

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
        title_bar(canvas, [], self._name)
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
