"""A network camera's MJPEG or RTSP stream, through PyAV."""

import math
import re
import time
from typing import cast
from urllib.parse import quote, unquote

import av

from hardware.cameras.film import ANY_TAGS, MAX_PIXELS
from hardware.cameras.frames import FRAMES_PER_SECOND, Frame, Shot
from hardware.cameras.mjpeg import MjpegDecoder
from hardware.events import Cause, PartFailed

SILENT_SECONDS = 4.0
FIRST_FRAME_SECONDS = 12.0  # H.264 can only start at a key frame
STALE_SECONDS = 1.0
_DRIFT = 0.0002  # seconds a frame by which the camera's clock may be slow
_OPTIONS = {
    "protocol_whitelist": "http,https,tcp,tls,rtp,udp",
    "http_proxy": "none",  # the password goes to the camera alone
    "rtsp_flags": "prefer_tcp",  # a lost packet would smear the board until the next key frame
    "allowed_media_types": "video",
    "analyzeduration": "100000",  # microseconds
    "fpsprobesize": "0",
}
# A password may hold any sign, so it ends at the last @, unless a host and a path come before that.
_PARTS = re.compile(r"(\w+)://(?:(?![\w.-]+(?::\d+)?/)(.*)@)?((\[.*?\]|[\w.-]*).*)")


class NetworkCamera:
    """`read` drains the stream, so reading without pause gives no old frame.

    Its failures name only the host, since any other part of the address may hold a password.
    """

    def __init__(self, address: str) -> None:
        parts = _PARTS.fullmatch(address)
        assert parts
        scheme, login, place, host = parts.groups()
        self._name = f"the camera at {host}"
        login = f"{quote(unquote(login), safe=':')}@" if login else ""
        try:
            self._video = av.open(
                f"{scheme.lower()}://{login}{place}",
                options=_OPTIONS,
                timeout=(FIRST_FRAME_SECONDS, SILENT_SECONDS),
                **ANY_TAGS,
            )
        except av.FFmpegError as error:
            raise self._failure(error) from None
        self._jpegs = MjpegDecoder()
        self._due, self._least_delay = 0.0, math.inf
        try:
            self._packets = self._video.demux(self._stream())
            self._next_shot(FIRST_FRAME_SECONDS)
        except BaseException:
            self.close()
            raise

    def read(self) -> Shot:
        return self._next_shot(SILENT_SECONDS)

    def close(self) -> None:
        self._video.close()

    def _stream(self) -> av.VideoStream:
        container = self._video.format.name
        is_picture = container.startswith("image2") or container.endswith("_pipe")
        if is_picture or not self._video.streams.video:
            raise self._failure(None)
        stream: av.VideoStream = self._video.streams.video[0]
        codec = stream.codec_context
        if codec.width * codec.height > MAX_PIXELS:
            raise PartFailed(Cause.OFFLINE, f"{self._name} sends frames larger than 4096x2304")
        return stream

    def _next_shot(self, seconds: float) -> Shot:
        deadline = time.monotonic() + seconds
        try:
            for packet in self._packets:
                now = time.monotonic()
                if now > deadline:
                    why = "its frames come late or damaged; choose a smaller size or rate there"
                    raise PartFailed(Cause.OFFLINE, f"{self._name} cannot be followed: {why}")
                if shot := self._decode(packet, now):
                    period = 1 / FRAMES_PER_SECOND
                    self._due = max(self._due + period, now + period / 2)
                    return shot
        except av.FFmpegError as error:
            raise self._failure(error) from None
        raise PartFailed(Cause.OFFLINE, f"{self._name} has ended its stream")

    def _decode(self, packet: "av.Packet[av.VideoStream]", now: float) -> Shot | None:
        """None for a frame that is damaged, late or not needed."""
        is_wanted = self._is_fresh(packet, now) and now >= self._due
        if packet.stream.codec_context.name == "mjpeg":
            frame = self._jpegs.decode(bytes(packet)) if is_wanted else None
            return None if frame is None else Shot(now, frame)
        try:
            pictures = packet.decode()  # every one, since the next builds on it
        except av.InvalidDataError:
            return None
        if not (is_wanted and pictures) or pictures[-1].is_corrupt:
            return None
        return Shot(now, cast(Frame, pictures[-1].to_ndarray(format="bgr24")), may_repeat=True)

    def _is_fresh(self, packet: "av.Packet[av.VideoStream]", now: float) -> bool:
        """Only RTSP says when a frame was taken."""
        if self._video.format.name != "rtsp" or packet.pts is None or packet.time_base is None:
            return True
        delay = now - float(packet.pts * packet.time_base)
        self._least_delay = min(self._least_delay + _DRIFT, delay)
        return delay - self._least_delay < STALE_SECONDS

    def _failure(self, error: av.FFmpegError | None) -> PartFailed:
        if isinstance(error, av.HTTPUnauthorizedError | av.HTTPForbiddenError):
            why = "refuses the name or password, which go in its address as name:password@host"
        elif error is None or isinstance(error, av.InvalidDataError | av.HTTPNotFoundError):
            why = "has no stream at that address; its manual or its app gives the stream's own"
        else:
            why = "does not answer"
            why += "" if isinstance(error, av.ExitError) else f" ({error.strerror})"
        return PartFailed(Cause.OFFLINE, f"{self._name} {why}")
