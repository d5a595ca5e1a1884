"""Decodes a webcam's JPEG frames, and refuses torn ones.

OpenCV's own decoder fills the missing part of a torn frame with garbage and reports success.
"""

from typing import cast

import av

from hardware.cameras.frames import Frame

FLAWED_IN_A_ROW = 30
_END_OF_IMAGE = b"\xff\xd9"


class MjpegDecoder:
    def __init__(self, most_pixels: int = 2**31 - 1) -> None:
        """A larger frame is refused by its header, before any memory is spent on it."""
        limit = {"max_pixels": str(most_pixels)}
        self._strict = av.CodecContext.create("mjpeg", "r")
        self._strict.options = limit | {"err_detect": "explode"}
        self._lenient = av.CodecContext.create("mjpeg", "r")
        self._lenient.options = limit
        self._strict.thread_count = self._lenient.thread_count = 1
        self._flawed = 0

    def decode(self, jpeg: bytes) -> Frame | None:
        """None for a torn frame."""
        if (frame := _decode(self._strict, jpeg)) is not None:
            self._flawed = 0
            return frame
        self._flawed += 1
        # Some cameras put a harmless flaw in every frame. Then only a cut-off end shows a tear.
        if self._flawed > FLAWED_IN_A_ROW and jpeg.rstrip(b"\0").endswith(_END_OF_IMAGE):
            return _decode(self._lenient, jpeg)
        return None


def _decode(decoder: av.VideoCodecContext, jpeg: bytes) -> Frame | None:
    if not jpeg:  # an empty packet would end the stream
        return None
    try:
        pictures = decoder.decode(av.Packet(jpeg))
    except av.FFmpegError:
        return None
    return cast(Frame, pictures[0].to_ndarray(format="bgr24")) if pictures else None
