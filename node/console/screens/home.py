"""The start screen's menus, each way through which ends in a command line."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol

from engines import GAMES, Listing
from engines.sentences import Sentence, all_of
from node.console.screens.history import TITLE
from node.console.screens.joining import BY_ADDRESS, Joining
from node.console.screens.plan import NewGame, option
from node.console.toolkit.menu import Item, Menu, Prompt, dotted
from node.console.toolkit.terminal import Action
from node.locales import LANGUAGES
from node.view.captions import duration, game_title, titled
from node.view.events import SavedGame, Sighting
from node.view.language import spoken
from node.view.lists import save_status
from protocol.text import read_whole_name

_PLAY = Sentence("start.play", "Play against bots")
_LANGUAGE = Sentence("start.language", "Language")
_LESSONS = Sentence("start.learn-detail", "five minutes of lessons, and a first game")
_NO_TABLES = Sentence(
    "start.no-tables", "None yet. A friend's table shows here as soon as it opens."
)


class MenuScreen(Protocol):
    def open(self, menu: Menu) -> None: ...
    def ask(self, prompt: Prompt) -> None: ...
    def show_rules(self, game: str) -> None: ...
    def show_history(self) -> None: ...
    def end(self, command: list[str]) -> None: ...
    def close(self) -> None: ...


class Home:
    def __init__(
        self,
        screen: MenuScreen,
        name: str,
        saves: Sequence[SavedGame],
        tables: Callable[[], Sequence[Sighting]],
        *,
        ascii_only: bool,
        has_web: bool,
    ) -> None:
        self.name = name
        self._screen, self._has_web = screen, has_web
        self._languages = {tag: tag if ascii_only else own for tag, own in LANGUAGES.items()}
        self._saves = sorted(saves, key=lambda save: (save.status != "unfinished", -save.played))
        self._joining = Joining(tables, lambda: self.name, self._opener, screen.ask, self._go)

    def menu(self) -> Menu:
        return Menu("", self._items, first=_PLAY)

    def _items(self) -> list[Item]:
        return [
            Item(Sentence("start.tables", "Tables on your network"), heading=True),
            *(self._joining.items() or [Item(_NO_TABLES)]),
            Item(""),
            Item(
                _PLAY,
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
            self._resume_item(),
            Item(
                TITLE,
                Sentence("start.history-detail", "your results, your record and replays"),
                self._screen.show_history,
            ),
            Item(
                Sentence("start.learn", "Learn a game"),
                _LESSONS,
                self._games(self._learn, among=lambda listing: bool(listing.lessons)),
            ),
            Item(
                Sentence("page.rules", "Rules"),
                Sentence("start.rules-detail", "how each game is played"),
                self._games(self._screen.show_rules),
            ),
            Item(Sentence("start.name", "Your name"), self.name, self._ask_name),
            Item(_LANGUAGE, dotted(*self._languages.values()), self._choose_language),
            Item(Sentence("start.quit", "Quit"), "", self._screen.close),
        ]

    def _resume_item(self) -> Item:
        label = Sentence("start.resume", "Resume a game")
        if not self._saves:
            return Item(label, Sentence("start.no-saves", "none yet"))
        detail = Sentence("start.all-finished", "none is unfinished")
        if unfinished := sum(save.status == "unfinished" for save in self._saves):
            detail = Sentence("start.unfinished", "{unfinished} unfinished", unfinished=unfinished)
        return Item(
            label, detail, self._opener(Sentence("start.saves", "Saved games"), self._saved)
        )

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
            return [go, *offers, Item(""), *plan.items(self._screen.ask)]

        self._screen.open(Menu(title, items))

    def _saved(self) -> list[Item]:
        return [self._save_item(save) for save in self._saves]

    def _save_item(self, save: SavedGame) -> Item:
        verb = "resume" if save.resumable else "replay"
        if not save.game:
            mend = partial(self._screen.end, [verb, str(save.path)]) if save.resumable else None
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
        return Item(
            game_title(save.game), detail, partial(self._screen.end, command), key=str(save.path)
        )

    def _ask_name(self) -> None:
        def rename(text: str) -> None:
            self.name = read_whole_name(text)

        self._screen.ask(
            Prompt(
                Sentence("start.name", "Your name"),
                Sentence("start.name-advice", "This is what the others will see."),
                rename,
                self.name,
            )
        )

    def _choose_language(self) -> None:
        """The screen ends with it, and is opened again in that language."""
        names = self._languages
        items = [Item(names[tag], "", partial(self._go, ["--lang", tag])) for tag in names]
        self._screen.open(Menu(_LANGUAGE, lambda: items, first=names[spoken()]))

    def _opener(self, title: str, items: Callable[[], list[Item]]) -> Action:
        return lambda: self._screen.open(Menu(title, items))

    def _go(self, command: list[str]) -> None:
        self._screen.end([*command, *option("--name", self.name)])
