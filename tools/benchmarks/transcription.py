"""What transcribing and live following cost, against reading every frame with OpenCV."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections import deque
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

import av
import cv2
import numpy as np

from benchmarks.reading import ONLY_DECODE
from companion.perception.schedule import THROWN_RATE
from companion.transcribe.recording import Recording

_TIMES_AS_LONG = 10
_PHONE_SECONDS = 30
_PHONE_RATE = 30
_PHONE_BITS = 15_000_000
# How many times slower one of their cores is thought to be, for work that is mostly a network.
_PI_CORES = {"Pi 5": 6, "Pi 4": 20}


@dataclass(frozen=True)
class Cost:
    cpu: float = 0.0
    wall: float = 0.0
    megabytes: float = 0.0

    def __add__(self, other: "Cost") -> "Cost":
        most = max(self.megabytes, other.megabytes)
        return Cost(self.cpu + other.cpu, self.wall + other.wall, most)


def _cost_of(*arguments: str | Path) -> Cost:
    """Of a Python process with an empty home folder, so that nothing is cached."""
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryFile() as said:
        began = time.monotonic()
        process = subprocess.Popen(
            [sys.executable, *arguments],
            stdout=subprocess.DEVNULL,
            stderr=said,
            env=os.environ | {"BGREF_HOME": home},
        )
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            said.seek(0)
            raise SystemExit(said.read().decode())
    return Cost(usage.ru_utime + usage.ru_stime, time.monotonic() - began, usage.ru_maxrss / 1024)


def _transcribing(video: Path, *options: str) -> Cost:
    return _cost_of("-m", "companion", "transcribe", video, "--json", *options)


def _report(name: str, cost: Cost, seconds: float, decoding: Cost | None = None) -> None:
    ratio = (
        f" ({cost.cpu / decoding.cpu:.2f} times OpenCV's {decoding.cpu:.1f})" if decoding else ""
    )
    print(
        f"{name}: {cost.cpu:.1f} s CPU{ratio} for {seconds:.0f} s of video; "
        f"{seconds / cost.cpu:.1f} times real time by CPU, {seconds / cost.wall:.1f} by the clock; "
        f"{cost.megabytes:.0f} MB",
        flush=True,
    )


def _repeated(video: Path, copy: Path) -> Path:
    """The same packets again and again, so nothing is encoded."""
    with av.open(str(video)) as source, av.open(str(copy), "w") as target:
        stream = source.streams.video[0]
        copied, length = target.add_stream_from_template(stream), stream.duration or 0
        for turn in range(_TIMES_AS_LONG):
            source.seek(0)
            for packet in source.demux(stream):
                if packet.pts is not None and packet.dts is not None:
                    packet.pts, packet.dts = packet.pts + turn * length, packet.dts + turn * length
                    packet.stream = copied
                    target.mux(packet)
    return copy


def _as_from_a_phone(video: Path, copy: Path) -> Path:
    """1080p with a sensor's noise, in H.264 with no frame that may be skipped, as Android's is."""
    grain = np.random.default_rng(1).integers(0, 7, (1080 + 97, 1920, 3), np.uint8)
    options = {"preset": "ultrafast", "x264-params": "cabac=1:deblock=1:8x8dct=1:keyint=30"}
    with av.open(str(copy), "w") as target:
        stream = target.add_stream("libx264", _PHONE_RATE, options)
        stream.width, stream.height, stream.bit_rate = 1920, 1080, _PHONE_BITS
        written = 0
        for shot in Recording([video]).shots(_PHONE_RATE):
            if shot.t > _PHONE_SECONDS:
                break
            picture = cv2.resize(shot.frame, (1920, 1080))
            while written <= shot.t * _PHONE_RATE:
                noisy = cv2.add(picture, grain[written * 31 % 97 :][:1080]).astype(np.uint8)
                frame = av.VideoFrame.from_ndarray(noisy, "bgr24")
                frame.pts, frame.time_base = written, Fraction(1, _PHONE_RATE)
                target.mux(stream.encode(frame))
                written += 1
        target.mux(stream.encode())
    return copy


def _cpu_to_decode(video: Path) -> float:
    """The frames that `--live` watches, which are fewer than OpenCV reads."""
    began = time.process_time()
    deque(Recording([video]).shots(THROWN_RATE), maxlen=0)
    return time.process_time() - began


def _measure_all(folders: list[Path]) -> None:
    decoding = transcribing = following = Cost()
    seconds = own_decoding = 0.0
    for folder in folders:
        video = folder / "video.mp4"
        match = ("--match", str(json.loads((folder / "video.json").read_text())["match"]))
        seconds += Recording([video]).seconds
        decoding += _cost_of("-c", ONLY_DECODE, video)
        own_decoding += _cpu_to_decode(video)
        transcribing += _transcribing(video, *match)
        following += _transcribing(video, *match, "--live")
    _report("transcribe", transcribing, seconds, decoding)
    _report("transcribe --live", following, seconds, decoding)
    # A camera's frames need no decoding.
    share = (following.cpu - own_decoding) / seconds
    estimates = (f"{share * slower:.0%} of a {pi} core" for pi, slower in _PI_CORES.items())
    print(
        f"following without the decoding: {share:.1%} of a core here; about", ", ".join(estimates)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "folders", nargs="+", type=Path, metavar="FOLDER", help="with video.mp4 and video.json"
    )
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--long", action="store_true", help="the first video, ten times over")
    instead.add_argument("--phone", action="store_true", help="its first 30 s at 1080p30, 15 Mb/s")
    args = parser.parse_args()
    if not (args.long or args.phone):
        return _measure_all(args.folders)
    with tempfile.TemporaryDirectory() as scratch:
        make = _repeated if args.long else _as_from_a_phone
        video = make(args.folders[0] / "video.mp4", Path(scratch, "video.mp4"))
        seconds = Recording([video]).seconds
        name = f"{8e-6 * video.stat().st_size / seconds:.1f} Mb/s"
        decoding = _cost_of("-c", ONLY_DECODE, video) if args.phone else None
        return _report(name, _transcribing(video), seconds, decoding)


if __name__ == "__main__":
    main()
