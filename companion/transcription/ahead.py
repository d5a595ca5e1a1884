"""Decodes on a thread of its own, a few frames ahead of whoever reads them."""

import contextlib
import queue
import threading
from collections.abc import Generator, Iterator

from hardware.frames import Shot

_FRAMES_AHEAD = 2


@contextlib.contextmanager
def decoded_ahead(shots: Generator[Shot, None, None]) -> Iterator[Iterator[Shot]]:
    waiting: queue.Queue[Shot | Exception | None] = queue.Queue(_FRAMES_AHEAD)
    unwanted = threading.Event()

    def decode() -> None:
        try:
            with contextlib.closing(shots):
                for shot in shots:
                    if unwanted.is_set():
                        return
                    waiting.put(shot)
            waiting.put(None)
        except Exception as error:
            waiting.put(error)

    def take() -> Iterator[Shot]:
        while (item := waiting.get()) is not None:
            if isinstance(item, Exception):
                raise item
            yield item

    thread = threading.Thread(target=decode, name="decoder", daemon=True)
    thread.start()
    try:
        yield take()
    finally:
        unwanted.set()
        while thread.is_alive():
            with contextlib.suppress(queue.Empty):
                waiting.get(timeout=0.02)
