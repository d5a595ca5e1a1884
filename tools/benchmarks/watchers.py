"""How much 50 watchers, one of them stalled, change the time from the button to the lights.

It is `benchmarks.latency` with the page served on loopback, in turn to nobody and to watchers in
another process. The film runs at full speed, so states are sent closer to each press than in life.
"""

import argparse
import contextlib
import multiprocessing
import selectors
import socket
import statistics
import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from multiprocessing.connection import Connection

from benchmarks.latency import one_showing
from companion.runtime.handle import TableHandle
from companion.web.keys import Keys
from companion.web.server import PageServer

WATCHERS = 50
LIMIT_PERCENT = 10.0
_STATES_TO_STALL = 24  # more than the buffers on the way to a watcher hold
_BETWEEN_STATES = 0.08  # seconds; sooner, and they would be merged


def follow(port: int, key: str, *, stalls: bool = False) -> socket.socket:
    """A watcher's connection. One that `stalls` has almost no room for what it does not read."""
    watcher = socket.socket()
    if stalls:
        watcher.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
    watcher.connect(("127.0.0.1", port))
    request = f"GET /api/events HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {key}\r\n\r\n"
    watcher.sendall(request.encode())
    return watcher


def _watch(orders: Connection) -> None:
    """For each table: follows it until it closes, and answers the fewest states that one got."""
    while order := orders.recv():
        port, key, count = order
        with contextlib.ExitStack() as opened, selectors.DefaultSelector() as ready:
            watchers = [
                opened.enter_context(follow(port, key, stalls=n == 0)) for n in range(count)
            ]
            states = dict.fromkeys(watchers[1:], 0)
            for watcher in states:
                ready.register(watcher, selectors.EVENT_READ, watcher)
            orders.send("following")
            while ready.get_map():
                for event, _ in ready.select():
                    received = event.data.recv(65_536)
                    states[event.data] += received.count(b'"revision"')
                    if not received:
                        ready.unregister(event.data)
        orders.send(min(states.values(), default=0))


@contextlib.contextmanager
def _watched(orders: Connection, count: int, handle: TableHandle) -> Iterator[None]:
    with PageServer(handle, Keys(), "127.0.0.1", 0, complain=print) as page:
        orders.send((page.port, page.keys.watcher, count))
        orders.recv()
        for revision in range(_STATES_TO_STALL):
            snapshot = handle.snapshot
            handle.publish(replace(snapshot, number=snapshot.number + 1, revision=revision))
            time.sleep(_BETWEEN_STATES)
        yield
    states = orders.recv()
    if count and states <= _STATES_TO_STALL:
        raise RuntimeError(f"a watcher got only {states} states, and so did not follow the film")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--showings", type=int, default=10, help="of the film, for each figure")
    showings = parser.parse_args().showings
    orders, theirs = multiprocessing.Pipe()
    watching = multiprocessing.get_context("spawn").Process(
        target=_watch, args=(theirs,), daemon=True
    )
    watching.start()
    times: dict[int, list[float]] = {0: [], WATCHERS: []}
    for _ in range(showings):
        for count, measured in times.items():
            measured += one_showing(partial(_watched, orders, count))
    orders.send(None)
    for count, measured in times.items():
        print(
            f"{count:2} watchers, {len(measured)} presses: "
            f"median {statistics.median(measured):.2f} ms, slowest {max(measured):.1f} ms"
        )
    change = 100 * (statistics.median(times[WATCHERS]) / statistics.median(times[0]) - 1)
    print(f"the median changes by {change:+.1f}% (limit {LIMIT_PERCENT:.0f}%)")
    return 0 if change < LIMIT_PERCENT else 1


if __name__ == "__main__":
    raise SystemExit(main())
