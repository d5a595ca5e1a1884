"""Serves an ASGI application from a thread. Whatever goes wrong there, the caller goes on."""

import asyncio
import contextlib
import errno
import logging
import socket
import threading
from collections.abc import Callable
from typing import Self

import uvicorn
from starlette.types import ASGIApp, Receive, Scope, Send

from companion.runtime.faults import described
from companion.web import limits
from companion.web.addresses import hosts_of, url_of
from hardware.system import is_appliance

RETRY_SECONDS = 5.0
_SEND_BUFFER = 16_384  # the kernel would otherwise hoard old states for a phone that is asleep
_STOPPING_SECONDS = 3.0


class Listener:
    """Listens at once, or raises `OSError`, and serves while it is entered.

    An address that the network has not brought up yet is waited for instead. So is any other
    trouble on the installed box, where nobody is at hand to start it again.
    """

    def __init__(self, app: ASGIApp, host: str, port: int, complain: Callable[[str], None]) -> None:
        """`complain` is also called from the server's thread."""
        self.host, self.port, self._complain = host, port, complain
        self._app = app
        config = uvicorn.Config(
            self._answer,
            interface="asgi3",
            http="h11",
            ws="none",
            lifespan="off",
            log_config=None,
            access_log=False,
            server_header=False,
            proxy_headers=False,
            limit_concurrency=limits.MOST_CONNECTIONS + 1,  # it counts the newcomer
            h11_max_incomplete_event_size=limits.LARGEST_HEAD,
            timeout_graceful_shutdown=1,
        )
        logging.getLogger("uvicorn.error").disabled = True  # a stray packet is no news to players
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._run, name="page", daemon=True)
        self._closing = threading.Event()
        self._socket: limits.LimitedSocket | None = None
        try:
            self._listen()
        except OSError as error:
            if error.errno != errno.EADDRNOTAVAIL and not is_appliance():
                raise
            why = (error.strerror or str(error)).partition(" (while")[0]
            complain(f"cannot listen on {host}, port {port} yet ({why}); the page keeps trying")

    def __enter__(self) -> Self:
        if self._socket:
            self._on_listening()
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._closing.set()
        self._server.should_exit = True
        self._thread.join(_STOPPING_SECONDS)

    @property
    def url(self) -> str:
        """Looked up each time, since a box often starts before its network does."""
        return url_of(hosts_of(self.host)[0] if self._socket else self.host, self.port)

    def _on_listening(self) -> None:
        """For subclasses: the address can be given out."""

    def _on_stopped(self) -> None:
        """For subclasses: it serves no more, for whatever reason."""

    async def _serve(self, listening: socket.socket) -> None:
        await self._server.serve([listening])

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        assert self._socket
        await self._socket.run(self._app, scope, receive, send)

    def _listen(self) -> socket.socket:
        family = socket.AF_INET6 if ":" in self.host else socket.AF_INET
        listening = limits.LimitedSocket(
            socket.create_server((self.host, self.port), family=family)
        )
        listening.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER)
        listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.host, self.port = listening.getsockname()[:2]
        self._socket = listening
        return listening

    def _wait_for_address(self) -> socket.socket | None:
        while not self._closing.wait(RETRY_SECONDS):
            with contextlib.suppress(OSError):
                listening = self._listen()
                self._on_listening()
                self._complain(f"the page is now at {self.url}")
                return listening
        return None

    def _run(self) -> None:
        try:
            if listening := self._socket or self._wait_for_address():
                # Windows' usual loop would accept connections without asking `LimitedSocket`.
                with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
                    runner.run(self._serve(listening))
        except BaseException as error:  # uvicorn gives up with SystemExit
            self._complain(f"the page has stopped, and play goes on: {described(error)}")
        finally:
            self._on_stopped()
            if self._socket:
                self._socket.close()
