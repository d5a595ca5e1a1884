"""Frames from a video file, and frames to one."""

import itertools
import math
import os
import queue
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import cast

import cv2

from hardware.cameras.frames import FRAMES_PER_SECOND, Frame, Shot
from hardware.events import Cause, PartFailed

MAX_PIXELS = 4096 * 2304
FRAGMENT_FRAMES = 2 * FRAMES_PER_SECOND  # the most that a killed recording loses


def silence_video_logs() -> None:
    """OpenCV and FFmpeg would print pages about a failure that we name in one line."""
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    cv2.setLogLevel(0)


class Film:
    """A video, read as fast as it is asked for, with the film's own timestamps."""

    def __init__(self, path: Path) -> None:
        if not path.is_file():
            raise PartFailed(Cause.MISSING, f"{path}: no such file")
        silence_video_logs()
        # An absolute path cannot be taken for a URL. More decoding threads only cost CPU.
        self._video = cv2.VideoCapture(
            str(path.resolve()), cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, 1]
        )
        width = int(self._video.get(cv2.CAP_PROP_FRAME_WIDTH))
        height = int(self._video.get(cv2.CAP_PROP_FRAME_HEIGHT))
        if width * height > MAX_PIXELS:
            self.close()
            raise PartFailed(
                Cause.BROKEN, f"{path}: frames of {width}x{height} are past the limit of 4096x2304"
            )
        rate = self._video.get(cv2.CAP_PROP_FPS)
        self.fps = rate if math.isfinite(rate) and rate > 0 else float(FRAMES_PER_SECOND)
        self.seconds = max(0.0, self._video.get(cv2.CAP_PROP_FRAME_COUNT)) / self.fps
        self._last_t = -1 / self.fps
        self._ahead = self._decode()
        if self._ahead is None:
            self.close()
            raise PartFailed(Cause.BROKEN, f"{path}: not a video, or a damaged one")

    @property
    def next_t(self) -> float | None:
        """The time of the frame that `read` will give, or None at the end."""
        return self._ahead.t if self._ahead else None

    def read(self) -> Shot | None:
        shot = self._ahead
        if shot is not None:
            self._ahead = self._decode()
        return shot

    def close(self) -> None:
        self._video.release()

    def _decode(self) -> Shot | None:
        found, frame = self._video.read()
        if not found:
            return None
        t = self._video.get(cv2.CAP_PROP_POS_MSEC) / 1000
        if not t > self._last_t:  # some containers carry no timestamps
            t = self._last_t + 1 / self.fps
        self._last_t = t
        return Shot(round(t, 6), cast(Frame, frame))


class FilmWriter:
    """Writes shots as a video on its own thread, so that encoding never holds up the caller.

    The first shot is at time 0. Gaps are filled with the frame before, so a shot taken at `t` is
    found at `t - started`. Shots are skipped while the encoder is behind. If the process is killed,
    the file plays up to its last two seconds.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._shots: queue.Queue[Shot | None] = queue.Queue(maxsize=8)
        self._failure: PartFailed | None = None
        self.started: float | None = None
        self._thread = threading.Thread(target=self._run, name="film writer", daemon=True)
        self._thread.start()

    def write(self, shot: Shot, *, wait: bool = False) -> None:
        """Raises `PartFailed` once the file cannot be written. With `wait`, skips nothing."""
        if self._failure:
            raise self._failure
        if self.started is None:
            self.started = shot.t
        if wait or not self._shots.full():
            self._shots.put(Shot(shot.t - self.started, shot.frame))

    def close(self) -> None:
        """Writes the last seconds. Raises `PartFailed` if the file could not be written."""
        if self._thread.is_alive():
            self._shots.put(None)
            self._thread.join()
        if self._failure:
            raise self._failure

    def _run(self) -> None:
        shots = iter(self._shots.get, None)
        try:
            if first := next(shots, None):
                _encode(_evenly_spaced(first, shots), self._path)
        except Exception as error:
            why = getattr(error, "strerror", None) or error
            self._failure = PartFailed(Cause.BROKEN, f"{self._path}: cannot be written: {why}")
        for _ in shots:  # nobody may wait for ever on a full queue
            pass


def _evenly_spaced(first: Shot, later: Iterator[Shot]) -> Iterator[Frame]:
    """One frame for each tick of the film, all of the first one's size."""
    frame, count = first.frame, 1
    height, width = frame.shape[:2]
    yield frame
    for shot in later:
        due = round(shot.t * FRAMES_PER_SECOND)
        yield from itertools.repeat(frame, due - count)
        frame = shot.frame
        if frame.shape[:2] != (height, width):  # another camera, or another mode
            frame = cast(Frame, cv2.resize(frame, (width, height), interpolation=cv2.INTER_AREA))
        if due >= count:
            yield frame
            count = due + 1


def _encode(frames: Iterator[Frame], path: Path) -> None:
    """As a fragmented MP4, which can be played up to its last whole fragment."""
    import av  # loading FFmpeg takes time and memory that only a recording needs

    first = next(frames)
    height, width = (size // 2 * 2 for size in first.shape[:2])
    options = {"movflags": "frag_keyframe+empty_moov+default_base_moof", "flush_packets": "1"}
    with path.open("wb") as file, av.open(str(path.resolve()), "w", "mp4", options) as video:
        # MPEG-4 part 2 is cheap enough for a Pi. These settings keep the checkers' edges sharp.
        stream = video.add_stream("mpeg4", FRAMES_PER_SECOND, {"qmin": "3", "threads": "1"})
        stream.width, stream.height, stream.pix_fmt = width, height, "yuv420p"
        stream.bit_rate = width * height * FRAMES_PER_SECOND
        stream.codec_context.gop_size = FRAGMENT_FRAMES
        for number, frame in enumerate(itertools.chain([first], frames)):
            picture = av.VideoFrame.from_ndarray(frame[:height, :width], format="bgr24")
            picture.pts = number
            video.mux(stream.encode(picture))
            if number % FRAGMENT_FRAMES == 0:
                os.fsync(file.fileno())  # against a power cut
        video.mux(stream.encode(None))
