"""A Raspberry Pi camera module, through picamera2."""

import contextlib
import importlib
import os
import time
from importlib import metadata
from typing import Any

import numpy as np

from hardware.cameras.exposure import Controls, Exposure
from hardware.cameras.frames import FRAMES_PER_SECOND, Shot
from hardware.events import Cause, PartFailed

CAPTURE_TIMEOUT = 2.0
WIDEST, FEWEST_ROWS = 1640, 720
ROWS_FOR_DICE = 1080, 1296  # the fewest that show a die well, and the most that are worth reading


def load_picamera2() -> Any:
    """The `Picamera2` class. Imported late, since a broken libcamera must not stop the game."""
    os.environ.setdefault("LIBCAMERA_LOG_LEVELS", "*:ERROR")
    try:
        return importlib.import_module("picamera2").Picamera2
    except Exception as error:  # under the wrong numpy it is a ValueError
        try:
            version = metadata.version("picamera2")
        except metadata.PackageNotFoundError:
            version = "not installed"
        raise PartFailed(
            Cause.NO_DRIVER,
            f"picamera2 ({version}; numpy {np.__version__}) cannot be imported: "
            f"{type(error).__name__}: {error}",
        ) from error


def full_view_mode(modes: list[dict[str, Any]], fewest_rows: int) -> dict[str, Any]:
    """The smallest sensor mode that is large enough and crops nothing."""

    def view(mode: dict[str, Any]) -> int:
        return int(mode["crop_limits"][2] * mode["crop_limits"][3])

    widest_view = max(map(view, modes))
    full = [mode for mode in modes if view(mode) >= 0.97 * widest_view]
    sharp = [mode for mode in full if mode["size"][1] >= fewest_rows] or full
    return min(sharp, key=lambda mode: (mode["size"][0], abs(mode["bit_depth"] - 10)))


class PiCamera:
    """Stays in one mode from opening to closing, since switching modes leaks memory."""

    def __init__(
        self,
        *,
        focus_metres: float = 0.65,
        mains_hz: int = 50,
        for_dice: bool = False,
        timeout: float = CAPTURE_TIMEOUT,
    ) -> None:
        picamera2 = load_picamera2()
        # USB cameras are listed too, after the modules, and are better served by `Webcam`.
        if all("/usb" in camera["Id"] for camera in picamera2.global_camera_info()):
            raise PartFailed(Cause.MISSING, "no camera module is connected")
        self._timeout = timeout
        self._exposure = Exposure(mains_hz)
        try:
            self._camera = picamera2(0)
        except (IndexError, RuntimeError) as error:
            if isinstance(error, IndexError) or "No camera" in str(error):
                raise PartFailed(Cause.MISSING, "no camera module is connected") from error
            raise PartFailed(
                Cause.BUSY, f"another program is using the camera module ({error})"
            ) from error
        try:
            self._start(focus_metres, for_dice)
        except BaseException:
            with contextlib.suppress(Exception):
                self.close()
            raise

    def read(self) -> Shot:
        try:
            request = self._camera.capture_request(wait=self._timeout)
        except TimeoutError as error:
            raise PartFailed(
                Cause.HUNG, f"the camera module sent no frame for {self._timeout:g} s"
            ) from error
        try:
            shot = Shot(time.monotonic(), np.ascontiguousarray(request.make_array("main")))
            details = request.get_metadata()
        finally:
            request.release()
        self._set(self._exposure.follow(shot.frame, details))
        return shot

    def close(self) -> None:
        # A capture that timed out is still queued, and stopping would wait behind it for ever.
        self._camera.cancel_all_and_flush()
        self._camera.close()

    def _start(self, focus_metres: float, for_dice: bool) -> None:
        modes = [mode for mode in self._camera.sensor_modes if "size" in mode]
        mode = full_view_mode(modes, ROWS_FOR_DICE[0] if for_dice else FEWEST_ROWS)
        sensor_width, sensor_height = mode["size"]
        widest = ROWS_FOR_DICE[1] * sensor_width // sensor_height if for_dice else WIDEST
        width = min(sensor_width, widest) // 64 * 64  # rows then need no padding
        height = round(width * sensor_height / sensor_width / 2) * 2
        frame_us = 1_000_000 // FRAMES_PER_SECOND
        self._camera.configure(
            self._camera.create_video_configuration(
                main={"size": (width, height), "format": "RGB888"},  # which is blue, green, red
                sensor={"output_size": mode["size"], "bit_depth": mode["bit_depth"]},
                controls={"FrameDurationLimits": (frame_us, frame_us)},
                buffer_count=4,
                queue=False,
            )
        )
        self._set({"AfMode": 0, "LensPosition": 1 / focus_metres} | self._exposure.automatic())
        self._camera.start()

    def _set(self, controls: Controls) -> None:
        """A control that this module lacks, such as focus, would raise."""
        if controls:
            offered = self._camera.camera_controls
            self._camera.set_controls({k: v for k, v in controls.items() if k in offered})
