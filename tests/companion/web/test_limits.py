"""Size, rate and connections, and that watchers cost the game nothing."""

import contextlib
import socket
from dataclasses import replace

import httpx
import pytest

from benchmarks.watchers import follow
from companion.runtime.handle import TableHandle
from companion.web import feed, limits
from companion.web.keys import Keys
from companion.web.server import PageServer
from tests.companion.web.served import KEY, Served, states_in
from tests.hardware.helpers import eventually


def connect(table):
    return socket.create_connection(("127.0.0.1", table.page.port), timeout=20)


def test_a_large_body_is_refused_before_it_is_sent(table):
    with connect(table) as client:
        head = f"POST /api/action HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer {KEY}\r\n"
        client.sendall(f"{head}Content-Length: 1000000000\r\n\r\n".encode())
        assert client.recv(100).startswith(b"HTTP/1.1 413")


def test_the_size_limits(table):
    def press(body):
        return table.http.post("/api/press", content=body).status_code

    assert press(b" " * limits.LARGEST_BODY) == 200
    assert press(iter([b" " * limits.LARGEST_BODY, b" "])) == 413
    long = {"Note": "a" * limits.LARGEST_HEAD}
    assert table.http.get("/api/state", headers=long).status_code in (400, 431)


def test_each_address_has_its_own_rate():
    now = [0.0]
    rate = limits.RateLimit(lambda: now[0])
    assert sum(rate.allows("a") for _ in range(1000)) == limits.BURST
    assert rate.allows("b")
    now[0] += 1
    assert sum(rate.allows("a") for _ in range(1000)) == limits.REQUESTS_PER_SECOND


def test_past_the_rate_even_the_right_key_is_refused(table, monkeypatch):
    monkeypatch.setattr(limits, "BURST", 3)
    monkeypatch.setattr(limits, "REQUESTS_PER_SECOND", 0)
    assert [table.http.get("/api/state").status_code for _ in range(4)] == [200, 200, 200, 429]


def test_a_connection_too_many_from_one_address_is_refused_at_once(table, monkeypatch):
    monkeypatch.setattr(limits, "MOST_FROM_ONE_ADDRESS", 2)
    with connect(table), connect(table), connect(table) as third:
        assert third.recv(100).startswith(b"HTTP/1.1 503")


def test_a_connection_too_many_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "MOST_CONNECTIONS", 2)
    with Served() as table, connect(table):
        assert table.http.get("/api/state").status_code == 200
        with table.client(KEY) as third:
            assert third.get("/api/state").status_code == 503


def test_watchers_leave_room_for_the_players(table, monkeypatch):
    def status(key):
        with follow(table.page.port, key) as other:
            return other.recv(12)[-3:]

    monkeypatch.setattr(limits, "MOST_WATCHERS", 1)
    key = table.page.keys.watcher
    with follow(table.page.port, key) as first:
        while b"hello" not in first.recv(4096):
            pass
        assert (status(key), status(KEY)) == (b"503", b"200")
    eventually(lambda: status(key) == b"200")


def test_a_request_that_never_ends_is_dropped(table, monkeypatch):
    monkeypatch.setattr(limits, "PATIENCE_SECONDS", 0.2)
    with connect(table) as client, contextlib.suppress(ConnectionResetError):
        client.sendall(b"GET / HTTP/1.1\r\nHo")
        assert client.recv(100) == b""


def test_a_state_is_serialised_once_however_many_watch_and_never_for_nobody(table, monkeypatch):
    made, state_json = [], feed.state_json
    monkeypatch.setattr(feed, "state_json", lambda shot: made.append(shot) or state_json(shot))
    table.slip()
    assert made == []
    with contextlib.ExitStack() as opened:
        streams = [opened.enter_context(table.http.stream("GET", "/api/events")) for _ in range(5)]
        watchers = [states_in(stream) for stream in streams]
        assert [next(states)["light"] for states in watchers] == ["red"] * 5
        table.play()
        for states in watchers:
            next(state for state in states if state["player"] == "dark")
    assert len({id(snapshot) for snapshot in made}) == len(made) >= 2


def test_a_stalled_watcher_holds_up_nobody_and_nothing_piles_up_for_it(table, monkeypatch):
    monkeypatch.setattr(feed, "GIVE_WAY_SECONDS", 0)
    handle, changes = TableHandle(print), 200  # with no loop, whose snapshots would race these
    handle.publish(replace(table.snapshot, revision=0))
    headers = {"Authorization": f"Bearer {KEY}"}
    with (
        PageServer(handle, Keys(KEY), "127.0.0.1", 0, complain=print) as page,
        follow(page.port, KEY, stalls=True) as stalled,
        httpx.stream("GET", f"{page.url}api/events", headers=headers, trust_env=False) as stream,
    ):
        states = states_in(stream)
        for revision in range(changes + 1):
            snapshot = handle.snapshot
            handle.publish(replace(snapshot, number=snapshot.number + 1, revision=revision))
            next(state for state in states if state["revision"] == revision)
        stalled.settimeout(20)
        backlog = b""
        while b'"revision":%d,' % changes not in backlog:
            backlog += stalled.recv(65_536)
    assert backlog.count(b'"revision"') < changes / 4


def test_a_watcher_that_stays_stalled_gives_up_its_place(table, monkeypatch):
    def is_there_room():
        snapshot = handle.snapshot
        handle.publish(replace(snapshot, number=snapshot.number + 1, revision=snapshot.number))
        with follow(table.page.port, key) as other:
            return other.recv(12).endswith(b"200")

    for name, value in {"MOST_WATCHERS": 1, "PATIENCE_SECONDS": 1.0, "BURST": 10**6}.items():
        monkeypatch.setattr(limits, name, value)
    monkeypatch.setattr(feed, "GIVE_WAY_SECONDS", 0)
    handle, key = table.table.handle, table.page.keys.watcher
    with follow(table.page.port, key, stalls=True) as stalled:
        while b"hello" not in stalled.recv(4096):
            pass
        assert not is_there_room()
        eventually(is_there_room)


@pytest.mark.slow
def test_a_quiet_stream_has_a_heartbeat_and_is_not_dropped(table, monkeypatch):
    monkeypatch.setattr(feed, "HEARTBEAT_SECONDS", 0.1)
    monkeypatch.setattr(limits, "PATIENCE_SECONDS", 1.0)
    with table.http.stream("GET", "/api/events") as stream:
        beats = (line for line in stream.iter_lines() if line == ":")
        assert [next(beats) for _ in range(25)] == [":"] * 25  # past two checks
