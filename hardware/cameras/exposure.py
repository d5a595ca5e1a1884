"""Holds a Pi camera's exposure steady under passing hands, yet follows a change of light."""

from collections import deque
from collections.abc import Mapping
from typing import Any

import numpy as np

from hardware.cameras.frames import Frame

FEWEST_METERING_FRAMES, MOST_METERING_FRAMES = 12, 60
CONTROL_DELAY_FRAMES = 6  # controls apply several frames after they are set
CHANGE_FRAMES = 25  # longer than a hand covers most of the view
CHANGE_RATIO = 1.3
LONGEST_EXPOSURE_US = 42_000  # four flickers at 50 Hz, five at 60 Hz; longer smears a nudge

Controls = dict[str, Any]


def brightness(frame: Frame) -> float:
    """The offset keeps the noise of a dark room from looking like a change."""
    return float(np.median(frame[::32, ::32])) + 8


class Exposure:
    def __init__(self, mains_hz: int) -> None:
        self._period_us = round(1_000_000 / (2 * mains_hz))  # lamps flicker at twice the mains
        self._metering = True
        self._frames = 0  # since metering began or ended
        self._readings: deque[float] = deque(maxlen=4)
        self._changed_frames = 0
        self._brightness = 0.0

    def automatic(self) -> Controls:
        """The controls that start metering. Zero hands a value back to the camera."""
        self._metering = True
        self._frames = self._changed_frames = 0
        return {
            "ExposureTime": 0,
            "AnalogueGain": 0.0,
            "AwbEnable": True,
            "AeFlickerMode": 1,
            "AeFlickerPeriod": self._period_us,
        }

    def follow(self, frame: Frame, metadata: Mapping[str, Any]) -> Controls:
        """Takes every frame, and answers the controls to set now; mostly none."""
        self._frames += 1
        if self._metering:
            self._readings.append(metadata.get("ExposureTime", 0) * metadata.get("AnalogueGain", 1))
            settled = max(self._readings) <= 1.03 * min(self._readings)
            if self._frames < (FEWEST_METERING_FRAMES if settled else MOST_METERING_FRAMES):
                return {}
            self._metering, self._frames = False, 0
            return self._locked(metadata)
        if self._frames <= CONTROL_DELAY_FRAMES:
            self._brightness = brightness(frame)
            return {}
        steady = 1 / CHANGE_RATIO < brightness(frame) / self._brightness < CHANGE_RATIO
        self._changed_frames = 0 if steady else self._changed_frames + 1
        return self.automatic() if self._changed_frames >= CHANGE_FRAMES else {}

    def _locked(self, metadata: Mapping[str, Any]) -> Controls:
        controls: Controls = {}
        if "ColourGains" in metadata:
            controls |= {"AwbEnable": False, "ColourGains": tuple(metadata["ColourGains"])}
        if "ExposureTime" in metadata and "AnalogueGain" in metadata:
            exposure, gain = metadata["ExposureTime"], metadata["AnalogueGain"]
            light = exposure * gain
            periods = int(min(light, LONGEST_EXPOSURE_US) // self._period_us)
            if periods:  # in brighter light a whole period would burn the picture out
                exposure = periods * self._period_us
                gain = light / exposure
            controls |= {"ExposureTime": int(exposure), "AnalogueGain": float(gain)}
        return controls
