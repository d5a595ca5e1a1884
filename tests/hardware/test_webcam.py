import sys
import time

import cv2
import numpy as np
import pytest

from hardware import camera, webcam
from hardware.events import Cause, PartFailed
from hardware.picamera import PiCamera
from hardware.webcam import Webcam

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="V4L2 is Linux's")


class Capture:
    """OpenCV's V4L2 capture: 100 frames a second, of which four wait in buffers."""

    streaming, torn = True, 0

    def __init__(self, path, backend):
        assert backend == cv2.CAP_V4L2
        self.settings, self.grabbed, self.began = [], 0, time.monotonic()

    def isOpened(self):
        return True

    def set(self, name, value):
        self.settings.append((name, value))

    def grab(self):
        self.grabbed += 1
        time.sleep(max(0, self.began + (self.grabbed - 4) / 100 - time.monotonic()))
        return self.streaming

    def retrieve(self):
        self.torn -= 1
        return (False, None) if self.torn >= 0 else (True, np.full((4, 4, 3), self.grabbed))

    def release(self):
        pass


@pytest.fixture
def device(tmp_path, monkeypatch):
    path = tmp_path / "v4l" / "by-id" / "usb-Maker_Cam-video-index0"
    path.parent.mkdir(parents=True)
    path.touch()
    monkeypatch.setattr(webcam, "DEVICES", tmp_path)
    monkeypatch.setattr(cv2, "VideoCapture", Capture)
    return path


def cause_of(action):
    with pytest.raises(PartFailed) as failure:
        action()
    return failure.value.cause


def test_mjpg_is_asked_for_before_the_size(device):
    assert Webcam()._video.settings[0] == (cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))


def test_frames_between_two_reads_are_drained_not_delivered_late(device, monkeypatch):
    ticks = iter(range(1000, 2000))
    monkeypatch.setattr(webcam, "time", type("Clock", (), {"monotonic": lambda: next(ticks) / 30}))
    source = Webcam()
    numbers = [source.read().frame[0, 0, 0] for _ in range(6)]
    assert np.diff(numbers)[1:].mean() == pytest.approx(3, abs=0.3)


def test_a_torn_frame_is_skipped(device, monkeypatch):
    monkeypatch.setattr(Capture, "torn", 2)
    assert Webcam().read().frame[0, 0, 0] == 3


def test_busy_stalled_and_unplugged_are_told_apart(device):
    source = Webcam()
    source._video.streaming = False
    assert cause_of(source.read) is Cause.BUSY
    source._video.streaming = True
    source.read()
    source._video.streaming = False
    assert cause_of(source.read) is Cause.HUNG
    device.unlink()
    assert cause_of(source.read) is Cause.MISSING
    assert cause_of(Webcam) is Cause.MISSING


def test_on_a_pi_the_module_comes_first_and_a_webcam_second(device, rig, monkeypatch):
    monkeypatch.setattr(camera, "on_raspberry_pi", lambda: True)

    def opened(choice="auto"):
        return camera.open_camera(choice, focus_metres=0.6, mains_hz=50)

    assert isinstance(opened(), PiCamera)
    assert isinstance(opened("usb"), Webcam)
    assert cause_of(opened) is Cause.BUSY
    rig.connected = False
    assert isinstance(opened(), Webcam)
    assert cause_of(lambda: opened("pi")) is Cause.MISSING
