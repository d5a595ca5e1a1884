"""Frames from a video file, and frames to one."""

import contextlib
import itertools
import os
import queue
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any, cast

import av
import cv2
import numpy as np
from av.container import InputContainer
from av.video.reformatter import VideoReformatter

from hardware.cameras.frames import FRAMES_PER_SECOND, Frame, Shot
from hardware.events import Cause, PartFailed

MAX_PIXELS = 4096 * 2304
FRAGMENT_FRAMES = 2 * FRAMES_PER_SECOND  # the most that a killed recording loses
# PyAV 18, the last for Python 3.11, refuses tags that are not UTF-8 unless it is told otherwise.
ANY_TAGS: dict[str, Any] = {"metadata_errors": "ignore"} if av.__version__[:3] == "18." else {}


def open_video_file(path: Path) -> InputContainer:
    """Raises `av.FFmpegError`. A playlist may name other sources, and only files may be read."""
    options = {"protocol_whitelist": "file"}
    container = av.open(f"file:{path.resolve()}", options=options, **ANY_TAGS)
    return cast(InputContainer, container)


class Film:
    """A video, read as fast as it is asked for, with the film's own timestamps."""

    def __init__(self, path: Path) -> None:
        if not path.is_file():
            raise PartFailed(Cause.MISSING, f"{path}: no such file")
        damaged = PartFailed(Cause.BROKEN, f"{path}: not a video, or a damaged one")
        try:
            self._video = open_video_file(path)
            stream = self._video.streams.video[0]
            width, height = stream.codec_context.width, stream.codec_context.height
        except (av.FFmpegError, IndexError, AttributeError):
            raise damaged from None
        if width * height > MAX_PIXELS:
            self.close()
            raise PartFailed(
                Cause.BROKEN, f"{path}: frames of {width}x{height} are past the limit of 4096x2304"
            )
        stream.codec_context.thread_count = 1  # more only cost CPU
        self.fps = float(stream.guessed_rate or FRAMES_PER_SECOND)
        self.seconds = (self._video.duration or 0) / av.time_base
        self._shots = self._decode(stream)
        self._ahead = next(self._shots, None)
        if self._ahead is None:
            self.close()
            raise damaged

    @property
    def next_t(self) -> float | None:
        """The time of the frame that `read` will give, or None at the end."""
        return self._ahead.t if self._ahead else None

    def read(self) -> Shot | None:
        shot = self._ahead
        if shot is not None:
            self._ahead = next(self._shots, None)
        return shot

    def close(self) -> None:
        self._shots = iter(())
        self._video.close()

    def _decode(self, stream: av.VideoStream) -> Iterator[Shot]:
        """A packet that is damaged is skipped, and a file that is cut short simply ends."""
        t, first, converter = -1 / self.fps, None, VideoReformatter()
        with contextlib.suppress(av.FFmpegError):
            for packet in self._video.demux(stream):
                with contextlib.suppress(av.InvalidDataError):
                    for frame in packet.decode():
                        stamp = frame.time or 0.0  # some containers carry none
                        first = stamp if first is None else first
                        t = stamp - first if stamp - first > t else t + 1 / self.fps
                        picture = converter.reformat(frame, format="bgr24", threads=1).to_ndarray()
                        upright = np.rot90(picture, round(frame.rotation / 90))
                        yield Shot(round(t, 6), cast(Frame, np.ascontiguousarray(upright)))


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
    first = next(frames)
    height, width = (size // 2 * 2 for size in first.shape[:2])
    options = {"movflags": "frag_keyframe+empty_moov+default_base_moof", "flush_packets": "1"}
    with path.open("wb") as file, av.open(str(path.resolve()), "w", "mp4", options) as video:
        # MPEG-4 part 2 is cheap enough for a Pi. These settings keep the checkers' edges sharp.
        stream = video.add_stream("mpeg4", FRAMES_PER_SECOND, {"qmin": "3", "threads": "1"})
        codec = stream.codec_context
        codec.width, codec.height, codec.pix_fmt = width, height, "yuv420p"
        codec.bit_rate, codec.gop_size = width * height * FRAMES_PER_SECOND, FRAGMENT_FRAMES
        for number, frame in enumerate(itertools.chain([first], frames)):
            picture = av.VideoFrame.from_ndarray(frame[:height, :width], format="bgr24")
            picture.pts = number
            video.mux(stream.encode(picture))
            if number % FRAGMENT_FRAMES == 0:
                os.fsync(file.fileno())  # against a power cut
        video.mux(stream.encode(None))
