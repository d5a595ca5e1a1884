import itertools
import socket
import threading
import time
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest

from companion.cli.main import main
from hardware.cameras import network
from hardware.cameras.camera import LiveCamera
from hardware.cameras.sources import open_camera
from hardware.events import Cause, PartDown, PartFailed, PartUp
from tests.hardware.helpers import BRISK, eventually
from tests.hardware.network_cameras import StreamServer

PASSWORD = "se@cr#et/ ?å"


@pytest.fixture
def server():
    with StreamServer(f"admin:{PASSWORD}") as server:
        yield server


def address(server, scheme, path="video", password=PASSWORD):
    return f"{scheme}://admin:{password}@127.0.0.1:{server.port}/{path}"


def opened(address):
    return open_camera(address, focus_metres=0.6, mains_hz=50)


@pytest.mark.parametrize(
    ("scheme", "password"), [("HTTP", PASSWORD), ("rtsp", "se%40cr%23et%2F%20%3F%C3%A5")]
)
def test_frames_come_in_true_colour_at_the_referees_rate(server, scheme, password):
    with closing(opened(address(server, scheme, "video?to=a", password))) as camera:
        shots = [camera.read() for _ in range(6)]
    assert np.abs(shots[-1].frame[24, 48].astype(int) - (40, 120, 220)).max() < 8
    assert shots[-1].t - shots[0].t > 0.4


@pytest.mark.slow
@pytest.mark.parametrize("scheme", ["http", "rtsp"])
def test_a_camera_that_restarts_or_stalls_comes_back(server, scheme, posted, monkeypatch):
    monkeypatch.setattr(network, "SILENT_SECONDS", 1)
    source = address(server, scheme)
    with closing(LiveCamera(lambda: opened(source), posted, patience=BRISK)) as camera:
        eventually(camera.take)
        server.is_on = False
        posted.expect(PartDown, cause=Cause.OFFLINE)
        server.is_on = True
        posted.expect(PartUp)
        server.sending.clear()
        assert eventually(lambda: camera.health.fault).cause is Cause.OFFLINE
        server.sending.set()
        eventually(lambda: len(posted.of(PartUp)) >= 2)


def test_a_still_board_in_h264_is_no_frozen_camera(server, posted):
    source, patience = address(server, "rtsp"), replace(BRISK, frozen=0)
    with closing(LiveCamera(lambda: opened(source), posted, patience=patience)) as camera:
        frames = [eventually(camera.take).frame for _ in range(6)]
    assert any(np.array_equal(*pair) for pair in itertools.pairwise(frames))
    assert not posted.of(PartDown)


def test_frames_that_were_held_up_are_dropped(server, monkeypatch):
    monkeypatch.setattr(network, "STALE_SECONDS", 0.3)
    with closing(opened(address(server, "rtsp"))) as camera:
        for _ in range(3):
            camera.read()
        server.sending.clear()
        time.sleep(0.6)
        server.picture = np.full_like(server.picture, 200)
        threading.Timer(0.6, server.sending.set).start()
        assert camera.read().frame.min() > 190


@pytest.mark.parametrize(
    ("scheme", "path", "password", "why"),
    [
        ("http", "video", "secret", "refuses the name or password"),
        ("rtsp", "video", "secret", "refuses the name or password"),
        ("http", "?pwd=secret", PASSWORD, "has no stream at that address"),
        ("http", "shot.jpg", PASSWORD, "has no stream at that address"),
    ],
)
def test_a_wrong_address_is_explained_and_not_quoted(server, scheme, path, password, why):
    with pytest.raises(PartFailed, match=f"^the camera at 127.0.0.1 {why}") as failure:
        opened(address(server, scheme, path, password))
    assert "secret" not in failure.value.detail


@pytest.mark.parametrize(
    "typed",
    [
        "rtps://admin:secret@camera/video",
        "rtsp:/admin:secret@camera",
        "admin:secret@camera",
        "htp://camera/video?user=admin&pwd=secret",
        f"rtps://admin:my secret{'!' * 60}@camera",
    ],
)
def test_no_message_shows_the_password_of_a_mistyped_address(typed, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("BGREF_HOME", str(tmp_path))
    assert main(["play", "--camera", typed]) == main(["play", typed]) == 2
    for line in f'source = "{typed}"', f'source = "{typed}':
        (tmp_path / "settings.toml").write_text(f"[camera]\n{line}")
        assert main(["play"]) == 2
    errors = capsys.readouterr().err
    assert errors.count("***") == 4
    assert "secret" not in errors


def test_doctor_checks_it(sound_card, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("BGREF_HOME", str(tmp_path))
    with socket.socket() as switched_off:
        switched_off.bind(("127.0.0.1", 0))
        camera = "rtsp://admin:secret@{}:{}/video".format(*switched_off.getsockname())
        assert main(["doctor", "--camera", camera]) == 1
    report = "".join(capsys.readouterr())
    assert "FAILED    camera         the camera at 127.0.0.1 does not answer" in report
    assert "guest" in report
    assert "secret" not in report
