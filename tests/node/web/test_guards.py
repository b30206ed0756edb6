"""What the server refuses."""

import asyncio
import socket
from urllib.parse import urlsplit

import pytest
from aiohttp import WSCloseCode, WSServerHandshakeError

from node.web.door import TRIES_AT_ONCE
from node.web.guests import MAX_GUESTS
from node.web.server import MAX_FROM_ONE, REQUESTS_AT_ONCE
from node.web.tab import MAX_MESSAGE, MESSAGES_AT_ONCE
from tests.node.program.harness import PATIENCE, Nodes
from tests.node.web.phone import origin_of


@pytest.fixture(scope="module")
def web(tmp_path_factory):
    """One node for the tests that change nothing. Whatever they send, it writes no complaint."""
    with Nodes(tmp_path_factory.mktemp("web")) as nodes:
        ann = nodes.host("Ann", "shelfie --web 0")
        yield ann.all("web")[0]
        ann.type("quit")
        assert (ann.wait(), ann.errors) == (0, [])


async def test_a_wrong_token_leads_to_no_seat(web, client, phone):
    for url in (web["url"][:-1], web["url"] + "x", f"{web['invite']}s/", f"{web['invite']}s/é"):
        assert (await client.get(url)).status == 404
        page = await phone(url)
        await page.send("submit", line="quit", stamp="")
        assert not (await page.expect("closed", "table"))["again"]
    assert (await client.get(web["url"])).status == 200


async def test_the_page_comes_with_a_strict_policy_and_only_its_own_files(web, client):
    headers = (await client.get(web["url"])).headers
    policy = headers["Content-Security-Policy"]
    assert "default-src 'none'; script-src 'self';" in policy
    assert "unsafe" not in policy
    assert (headers["Referrer-Policy"], headers["Content-Encoding"]) == ("no-referrer", "gzip")
    again = await client.get(web["url"], headers={"If-None-Match": headers["ETag"]})
    assert again.status == 304
    assert (await client.get(f"{web['invite']}page/%2e%2e%2fserver.py")).status == 404
    assert (await client.post(web["invite"])).status == 405


async def test_another_site_is_refused_by_its_origin_and_by_its_host_name(web, client):
    url, port = web["url"], urlsplit(web["url"]).port
    for host in (f"rebound.example:{port}", "127.0.0.1.rebound.example", "[::1%;x]"):
        assert (await client.get(url, headers={"Host": host})).status == 403
    assert (await client.get(url, headers={"Host": f"localhost:{port}"})).status == 200
    rebound = {"origin": "http://rebound.example", "headers": {"Host": "rebound.example"}}
    origins = (None, "null", "http://other.example", "http://127.0.0.1:1", origin_of(url) + "0")
    for how in (rebound, *({"origin": origin} for origin in origins)):
        with pytest.raises(WSServerHandshakeError, match="403"):
            await client.ws_connect(url, **how)


@pytest.mark.parametrize(
    "text", ["{", "[]", '{"type":"submit","line":3}', '{"type":"what"}', "[" * 2000 + "]" * 2000]
)
async def test_a_message_that_no_page_would_send_closes_the_socket(web, phone, text):
    page = await phone(web["url"])
    await page.socket.send_str(text)
    assert await page.closing_code() == WSCloseCode.POLICY_VIOLATION


async def test_odd_text_does_no_harm(web, phone):
    page = await phone(web["url"])
    await page.expect("table")
    for line in ("\ud800", "say \ud800\0\x1b[2J", "deck \0", "look \ud800", "x" * 1500):
        await page.send("type", line=line)
        await page.submit(line)
    await page.send("position", index=-1, seat=99)
    await page.send("language", lang="../..")
    assert (await page.ask("rules"))["document"]


async def test_messages_are_limited_in_size_and_rate(web, phone):
    page = await phone(web["url"])
    await page.send("type", line="x" * MAX_MESSAGE)
    assert await page.closing_code() == WSCloseCode.MESSAGE_TOO_BIG
    await page.open()
    await asyncio.gather(
        *(page.send("ping") for _ in range(10 * MESSAGES_AT_ONCE)), return_exceptions=True
    )
    await page.closing_code()
    assert await (await page.open()).expect("table")


def test_connections_and_requests_are_limited(nodes):
    web = nodes.host("Ann", "shelfie --web 0").all("web")[0]
    address = ("127.0.0.1", urlsplit(web["url"]).port)
    callers = [socket.create_connection(address, PATIENCE) for _ in range(MAX_FROM_ONE + 1)]
    assert callers[-1].recv(1) == b""
    callers[0].sendall(b"HEAD / HTTP/1.1\r\nHost: localhost\r\n\r\n")
    assert callers[0].recv(12) == b"HTTP/1.1 200"
    # One that says nothing, or never ends its request, is not kept.
    callers[1].sendall(b"GET / HTTP/1.1\r\n")
    assert [caller.recv(1) for caller in callers[1:-1]] == [b""] * (MAX_FROM_ONE - 1)
    for caller in callers:
        caller.close()

    with socket.create_connection(address, PATIENCE) as caller, caller.makefile("rb") as answers:
        request = b"HEAD /x HTTP/1.1\r\nHost: localhost\r\n\r\n"
        for _ in range(REQUESTS_AT_ONCE):
            caller.sendall(request * 20)
            lines = (line for line in answers if line.startswith(b"HTTP/"))
            if b"429" in [next(lines).split()[1] for _ in range(20)]:
                return
    pytest.fail("no request was refused")


async def test_a_private_table_asks_its_password_of_guests_and_of_the_board(nodes, phone):
    web = nodes.host("Ann", "shelfie --players 3 --password sesame --web 0").all("web")[0]
    door, board = await phone(web["invite"]), await phone(web["board"])
    for page in (door, board):
        said = await page.expect("door", "table")
        assert (said["locked"], said["seats"]) == (True, [])
    assert (await door.knock("Bob", ""))["refusal"] == "The password is wrong"
    await (await door.enter("Bob", "sesame")).until(lambda table: len(table["seats"]) > 1)
    await board.enter("", "sesame")
    assert (await board.until(lambda table: table["seats"][1]["name"] == "Bob"))["role"] == "board"

    doors = [await phone(web["invite"]) for _ in range(TRIES_AT_ONCE + 3)]
    answers = await asyncio.gather(*(door.knock("Eve", "guess") for door in doors))
    assert sum("too many tries" in answer["refusal"] for answer in answers) == 3


async def test_a_guest_cannot_have_a_file_read_as_a_deck(nodes, phone, tmp_path):
    (secret := tmp_path / "secret.txt").write_text("hidden words\n")
    ann = nodes.host("Ann", "lands --players 2 --web 0")
    ann.type("seats 2")
    bob = await (await phone(ann.all("web")[0]["invite"])).enter("Bob")
    await bob.until(lambda table: table["view"]["lobby"] and table["seats"][1]["name"])
    for line in (f"deck {secret}", f" DECK\t{secret}", f"ｄｅｃｋ {secret}", "deck LICENSE"):
        await bob.submit(line)
        assert (await bob.until(lambda table: table["refusal"]))["refusal"]
    assert "listed decks" in bob.table["refusal"]
    await bob.submit((await bob.ask("deck"))["choices"][-1]["line"])
    await bob.until(
        lambda table: table["view"]["lobby"]["chairs"][1]["detail"] != "choosing a deck"
    )
    assert "hidden" not in str(bob.heard)


async def test_guests_are_limited_and_one_who_only_looked_in_gives_way(nodes, phone):
    invite = nodes.host("Ann", "shelfie --web 0").all("web")[0]["invite"]
    door = await phone(invite)
    assert "16 letters" in (await door.knock("x" * 17))["refusal"]
    guests = [await (await phone(invite)).enter(f"G{n}", watch=True) for n in range(MAX_GUESTS)]
    assert "can take no more" in (await door.knock("Bob"))["refusal"]
    await guests[0].until(lambda table: table["game"])
    await guests[0].socket.close()
    await (await (await phone(invite)).enter("Bob")).until(lambda table: table["seat"] == 1)


def test_a_port_that_is_in_use_is_named(nodes):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        failure = nodes.run("Ann", f"play shelfie --web {port}").failure()
    assert failure == f"cannot serve the page: port {port} is in use by another program"
