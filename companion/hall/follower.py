"""Follows one box for as long as the hall runs, through its being switched off and on."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable

import httpx
from pydantic import BaseModel

from companion.hall.connection import NoContact, Trouble, check_status, connect
from companion.hall.links import TableLink
from companion.hall.results import BoxMatch
from companion.hall.table_state import TableState

RETRY_SECONDS = 1.0
_FILE_SECONDS = 30.0  # so much of a game is missing from the file of a box that never comes back
_STANDING = {"id", "names", "score", "length", "result", "ends_series"}


class _Matches(BaseModel):
    matches: list[BoxMatch]


class Follower:
    def __init__(
        self,
        link: TableLink,
        on_change: Callable[["Follower"], None],
        on_match: Callable[[str, BoxMatch], Awaitable[None]],
    ) -> None:
        self.link, self._on_change, self._on_match = link, on_change, on_match
        self.state: TableState | None = None
        """The last that was heard, as the players get it. The room's page shows only this."""
        self.trouble: Trouble | None = None
        self.lacks_warnings = link.is_watch_only
        """Whether the link's key is too weak for the warnings of a record-only match."""
        self.lacks_results = False
        """Whether the box is too old to list its matches."""
        self._with_warnings: TableState | None = None
        self._is_record_only = asyncio.Event()
        self._client: httpx.AsyncClient | None = None
        self._fetching = asyncio.Lock()
        self._has_scored, self._has_played = asyncio.Event(), False

    @property
    def directors_state(self) -> TableState | None:
        return self._with_warnings or self.state

    async def run(self) -> None:
        while True:
            trouble = Trouble.OFFLINE
            try:
                await self._follow()
            except NoContact as contact:
                trouble = contact.trouble
            except (httpx.TransportError, OSError):
                pass
            except Exception:  # whatever one address answers, the other tables go on
                trouble = Trouble.UNKNOWN
            if trouble is not self.trouble:
                self.trouble = trouble
                self._on_change(self)
            await asyncio.sleep(RETRY_SECONDS)

    async def fetch_matches(self, *, latest: bool = False) -> bool:
        """Answers whether the box gave them."""
        async with self._fetching:
            if (client := self._client) is None:
                return False
            try:
                response = await client.get("/api/matches", params={"latest": latest})
                self._note_results(are_lacking=response.status_code in (403, 404))
                found = _Matches.model_validate_json(response.content)
            except (httpx.HTTPError, OSError, ValueError):
                return False
            for match in found.matches:
                await self._on_match(self.link.name, match)
        return True

    async def _follow(self) -> None:
        async with await connect(self.link) as client:
            tasks = [asyncio.create_task(self._collect_matches())]
            self._client, self._is_record_only = client, asyncio.Event()
            self.lacks_warnings = self.link.is_watch_only
            if not self.link.is_watch_only:
                tasks.append(asyncio.create_task(self._follow_warnings(client)))
            try:
                await _listen(client, "/api/events", self._hear)
            finally:
                self._client = self._with_warnings = None
                for task in tasks:
                    task.cancel()

    async def _follow_warnings(self, client: httpx.AsyncClient) -> None:
        """The director's stream differs from the players' only in a record-only match."""
        while not self.lacks_warnings:
            await self._is_record_only.wait()
            try:
                await _listen(client, "/api/director/events", self._hear_warnings)
            except NoContact as contact:  # the players' key is refused there
                self.lacks_warnings = contact.trouble is not Trouble.OFFLINE
            except (httpx.HTTPError, OSError, ValueError):
                pass
            self._hear_warnings(None)
            await asyncio.sleep(RETRY_SECONDS)

    def _note_results(self, *, are_lacking: bool) -> None:
        if are_lacking != self.lacks_results:
            self.lacks_results = are_lacking
            self._on_change(self)

    def _hear_warnings(self, state: TableState | None) -> None:
        self._with_warnings = state
        self._on_change(self)

    def _hear(self, state: TableState) -> None:
        before, game = self.state and self.state.game, state.game
        if self.state and game:
            self._has_played |= bool(before and before.plays != game.plays)
            is_first_play = bool(before and not before.plays and game.plays)
            standing = before and before.model_dump(include=_STANDING)
            if is_first_play or standing != game.model_dump(include=_STANDING):
                self._has_scored.set()
        if state.record_only:
            self._is_record_only.set()
        self.state, self.trouble = state, None
        self._on_change(self)

    async def _collect_matches(self) -> None:
        """All of them at first, then each result at once, and an unfinished file now and then."""
        has_all = await self.fetch_matches()
        while True:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._has_scored.wait(), _FILE_SECONDS)
            if self._has_scored.is_set() or self._has_played or not has_all:
                self._has_scored.clear()
                self._has_played = False
                has_all = await self.fetch_matches(latest=has_all)


async def _listen(
    client: httpx.AsyncClient, route: str, hear: Callable[[TableState], None]
) -> None:
    """Until the stream ends. Its one event with a name is a greeting."""
    async with client.stream("GET", route) as stream:
        check_status(stream)
        before = ""
        async for line in stream.aiter_lines():
            if line.startswith("data:") and not before.startswith("event:"):
                hear(TableState.model_validate_json(line[5:]))
            before = line
