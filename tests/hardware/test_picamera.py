import sys

import pytest

from hardware.cameras.picamera import PiCamera
from hardware.events import Cause, PartFailed


def run(camera, frames):
    for _ in range(frames):
        shot = camera.read()
    return shot.frame[100, 100].tolist()


@pytest.mark.parametrize(
    ("sensor", "mode", "size"),
    [
        ("imx219", (1640, 1232), (1600, 1202)),
        ("imx708", (2304, 1296), (1600, 900)),
        ("ov5647", (1296, 972), (1280, 960)),
    ],
)
def test_each_module_gives_its_full_view(rig, sensor, mode, size):
    rig.sensor = sensor
    frame = PiCamera().read().frame
    assert rig.opened[0].config["sensor"] == {"output_size": mode, "bit_depth": 10}
    assert frame.shape == (size[1], size[0], 3)


@pytest.mark.parametrize(
    ("sensor", "size"),
    [("imx219", (1600, 1202)), ("imx708", (2304, 1296)), ("ov5647", (1728, 1296))],
)
def test_for_dice_each_module_gives_at_least_1080_rows(rig, sensor, size):
    rig.sensor = sensor
    assert PiCamera(for_dice=True).read().frame.shape == (size[1], size[0], 3)


def test_frames_are_blue_green_red(rig):
    assert run(PiCamera(), 30) == pytest.approx([60, 110, 150], abs=3)


def test_focus_is_fixed_at_the_board(rig):
    PiCamera(focus_metres=0.5)
    assert rig.opened[0].controls["AfMode"] == 0
    assert rig.opened[0].controls["LensPosition"] == 2


@pytest.mark.parametrize(
    ("mains", "light", "exposure"), [(50, 25_000, 20_000), (60, 26_000, 24_999), (50, 2e5, 40_000)]
)
def test_exposure_is_locked_to_whole_flickers(rig, mains, light, exposure):
    rig.light_needed = light
    pixel = run(PiCamera(mains_hz=mains), 30)
    assert rig.opened[0].controls["ExposureTime"] == exposure
    assert rig.opened[0].controls["AwbEnable"] is False
    assert pixel[1] == pytest.approx(110, abs=4)


def test_daylight_is_not_burnt_out_to_fit_a_flicker(rig):
    rig.light_needed = 1000
    assert run(PiCamera(), 40)[1] == pytest.approx(110, abs=4)


def test_a_passing_shadow_changes_nothing_but_a_lamp_is_followed(rig):
    camera = PiCamera()
    run(camera, 30)
    locked = dict(rig.opened[0].controls)
    rig.light_needed *= 4
    run(camera, 15)
    rig.light_needed /= 4
    run(camera, 15)
    assert rig.opened[0].controls == locked

    rig.light_needed *= 4
    assert run(camera, 60)[1] == pytest.approx(110, abs=4)
    assert rig.opened[0].controls["ExposureTime"] == 40_000


def test_a_loose_ribbon_times_out_and_the_camera_still_closes(rig):
    camera = PiCamera(timeout=0.01)
    rig.ribbon_loose = True
    with pytest.raises(PartFailed) as failure:
        camera.read()
    assert failure.value.cause is Cause.HUNG
    camera.close()
    assert not rig.opened[0].is_open


def test_a_failure_while_starting_lets_go_of_the_camera(rig):
    with pytest.raises(ZeroDivisionError):
        PiCamera(focus_metres=0)
    assert not rig.opened[0].is_open


@pytest.mark.parametrize(
    "error", ["ValueError('numpy.dtype size changed')", "ImportError('undefined symbol: _ZN9')"]
)
def test_a_failed_import_shows_the_real_error_and_the_versions(tmp_path, monkeypatch, error):
    (tmp_path / "picamera2.py").write_text(f"raise {error}")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "picamera2", raising=False)
    with pytest.raises(PartFailed, match=r"picamera2 \(.+; numpy \d") as failure:
        PiCamera()
    assert failure.value.cause is Cause.NO_DRIVER
    assert error.split("'")[1] in failure.value.detail
