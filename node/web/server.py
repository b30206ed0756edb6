"""HTTP: who may call, how much, and what each path leads to."""

import asyncio
import socket
import time
from contextlib import suppress

from aiohttp import web

from node.failure import Failure
from node.locales.choosing import browser_language
from node.net.addresses import as_ip, is_loopback, parse_address
from node.net.background import silence
from node.web.codes import code_picture
from node.web.door import DoorTab, NowhereTab
from node.web.files import page_files
from node.web.premises import Premises
from node.web.seat import WebSeat
from node.web.tab import MAX_MESSAGE, Tab
from node.web.table import TableTab
from protocol.gate import Allowance

MAX_CONNECTIONS, MAX_FROM_ONE = 160, 48  # a browser opens six to fetch a page
REQUESTS_A_SECOND, REQUESTS_AT_ONCE = 100, 500  # from one address
_IDLE_SECONDS = 10  # for which a connection may say nothing, unless it is a page's socket
_HEARTBEAT_SECONDS = 20
_FAREWELL_SECONDS = 1.0
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self' ws://{host}; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'"
)
_HEADERS = {
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-cache",
    "Server": "nodealer",
}


class PageServer(web.Server):
    def __init__(self, premises: Premises) -> None:
        silence("aiohttp")  # it would write over the screen, and a path holds a token
        super().__init__(self._answer, access_log=None, keepalive_timeout=_IDLE_SECONDS)
        self._premises = premises
        self._callers: dict[web.RequestHandler, str] = {}
        self._requests: dict[str, Allowance] = {}
        self._tabs: dict[Tab, web.WebSocketResponse] = {}
        self._listener: asyncio.Server | None = None

    async def listen(self, held: socket.socket) -> None:
        self._listener = await asyncio.get_running_loop().create_server(self, sock=held)

    async def close(self) -> None:
        """The pages are told the last of the game first."""
        if self._listener:
            self._listener.close()
        with suppress(TimeoutError):
            async with asyncio.timeout(_FAREWELL_SECONDS):
                await asyncio.gather(*(tab.is_told.wait() for tab in self._tabs))
                await asyncio.gather(*(each.close() for each in self._tabs.values()))
        self.pre_shutdown()
        await self.shutdown(_FAREWELL_SECONDS / 10)

    def connection_made(self, handler: web.RequestHandler, transport: asyncio.Transport) -> None:
        super().connection_made(handler, transport)
        address, *_ = transport.get_extra_info("peername") or [""]
        callers = [*self._callers.values()]
        if len(callers) >= MAX_CONNECTIONS or callers.count(address) >= MAX_FROM_ONE:
            transport.abort()
        else:
            self._callers[handler] = address

    def connection_lost(
        self, handler: web.RequestHandler, exc: BaseException | None = None
    ) -> None:
        super().connection_lost(handler, exc)
        self._callers.pop(handler, None)

    async def _answer(self, request: web.BaseRequest) -> web.StreamResponse:
        if status := self._objection(request):
            return web.Response(status=status, headers=_HEADERS)
        path, premises = request.path, self._premises
        seat = None
        if path.startswith("/s/"):
            seat = premises.seat_at(path.removeprefix("/s/"), is_local=_is_local(request))
        elif path == "/tv" and not premises.door.is_locked:
            seat = premises.board
        is_door = path in ("/", "/tv") and not seat
        if web.WebSocketResponse().can_prepare(request):
            return await self._converse(request, seat, is_door)
        if path == "/invite.svg":
            response = web.Response(
                body=code_picture(premises.invite()), content_type="image/svg+xml"
            )
        elif path.startswith("/page/"):
            response = _file(request, path.removeprefix("/page/"))
        else:
            response = _file(request, "index.html", 200 if seat or is_door else 404)
        response.headers.update(_HEADERS)
        response.headers["Content-Security-Policy"] = _POLICY.format(host=request.host)
        return response

    def _objection(self, request: web.BaseRequest) -> int | None:
        """A name for this machine could be anybody's, made to lead here. An address cannot."""
        allowance = Allowance(REQUESTS_A_SECOND, REQUESTS_AT_ONCE)
        if not self._requests.setdefault(request.remote or "", allowance).spend(time.monotonic()):
            return 429
        if not _is_address(request.headers.get("Host", "")):
            return 403
        origin = request.headers.get("Origin")
        if origin != f"http://{request.host}" and (origin or "Upgrade" in request.headers):
            return 403
        return None if request.method in ("GET", "HEAD") else 405

    async def _converse(
        self, request: web.BaseRequest, seat: WebSeat | None, is_door: bool
    ) -> web.StreamResponse:
        chosen, premises = request.query.get("lang"), self._premises
        language = browser_language(chosen or request.headers.get("Accept-Language", ""))
        tab: Tab = NowhereTab(language)
        if seat:
            tab = TableTab(language, seat, premises.invite)
        elif is_door:
            is_board = request.path == "/tv"
            tab = DoorTab(language, premises.door, request.remote or "", watch_only=is_board)
        connection = web.WebSocketResponse(
            heartbeat=_HEARTBEAT_SECONDS, max_msg_size=MAX_MESSAGE, compress=False
        )
        await connection.prepare(request)
        self._tabs[tab] = connection
        try:
            await tab.run(connection)
        finally:
            del self._tabs[tab]
        return connection


def _file(request: web.BaseRequest, name: str, status: int = 200) -> web.Response:
    if (file := page_files().get(name)) is None:
        return web.Response(status=404)
    headers = {"ETag": f'W/"{file.tag}"', "Vary": "Accept-Encoding"}
    if status == 200 and request.headers.get("If-None-Match") == headers["ETag"]:
        return web.Response(status=304, headers=headers)
    if is_zipped := "gzip" in request.headers.get("Accept-Encoding", ""):
        headers["Content-Encoding"] = "gzip"
    body = file.zipped if is_zipped else file.content
    return web.Response(
        status=status, body=body, content_type=file.kind, charset="utf-8", headers=headers
    )


def _is_address(host: str) -> bool:
    with suppress(Failure):
        name = parse_address(host).host
        return name == "localhost" or ("%" not in name and as_ip(name) is not None)
    return False


def _is_local(request: web.BaseRequest) -> bool:
    """Whether the caller is on this machine."""
    here, *_ = request.get_extra_info("sockname") or [None]
    return request.remote == here or is_loopback((request.remote or "").removeprefix("::ffff:"))
