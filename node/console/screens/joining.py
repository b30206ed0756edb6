"""The start screen's ways to somebody else's table."""

from collections.abc import Callable, Sequence
from functools import partial

from engines.sentences import Sentence
from node.console.screens.plan import PASSWORD, option
from node.console.toolkit.menu import Item, Prompt, dotted
from node.console.toolkit.terminal import Action
from node.net.addresses import parse_address
from node.view.captions import game_title, titled
from node.view.events import Sighting
from node.view.lists import seats_taken

BY_ADDRESS = Sentence("start.join", "Join by address")
_PRIVATE = Sentence("start.private", "password")


class Joining:
    def __init__(
        self,
        tables: Callable[[], Sequence[Sighting]],
        name: Callable[[], str],
        opener: Callable[[str, Callable[[], list[Item]]], Action],
        ask: Callable[[Prompt], None],
        go: Callable[[list[str]], None],
    ) -> None:
        self._tables, self._name = tables, name
        self._opener, self._ask, self._go = opener, ask, go

    def items(self) -> list[Item]:
        return [self._item(table) for table in self._tables()]

    def _item(self, table: Sighting) -> Item:
        state = Sentence("start.under-way", "under way") if table.started else seats_taken(table)
        detail = dotted(game_title(table.game), state, *[_PRIVATE] * table.locked)
        title = Sentence("start.table", "{host}'s table", host=table.host)
        ways = self._opener(titled(title, detail), partial(self._ways_in, table))
        return Item(title, detail, ways, key=table.table)

    def _ways_in(self, table: Sighting) -> list[Item]:
        def enter(*more: str) -> None:
            if not table.locked:
                self._join(table, *more)
                return
            advice = Sentence(
                "start.password-advice",
                "{host}'s table is private. Ask {host} for its password.",
                host=table.host,
            )
            self._ask(Prompt(PASSWORD, advice, partial(self._unlock, table, more), secret=True))

        sit = Sentence("start.sit", "Take a seat")
        watch = Item(
            Sentence("start.watch", "Watch"),
            Sentence("start.watch-detail", "you see only what is public"),
            partial(enter, "--watch"),
        )
        if table.started:
            whose = Sentence("start.sit-late", "a bot's, a lost player's or yours, if all allow it")
            return [watch, Item(sit, whose, partial(enter, "--seat"))]
        if table.taken < table.seats:
            return [
                Item(sit, Sentence("start.sit-as", "as {name}", name=self._name()), enter),
                watch,
            ]
        return [Item(sit, Sentence("start.full", "none is free")), watch]

    def _unlock(self, table: Sighting, more: Sequence[str], password: str) -> None:
        if not password:
            raise ValueError(
                Sentence("start.no-password", "type the password, or press Esc to go back")
            )
        self._join(table, *more, *option("--password", password))

    def _join(self, table: Sighting, *more: str) -> None:
        """The table may have moved since its menu was opened."""
        table = next((seen for seen in self._tables() if seen.table == table.table), table)
        self._go(["join", table.address, *option("--table", table.table), *more])

    def ask_address(self) -> None:
        def join(text: str) -> None:
            # People type or paste the whole line that the host's screen shows.
            pasted = text.replace('"', "").split()
            words = [word for word in pasted if word.lower() not in ("nodealer", "join")]
            if not words:
                raise ValueError(
                    Sentence("start.no-address", "type an address, or press Esc to go back")
                )
            parse_address(words[0])
            if words[1:] and (len(words) != 3 or words[1] != "--table"):
                raise ValueError(
                    Sentence(
                        "start.more-than-address",
                        "only `--table` and its id may follow the address",
                    )
                )
            self._go(["join", *words])

        advice = Sentence(
            "start.address-advice",
            "Type the address on the host's screen, such as 192.168.1.20 or 10.0.0.5:1884.",
        )
        self._ask(Prompt(BY_ADDRESS, advice, join))
