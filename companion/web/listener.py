"""Serves an ASGI application from a thread. Whatever goes wrong there, the caller goes on."""

import asyncio
import contextlib
import errno
import logging
import socket
import ssl
import threading
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Self

import uvicorn
from starlette.types import ASGIApp, Receive, Scope, Send

from companion.runtime.faults import described
from companion.web import limits
from companion.web.addresses import cannot_listen, hosts_of, is_loopback, url_of
from companion.web.certificate import Certificate
from hardware.system import is_appliance

RETRY_SECONDS = 5.0
_SEND_BUFFER = 16_384  # the kernel would otherwise hoard old states for a phone that is asleep
_STOPPING_SECONDS = 3.0
RENEWAL_SECONDS = 3600.0


class Listener:
    """Listens at once, or raises `OSError`, and serves while it is entered.

    An address that the network has not brought up yet is waited for instead. So is any other
    trouble on the installed box, where nobody is at hand to start it again.
    """

    def __init__(self, app: ASGIApp, host: str, port: int, complain: Callable[[str], None]) -> None:
        """`complain` is also called from the server's thread."""
        self.host, self.port, self._complain = host, port, complain
        self._app = app
        self.https_port: int | None = None
        """The port after `port`, if other machines can reach it."""
        self._certificate: Certificate | None = None
        self._servers: dict[limits.LimitedSocket, uvicorn.Server] = {}
        logging.getLogger("uvicorn.error").disabled = True  # a stray packet is no news to players
        self._thread = threading.Thread(target=self._run, name="page", daemon=True)
        self._closing = threading.Event()
        try:
            self._listen()
        except OSError as error:
            if error.errno != errno.EADDRNOTAVAIL and not is_appliance():
                raise
            complain(f"{cannot_listen(error, host, port)}; the page keeps trying")

    def __enter__(self) -> Self:
        if self._servers:
            self._on_listening()
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._closing.set()
        for server in self._servers.values():
            server.should_exit = True
        self._thread.join(_STOPPING_SECONDS)

    @property
    def url(self) -> str:
        """Looked up each time, since a box often starts before its network does."""
        return url_of(hosts_of(self.host)[0] if self._servers else self.host, self.port)

    @property
    def certificate(self) -> str | None:
        """The one that HTTPS is served with, as PEM."""
        return self._certificate.public if self._certificate else None

    def _on_listening(self) -> None:
        """For subclasses: the address can be given out."""

    def _on_stopped(self) -> None:
        """For subclasses: it serves no more, for whatever reason."""

    async def _serve(self) -> None:
        renewal = asyncio.create_task(self._keep_certificate())
        await asyncio.gather(*(server.serve([each]) for each, server in self._servers.items()))
        renewal.cancel()

    async def _keep_certificate(self) -> None:
        while self._certificate:
            await asyncio.sleep(RENEWAL_SECONDS)
            with contextlib.suppress(OSError):  # the old one has a month left
                self._certificate.renew(datetime.now(UTC))

    def _listen(self) -> None:
        with contextlib.ExitStack() as opened:
            plain = opened.enter_context(_bind(self.host, self.port))
            host, port = plain.getsockname()[:2]
            servers = {plain: self._server(plain, None)}
            if not is_loopback(host):
                secure = opened.enter_context(_bind(host, self.port and (port + 1) % 2**16))
                self._certificate = Certificate(hosts_of(host))
                servers[secure] = self._server(secure, self._certificate.context)
                self.https_port = secure.getsockname()[1]
            opened.pop_all()
        self.host, self.port, self._servers = host, port, servers

    def _server(
        self, listening: limits.LimitedSocket, tls: ssl.SSLContext | None
    ) -> uvicorn.Server:
        async def answer(scope: Scope, receive: Receive, send: Send) -> None:
            scope["https_port"] = self.https_port
            await listening.run(self._app, scope, receive, send)

        config = uvicorn.Config(
            answer,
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
        config.load()
        config.ssl = tls
        return uvicorn.Server(config)

    def _wait_for_address(self) -> bool:
        while not self._closing.wait(RETRY_SECONDS):
            with contextlib.suppress(OSError):
                self._listen()
                self._on_listening()
                self._complain(f"the page is now at {self.url}")
                return True
        return False

    def _run(self) -> None:
        try:
            if self._servers or self._wait_for_address():
                # Windows' usual loop would accept connections without asking `LimitedSocket`.
                with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
                    runner.run(self._serve())
        except BaseException as error:  # uvicorn gives up with SystemExit
            self._complain(f"the page has stopped, and play goes on: {described(error)}")
        finally:
            self._on_stopped()
            for listening in self._servers:
                listening.close()


def _bind(host: str, port: int) -> limits.LimitedSocket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listening = limits.LimitedSocket(socket.create_server((host, port), family=family))
    listening.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER)
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listening
