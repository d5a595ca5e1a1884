"""A phone as the table's camera, from its link to a verdict."""

import contextlib
import io
import threading
import time
from dataclasses import replace

import cv2
import httpx
import numpy as np
import pytest

from calibration.framing import Advice
from companion.perception.contract import Sight
from companion.replay.film_folder import DEMO_FILM
from companion.runtime import box
from companion.runtime.live import LiveTable
from companion.runtime.table_start import PlayOptions
from companion.web.keys import Keys
from companion.web.pictures import reading_json
from companion.web.server import PageServer
from hardware.cameras.film import Film
from hardware.events import Cause, PartFailed
from referee.formats.json_values import position_to_json
from referee.rules.position import START
from simulation.fake_phone import fake_phone
from simulation.rig import SILENT
from simulation.sketches import SketchPerception
from tests.companion.web.phone import expect, tap
from tests.companion.web.served import KEY
from tests.companion.web.test_commands import running
from tests.hardware.helpers import eventually
from tests.hardware.test_phone import claiming, jpeg

TRACK = "document.querySelector('video').srcObject.getVideoTracks()[0]"


def with_camera(source):
    return replace(SILENT, camera=replace(SILENT.camera, source=source))


@contextlib.contextmanager
def served(source):
    """Answers the table's handle, its terminal, and a client that has the key."""
    screen = io.StringIO()
    table = LiveTable(with_camera(source), SketchPerception(), PlayOptions(), screen=screen)
    thread = threading.Thread(target=table.run)
    thread.start()
    headers = {"Authorization": f"Bearer {KEY}"}
    try:
        with (
            PageServer(table.handle, Keys(KEY), "127.0.0.1", 0, complain=print) as page,
            httpx.Client(base_url=page.url, headers=headers, trust_env=False, timeout=30) as http,
        ):
            yield table.handle, screen, http
    finally:
        table.stop()
        thread.join()
        table.close()


@pytest.mark.slow
def test_bad_frames_are_refused_and_a_new_phone_is_announced():
    with served("phone") as (handle, screen, http):

        def send(content, key=KEY, **query):
            headers = {"Authorization": f"Bearer {key}"}
            answer = http.post("/api/frame", content=content, params=query, headers=headers)
            return answer.status_code, answer.json().get("reason")

        assert send(jpeg(), "none") == (401, "no-key")
        assert send(jpeg(), Keys(KEY).watcher) == (403, "watch-only")
        assert send(bytes(4 * 2**20 + 1)) == (413, "too-large")
        assert send(iter([bytes(2**20)] * 4 + [b"!"])) == (413, "too-large")
        assert send(b"hello") == send(claiming(65_000)) == (400, "bad-frame")
        assert handle.frame is None
        assert send(jpeg(), ms="soon") == (200, None)
        assert send(jpeg(), sender="other") == (409, "camera-taken")
        eventually(lambda: handle.frame is not None)
        eventually(lambda: send(jpeg(quality=70), sender="other") == (200, None))
        eventually(lambda: "Another phone is the camera now." in screen.getvalue())
        assert http.post("/api/press").json()["accepted"]


def test_a_phone_stands_in_for_a_camera_that_is_missing(monkeypatch, capsys):
    def find_none(*_, **__):
        raise PartFailed(Cause.MISSING, "none")

    monkeypatch.setattr(box, "open_camera", find_none)
    with served("auto") as (handle, _, http):
        eventually(lambda: "camera" in handle.snapshot.faults)
        assert http.post("/api/frame", content=jpeg()).is_success
        eventually(lambda: handle.frame is not None)
    assert "a phone will do: --camera phone" in capsys.readouterr().err


def test_a_table_whose_camera_works_takes_no_frames(table):
    table.show_legal_play()
    assert table.http.post("/api/frame", content=jpeg()).json()["reason"] == "has-camera"


@pytest.mark.parametrize(("degrees", "size"), [(55, (1280, 720)), (70, (720, 1280))])
def test_a_low_phone_is_told_its_angle_and_whether_to_turn(degrees, size):
    x, y = np.array([(-1, -0.8), (1, -0.8), (1, 0.8), (-1, 0.8)]).T
    tilt = np.radians(degrees)
    seen = 1000 * np.stack([x, y * np.cos(tilt)], 1) / (4 - y * np.sin(tilt))[:, None]
    frame, outline = np.zeros((*size[::-1], 3), np.uint8), (seen + np.array(size) / 2).tolist()
    found = reading_json(frame, Sight(0, frame, None, outline=outline, advice=(Advice.TOO_LOW,)))
    assert found["low_tilt"] == pytest.approx(degrees, abs=4)
    assert found["is_crosswise"] is (size[0] < size[1])


@pytest.mark.slow
def test_from_the_link_to_a_warning_with_a_gap_a_lock_and_a_reload(browser, tmp_path):
    def state():
        time.sleep(0.1)  # the box limits how often one address may ask
        return http.get("/api/state").raise_for_status().json()

    def aim_at(t):
        """The demo's film at that time. The fake camera opens its file anew with each page."""
        with contextlib.closing(Film(DEMO_FILM / "video.mp4")) as film:
            frame = next(shot.frame for shot in iter(film.read, None) if shot.t >= t)
        frames = (jpeg(cv2.convertScaleAbs(frame, beta=n % 2), 90 + n) for n in range(7))
        (tmp_path / "next").write_bytes(b"".join(frames))
        (tmp_path / "next").replace(tmp_path / "camera.mjpeg")

    aim_at(0)
    with (
        running("play", "--camera", "phone") as (key, http),
        fake_phone(browser.browser_type, tmp_path / "camera.mjpeg") as page,
    ):
        page.add_init_script("speechSynthesis.speak = (one) => (window.spoken = one.text)")
        page.goto(f"http://box.local:{http.base_url.port}/#camera={key}")
        tap(page, "Go on to the table")
        expect(page.get_by_text("The board is found")).to_be_visible(timeout=60_000)
        assert page.url.startswith("https://box.local:") and page.url.endswith("/#/filming")
        tap(page, "Speaks warnings")
        http.post("/api/press")
        expect(page.locator(".verdict")).to_be_visible()
        roll = {"position": position_to_json(START), "side": "dark", "dice": [5, 4]}
        assert http.post("/api/action", json={"act": "correct"} | roll).is_success

        page.context.set_offline(True)
        eventually(lambda: "camera" in state()["faults"])
        page.context.set_offline(False)
        eventually(lambda: "camera" not in state()["faults"])

        for lock in "track.stop()", "track.enabled = false":  # ended, and live but frozen
            page.evaluate(f"() => {{ window.track = {TRACK}; {lock} }}")
            page.wait_for_function(f"() => {TRACK} !== window.track")
        eventually(lambda: "camera" not in state()["faults"])

        aim_at(6.9)  # Dark has played 5-4
        page.reload()
        eventually(lambda: state()["seen"] not in (None, roll["position"]))
        http.post("/api/press")
        eventually(lambda: state()["player"] == "light")

        assert http.post(
            "/api/action", json={"act": "correct"} | roll | {"dice": [2, 1]}
        ).is_success
        page.wait_for_timeout(1100)  # or the press would be taken for a bounce
        http.post("/api/press")
        expect(page.locator(".verdict.amber")).to_be_visible()
        page.wait_for_function("said => window.spoken === said", arg=state()["sentence"]["en"])
