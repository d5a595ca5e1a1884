import sys

import cv2
import numpy as np
import pytest

from hardware.cameras import sources, webcam
from hardware.cameras.picamera import PiCamera
from hardware.cameras.v4l2 import Control
from hardware.cameras.webcam import Webcam
from hardware.events import Cause, PartFailed
from tests.hardware.webcam_double import SWITCH_OF, YUYV, Usb

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="V4L2 is Linux's")

TEARS = {
    "empty": lambda jpeg: b"",
    "a stub": lambda jpeg: jpeg[:100],
    "no start": lambda jpeg: jpeg[900:],
    "no end": lambda jpeg: jpeg[: len(jpeg) // 2],
    "cut short": lambda jpeg: jpeg[: len(jpeg) // 2] + jpeg[-2:],
    "a lost packet": lambda jpeg: jpeg[:1500] + jpeg[2524:],
}


@pytest.fixture
def device(tmp_path, monkeypatch):
    path = tmp_path / "v4l" / "by-id" / "usb-Maker_Cam-video-index0"
    path.parent.mkdir(parents=True)
    path.touch()
    monkeypatch.setattr(webcam, "DEVICES", tmp_path)
    return path


@pytest.fixture(autouse=True)
def usb(device, monkeypatch):
    return Usb().install(monkeypatch)


def run(source, frames):
    return [source.read() for _ in range(frames)][-1].frame


def difference(frame, other):
    return cv2.absdiff(frame, other).mean()


def locked(usb):
    return {control for control in SWITCH_OF if not usb.is_automatic(control)}


def cause_of(action):
    with pytest.raises(PartFailed) as failure:
        action()
    return failure.value.cause


@pytest.mark.parametrize(("for_dice", "size"), [(False, (1280, 720)), (True, (1920, 1080))])
def test_it_gets_a_size_that_only_mjpg_offers(usb, for_dice, size):
    assert difference(Webcam(for_dice=for_dice).read().frame, usb.picture()) < 2
    assert usb.size == size


def test_a_camera_without_mjpg_or_controls_still_works(usb):
    usb.formats, usb.controls = [YUYV], {}
    assert difference(run(Webcam(), 50), usb.picture()) == 0


def test_frames_between_two_reads_are_drained_not_delivered_late():
    source = Webcam()
    assert np.diff([source.read().t for _ in range(6)])[1:].mean() == pytest.approx(0.1, abs=0.01)


@pytest.mark.parametrize("tear", TEARS)
def test_a_torn_frame_is_skipped(usb, tear):
    usb.tear = lambda jpeg: TEARS[tear](jpeg) if usb.grabbed < 4 else jpeg
    assert difference(Webcam().read().frame, usb.picture()) < 2
    assert usb.grabbed == 4


def test_only_torn_frames_are_a_fault(usb):
    usb.tear = TEARS["no end"]
    assert cause_of(Webcam().read) is Cause.BROKEN


def test_padding_and_missing_huffman_tables_are_no_tear(usb):
    """Both are usual in a webcam's JPEGs."""

    def as_webcams_send_it(jpeg):
        return jpeg[: jpeg.index(b"\xff\xc4")] + jpeg[jpeg.index(b"\xff\xda") :] + bytes(300)

    usb.tear = as_webcams_send_it
    assert difference(Webcam().read().frame, usb.picture()) < 2
    assert usb.grabbed == 1


def test_a_camera_whose_every_frame_lacks_its_last_bytes_is_still_used(usb):
    usb.tear = lambda jpeg: jpeg[:-400] + jpeg[-2:]
    assert difference(Webcam().read().frame[:60], usb.picture()[:60]) < 2
    assert usb.grabbed > 30


@pytest.mark.parametrize(("mains", "choice", "exposure"), [(50, 1, 200), (60, 2, 167)])
def test_the_automatics_settle_are_locked_and_are_given_back(usb, mains, choice, exposure):
    usb.right[Control.EXPOSURE_TIME_ABSOLUTE] = 185
    source = Webcam(mains_hz=mains)
    run(source, 45)
    assert locked(usb) == set(SWITCH_OF)
    assert usb.controls[Control.POWER_LINE_FREQUENCY] == choice
    assert [usb.controls[control] for control in SWITCH_OF] == [30, exposure, 4000]
    source.close()
    assert not locked(usb)


@pytest.mark.parametrize("control", SWITCH_OF)
def test_a_lock_that_spoils_the_picture_is_undone(usb, control):
    usb.stale = {control}
    source = Webcam()
    good = source.read().frame
    assert difference(run(source, 70), good) < 1
    assert locked(usb) == set(SWITCH_OF) - {control}


@pytest.mark.parametrize("control", SWITCH_OF)
def test_a_passing_change_is_ignored_and_a_lasting_one_followed(usb, control):
    source = Webcam()
    good, before = run(source, 45), dict(usb.controls)
    usb.right[control] *= 3
    run(source, 15)
    assert usb.controls == before
    assert difference(run(source, 60), good) < 1
    assert usb.controls[control] == usb.right[control]


def test_locks_left_by_a_killed_run_are_lifted(usb):
    run(Webcam(), 45)
    Webcam()
    assert not locked(usb)


def test_busy_stalled_and_unplugged_are_told_apart(usb, device):
    source = Webcam()
    usb.streaming = False
    assert cause_of(source.read) is Cause.BUSY
    usb.streaming = True
    source.read()
    usb.streaming = False
    assert cause_of(source.read) is Cause.HUNG
    device.unlink()
    assert cause_of(source.read) is Cause.MISSING
    assert cause_of(Webcam) is Cause.MISSING


def test_on_a_pi_the_module_comes_first_and_a_webcam_second(device, rig, monkeypatch):
    monkeypatch.setattr(sources, "on_raspberry_pi", lambda: True)

    def opened(choice="auto"):
        return sources.open_camera(choice, focus_metres=0.6, mains_hz=50)

    assert isinstance(opened(), PiCamera)
    assert isinstance(opened("usb"), Webcam)
    assert cause_of(opened) is Cause.BUSY
    rig.connected = False
    assert isinstance(opened(), Webcam)
    assert cause_of(lambda: opened("pi")) is Cause.MISSING
