"""The double, and the driver's calls, against the real picamera2 with libcamera stubbed out."""

import importlib
import importlib.util
import inspect
import sys
import threading
from unittest.mock import MagicMock

import pytest

from tests.hardware import picamera2_double as double

STUBBED = (
    "libcamera kms pykms prctl av simplejpeg piexif pidng pidng.camdefs pidng.core videodev2 "
    "libarchive tqdm jsonschema OpenEXR Imath"
)


@pytest.fixture(scope="module")
def real():
    if importlib.util.find_spec("picamera2") is None:
        pytest.skip("picamera2 is absent: pip install --no-deps picamera2")
    with pytest.MonkeyPatch.context() as patch:
        for name in STUBBED.split():
            patch.setitem(sys.modules, name, MagicMock())
        yield importlib.import_module("picamera2")
    for name in [name for name in sys.modules if name.startswith("picamera2")]:
        del sys.modules[name]


@pytest.mark.parametrize("name", ["Picamera2", "CompletedRequest"])
def test_the_double_has_only_the_real_members_with_the_real_parameters(real, name):
    ours, theirs = getattr(double, name), getattr(real, name)
    members = [m for m in vars(ours) if not m.startswith("_") and m != "rig"]
    assert members
    for member in members + ["__init__"] * (name == "Picamera2"):
        if isinstance(vars(ours)[member], property):
            assert isinstance(getattr(theirs, member), property)
            continue
        mine, wanted = (inspect.signature(getattr(c, member)).parameters for c in (ours, theirs))
        assert list(mine) == list(wanted), member
        for parameter in wanted.values():
            if isinstance(parameter.default, int | str):
                assert mine[parameter.name].default == parameter.default, member


def test_a_real_capture_that_times_out_stays_queued_until_it_is_cancelled(real):
    class Silent(real.Picamera2):
        def __init__(self):
            self.lock, self._job_list, self.completed_requests = threading.Lock(), [], []

        def __del__(self):
            pass

    camera = Silent()
    with pytest.raises(TimeoutError):
        camera.capture_request(wait=0.01)
    assert len(camera._job_list) == 1
    camera.cancel_all_and_flush()
    assert camera._job_list == []


def test_the_double_hangs_in_close_behind_a_capture_that_timed_out(rig):
    camera = double.Picamera2()
    camera.configure(camera.create_video_configuration())
    camera.start()
    rig.ribbon_loose = True
    with pytest.raises(TimeoutError):
        camera.capture_request(wait=0.01)
    closing = threading.Thread(target=camera.close, daemon=True)
    closing.start()
    closing.join(0.1)
    assert closing.is_alive()
    camera.cancel_all_and_flush()
    closing.join(5)
    assert not camera.is_open
