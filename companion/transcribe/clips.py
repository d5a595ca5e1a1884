"""Short clips of a recording, cut to the board, in a form that every browser plays."""

import contextlib
import io
from collections.abc import Sequence
from fractions import Fraction

import av
import cv2
import numpy as np

from companion.transcribe.recording import Recording
from hardware.cameras.frames import Frame

LONGEST_CLIP = 90.0  # seconds
_RATE = 10
_LONGEST_SIDE = 1100
_AROUND = 0.2  # of the playing area, for the trays and the cube
_MILLISECOND = Fraction(1, 1000)


def _around_board(frame: Frame, corners: Sequence[float]) -> Frame:
    if not corners:
        return frame
    points = np.reshape(corners, (-1, 2))
    margin = _AROUND * np.ptp(points, axis=0)
    (left, top), (right, bottom) = np.maximum(
        [points.min(0) - margin, points.max(0) + margin], 0
    ).astype(int)
    cut = frame[top:bottom, left:right]
    return cut if min(cut.shape[:2]) > 16 else frame


def clip(recording: Recording, start: float, end: float, corners: Sequence[float]) -> bytes:
    """An MP4 file, or nothing if no frame can be decoded. `corners` are x, y, x, y and so on."""
    content, stream, first = io.BytesIO(), None, start
    with (
        av.open(content, "w", format="mp4") as container,
        contextlib.closing(recording.shots(_RATE, max(start, 0))) as shots,
    ):
        for shot in shots:
            if shot.t > min(end, start + LONGEST_CLIP):
                break
            picture = _around_board(shot.frame, corners)
            if stream is None:
                scale = min(_LONGEST_SIDE / max(picture.shape[:2]), 1)
                stream = container.add_stream("libx264", _RATE, {"preset": "ultrafast"})
                stream.height, stream.width = (int(n * scale) // 2 * 2 for n in picture.shape[:2])
                stream.codec_context.time_base, first = _MILLISECOND, shot.t
            small = cv2.resize(picture, (stream.width, stream.height)).astype(np.uint8)
            frame = av.VideoFrame.from_ndarray(small, "bgr24")
            frame.pts, frame.time_base = round(1000 * (shot.t - first)), _MILLISECOND
            container.mux(stream.encode(frame))
        if stream:
            container.mux(stream.encode())
    return content.getvalue()
