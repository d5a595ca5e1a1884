"""Frames from a video file, and frames to one."""

import math
import os
import queue
import threading
from pathlib import Path
from typing import cast

import cv2

from hardware.events import Cause, PartFailed
from hardware.frames import FRAMES_PER_SECOND, Frame, Shot

MAX_PIXELS = 4096 * 2304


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
    found at `t - started`. Shots are skipped while the encoder is behind.
    """

    def __init__(self, path: Path) -> None:
        silence_video_logs()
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
        """Finishes the file, which cannot be played before. Raises `PartFailed` if it is bad."""
        if self._thread.is_alive():
            self._shots.put(None)
            self._thread.join()
        if self._failure:
            raise self._failure

    def _run(self) -> None:
        shots = iter(self._shots.get, None)
        first = next(shots, None)
        if first is None:
            return
        height, width = first.frame.shape[:2]
        codec = cv2.VideoWriter.fourcc(*"mp4v")
        video = cv2.VideoWriter(
            str(self._path.resolve()), codec, FRAMES_PER_SECOND, (width, height)
        )
        if not video.isOpened():
            self._failure = PartFailed(Cause.BROKEN, f"{self._path}: cannot be written")
        frame, written = first.frame, 1
        video.write(frame)
        for shot in shots:
            due = round(shot.t * FRAMES_PER_SECOND)
            for _ in range(written, due):
                video.write(frame)
            frame = shot.frame
            if frame.shape[:2] != (height, width):  # another camera was plugged in
                frame = cast(Frame, cv2.resize(frame, (width, height)))
            if due >= written:
                video.write(frame)
                written = due + 1
        video.release()
        try:
            Film(self._path).close()  # OpenCV reports no error when the disk fills up
        except PartFailed:
            self._failure = self._failure or PartFailed(
                Cause.BROKEN, f"{self._path}: could not be finished; is the disk full?"
            )
