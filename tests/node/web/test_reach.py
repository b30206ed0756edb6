"""From other machines, from a terminal's screen, and from an installed wheel."""

import os
import subprocess
import sys
from importlib.util import find_spec
from urllib.parse import urlsplit

import pytest
import segno

from node.console.screens.full import TableScreen
from node.console.toolkit.terminal import Terminal
from node.saves.links import new_token
from node.view.events import SeatLink, Serving, Snapshot
from node.web.codes import code_rows
from tests.node.console.emulator import ESCAPE, running
from tests.node.namespaces import lan, needs_namespaces
from tests.node.program.harness import ROOT, Nodes

_FETCH = """
import http.client, sys
for path in sys.argv[2:]:
    (caller := http.client.HTTPConnection(sys.argv[1], timeout=60)).request("GET", path)
    print(caller.getresponse().status)
"""


def statuses(machine, address, *urls):
    command = [*machine.prefix, sys.executable, "-c", _FETCH, address]
    paths = [urlsplit(url).path for url in urls]
    return subprocess.run([*command, *paths], capture_output=True, text=True).stdout.split()


@needs_namespaces
def test_the_own_seat_is_served_to_another_machine_only_at_a_link_that_was_asked_for(nodes):
    with lan(2) as (laptop, phone):
        ann = nodes.run("Ann", "play shelfie --web", on=laptop)
        web, address = ann.expect("web"), f"{laptop.address}:8686"
        assert web["invite"] == f"http://{address}/"
        assert statuses(laptop, urlsplit(web["url"]).netloc, web["url"]) == ["200"]
        ann.type("web ann")
        urls = (web["invite"], web["board"], web["url"], ann.expect("link")["url"])
        assert statuses(phone, address, *urls) == ["200", "200", "404", "200"]
        laptop.move("10.77.0.77")
        assert ann.expect("web")["invite"] == "http://10.77.0.77:8686/"
        assert statuses(phone, "10.77.0.77:8686", web["invite"]) == ["200"]


@needs_namespaces
@pytest.mark.parametrize(("bind", "is_open"), [("--bind 127.0.0.1", False), ("", True)])
def test_a_page_is_resumed_as_open_to_other_machines_as_it_was(nodes, bind, is_open):
    with lan(1) as (laptop,):
        ann = nodes.run("Ann", f"play shelfie --web {bind}", on=laptop)
        ann.expect("start")
        ann.kill()
        invite = nodes.run("Ann", "resume --web 9000", on=laptop).expect("web")["invite"]
        assert invite == f"http://{laptop.address if is_open else '127.0.0.1'}:9000/"
        assert statuses(laptop, f"{laptop.address}:9000", invite) == (["200"] if is_open else [])


def test_a_node_that_serves_no_page_imports_no_server(nodes):
    ann = nodes.run("Ann", "play shelfie", PYTHONPROFILEIMPORTTIME="1")
    ann.type("quit")
    assert ann.wait() == 0
    imported = {line.rpartition("|")[2].strip() for line in ann.errors}
    assert "node.session.sitting" in imported
    assert not imported & {"aiohttp", "segno", "node.web"}


@pytest.mark.skipif(
    not ((find_spec("pip") and find_spec("hatchling")) or os.environ.get("CI")),
    reason="pip and hatchling are needed to build the wheel",
)
async def test_an_installed_wheel_serves_every_file_of_the_page(tmp_path, client):
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-index", "--no-deps"]
    site, page = tmp_path / "site", ROOT / "node/web/page"
    subprocess.run([*pip, "--no-build-isolation", "--no-compile", "-t", site, ROOT], check=True)
    with Nodes(tmp_path, (sys.executable, "-P", "-m", "node")) as nodes:
        invite = nodes.run("Ann", "host shelfie --port 0 --web 0", PYTHONPATH=str(site))
        invite = invite.expect("web")["invite"]
        files = [path for path in page.rglob("*.*") if path.suffix in (".html", ".js", ".css")]
        assert files
        for path in files:
            served = await client.get(f"{invite}page/{path.relative_to(page).as_posix()}")
            assert await served.read() == path.read_bytes()


@pytest.mark.parametrize("line", ["", "Ann"])
async def test_the_code_on_the_smallest_screen_is_the_links_dark_on_light(line):
    link = f"http://192.168.100.100:65535/{line and 's/' + new_token()}"
    serving = Serving(f"{link}own", link, f"{link}tv", code_rows(link), is_wanted=True)
    screen = TableScreen(lambda line: None)
    screen.report(SeatLink(line, link, code_rows(link)) if line else serving, Snapshot())

    async def show(**terminal):
        await Terminal(screen, **terminal).run()

    async with running(show) as terminal:
        await terminal.shows(link)
        wanted = [[bool(cell) for cell in row] for row in segno.make_qr(link).matrix_iter()]
        cells = [
            [terminal.screen.buffer[1 + y // 2][1 + x] for x in range(len(wanted))]
            for y in range(len(wanted))
        ]
        drawn = [[cell.data in ("█", "▀▄"[y % 2]) for cell in row] for y, row in enumerate(cells)]
        assert drawn == wanted
        assert {(cell.fg, cell.bg) for row in cells for cell in row} == {("000000", "ffffff")}
        terminal.type(ESCAPE)
        await terminal.hides(link)
