import itertools
import sys
import threading
import time
from dataclasses import replace

import numpy as np
import pytest

from hardware.cameras.camera import LiveCamera
from hardware.cameras.frames import Shot
from hardware.cameras.picamera import PiCamera
from hardware.events import Cause, FrameReady, PartDown, PartUp
from tests.hardware.helpers import BRISK, eventually


@pytest.fixture
def start(posted):
    cameras = []

    def started(source=lambda: PiCamera(timeout=0.02), post=posted, on_stuck=list, **patience):
        limits = replace(BRISK, **patience)
        cameras.append(LiveCamera(source, post, on_stuck=on_stuck, patience=limits))
        return cameras[-1]

    yield started
    for camera in cameras:
        camera.close()


class Source:
    def __init__(self, frame):
        self.frame, self.count = frame, 0

    def read(self):
        time.sleep(0.002)
        self.count += 1
        return Shot(self.count, self.frame(self.count))

    def close(self):
        pass


def test_a_slow_reader_gets_the_newest_frame_and_one_notice(start, posted):
    source = Source(lambda n: np.full((8, 8, 3), n % 256, np.uint8))
    camera = start(lambda: source)
    eventually(lambda: source.count > 20)
    assert posted.events == [FrameReady()]
    assert camera.take().t >= 20


@pytest.mark.parametrize(("fault", "cause"), [("ribbon_loose", "hung"), ("frozen", "frozen")])
def test_a_fault_in_play_is_named_once_and_the_camera_comes_back(rig, start, posted, fault, cause):
    camera = start(pauses=(0.01,) * 5000)  # never used up, however slow the machine
    eventually(camera.take)
    setattr(rig, fault, True)
    posted.expect(PartDown, cause=cause)
    eventually(lambda: len(rig.opened) >= 3)
    assert camera.take() is None
    assert not posted.of(PartUp)

    setattr(rig, fault, False)
    posted.expect(PartUp)
    eventually(camera.take)
    assert len(posted.of(PartDown)) == 1
    assert threading.current_thread() not in rig.closing_threads


@pytest.mark.parametrize(
    ("state", "bad", "cause"), [("connected", False, Cause.MISSING), ("busy", True, Cause.BUSY)]
)
def test_a_camera_that_cannot_be_opened_is_picked_up_later(rig, start, posted, state, bad, cause):
    setattr(rig, state, bad)
    camera = start()
    posted.expect(PartDown, cause=cause)
    setattr(rig, state, not bad)
    posted.expect(PartUp)
    eventually(camera.take)


def test_an_import_that_is_mended_is_picked_up(rig, start, posted, monkeypatch):
    working = sys.modules["picamera2"]
    monkeypatch.setitem(sys.modules, "picamera2", None)
    start()
    posted.expect(PartDown, cause=Cause.NO_DRIVER)
    monkeypatch.setitem(sys.modules, "picamera2", working)
    posted.expect(PartUp)


def test_a_dark_room_is_not_a_frozen_camera(start, posted):
    source = Source(lambda n: np.zeros((64, 64, 3), np.uint8))
    start(lambda: source, frozen=0.01)
    eventually(lambda: source.count > 30)
    assert not posted.of(PartDown)


def test_a_driver_that_never_returns_is_named_and_not_opened_twice(start, posted):
    release, opened = threading.Event(), []

    def frame(number):
        release.wait()
        return np.full((8, 8, 3), number % 256, np.uint8)

    start(lambda: opened.append(1) or Source(frame), frame=0.2, pauses=(0.01, 0.01))
    posted.expect(PartDown, cause=Cause.HUNG)
    posted.expect(PartDown, cause=Cause.STUCK)
    assert len(opened) == 1
    release.set()
    posted.expect(PartUp)


def test_stuck_in_the_kernel_it_asks_once_for_a_new_process_and_closing_returns(rig, start, posted):
    restarts = []
    camera = start(on_stuck=lambda: restarts.append(1), pauses=(0.01, 0.01), stuck=0.01)
    eventually(camera.take)
    rig.kernel_lets_go.clear()
    rig.ribbon_loose = True
    posted.expect(PartDown, cause=Cause.STUCK)
    eventually(lambda: restarts)
    time.sleep(0.05)
    camera.close(timeout=0.05)
    assert restarts == [1]
    assert rig.opened[0].is_open
    rig.kernel_lets_go.set()


def test_reopening_is_spaced_and_capped_and_a_camera_that_never_worked_restarts_nothing(
    start, posted
):
    attempts, restarts = [], []

    def fail():
        attempts.append(time.monotonic())
        raise MemoryError("Cannot allocate memory")

    start(fail, on_stuck=lambda: restarts.append(1), pauses=(0.02, 0.04, 0.08), stuck=60)
    assert "MemoryError" in posted.expect(PartDown, cause=Cause.STUCK).detail
    gaps = [later - earlier for earlier, later in itertools.pairwise(attempts)]
    assert all(gap >= pause for gap, pause in zip(gaps, (0.02, 0.04, 0.08), strict=True))
    assert not restarts


def test_a_camera_that_is_busy_for_hours_ends_in_a_new_process(rig, start, posted):
    rig.busy, restarts = True, []
    start(on_stuck=lambda: restarts.append(1), pauses=(0,), stuck=0)
    eventually(lambda: restarts)
    assert [fault.cause for fault in posted.of(PartDown)] == [Cause.BUSY]


def test_closing_lets_go_of_the_camera_and_its_threads(rig, start):
    before = set(threading.enumerate())
    camera = start()
    eventually(camera.take)
    camera.close()
    assert not rig.opened[0].is_open
    assert set(threading.enumerate()) <= before


def test_a_callback_that_raises_does_not_stop_the_frames(rig, start):
    camera = start(post=lambda event: 1 / 0)
    assert eventually(camera.take).t < eventually(camera.take).t
