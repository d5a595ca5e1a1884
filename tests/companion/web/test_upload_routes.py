"""Sending a video to the table, as a program would."""

import shutil
from types import SimpleNamespace

import pytest

from companion.upload.folder import RESERVE
from companion.web.limits import LARGEST_PIECE
from tests.companion.transcribe.videos import DEMO
from tests.hardware.helpers import eventually

PART = {"name": "a.mp4", "size": 10, "mark": "a"}


def send(table, upload, offset, piece, part=0):
    query = {"id": upload["id"], "part": part, "offset": offset}
    return table.http.post("/api/upload/piece", params=query, content=piece)


def test_every_route_needs_the_key_of_the_table(new_table):
    posts = "upload", "upload/piece", "upload/retry", "upload/discard", "transcript/finish"
    for key, status in (None, 401), (new_table.page.keys.watcher, 403):
        with new_table.client(key) as other:
            answers = [other.post(f"/api/{path}") for path in posts]
            answers += [other.get(f"/api/{path}") for path in ("upload", "transcript/clip")]
        assert {answer.status_code for answer in answers} == {status}


def test_what_cannot_work_is_refused_before_a_byte_is_sent(new_table, home, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=RESERVE + 5 * 10**6))
    halves = [PART | {"size": 3 * 10**6, "mark": mark} for mark in "ab"]
    for body, status, cause in (
        ({"parts": halves}, 507, "Videoen trenger 6 MB, og disken har plass til 5 MB."),
        ({"parts": [PART | {"size": 0}]}, 400, "“a.mp4” er tom."),
        ({"parts": [PART, PART]}, 400, "“a.mp4” er valgt to ganger."),
        ({"parts": [PART], "details": {"length": 1000}}, 400, "En kamp går til mellom 1 og 999"),
        ({"parts": [PART], "variant": "chess"}, 400, "Det kan ikke brukes."),
        ({"parts": []}, 400, "Det kan ikke brukes."),
    ):
        answer = new_table.http.post("/api/upload", json=body)
        assert answer.status_code == status and answer.json()["sentence"]["nb"].startswith(cause)
    assert list(home.glob("uploads/*")) == []


def test_pieces_count_once_and_in_order_and_outlast_a_restart(new_table, home):
    upload = new_table.http.post("/api/upload", json={"parts": [PART]}).json()
    assert send(new_table, upload, 0, b"1234").json()["parts"][0]["received"] == 4
    for answer, reason in (
        (send(new_table, upload, 0, b"1234"), "wrong-offset"),
        (send(new_table, upload, 5, b"6"), "wrong-offset"),
        (send(new_table, upload, 0, b"1", part=1), "wrong-offset"),
        (send(new_table, upload, -1, b"1"), "bad-request"),
        (send(new_table, upload, 4, b"5678901"), "bad-value"),
        (send(new_table, {"id": "0" * 16}, 4, b"5"), "no-upload"),
        (new_table.http.post("/api/upload", json={"parts": [PART]}), "has-upload"),
        (new_table.http.get("/api/transcript"), "no-transcript"),
        (send(new_table, upload, 4, bytes(LARGEST_PIECE + 1)), "too-large"),
    ):
        assert answer.json()["reason"] == reason

    port = new_table.page.port
    new_table.close_page()
    new_table.open_page(port)
    send(new_table, upload, 4, b"56")
    assert next(home.glob("uploads/*/video/a.mp4")).read_bytes() == b"123456"
    for named, stage in ("another", "sending"), (upload["id"], "none"):
        assert (
            new_table.http.post("/api/upload/discard", json={"id": named}).json()["stage"] == stage
        )
    assert list(home.glob("uploads/*")) == []


@pytest.mark.slow
def test_the_reading_waits_for_a_game_that_is_being_played(table):
    video = DEMO.read_bytes()
    upload = table.http.post("/api/upload", json={"parts": [PART | {"size": len(video)}]}).json()
    assert upload["is_game_on"]
    send(table, upload, 0, video)
    eventually(lambda: table.http.get("/api/upload").json().get("stage") == "waiting", 120)
    table.play()
    assert table.turn == ("dark", (6, 5))
