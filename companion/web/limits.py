"""How much the network may ask of the page."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Callable
from typing import Any

from uvicorn.protocols.http.h11_impl import H11Protocol

LARGEST_BODY = 8192  # bytes
LARGEST_HEAD = 16_384
BURST = 200  # requests from one address
REQUESTS_PER_SECOND = 20
MOST_CONNECTIONS = 256
MOST_FROM_ONE_ADDRESS = 128
MOST_WATCHERS = 100  # with the watch-only link, so that the players always find room
PATIENCE_SECONDS = 10.0  # for a request to arrive, or an answer to be read
_MOST_ADDRESSES = 1024

_FULL_TEXT = b'{"accepted":false,"reason":"full","error":"too many connections"}'
_FULL = (
    b"HTTP/1.1 503 Service Unavailable\r\nconnection: close\r\nretry-after: 5\r\n"
    b"content-type: application/json\r\ncontent-length: %d\r\n\r\n%s"
) % (len(_FULL_TEXT), _FULL_TEXT)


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


class LimitedConnection(H11Protocol):
    """Uvicorn alone keeps a connection for ever if it sends no request, or reads no answer."""

    _watchdog: asyncio.TimerHandle | None = None
    _progress: object = None

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        addresses = [(getattr(other, "client", None) or ("",))[0] for other in self.connections]
        from_here = addresses.count(self.client[0] if self.client else "")
        if len(addresses) > MOST_CONNECTIONS or from_here > MOST_FROM_ONE_ADDRESS:
            transport.write(_FULL)
            transport.close()
        else:
            transport.set_write_buffer_limits(0)  # nothing more is sent until this has been read
            self._drop_if_stuck()

    def connection_lost(self, exc: Exception | None) -> None:
        if self._watchdog:
            self._watchdog.cancel()
        super().connection_lost(exc)

    def resume_writing(self) -> None:
        self._progress = None  # a long download may have as much unread at the next check
        super().resume_writing()

    def _drop_if_stuck(self) -> None:
        unread = self.transport.get_write_buffer_size()
        is_idle = self.cycle is None or self.cycle.response_complete
        progress = (self.cycle, unread) if is_idle or self.flow.write_paused else None
        if progress is not None and progress == self._progress:
            self.transport.abort()
        else:
            self._progress = progress
            self._watchdog = self.loop.call_later(PATIENCE_SECONDS, self._drop_if_stuck)
