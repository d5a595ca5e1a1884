"""A stand-in for picamera2 0.3.38, with its signatures, its errors and its hangs."""

import sys
import threading
import time
import types
from collections import deque

import numpy as np

SENSORS = {  # (size, crop) of each mode
    "imx219": [
        ((640, 480), (1000, 752, 1280, 960)),
        ((1640, 1232), (0, 0, 3280, 2464)),
        ((1920, 1080), (680, 692, 1920, 1080)),
        ((3280, 2464), (0, 0, 3280, 2464)),
    ],
    "imx708": [
        ((1536, 864), (768, 432, 3072, 1728)),
        ((2304, 1296), (0, 0, 4608, 2592)),
        ((4608, 2592), (0, 0, 4608, 2592)),
    ],
    "ov5647": [
        ((640, 480), (16, 0, 2560, 1920)),
        ((1296, 972), (0, 0, 2592, 1944)),
        ((1920, 1080), (348, 434, 1928, 1080)),
        ((2592, 1944), (0, 0, 2592, 1944)),
    ],
}
CONTROLS = (
    "ExposureTime AnalogueGain ColourGains AwbEnable AeFlickerMode AeFlickerPeriod "
    "FrameDurationLimits ScalerCrop"
)
CONTROL_DELAY = 4  # frames
SCENE_RGB = np.array([150, 110, 60])


class Rig:
    """The camera and the room. Tests change it while the driver runs."""

    def __init__(self, sensor="imx708"):
        self.sensor = sensor
        self.connected = True
        self.busy = False
        self.ribbon_loose = False  # requests never complete
        self.frozen = False
        self.kernel_lets_go = threading.Event()  # while clear, closing hangs
        self.kernel_lets_go.set()
        self.light_needed = 25_000  # exposure in microseconds times gain, for a good picture
        self.opened = []
        self.closing_threads = []

    def install(self, monkeypatch):
        module = types.ModuleType("picamera2")
        module.Picamera2 = Picamera2
        monkeypatch.setattr(Picamera2, "rig", self)
        monkeypatch.setitem(sys.modules, "picamera2", module)
        return self


class CompletedRequest:
    def __init__(self, camera, array, metadata):
        self._camera, self._array, self._metadata = camera, array, metadata

    def make_array(self, name):
        return self._array

    def get_metadata(self):
        return self._metadata

    def release(self):
        self._camera.unreleased -= 1


class Picamera2:
    rig = None

    @staticmethod
    def global_camera_info():
        rig = Picamera2.rig
        module = {"Model": rig.sensor, "Id": f"/base/soc/i2c0mux/{rig.sensor}@1a", "Num": 0}
        return [module] if rig.connected else []

    def __init__(self, camera_num=0, verbose_console=None, tuning=None, allocator=None):
        if camera_num >= len(self.global_camera_info()):
            raise RuntimeError(f"No camera number {camera_num} found")
        if self.rig.busy or any(camera.is_open for camera in self.rig.opened):
            raise RuntimeError("Camera __init__ sequence did not complete.")
        self.is_open, self.started = True, False
        self.config, self.controls = None, {}
        self.unreleased = self.frames = 0
        self._on_their_way = deque()
        self._no_jobs = threading.Event()
        self._no_jobs.set()
        self._light = 10_000.0
        self.rig.opened.append(self)

    @property
    def camera_controls(self):
        focus = ["AfMode", "LensPosition"] if self.rig.sensor == "imx708" else []
        return dict.fromkeys([*CONTROLS.split(), *focus], (0, 0, None))

    @property
    def sensor_modes(self):
        if self.started:
            raise RuntimeError("Camera must be stopped before configuring")
        self.config = None  # reading the modes reconfigures
        return [
            {"size": size, "crop_limits": crop, "bit_depth": depth}
            for depth in (8, 10)
            for size, crop in SENSORS[self.rig.sensor]
        ]

    def create_video_configuration(
        self, main=None, lores=None, raw=None, transform=None, colour_space=None, buffer_count=6,
        controls=None, display="main", encode="main", queue=True, sensor=None, use_case="video",
    ):  # fmt: skip
        return {
            "main": {"format": "XBGR8888", "size": (1280, 720)} | (main or {}),
            "sensor": sensor or {},
            "controls": controls or {},
            "buffer_count": buffer_count,
            "queue": queue,
        }

    def configure(self, camera_config=None):
        if self.started:
            raise RuntimeError("Camera must be stopped before configuring")
        self.config, self.controls = camera_config, {}
        self.set_controls(camera_config["controls"])

    def start(self, config=None, show_preview=False):
        if not self.config:
            raise RuntimeError("Camera has not been configured")
        self.started = True

    def set_controls(self, controls):
        for name in controls:
            if name not in self.camera_controls:
                raise RuntimeError(f"Control {name} is not advertised by libcamera")
        if self.started:
            self._on_their_way.append((self.frames + CONTROL_DELAY, controls))
        else:
            self.controls |= controls

    def capture_request(self, wait=None, signal_function=None, flush=None):
        assert wait is None or wait, "this would answer a Job"
        starved = self.unreleased >= self.config["buffer_count"]
        if self.rig.ribbon_loose or starved or not self.started:
            self._no_jobs.clear()  # the job stays queued, even after a timeout
            threading.Event().wait(None if wait is None or wait is True else wait)
            raise TimeoutError
        time.sleep(0.002)
        self.frames += 1
        self.unreleased += 1
        while self._on_their_way and self._on_their_way[0][0] <= self.frames:
            self.controls |= self._on_their_way.popleft()[1]
        exposure, gain = self.controls.get("ExposureTime"), self.controls.get("AnalogueGain")
        if exposure and gain:
            self._light = exposure * gain
        else:
            self._light += (self.rig.light_needed - self._light) * 0.25
            exposure = min(self._light, 33_000)
            gain = self._light / exposure
        metadata = {"ExposureTime": int(exposure), "AnalogueGain": gain, "ColourGains": (1.9, 1.6)}
        return CompletedRequest(self, self._picture(), metadata)

    def _picture(self):
        light = 1 if self.rig.frozen else self._light / self.rig.light_needed
        rgb = np.minimum(SCENE_RGB * light**0.45, 255)
        formats = {"RGB888": rgb[::-1], "BGR888": rgb, "XBGR8888": [*rgb, 255]}
        pixel = np.array(formats[self.config["main"]["format"]], np.uint8)
        width, height = self.config["main"]["size"]
        picture = np.repeat(np.tile(pixel, (1, width, 1)), height, axis=0)
        picture[0, 0] = 0 if self.rig.frozen else self.frames % 251  # the sensor's noise
        return picture

    def cancel_all_and_flush(self):
        self._no_jobs.set()

    def stop(self):
        if self.started:
            self._no_jobs.wait()  # stopping is a job too, and queues behind the others
            self.started = False

    def close(self):
        self.rig.closing_threads.append(threading.current_thread())
        self.stop()
        self.rig.kernel_lets_go.wait()
        self.is_open = False
