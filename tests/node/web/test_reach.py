"""From other machines, from a terminal's screen, and from an installed wheel."""

import os
import subprocess
import sys
from importlib.util import find_spec
from urllib.parse import urlsplit

import pytest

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
    return subprocess.check_output([*command, *paths], text=True).split()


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
