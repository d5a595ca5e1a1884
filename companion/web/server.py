"""Serves the page from a thread. Whatever goes wrong there, the game goes on."""

import asyncio
import contextlib
import errno
import logging
import socket
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Self

import uvicorn

from companion.table.faults import described
from companion.table.handle import TableHandle
from companion.web import limits
from companion.web.addresses import hosts_of, is_loopback, link_with, url_of
from companion.web.app import make_app
from companion.web.feed import Feed
from companion.web.history_routes import HistoryRoutes
from companion.web.keys import Keys, PairingWindow
from companion.web.reviews import Reviews
from companion.web.table_routes import TableRoutes
from hardware.system import is_appliance

RETRY_SECONDS = 5.0
_SEND_BUFFER = 16_384  # the kernel would otherwise hoard old states for a phone that is asleep
_STOPPING_SECONDS = 3.0


class PageServer:
    """Listens at once, or raises `OSError`, and serves while it is entered.

    An address that the network has not brought up yet is waited for instead. So is any other
    trouble on the installed box, where nobody is at hand to start it again.

    `complain` is called from the server's thread. `games` is the database, by default the user's.
    """

    def __init__(
        self,
        handle: TableHandle,
        keys: Keys,
        host: str,
        port: int,
        *,
        complain: Callable[[str], None],
        games: Path | None = None,
        rewind: Callable[[], None] | None = None,
    ) -> None:
        self.keys, self._handle, self._complain = keys, handle, complain
        self._window, self._feed, self._reviews = PairingWindow(), Feed(handle), Reviews()
        routes = TableRoutes(handle, self._feed, rewind).routes
        routes += HistoryRoutes(games, self._reviews).routes
        self.app = make_app(routes, keys, self._window, url=lambda: self.url, complain=complain)
        config = uvicorn.Config(
            self.app,
            http=limits.LimitedConnection,
            ws="none",
            lifespan="off",
            log_config=None,
            access_log=False,
            server_header=False,
            proxy_headers=False,
            h11_max_incomplete_event_size=limits.LARGEST_HEAD,
            timeout_graceful_shutdown=1,
        )
        logging.getLogger("uvicorn.error").disabled = True  # a stray packet is no news to players
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._run, name="page", daemon=True)
        self._closing = threading.Event()
        self.host, self.port = host, port
        self._socket: socket.socket | None = None
        try:
            self._listen()
        except OSError as error:
            if error.errno != errno.EADDRNOTAVAIL and not is_appliance():
                raise
            why = (error.strerror or str(error)).partition(" (while")[0]
            complain(f"cannot listen on {host}, port {port} yet ({why}); the page keeps trying")

    def __enter__(self) -> Self:
        if self._socket:
            self._handle.pairing = self._open_pairing
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._closing.set()
        self._feed.close()
        self._server.should_exit = True
        self._thread.join(_STOPPING_SECONDS)
        self._reviews.stop()

    @property
    def url(self) -> str:
        """Looked up each time, since a box often starts before its network does."""
        return url_of(hosts_of(self.host)[0] if self._socket else self.host, self.port)

    @property
    def link(self) -> str:
        """Pairs whoever opens it."""
        return link_with(self.url, self.keys.player)

    @property
    def reaches_phones(self) -> bool:
        return not is_loopback(self.host)

    def _open_pairing(self) -> list[str]:
        self._window.open()
        return [url_of(host, self.port) for host in reversed(hosts_of(self.host))]

    def _run(self) -> None:
        try:
            if listening := self._socket or self._wait_for_address():
                asyncio.run(self._serve(listening))
        except BaseException as error:  # uvicorn gives up with SystemExit
            self._complain(f"the page has stopped, and play goes on: {described(error)}")
        finally:
            self._handle.pairing = None
            self._feed.close()
            if self._socket:
                self._socket.close()

    def _listen(self) -> socket.socket:
        family = socket.AF_INET6 if ":" in self.host else socket.AF_INET
        listening = socket.create_server((self.host, self.port), family=family)
        listening.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER)
        listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.host, self.port = listening.getsockname()[:2]
        self._socket = listening
        return listening

    def _wait_for_address(self) -> socket.socket | None:
        while not self._closing.wait(RETRY_SECONDS):
            with contextlib.suppress(OSError):
                listening = self._listen()
                self._handle.pairing = self._open_pairing
                self._complain(f"the page is now at {self.url}")
                return listening
        return None

    async def _serve(self, listening: socket.socket) -> None:
        self._feed.start()
        await self._server.serve([listening])
