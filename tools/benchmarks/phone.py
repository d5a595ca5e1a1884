"""A video with thrown dice, refereed in real time through a local camera and through a phone.

    python -m benchmarks.phone VIDEO [--match N] [--mbit 3] [--reload-at S] [--gap-at S]

The phone is Chromium with a fake camera, over HTTPS. Each way's lines are compared with those of
`transcribe --live`, and the exit status is 1 if they differ. Both ways get the same JPEGs, which
need about 6 MB of disk for each second. The CPU is the box's alone, without the browser's driver.
"""

import argparse
import contextlib
import io
import itertools
import sys
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from playwright.sync_api import Page, sync_playwright

from companion.game import Finish, Output, Recorded, Settled
from companion.perception.perception import Perception
from companion.runtime.live import LiveTable
from companion.runtime.table_start import PlayOptions
from companion.runtime.thrown_run import ThrownRun
from companion.web.keys import Keys
from companion.web.server import PageServer
from hardware.cameras.film import Film
from hardware.cameras.frames import FRAMES_PER_SECOND, Shot
from hardware.cameras.mjpeg import MjpegDecoder
from referee.match import DiceKind, GameSetup, Terms
from referee.match.events import Warned
from referee.rules.variants import BACKGAMMON
from simulation.fake_phone import fake_phone
from simulation.rig import SILENT, scratch_home

LEAD_IN = 10  # seconds of the first frame, in which the page opens
LEAD_OUT = 2  # of the last, since Chromium would begin its file again
GAP = 20
_CHROMIUM_RATE = 30
_FRAMES_PLAYED = "held.getVideoTracks()[0].stats.totalFrames"
_START_CAMERA = """async () => {
    const video = { width: 1920, height: 1080 };
    window.held = await navigator.mediaDevices.getUserMedia({ video });
}"""


Lines = list[dict[str, Any]]


@dataclass(frozen=True, slots=True)
class Run:
    lines: Lines
    warnings: list[float]  # in seconds of the video
    cpu: float


class LocalCamera:
    def __init__(self, jpegs: list[bytes]) -> None:
        self.began, self._jpegs, self._decoder = time.monotonic(), jpegs, MjpegDecoder()

    def read(self) -> Shot | None:
        number = int((time.monotonic() - self.began) * FRAMES_PER_SECOND) + 1
        time.sleep(max(self.began + number / FRAMES_PER_SECOND - time.monotonic(), 0))
        frame = self._decoder.decode(self._jpegs[min(number, len(self._jpegs) - 1)])
        return None if frame is None else Shot(time.monotonic(), frame, may_repeat=True)

    def close(self) -> None: ...


def shots_of(video: Path) -> Iterator[Shot]:
    with contextlib.closing(Film(video)) as film:
        yield from iter(film.read, None)


def jpegs_of(video: Path) -> list[bytes]:
    """The video must have 10 frames a second."""

    def encoded(frame: Any) -> bytes:
        return cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, 90])[1].tobytes()

    def held(jpeg: bytes, count: int) -> list[bytes]:
        """They differ, as a still camera's do."""
        frame = MjpegDecoder().decode(jpeg)
        assert frame is not None
        pair = [encoded(cv2.convertScaleAbs(frame, beta=beta)) for beta in (0, 1)]
        return list(itertools.islice(itertools.cycle(pair), count))

    jpegs = [encoded(shot.frame) for shot in shots_of(video)]
    lead_in = held(jpegs[0], LEAD_IN * FRAMES_PER_SECOND + 1)
    return [*lead_in, *jpegs, *held(jpegs[-1], LEAD_OUT * FRAMES_PER_SECOND)]


def film_by_phone(
    page: Page, server: PageServer, seconds: float, args: Any
) -> Callable[[float], float]:
    """Answers how far the file had played at each time, since on a busy machine it falls behind.

    A second tab keeps a reload from rewinding it.
    """
    site = f"https://box.local:{server.https_port}"
    page.goto(f"{site}/static/icon.svg")
    with page.expect_popup() as popup:
        page.evaluate("void open(location.href)")
    popup.value.evaluate(_START_CAMERA)
    times, played = [time.monotonic()], [0.0]

    def wait_until(t: float) -> None:
        while played[-1] < t:
            page.wait_for_timeout(250)
            played.append(popup.value.evaluate(_FRAMES_PLAYED) / _CHROMIUM_RATE)
            times.append(time.monotonic())

    def set_link(*, offline: bool) -> None:
        speed = args.mbit * 125_000 if args.mbit else -1
        link = {"latency": 0, "downloadThroughput": speed, "uploadThroughput": speed}
        session.send("Network.emulateNetworkConditions", link | {"offline": offline})

    page.goto(f"{site}/#camera={server.keys.table}")
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    set_link(offline=False)
    mishaps: list[tuple[float, Callable[[], object]]] = []
    if args.reload_at is not None:
        mishaps.append((args.reload_at, page.reload))
    if args.gap_at is not None:
        mishaps.append((args.gap_at, lambda: set_link(offline=True)))
        mishaps.append((args.gap_at + GAP, lambda: set_link(offline=False)))
    for t, mishap in sorted(mishaps, key=lambda each: each[0]):
        wait_until(min(LEAD_IN + t, seconds))
        mishap()
    wait_until(seconds)
    print(
        f"phone: the file played {times[-1] - times[0] - played[-1]:.1f} s behind time by its end"
    )
    return lambda t: float(np.interp(t, times, played))


def box_cpu() -> float:
    """The calling thread only drives the browser, and the box has threads of its own."""
    return time.process_time() - time.thread_time()


def referee(way: str, jpegs: list[bytes], terms: Terms, args: Any) -> Run:
    outputs: list[tuple[float, Output]] = []
    seconds, local = len(jpegs) / FRAMES_PER_SECOND - LEAD_OUT, LocalCamera(jpegs)
    with scratch_home() as home, contextlib.ExitStack() as opened:
        if way == "phone":
            with (home / "camera.mjpeg").open("wb") as file:
                file.writelines(jpeg * (_CHROMIUM_RATE // FRAMES_PER_SECOND) for jpeg in jpegs)
            chromium = opened.enter_context(sync_playwright()).chromium
            page = opened.enter_context(fake_phone(chromium, home / "camera.mjpeg"))
        table = LiveTable(
            replace(SILENT, camera=replace(SILENT.camera, source="phone")),
            Perception(),
            PlayOptions(terms=terms),
            source=(lambda: local) if way == "local" else None,
            screen=io.StringIO(),
        )
        opened.callback(table.close)
        step, frames = table.loop.step, set()

        def noting(event: Any, t: float | None = None) -> list[Output]:
            made = step(event, t)
            outputs.extend((time.monotonic(), output) for output in made)
            frames.add(table.loop.viewer.shot and table.loop.viewer.shot.t)
            return made

        table.loop.step = noting  # type: ignore[method-assign]
        thread = threading.Thread(target=table.run)
        cpu, local.began = box_cpu(), time.monotonic()
        thread.start()
        try:
            if way == "phone":
                with PageServer(table.handle, Keys(), "0.0.0.0", 0, complain=print) as server:
                    played_at = film_by_phone(page, server, seconds, args)
            else:
                time.sleep(seconds)
        finally:
            table.stop()
            thread.join()
        cpu = box_cpu() - cpu
        noting(Finish(time.monotonic()))
    warned = [
        round((played_at(t) if way == "phone" else t - local.began) - LEAD_IN, 2)
        for t, output in outputs
        if isinstance(output, Recorded) and isinstance(output.entry.event, Warned)
    ]
    print(f"{way}: {cpu:.1f} s of CPU, {len(frames) / seconds:.1f} frames/s, warnings at {warned}")
    lines = [output.line.as_json() for _, output in outputs if isinstance(output, Settled)]
    return Run(lines, warned, cpu)


def has_same_lines(way: str, lines: Lines, wanted: Lines) -> bool:
    """Prints those that differ."""

    def facts(line: dict[str, Any]) -> str:
        keys = "event", "player", "position", "cube", "points"
        return repr([*map(line.get, keys), sorted(line.get("dice") or ())])

    matcher = SequenceMatcher(None, [*map(facts, wanted)], [*map(facts, lines)], autojunk=False)
    same = sum(block.size for block in matcher.get_matching_blocks())
    print(f"{way}: {len(lines)} lines, with {same} of transcribe's {len(wanted)}")
    for tag, a, b, c, d in matcher.get_opcodes():
        for whose, differing in ("transcribe", wanted[a:b]), (way, lines[c:d]):
            for line in differing if tag != "equal" else ():
                print(f"  only {whose}:", {k: v for k, v in line.items() if k != "position"})
    return same == len(lines) == len(wanted)


def print_comparison(phone: Run, local: Run) -> None:
    pairs = itertools.product(phone.warnings, local.warnings)
    delays = [round(late - early, 2) for late, early in pairs if abs(late - early) < 3]
    print(f"The phone: {phone.cpu / local.cpu:.2f} times the CPU; warnings later by {delays} s")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("video", type=Path)
    parser.add_argument("--match", type=int, default=0)
    parser.add_argument("--only", choices=("local", "phone"))
    for name in "--mbit", "--reload-at", "--gap-at":
        parser.add_argument(name, type=float)
    args = parser.parse_args()
    terms, jpegs = Terms(length=args.match, dice=DiceKind.THROWN), jpegs_of(args.video)
    ways = [args.only] if args.only else ["phone", "local"]
    runs = {way: referee(way, jpegs, terms, args) for way in ways}
    if not args.only:
        print_comparison(runs["phone"], runs["local"])
    said = list(ThrownRun(GameSetup(variant=BACKGAMMON, terms=terms)).follow(shots_of(args.video)))
    print("transcribe: warnings at", [line["t"] for line in said if line["event"] == "warning"])
    wanted = [line for line in said if line["event"] != "warning"]
    verdicts = [has_same_lines(way, run.lines, wanted) for way, run in runs.items()]
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
