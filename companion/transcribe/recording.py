"""The video files of one recording, decoded as one run of frames."""

import os
import re
from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import av
from av.container import InputContainer

from companion.system.errors import BadInput
from companion.transcribe.colour import Converter
from hardware.cameras.film import open_video_file
from hardware.cameras.frames import Shot

MOST_PIXELS = 8192 * 4352
_SHORTEST_SIDE = 96
_LONGEST_SKIP = 0.25  # seconds; a file whose reference frames lie further apart is decoded whole
_SKIPS_TRIED = 6
_HEAVY = 2_000_000  # bits a second; below this, more decoding threads only cost time
_THREAD_PIXELS = 40_000_000  # each thread holds frames of its own
_HELD = (0.45, 2.0)  # seconds: the shortest gap in which a frame is repeated, and for how long
_REPEAT = 0.1
_NO_CLOCK = 1990  # a camera whose clock was never set gives 1904, 1970 or 1980
_ENDS_EARLY = 1.5  # seconds


def clock(seconds: float) -> str:
    """A moment as a video player shows it."""
    minutes, second = divmod(max(int(seconds), 0), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"


@dataclass(frozen=True, slots=True)
class VideoPart:
    path: Path
    start: float  # in the whole recording, in seconds
    seconds: float


def _video_of(container: InputContainer) -> av.VideoStream | None:
    """The main picture, and not a cover or a thumbnail."""
    cover = av.stream.Disposition.attached_pic
    videos = [s for s in container.streams.video if s.codec_context and not s.disposition & cover]
    return max(videos, key=lambda video: video.width * video.height, default=None)


_PHOTO_BRANDS = (b"ftypheic", b"ftypheix", b"ftypmif1", b"ftypavif")  # these open as MP4 does


def _length(path: Path) -> float:
    """In seconds. Raises `BadInput` for a file from which no frame can be expected."""
    with path.open("rb") as file:
        head = file.read(12)
    if not head:
        raise BadInput(f"{path} is empty")
    try:
        with open_video_file(path) as container:
            video = _video_of(container)
            if video is None:
                raise BadInput(f"{path} has no video in it")
            is_still = "image2" in container.format.name or container.format.name.endswith("_pipe")
            if is_still or head[4:] in _PHOTO_BRANDS:
                raise BadInput(f"{path} is a picture, not a video; 'bgref read' reads pictures")
            if container.format.name == "tty":
                raise BadInput(f"{path} is not a video")
            size = f"{video.width}x{video.height}"
            if video.width * video.height > MOST_PIXELS:
                raise BadInput(f"{path} has frames of {size}, past the limit of 8192x4352")
            if 0 < min(video.width, video.height) < _SHORTEST_SIDE:
                raise BadInput(f"{path} is too small to show a board: {size} pixels")
            if video.duration and video.time_base:
                return float(video.duration * video.time_base)
            if tagged := re.fullmatch(
                r"(\d+):(\d+):(\d+\.\d+)", video.metadata.get("DURATION", "")
            ):
                return 3600 * int(tagged[1]) + 60 * int(tagged[2]) + float(tagged[3])  # Matroska
            if container.duration:
                return container.duration / av.time_base
            # A recorder that was stopped short leaves no length, so the packets are counted.
            packets = sum(1 for _ in container.demux(video))
            return packets / float(video.guessed_rate or 30)
    except av.FFmpegError:
        if head[4:8] == b"ftyp":
            raise BadInput(
                f"{path} is cut off or damaged: its index is missing, so no frame can be found"
            ) from None
        raise BadInput(f"{path} is not a video, or is damaged") from None


class Recording:
    """Time runs on from each part to the next. What cannot be decoded is noted in `faults`."""

    def __init__(self, paths: Sequence[Path]) -> None:
        self.parts: list[VideoPart] = []
        self.faults: list[str] = []
        self.seconds = 0.0
        for index, path in enumerate(paths):
            if not path.is_file():
                raise BadInput(f"{path} is a folder" if path.is_dir() else f"{path}: no such file")
            if any(path.samefile(earlier) for earlier in paths[:index]):
                raise BadInput(f"{path} is given twice")
            try:
                self.parts.append(VideoPart(path, self.seconds, _length(path)))
                self.seconds += self.parts[-1].seconds
            except BadInput as error:
                self.faults.append(str(error))
        if not self.parts:
            raise BadInput("; ".join(self.faults))

    @property
    def date(self) -> str:
        """The day on which it was filmed, as YYYY-MM-DD, or empty if its file does not say."""
        with open_video_file(self.parts[0].path) as container:
            tags = container.metadata
        # An iPhone's own tag has the local time, and the usual one is in UTC.
        stamp = tags.get("com.apple.quicktime.creationdate") or tags.get("creation_time", "")
        try:
            when = datetime.fromisoformat(stamp)
        except ValueError:
            return ""
        day = (when.astimezone() if stamp.endswith("Z") else when).date()
        return day.isoformat() if day.year > _NO_CLOCK else ""

    def part_at(self, t: float) -> VideoPart:
        return next((part for part in reversed(self.parts) if part.start <= t), self.parts[0])

    def moment(self, t: float) -> str:
        """Where a person finds this time: with the file's name, if there are several."""
        part = self.part_at(t)
        return clock(t - part.start) + f" of {part.path.name}" * (len(self.parts) > 1)

    def shots(
        self,
        rate: float,
        start: float = 0.0,
        converter: Converter | None = None,
        wants_more: Callable[[], bool] = lambda: False,
    ) -> Generator[Shot, None, None]:
        """About `rate` frames a second from `start` on, and twice that while `wants_more`."""
        converter = converter or Converter()
        for part in self.parts[self.parts.index(self.part_at(start)) :]:
            first, slot = start - part.start - 1e-3, -1
            for t, frame in self._frames(part, rate, max(first, 0)):
                # Which frames are taken must not depend on where the run began.
                if t >= first and (now := int(2 * rate * t + 0.1)) >= slot:
                    slot = now + 1 if wants_more() else now + 2 - now % 2
                    yield Shot(round(part.start + t, 3), converter.picture(frame))

    def _frames(
        self, part: VideoPart, rate: float, start: float
    ) -> Iterator[tuple[float, av.VideoFrame]]:
        with open_video_file(part.path) as container:
            decoder = _FileReader(container, may_skip=rate * _LONGEST_SKIP <= 1.5)
            for timed in decoder.frames(start):
                self._note_damage(part, decoder.damaged_at)
                yield timed
        if decoder.end < part.seconds - _ENDS_EARLY:
            self.note(f"{part.path} is cut off at {clock(decoder.end)} of {clock(part.seconds)}")
        else:
            self._note_damage(part, decoder.damaged_at)

    def _note_damage(self, part: VideoPart, t: float | None) -> None:
        if t is not None:
            self.note(f"{part.path} is damaged at {clock(t)}")

    def note(self, fault: str) -> None:
        if fault not in self.faults:
            self.faults.append(fault)


class _FileReader:
    """Decodes one file, past any damage. Frames that no other depends on may be left out."""

    def __init__(self, container: InputContainer, *, may_skip: bool) -> None:
        video = _video_of(container)
        assert video, "the file was looked at before"
        self._container, self._video = container, video
        self._step = 1 / float(video.average_rate or video.guessed_rate or 30)
        self._first = float((video.start_time or 0) * (video.time_base or 0))
        self._long_skips = 0
        self.t = -self._step  # of the latest frame
        self.end = 0.0  # of all that the file holds, decoded or not
        self.damaged_at: float | None = None
        most = max(_THREAD_PIXELS // max(video.width * video.height, 1), 1)
        is_heavy = (video.bit_rate or container.bit_rate or _HEAVY) >= _HEAVY
        video.codec_context.thread_type = "AUTO"
        video.codec_context.thread_count = min(os.cpu_count() or 1, most) if is_heavy else 1
        if may_skip and 2 * self._step <= _LONGEST_SKIP:
            video.codec_context.skip_frame = "NONREF"

    def frames(self, start: float) -> Iterator[tuple[float, av.VideoFrame]]:
        if start and self._video.time_base:
            self._seek(int((self._first + start) / self._video.time_base))
        is_smeared = False  # from damage until the next key frame
        last: av.VideoFrame | None = None
        for frame in self._decoded():
            if frame is None or frame.is_corrupt:
                is_smeared, last = True, None
                self.damaged_at = max(self.t, 0) if self.damaged_at is None else self.damaged_at
                continue
            t = self.t + self._step if frame.pts is None else frame.time - self._first
            t = t if t > self.t else self.t + self._step
            self._long_skips += self.t >= 0 and t - self.t > _LONGEST_SKIP
            if self._long_skips == _SKIPS_TRIED or frame.pts is None:
                self._video.codec_context.skip_frame = "DEFAULT"
            if last:
                yield from self._held(last, t)
            self.t, is_smeared = t, is_smeared and not frame.key_frame
            self.end = max(self.end, t)
            if not is_smeared:
                yield t, (last := frame)
        if last:
            yield from self._held(last, self.end - self._step)

    def _held(self, frame: av.VideoFrame, until: float) -> Iterator[tuple[float, av.VideoFrame]]:
        """Some recorders write no frames while nothing moves, and a rest must still be seen."""
        if until - self.t > _HELD[0]:
            steps = int(min(until - self.t - _REPEAT / 2, _HELD[1]) / _REPEAT)
            yield from ((self.t + step * _REPEAT, frame) for step in range(1, steps + 1))

    def _seek(self, timestamp: int) -> None:
        try:
            self._container.seek(timestamp, stream=self._video)
        except av.FFmpegError:
            return  # it has no index, and is decoded from its beginning

    def _decoded(self) -> Iterator[av.VideoFrame | None]:
        """None stands for something that could not be decoded."""
        try:
            for packet in self._container.demux(self._video):
                if packet.pts is not None and packet.time_base:
                    shown_until = (packet.pts + (packet.duration or 0)) * packet.time_base
                    self.end = max(self.end, float(shown_until) - self._first)
                try:
                    yield from self._video.decode(packet)
                except av.FFmpegError:
                    yield None
        except av.FFmpegError:
            yield None
