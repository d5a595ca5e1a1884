"""Turns a decoded frame into an upright picture in ordinary colours."""

from functools import cache
from typing import cast

import cv2
import numpy as np
from av import VideoFrame
from av.video.reformatter import VideoReformatter

from hardware.cameras.frames import Frame
from vision.layers import Array

_PQ, _HLG = 16, 18  # transfer characteristics, as ITU-T H.273 numbers them
_LONGEST_SIDE = 2560  # dice need no more, and 4K frames take much time and memory
_TURNS = {90: cv2.ROTATE_90_COUNTERCLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_CLOCKWISE}
_PAPER_WHITE = 203  # nits
# From the primaries of BT.2020 to those of BT.709, in blue, green, red order.
_TO_NARROW_GAMUT = np.array(
    [[1.119, -0.101, -0.018], [-0.008, 1.133, -0.125], [-0.073, -0.588, 1.661]]
)


@cache
def _tone_curve(transfer: int) -> Frame:
    """For each level of an HDR signal, the ordinary level that looks the same."""
    signal = np.arange(256) / 255
    if transfer == _PQ:
        power = signal ** (1 / 78.84375)
        ratio = np.maximum(power - 0.8359375, 0) / (18.8515625 - 18.6875 * power)
        nits = 10_000 * ratio ** (1 / 0.1593017578125)
    else:
        bright = (np.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12
        nits = 1000 * np.where(signal <= 0.5, signal**2 / 3, bright) ** 1.2
    light = nits / _PAPER_WHITE
    shouldered = np.where(light < 0.6, light, 0.6 + 0.4 * np.tanh((light - 0.6) / 0.8))
    return np.asarray((255 * shouldered ** (1 / 2.4)).round(), np.uint8)


class Converter:
    """Keeps the scaler from one frame to the next, since setting it up costs more than a frame."""

    def __init__(self, longest_side: int = _LONGEST_SIDE) -> None:
        self._longest_side, self._reformatter = longest_side, VideoReformatter()

    def picture(self, frame: VideoFrame) -> Frame:
        scale = min(self._longest_side / max(frame.width, frame.height), 1)
        width, height = (max(round(side * scale), 1) for side in (frame.width, frame.height))
        converted = self._reformatter.reformat(frame, width, height, "bgr24", threads=1)
        picture: Array = converted.to_ndarray()
        if frame.color_trc in (_PQ, _HLG):
            mapped = cv2.LUT(picture, _tone_curve(frame.color_trc))
            picture = cv2.transform(mapped, _TO_NARROW_GAMUT)
        turn = _TURNS.get(round(frame.rotation / 90) % 4 * 90)
        return cast(Frame, picture if turn is None else cv2.rotate(picture, turn))
