"""The system's Chromium, kept to this machine, and a person who uses a page by taps alone."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from random import Random
from typing import Any, NamedTuple

from playwright.sync_api import Browser, Locator, ViewportSize, sync_playwright
from playwright.sync_api import TimeoutError as PageTimeout

PROGRAM = shutil.which("chromium") or shutil.which("chromium-browser")
PHONE, LAPTOP = ViewportSize(width=360, height=640), ViewportSize(width=1280, height=800)
PATIENCE = 240_000  # ms: a first start compiles its game, perhaps on a busy machine

_ONLY_LOOPBACK = (
    "--disable-background-networking",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)
_MOST_PICKS = 6  # for one move, before it is given up
_SENDING_MS = 3000

# Whether the page wants something of its person, once it has answered the last tap.
_DUE = """() => {
    const has = (selector) => document.querySelector(selector);
    if (has("#app[aria-busy=true]")) return null;
    if (has(".result")) return { isOver: true };
    const lit = document.querySelectorAll("[data-lit]:not([data-chosen])").length;
    const [sheet, canConfirm, canGoBack] = ["dialog[open]", "[data-confirm]:enabled", "[data-back]"]
        .map((selector) => !!has(selector));
    return (sheet || lit || canGoBack) && { isOver: false, sheet, lit, canConfirm, canGoBack };
}"""
_WATCH_FOR_A_MOVE = """() => {
    window.isSent = false;
    const send = (window.plainSend ??= WebSocket.prototype.send);
    WebSocket.prototype.send = function (text) {
        window.isSent ||= JSON.parse(text).type === "submit";
        send.call(this, text);
    };
}"""
# Where a finger could touch it: its middle, unless that is under something else.
_SPOT = """([selector, index]) => {
    const target = document.querySelectorAll(selector)[index];
    const isBehind = document.querySelector("dialog[open]") && !target?.closest("dialog");
    if (!target || isBehind || target.closest("[inert]")) return null;
    target.scrollIntoView({ block: "nearest", inline: "nearest" });
    const { x, y, width, height } = target.getBoundingClientRect();
    const shares = [0.5, 0.2, 0.8];
    const spots = shares.flatMap((a) => shares.map((b) => [x + a * width, y + b * height]));
    const hit = (spot) => document.elementFromPoint(...spot)?.closest("button, [data-pick]");
    return spots.find((spot) => hit(spot) === target) ?? `out of reach: ${target.outerHTML}`;
}"""


class Due(NamedTuple):
    is_over: bool
    has_sheet: bool = False  # a question, or what a tap opened as the board changed under it
    lit: int = 0
    can_confirm: bool = False
    can_go_back: bool = False


@contextmanager
def chromium() -> Iterator[Browser]:
    if not PROGRAM:
        raise FileNotFoundError("Chromium is not installed")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=PROGRAM, args=_ONLY_LOOPBACK)
        try:
            yield browser
        finally:
            browser.close()


class Visitor:
    """A device of its own, with its own storage. `faults` has its page's errors."""

    def __init__(
        self, browser: Browser, url: str, size: ViewportSize = PHONE, **settings: Any
    ) -> None:
        usual: dict[str, Any] = {"has_touch": True, "locale": "en", "reduced_motion": "reduce"}
        self.context = browser.new_context(viewport=size, **usual | settings)
        self.context.set_default_timeout(PATIENCE)
        self.page = self.context.new_page()
        self.faults: list[str] = []
        self.page.on("pageerror", lambda error: self.faults.append(error.stack or error.message))
        self.page.on(
            "console", lambda line: self.faults.append(line.text) if "Policy" in line.text else None
        )
        self.page.goto(url)

    def button(self, name: str) -> Locator:
        return self.page.get_by_role("button", name=name, exact=True)

    def choose(self, action: str) -> None:
        """From the menu."""
        self.button("Menu").tap()
        self.page.get_by_role("dialog").get_by_role("button", name=action, exact=True).tap()

    def stop_questions(self) -> None:
        self.choose("Stop asking before costly moves")
        self.page.get_by_text("You will not be asked").first.wait_for(state="attached")

    def sit_down(self, name: str) -> None:
        self.page.locator("[name=name]").fill(name)
        self.page.locator("[value=sit]").tap()
        self.page.wait_for_url("**/s/*")

    def due(self) -> Due:
        """Waits until there is something to tap, or the game is over."""
        return Due(*self.page.wait_for_function(_DUE, polling=20).json_value().values())

    def tap(self, selector: str, index: int = 0) -> None:
        """Nothing is tapped if it has gone meanwhile, or a sheet has come in front of it."""
        spot = self.page.evaluate(_SPOT, [selector, index])
        if isinstance(spot, str):
            raise LookupError(spot)
        if spot:
            self.page.touchscreen.tap(*spot)

    def pick(self, rng: Random) -> bool:
        """Taps lit targets until they make a whole move. Returns False once the game is over."""
        picks = 0
        while not (due := self.due()).is_over:
            if due.has_sheet:
                self.tap(".question .main, .sheet > header button")
            elif due.can_confirm:
                return True
            elif due.can_go_back and (picks >= _MOST_PICKS or not due.lit):
                self.tap("[data-back]")
                picks = _MOST_PICKS
            else:
                self.tap("[data-lit]:not([data-chosen])", rng.randrange(due.lit))
                picks = picks + 1 if due.can_go_back else 1
        return False

    def move(self, rng: Random) -> bool:
        """A page ignores a confirmation while a tap is unanswered, and then it is given again."""
        while self.pick(rng):
            self.page.evaluate(_WATCH_FOR_A_MOVE)
            self.tap("[data-confirm]:enabled")
            with suppress(PageTimeout):
                self.page.wait_for_function("() => window.isSent", timeout=_SENDING_MS, polling=20)
                return True
        return False
