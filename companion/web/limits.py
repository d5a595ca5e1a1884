"""How much the network may ask of the page."""

import asyncio
import contextlib
import socket
import time
from collections import OrderedDict
from collections.abc import Callable
from typing import Any

from starlette.types import ASGIApp, Message, Receive, Scope, Send

LARGEST_BODY = 8192  # bytes
LARGEST_FRAME = 4 * 2**20
FRAME_ROUTE = "/api/frame"
LARGEST_PIECE = 4 * 2**20  # of a video
PIECE_ROUTE = "/api/upload/piece"
LARGEST_HEAD = 16_384
BURST = 200  # requests from one address
REQUESTS_PER_SECOND = 20
MOST_CONNECTIONS = 256
MOST_FROM_ONE_ADDRESS = 128
MOST_WATCHERS = 100  # with the watch-only link, so that the players always find room
PATIENCE_SECONDS = 10.0  # for a request to arrive, or an answer to be read
_MOST_ADDRESSES = 1024


def largest_body(path: str) -> int:
    return {FRAME_ROUTE: LARGEST_FRAME, PIECE_ROUTE: LARGEST_PIECE}.get(path, LARGEST_BODY)


class RateLimit:
    """A token bucket for each address."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def allows(self, address: str) -> bool:
        now = self._clock()
        tokens, then = self._buckets.pop(address, (BURST, now))
        tokens = min(BURST, tokens + (now - then) * REQUESTS_PER_SECOND)
        self._buckets[address] = (tokens - 1 if tokens >= 1 else tokens), now
        if len(self._buckets) > _MOST_ADDRESSES:
            self._buckets.popitem(last=False)
        return tokens >= 1


class LimitedSocket(socket.socket):
    """A listening socket that drops a client who sends no request, or reads no answer.

    Uvicorn has no option for either, nor for a limit on one address.
    """

    def __init__(self, listening: socket.socket) -> None:
        super().__init__(fileno=listening.detach())
        self._clients: dict[Any, socket.socket] = {}
        self._timers: dict[Any, asyncio.TimerHandle] = {}

    def accept(self) -> tuple[socket.socket, Any]:
        client, address = super().accept()
        self._clients = {key: each for key, each in self._clients.items() if each.fileno() >= 0}
        if sum(host == address[0] for host, _ in self._clients) >= MOST_FROM_ONE_ADDRESS:
            with client, contextlib.suppress(OSError):
                client.send(b"HTTP/1.1 503 Service Unavailable\r\nconnection: close\r\n\r\n")
            raise ConnectionAbortedError
        self._clients[address[:2]] = client
        self._set_waiting(address[:2], True)
        return client, address

    async def run(self, app: ASGIApp, scope: Scope, receive: Receive, send: Send) -> None:
        """Runs one request. Only the time spent waiting for the client counts against it."""

        async def timed_send(message: Message) -> None:
            self._set_waiting(scope["client"], True)
            await send(message)
            self._set_waiting(scope["client"], False)

        self._set_waiting(scope["client"], False)
        try:
            await app(scope, receive, timed_send)
        finally:
            self._set_waiting(scope["client"], True)

    def _set_waiting(self, address: Any, is_waiting: bool) -> None:
        if timer := self._timers.pop(address, None):
            timer.cancel()
        if is_waiting:
            loop = asyncio.get_running_loop()
            self._timers[address] = loop.call_later(PATIENCE_SECONDS, self._drop, address)

    def _drop(self, address: Any) -> None:
        del self._timers[address]
        with contextlib.suppress(KeyError, OSError):
            self._clients[address].shutdown(socket.SHUT_RDWR)
