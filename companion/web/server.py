"""Serves the page from a thread. Whatever goes wrong there, the game goes on."""

import asyncio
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

_SEND_BUFFER = 16_384  # the kernel would otherwise hoard old states for a phone that is asleep
_STOPPING_SECONDS = 3.0


class PageServer:
    """Listens at once, or raises `OSError`, and serves while it is entered.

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
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        self._socket = socket.create_server((host, port), family=family)
        self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.host, self.port = self._socket.getsockname()[:2]

    def __enter__(self) -> Self:
        self._handle.pairing = self._open_pairing
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._feed.close()
        self._server.should_exit = True
        self._thread.join(_STOPPING_SECONDS)
        self._reviews.stop()

    @property
    def url(self) -> str:
        """Looked up each time, since a box often starts before its network does."""
        return url_of(hosts_of(self.host)[0], self.port)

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
            asyncio.run(self._serve())
        except BaseException as error:  # uvicorn gives up with SystemExit
            self._complain(f"the page has stopped, and play goes on: {described(error)}")
        finally:
            self._handle.pairing = None
            self._feed.close()
            self._socket.close()

    async def _serve(self) -> None:
        self._feed.start()
        await self._server.serve([self._socket])
