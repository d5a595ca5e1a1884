"""The table's page: its routes, its keys and its pairing."""

from collections.abc import Callable
from pathlib import Path
from typing import Self

from companion.replay.demo_guide import DemoGuide
from companion.runtime.handle import TableHandle
from companion.upload.job import VideoJob
from companion.web.addresses import hosts_of, is_loopback, link_with, url_of
from companion.web.app import make_app
from companion.web.backup_route import backup_route
from companion.web.demo_routes import demo_routes
from companion.web.directing import closed_while_recording, is_directed
from companion.web.feed import Feed
from companion.web.frame_route import frame_route
from companion.web.history_routes import HistoryRoutes
from companion.web.keys import Keys, PairingWindow
from companion.web.listener import Listener
from companion.web.matches_route import matches_route
from companion.web.overlay.routes import OverlayRoutes
from companion.web.proof import proof_route
from companion.web.table_routes import TableRoutes
from companion.web.upload_routes import upload_routes


class PageServer(Listener):
    """Serves one table, and the database `games`, by default the user's."""

    def __init__(
        self,
        handle: TableHandle,
        keys: Keys,
        host: str,
        port: int,
        *,
        complain: Callable[[str], None],
        games: Path | None = None,
        guide: DemoGuide | None = None,
    ) -> None:
        self.keys, self._handle = keys, handle
        self._window, self._history = PairingWindow(), HistoryRoutes(games)
        self._feed = Feed(handle, guide)
        routes = TableRoutes(handle, self._feed, is_demo=guide is not None).routes
        self._overlay = OverlayRoutes(handle)
        routes += self._overlay.routes + demo_routes(guide)
        stored = *self._history.routes, backup_route(games)
        routes += (closed_while_recording(route, handle) for route in stored)
        routes += frame_route(handle), matches_route(handle, games)
        routes.append(proof_route(keys, lambda: self.certificate))
        self._videos = None if games or guide else VideoJob()  # it stores in the user's database
        routes += upload_routes(self._videos) if self._videos else ()
        self.app = make_app(
            routes,
            keys,
            self._window,
            url=lambda: self.url,
            complain=complain,
            pairs_players=lambda: is_directed(handle.snapshot),
        )
        super().__init__(self.app, host, port, complain)

    def __enter__(self) -> Self:
        if self._videos:
            self._videos.start()
        return super().__enter__()

    def __exit__(self, *_: object) -> None:
        self._feed.close()
        super().__exit__()
        if self._videos:
            self._videos.close()
        self._history.reviews.stop()
        self._overlay.chances.close()

    @property
    def link(self) -> str:
        """Pairs whoever opens it."""
        return link_with(self.url, self.keys.table)

    @property
    def own_url(self) -> str:
        """For this computer's browser, which needs no HTTPS at this address."""
        return url_of("127.0.0.1" if self.host == "0.0.0.0" else self.host, self.port)

    @property
    def reaches_phones(self) -> bool:
        return not is_loopback(self.host)

    def _on_listening(self) -> None:
        self._handle.pairing = self._open_pairing

    def _on_stopped(self) -> None:
        self._handle.pairing = None
        self._feed.close()

    def _open_pairing(self) -> list[str]:
        self._window.open()
        return [url_of(host, self.port) for host in reversed(hosts_of(self.host))]

    async def _serve(self) -> None:
        self._feed.start()
        await super()._serve()
