"""The state for everyone who follows it, as server-sent events.

It is put into JSON once for each change, and only if someone asks. Nothing is queued for a
follower: one who is slow gets the latest state when ready, and costs nothing until then.
"""

import asyncio
import contextlib
import threading
import time
from collections.abc import AsyncIterator
from dataclasses import asdict

from companion.replay.demo_guide import DemoGuide, DemoStage
from companion.runtime.handle import Snapshot, TableHandle
from companion.web.directing import director_json
from companion.web.responses import encoded
from companion.web.state import state_json

HEARTBEAT_SECONDS = 10.0
GIVE_WAY_SECONDS = 0.06  # the loop finishes with a press first, and a burst becomes one change
_LOOK_UP_SECONDS = 0.25


class Feed:
    """All but `close` belongs to the server's event loop."""

    def __init__(self, handle: TableHandle, guide: DemoGuide | None = None) -> None:
        self._handle, self._guide = handle, guide
        self._known: dict[bool, tuple[tuple[Snapshot, DemoStage | None], bytes]] = {}
        self._news = asyncio.Event()
        self._is_closed = False

    def state(self, *, for_director: bool = False) -> bytes:
        snapshot, stage = source = self._handle.snapshot, self._demo_stage
        if for_director not in self._known or self._known[for_director][0] != source:
            state = state_json(snapshot.for_director if for_director else snapshot)
            state |= director_json(snapshot.for_director.game) if for_director else {}
            self._known[for_director] = source, encoded(state | {"demo": stage and asdict(stage)})
        return self._known[for_director][1]

    async def events(self, greeting: object, *, for_director: bool = False) -> AsyncIterator[bytes]:
        yield b"event: hello\ndata: %s\n\n" % encoded(greeting)
        sent, sent_at = b"", time.monotonic()
        while not self._is_closed:
            news, state, now = self._news, self.state(for_director=for_director), time.monotonic()
            if state != sent:
                sent, sent_at = state, now
                yield b"data: %s\n\n" % state
            elif now - sent_at >= HEARTBEAT_SECONDS:
                sent_at = now
                yield b":\n\n"
            await news.wait()

    def start(self) -> None:
        loop = asyncio.get_running_loop()
        threading.Thread(target=self._follow, args=(loop,), name="page feed", daemon=True).start()

    def close(self) -> None:
        self._is_closed = True

    @property
    def _demo_stage(self) -> DemoStage | None:
        return self._guide.stage if self._guide else None

    def _follow(self, loop: asyncio.AbstractEventLoop) -> None:
        number, stage, woken_at = -1, None, 0.0
        with contextlib.suppress(RuntimeError):  # the event loop has gone
            while not (self._is_closed or self._handle.is_closed):
                has_changed = self._handle.wait(number, _LOOK_UP_SECONDS).number != number
                has_changed |= self._demo_stage != stage
                if has_changed or time.monotonic() - woken_at >= HEARTBEAT_SECONDS / 2:
                    time.sleep(GIVE_WAY_SECONDS)
                    number, woken_at = self._handle.snapshot.number, time.monotonic()
                    stage = self._demo_stage
                    loop.call_soon_threadsafe(self._wake)
            self._is_closed = True
            loop.call_soon_threadsafe(self._wake)

    def _wake(self) -> None:
        news, self._news = self._news, asyncio.Event()
        news.set()
