"""One open page: its socket and its language.

Nothing is queued for it. What it lacks is worked out when it can be sent, so a page that is slow
or asleep costs no memory, and gets only the latest.
"""

import asyncio
import json
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from aiohttp import WSCloseCode, WSMsgType
from aiohttp.web import WebSocketResponse

from node.locales import LANGUAGES
from node.locales.choosing import best_of
from node.net.background import cancel, in_thread
from node.view.language import as_json, catalogue, say, speak
from node.web import board_words, words
from node.web.rewording import for_a_page
from protocol.gate import Allowance

Message = dict[str, Any]

MAX_MESSAGE = 4096  # bytes
MESSAGES_A_SECOND, MESSAGES_AT_ONCE = 30, 60


class Tab(ABC):
    def __init__(self, language: str) -> None:
        self._language, self._worded = language, ""
        self._is_pinged = False
        self._woken, self.is_told = asyncio.Event(), asyncio.Event()

    @abstractmethod
    async def obey(self, message: Message) -> bool:
        """Whether it is a message that a page may send."""

    @abstractmethod
    def news(self, *, afresh: bool) -> Iterator[Message]:
        """What the page has not had."""

    def wake(self) -> None:
        self.is_told.clear()
        self._woken.set()

    async def run(self, socket: WebSocketResponse) -> None:
        self.wake()
        telling = asyncio.create_task(self._tell(socket))
        try:
            if not await self._listen(socket):
                await socket.close(code=WSCloseCode.POLICY_VIOLATION)
        finally:
            self.is_told.set()
            await cancel([telling])

    async def _listen(self, socket: WebSocketResponse) -> bool:
        allowance = Allowance(MESSAGES_A_SECOND, MESSAGES_AT_ONCE)
        async for frame in socket:
            if frame.type != WSMsgType.TEXT or not allowance.spend(time.monotonic()):
                return False
            try:
                message = json.loads(frame.data)
            except (ValueError, RecursionError):
                return False
            speak(self._worded or "en")  # a line may be typed in it
            match message:
                case {"type": "ping"}:
                    self._is_pinged = True
                case {"type": "language", "lang": str(language)}:
                    self._language = best_of([language])
                case _ if not (isinstance(message, dict) and await self.obey(message)):
                    return False
            self.wake()
        return True

    async def _tell(self, socket: WebSocketResponse) -> None:
        try:
            with suppress(ConnectionError):
                while await self._woken.wait():
                    if self._language != self._worded:  # slow the first time
                        await in_thread(partial(catalogue, self._language))
                    self._woken.clear()
                    for text in [*map(_encoded, self._messages())]:
                        await socket.send_str(text)
                    if not self._woken.is_set():
                        self.is_told.set()
        except Exception as error:  # a game's presenter may be anybody's; the page calls again
            await socket.close(code=WSCloseCode.INTERNAL_ERROR, message=ascii(error)[:120].encode())

    def _messages(self) -> Iterator[Message]:
        if afresh := self._worded != self._language:
            speak(language := self._language)
            self._worded = language
            yield {
                "type": "words",
                "lang": language,
                "languages": LANGUAGES,
                "words": {word.code: word for word in (*words.WORDS, *board_words.WORDS)},
            }
        if self._is_pinged:
            self._is_pinged = False
            yield {"type": "pong"}
        yield from self.news(afresh=afresh)


def _encoded(message: Message) -> str:
    return json.dumps(as_json(message, lambda text: say(for_a_page(text))), separators=(",", ":"))
