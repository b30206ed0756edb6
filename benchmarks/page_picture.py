"""Plays some turns of each game in Chromium, and saves the README's picture of the page.

python -m benchmarks.page_picture [OUT.png]
"""

import argparse
import json
import subprocess
import sys
from base64 import b64encode
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, ViewportSize

from benchmarks.browser import LAPTOP, PHONE, Visitor, chromium

_SCREENS = (  # what is played, for how many of our moves, and on what
    ("shelfie --players 4", 6, LAPTOP, "light"),
    ("lands", 14, PHONE, "dark"),
    ("crazy --players 3", 14, PHONE, "light"),
)
_STYLE = """
    body { display: flex; gap: 20px; align-items: end; width: max-content; margin: 0; padding: 8px }
    img { height: 640px; border: 10px solid #2b2f33; border-radius: 26px }
"""


def screenshot(browser: Browser, game: str, moves: int, size: ViewportSize, theme: str) -> bytes:
    """Against bots, by the hints, with the last of them picked and not yet confirmed."""
    options = "--name Ann --level easy --pace 0 --web 0 --bind 127.0.0.1 --json --data-dir"
    with TemporaryDirectory() as home:
        command = [sys.executable, "-m", "node", "play", *f"{game} {options}".split(), home]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as node:
            try:
                assert node.stdin and node.stdout
                events = map(json.loads, node.stdout)
                url = next(event["url"] for event in events if event["event"] == "web")
                visitor = Visitor(browser, url, size, color_scheme=theme, device_scale_factor=2)
                for _ in range(moves):
                    next(event for event in events if event["event"] == "turn")
                    _type(node, "hint")
                    hints = next(event for event in events if event["event"] == "hints")
                    _type(node, hints["best"][0]["text"])
                next(event for event in events if event["event"] == "turn")
                visitor.button("Hint").tap()
                visitor.page.locator(".choice").first.tap()
                visitor.due()
                return visitor.page.screenshot()
            finally:
                node.kill()


def _type(node: "subprocess.Popen[bytes]", line: str) -> None:
    assert node.stdin
    node.stdin.write(f"{line}\n".encode())
    node.stdin.flush()


def main() -> None:
    parser = argparse.ArgumentParser(description="Save a picture of the page.")
    parser.add_argument("out", nargs="?", type=Path, default=Path("docs/page.png"))
    out = parser.parse_args().out
    with chromium() as browser:
        screens = [b64encode(screenshot(browser, *screen)).decode() for screen in _SCREENS]
        images = "".join(f'<img src="data:image/png;base64,{screen}">' for screen in screens)
        page = browser.new_page()
        page.set_content(f"<!doctype html><style>{_STYLE}</style>{images}")
        page.locator("body").screenshot(path=out, omit_background=True)


if __name__ == "__main__":
    main()
