"""Holds a Pi camera's exposure steady under passing hands, yet follows a change of light."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from hardware.frames import Frame

METERING_FRAMES = 15
CONTROL_DELAY_FRAMES = 6  # controls apply several frames after they are set
CHANGE_FRAMES = 25  # longer than a hand covers most of the view
CHANGE_RATIO = 1.3
LONGEST_EXPOSURE_US = 42_000  # four flickers at 50 Hz, five at 60 Hz; longer smears a nudge

Controls = dict[str, Any]


class Exposure:
    def __init__(self, mains_hz: int) -> None:
        self._period_us = round(1_000_000 / (2 * mains_hz))  # lamps flicker at twice the mains
        self._frames = 0
        self._changed_frames = 0
        self._brightness = 0.0

    def automatic(self) -> Controls:
        """The controls that start metering. Zero hands a value back to the camera."""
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
        if self._frames == METERING_FRAMES:
            return self._locked(metadata)
        # The offset keeps the noise of a dark room from looking like a change.
        brightness = float(np.median(frame[::32, ::32])) + 8
        if self._frames <= METERING_FRAMES + CONTROL_DELAY_FRAMES:
            self._brightness = brightness
            return {}
        steady = 1 / CHANGE_RATIO < brightness / self._brightness < CHANGE_RATIO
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
