"""The hall's page as server-sent events: every item at first, and then those that have changed.

Each item is put into JSON once, however many follow. Nothing is queued for one who is slow.
"""

import asyncio
import contextlib
from collections.abc import AsyncIterator

from companion.web.feed import HEARTBEAT_SECONDS
from companion.web.responses import encoded

GATHER_SECONDS = 0.15  # between two events, so that 64 running clocks make few of them


class Broadcast:
    """It belongs to the server's event loop."""

    def __init__(self) -> None:
        self.followers = 0
        self._items: dict[str, tuple[int, bytes]] = {}
        self._version = 0
        self._news = asyncio.Event()

    def put(self, name: str, content: object) -> None:
        member = encoded({name: content})[1:-1]
        if name not in self._items or self._items[name][1] != member:
            self._version += 1
            self._items[name] = self._version, member
            news, self._news = self._news, asyncio.Event()
            news.set()

    def since(self, version: int) -> bytes:
        members = b",".join(member for made, member in self._items.values() if made > version)
        return b'{"is_whole":%s,"items":{%s}}' % (encoded(version == 0), members)

    async def events(self, greeting: object) -> AsyncIterator[bytes]:
        self.followers, sent = self.followers + 1, 0
        try:
            yield b"event: hello\ndata: %s\n\n" % encoded(greeting)
            while True:
                if sent == self._version:
                    with contextlib.suppress(TimeoutError):
                        await asyncio.wait_for(self._news.wait(), HEARTBEAT_SECONDS)
                event = b":\n\n" if sent == self._version else b"data: %s\n\n" % self.since(sent)
                sent = self._version
                yield event
                await asyncio.sleep(GATHER_SECONDS)
        finally:
            self.followers -= 1
