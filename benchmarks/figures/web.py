"""Three guests in Chromium at a hosting terminal's table. Needs Linux's /proc.

The host's moves are timed, from being typed until a spectator's `--json` has written them, and
until the last of the three pages has changed its board for them.
"""

import json
import re
import statistics
import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from queue import Empty, Queue
from random import Random
from typing import Any

from playwright.sync_api import Browser

from benchmarks.browser import Visitor, chromium
from benchmarks.figures.report import Row, Run
from benchmarks.figures.sessions import command
from engines import GAMES
from node.failure import Failure

FRAME_MS = 1000 / 60
LOAD_KB, GUESTS_MB = 200, 60
ROUNDS = 10  # of My Shelfie, in which no shelf is filled
PAUSE_SECONDS = 0.3  # before each move, so that it meets a machine at rest
PATIENCE_SECONDS = 240

_STOPWATCH = """
window.timed = []; window.received = 0;
let [arrived, latest] = [null, "{}"];
window.table = () => JSON.parse(latest);
window.WebSocket = class extends WebSocket {
    constructor(url) {
        super(url);
        this.addEventListener("message", ({ data }) => {
            window.received += data.length;  // it is ASCII
            if (data.startsWith('{"type":"table"')) [arrived, latest] = [Date.now(), data];
        });
    }
};
new MutationObserver((changes) => {
    const isOnBoard = ({ target }) => target.parentElement?.closest("#board");
    if (changes.some(isOnBoard)) window.timed.push([arrived, Date.now()]);
}).observe(document, { subtree: true, childList: true, attributes: true });
"""
_AWAITS_THE_HOST = "() => table().view.tableau.board.mover === 0 && app.ariaBusy == 'false'"
_LOADED = """() => performance.getEntries().reduce((sum, e) => sum + (e.transferSize ?? 0), 0)
    + window.received"""


class _Node:
    def __init__(self, folder: Path, line: str) -> None:
        words = command(folder, *line.split(), "--json")
        self._process = subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._events: Queue[dict[str, Any]] = Queue()
        threading.Thread(target=self._read, daemon=True).start()

    def expect(self, kind: str, **fields: object) -> dict[str, Any]:
        """It has `at`, the time when it came."""
        try:
            while True:
                event = self._events.get(timeout=PATIENCE_SECONDS)
                if event["event"] == kind and fields.items() <= event.items():
                    return event
        except Empty:
            raise Failure(f"no `{kind}` came from {self._process.args!r}") from None

    def type(self, line: str) -> None:
        assert self._process.stdin
        self._process.stdin.write(f"{line}\n".encode())
        self._process.stdin.flush()

    def megabytes(self) -> float:
        status = Path(f"/proc/{self._process.pid}/status").read_text(encoding="utf-8")
        return int(re.findall(r"VmRSS:\s*(\d+)", status)[0]) * 1024 / 1e6

    def close(self) -> None:
        self._process.kill()
        self._process.wait()

    def _read(self) -> None:
        for line in self._process.stdout or ():
            self._events.put({"at": time.time(), **json.loads(line)})


def rows(run: Run) -> Iterator[Row]:
    with chromium() as browser:
        for game in run.games:
            yield _first_load(browser, run.folder, game)
        tables = [_with_guests(browser, run.folder / f"{n}") for n in range(run.times(3))]
    delays = [delay for timed, _ in tables for delay in timed]
    terminal, arrived, shown = map(statistics.median, zip(*delays, strict=True))
    yield Row(
        "My Shelfie: a move, from being typed until three guests' pages show it",
        f"{shown:.1f} ms, the median of {len(delays)}; it has reached them in {arrived:.1f} ms",
        f"twice the {terminal:.1f} ms to a terminal node, plus a frame",
        shown <= 2 * terminal + FRAME_MS,
    )
    served, alone = statistics.median(size for _, size in tables), _with_bots(run.folder)
    yield Row(
        f"The server and three guests: RSS after {ROUNDS} rounds, against a host with three bots",
        f"{served - alone:+.0f} MB ({served:.0f} against {alone:.0f})",
        f"under {GUESTS_MB} MB",
        served - alone < GUESTS_MB,
    )


def _visitor(browser: Browser, url: str) -> Visitor:
    visitor = Visitor(browser, "about:blank")
    visitor.context.add_init_script(_STOPWATCH)
    visitor.page.goto(url)
    return visitor


def _first_load(browser: Browser, folder: Path, game: str) -> Row:
    with closing(_Node(folder, f"play {game} --level random --web 0")) as node:
        url = node.expect("web")["url"]
        node.expect("turn")
        with (visitor := _visitor(browser, url)).context:
            visitor.due()
            size = visitor.page.evaluate(_LOADED) / 1000
    figure = f"{GAMES[game].title}: the first load, with the messages up to a move"
    return Row(figure, f"{size:.0f} KB", f"under {LOAD_KB} KB", size < LOAD_KB)


def _with_guests(browser: Browser, folder: Path) -> tuple[list[tuple[float, ...]], float]:
    """For each move, the milliseconds to the terminal, to the sockets, and to the boards."""
    with ExitStack() as stack:
        hosting = "host shelfie --players 4 --port 0 --web 0"
        host = stack.enter_context(closing(_Node(folder, hosting)))
        invite, address = host.expect("web")["invite"], host.expect("listening")["address"]
        watcher = stack.enter_context(closing(_Node(folder, f"join {address} --watch")))
        guests = [_visitor(browser, invite) for _ in range(3)]
        for seat, guest in enumerate(guests, 1):
            stack.enter_context(guest.context)
            guest.sit_down(f"Guest{seat}")
            guest.page.wait_for_function(f"() => table().seats?.[{seat}]?.name")
        watcher.expect("start")
        for guest in guests:
            guest.page.wait_for_function("() => table().view.tableau")
            guest.stop_questions()
        delays, rng = [], Random(0)
        tableau = guests[0].page.wait_for_function("() => table().view.tableau").json_value()
        first = tableau["board"]["first"]
        for turn in range(first, first + 4 * ROUNDS):
            if turn % 4:
                _take_turn(guests[turn % 4 - 1], rng)
                continue
            line = host.expect("turn")["moves"][0]
            for guest in guests:
                guest.page.wait_for_function(_AWAITS_THE_HOST)
                guest.page.evaluate("timed = []")
            time.sleep(PAUSE_SECONDS)
            typed = time.time()
            host.type(line)
            heard = watcher.expect("move", seat=0)["at"]
            time.sleep(PAUSE_SECONDS)
            times = [g.page.wait_for_function("() => timed[0]").json_value() for g in guests]
            # A page's clock counts whole milliseconds.
            last = (max(column) + 0.5 - 1000 * typed for column in zip(*times, strict=True))
            delays.append((1000 * (heard - typed), *last))
        return delays, host.megabytes()


def _take_turn(guest: Visitor, rng: Random) -> None:
    guest.move(rng)
    guest.page.wait_for_function("() => !table().my_turn")


def _with_bots(folder: Path) -> float:
    with closing(
        _Node(folder, "host shelfie --players 4 --bots 3 --level random --port 0")
    ) as host:
        for _ in range(ROUNDS):
            host.type(host.expect("turn")["moves"][0])
        return host.megabytes()
