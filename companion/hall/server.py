"""The hall's page and its routes. Its key is the director's, and its watch-only key the room's."""

import asyncio
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from companion.hall.broadcast import Broadcast
from companion.hall.cards import card_json
from companion.hall.connection import Trouble
from companion.hall.downloads import match_files, result_sheet
from companion.hall.follower import Follower
from companion.hall.links import TableLink
from companion.hall.results import BoxMatch, Result, Results, slug
from companion.web import limits
from companion.web.app import make_app
from companion.web.keys import Keys, PairingWindow
from companion.web.listener import Listener
from companion.web.responses import Refusal, download

_REFRESH_SECONDS = 4.0  # that a download waits for the boxes' latest plays
_NEWS = {
    None: "is in contact",
    Trouble.OFFLINE: "does not answer; the hall keeps trying",
    Trouble.REFUSED: "has another key than its link; copy the link from that box again",
    Trouble.UNKNOWN: "is not the box of its link, or has an older bgref",
}


class HallServer(Listener):
    def __init__(
        self,
        links: Sequence[TableLink],
        results: Results,
        keys: Keys,
        host: str,
        port: int,
        *,
        tell: Callable[[str], None],
        title: str = "",
    ) -> None:
        self.keys, self.has_stopped = keys, threading.Event()
        self._results, self._tell, self._title = results, tell, title
        self._director, self._room = Broadcast(), Broadcast()
        followers = (Follower(link, self._on_table, self._on_match) for link in links)
        self._numbers = {follower: number for number, follower in enumerate(followers)}
        self._told: dict[Follower, Trouble | None] = {}
        self._show_hall()
        for follower in self._numbers:
            self._show_table(follower)
        for result in results.all:
            self._show_result(result)
        routes = [
            Route("/api/state", self._state),
            Route("/api/events", self._events),
            Route("/api/director/results.csv", self._download(result_sheet, "results.csv")),
            Route("/api/director/matches.zip", self._download(match_files, "matches.zip")),
        ]
        self.app = make_app(
            routes,
            keys,
            PairingWindow(),
            url=lambda: self.url,
            complain=tell,
            front_page="hall.html",
        )
        super().__init__(self.app, host, port, tell)

    async def _serve(self) -> None:
        # Looking up the name of a box that is off holds a thread for seconds.
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(len(self._numbers) + 2))
        following = [asyncio.create_task(follower.run()) for follower in self._numbers]
        await super()._serve()
        for task in following:
            task.cancel()

    def _on_stopped(self) -> None:
        self.has_stopped.set()

    def _view_for(self, request: Request) -> Broadcast:
        return self._director if request.scope["is_director"] else self._room

    async def _state(self, request: Request) -> Response:
        return Response(self._view_for(request).since(0), media_type="application/json")

    async def _events(self, request: Request) -> Response:
        view = self._view_for(request)
        if view is self._room and view.followers >= limits.MOST_WATCHERS:
            raise Refusal(503, "full", f"at most {limits.MOST_WATCHERS} can watch")
        events = view.events({"role": request.scope["role"], "variants": []})
        return StreamingResponse(events, media_type="text/event-stream")

    def _download(
        self, write: Callable[[Sequence[Result]], bytes], name: str
    ) -> Callable[[Request], object]:
        async def endpoint(request: Request) -> Response:
            fetches = [asyncio.create_task(each.fetch_matches()) for each in self._numbers]
            await asyncio.wait(fetches, timeout=_REFRESH_SECONDS)
            content = await asyncio.to_thread(write, self._results.all)
            return download(content, f"{slug(self._results.folder.name)}-{name}")

        return endpoint

    def _on_table(self, follower: Follower) -> None:
        if follower not in self._told or self._told[follower] is not follower.trouble:
            self._told[follower], link = follower.trouble, follower.link
            self._tell(f"{link.name} ({link.address}) {_NEWS[follower.trouble]}")
        self._show_table(follower)

    async def _on_match(self, table: str, match: BoxMatch) -> None:
        result = self._results.add(table, match)
        self._show_result(result)
        await asyncio.shield(self._results.save())  # the box may go, and cancel this, at any moment
        self._show_hall()

    def _show_hall(self) -> None:
        self._room.put("hall", {"title": self._title})
        more = {"is_director": True, "is_unsaved": self._results.is_failing}
        self._director.put("hall", {"title": self._title} | more)

    def _show_table(self, follower: Follower) -> None:
        state, trouble, number = follower.state, follower.trouble, self._numbers[follower]
        item, place = f"table/{number}", {"number": number, "name": follower.link.name}
        self._room.put(item, place | card_json(state, trouble))
        lacks = "warnings" if state and state.record_only and follower.lacks_warnings else None
        more = {
            "address": follower.link.address,
            "lacks": "results" if follower.lacks_results else lacks,
        }
        self._director.put(item, place | card_json(follower.directors_state, trouble) | more)

    def _show_result(self, result: Result) -> None:
        for view in self._director, self._room:
            view.put(f"result/{result.uid}", result.model_dump(exclude={"file", "version"}))
