"""Decodes on a thread of its own, a little ahead of whoever reads them."""

import contextlib
import queue
import threading
from collections import deque
from collections.abc import Callable, Iterator

from companion.transcribe.recording import Recording
from hardware.cameras.frames import Shot

_FRAMES_AHEAD = 1


class _FrameRequests:
    """A yes or no for each frame, from its reader to the decoder.

    It always arrives the same number of frames later, so the same video gives the same frames
    whichever thread is the quicker.
    """

    def __init__(self) -> None:
        # One frame is being read, one waits, and one is being decoded.
        self._wishes = deque([False] * (_FRAMES_AHEAD + 2))

    def send(self, wish: bool) -> None:
        self._wishes.append(wish)

    def receive(self) -> bool:
        return bool(self._wishes) and self._wishes.popleft()


@contextlib.contextmanager
def prefetched(
    recording: Recording,
    rate: float,
    start: float = 0.0,
    wants_more: Callable[[], bool] = lambda: False,
) -> Iterator[Iterator[Shot]]:
    """As `Recording.shots` gives them. `wants_more` is asked once each has been dealt with."""
    requests = _FrameRequests()
    shots = recording.shots(rate, start, wants_more=requests.receive)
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
            requests.send(wants_more())

    thread = threading.Thread(target=decode, name="decoder", daemon=True)
    thread.start()
    try:
        yield take()
    finally:
        unwanted.set()
        while thread.is_alive():
            with contextlib.suppress(queue.Empty):
                waiting.get(timeout=0.02)
