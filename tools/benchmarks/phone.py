"""A video with thrown dice, refereed in real time through a local camera and through a phone.

    python -m benchmarks.phone VIDEO [--match N] [--mbit 3] [--reload-at S] [--gap-at S]

The phone is Chromium with a fake camera, over HTTPS. Each way's lines are compared with those of
`transcribe --live`. Both ways decode the same JPEGs, which need about 4 MB of disk for each second.
"""

import argparse
import contextlib
import io
import itertools
import threading
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import cv2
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
GAP = 20
_START_CAMERA = """async () => {
    const video = { width: 1920, height: 1080 };
    window.held = await navigator.mediaDevices.getUserMedia({ video });
}"""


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
    """The video must have 10 frames a second. The lead-in's differ, as a still camera's do."""
    frames = (shot.frame for shot in shots_of(video))
    first = next(frames)
    lead_in = (
        cv2.convertScaleAbs(first, beta=n % 2) for n in range(LEAD_IN * FRAMES_PER_SECOND + 1)
    )
    return [
        cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, 90])[1].tobytes()
        for frame in itertools.chain(lead_in, frames)
    ]


def film_by_phone(page: Page, server: PageServer, seconds: float, args: Any) -> float:
    """Answers when the file began to play. A second tab keeps a reload from rewinding it."""
    site = f"https://box.local:{server.https_port}"
    page.goto(f"{site}/static/icon.svg")
    with page.expect_popup() as popup:
        page.evaluate("void open(location.href)")
    popup.value.evaluate(_START_CAMERA)
    began = time.monotonic()

    def wait_until(t: float) -> None:
        page.wait_for_timeout(max(began + t - time.monotonic(), 0) * 1000)

    def set_link(*, offline: bool) -> None:
        speed = args.mbit * 125_000 if args.mbit else -1
        link = {"latency": 0, "downloadThroughput": speed, "uploadThroughput": speed}
        session.send("Network.emulateNetworkConditions", link | {"offline": offline})

    page.goto(f"{site}/#camera={server.keys.player}")
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    set_link(offline=False)
    if args.reload_at:
        wait_until(LEAD_IN + args.reload_at)
        page.reload()
    if args.gap_at:
        wait_until(LEAD_IN + args.gap_at)
        set_link(offline=True)
        wait_until(LEAD_IN + args.gap_at + GAP)
        set_link(offline=False)
    wait_until(seconds - 0.3)
    return began


def referee(way: str, jpegs: list[bytes], terms: Terms, args: Any) -> list[dict[str, Any]]:
    outputs: list[tuple[float, Output]] = []
    seconds, local = len(jpegs) / FRAMES_PER_SECOND, LocalCamera(jpegs)
    with scratch_home() as home, contextlib.ExitStack() as opened:
        if way == "phone":
            with (home / "camera.mjpeg").open("wb") as file:
                file.writelines(jpeg * 3 for jpeg in jpegs)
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
        cpu, local.began = time.process_time(), time.monotonic()
        thread.start()
        if way == "phone":
            with PageServer(table.handle, Keys(), "0.0.0.0", 0, complain=print) as server:
                began = film_by_phone(page, server, seconds, args)
        else:
            began = local.began
            time.sleep(seconds)
        table.stop()
        thread.join()
        noting(Finish(time.monotonic()))
    warned = [
        round(t - began - LEAD_IN, 2)
        for t, output in outputs
        if isinstance(output, Recorded) and isinstance(output.entry.event, Warned)
    ]
    cpu = time.process_time() - cpu
    print(f"{way}: {cpu:.1f} s of CPU, {len(frames) / seconds:.1f} frames/s, warnings at {warned}")
    return [output.line.as_json() for _, output in outputs if isinstance(output, Settled)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("video", type=Path)
    parser.add_argument("--match", type=int, default=0)
    parser.add_argument("--only", choices=("local", "phone"))
    for name in "--mbit", "--reload-at", "--gap-at":
        parser.add_argument(name, type=float)
    args = parser.parse_args()
    terms, jpegs = Terms(length=args.match, dice=DiceKind.THROWN), jpegs_of(args.video)
    ways = [args.only] if args.only else ["phone", "local"]
    found = {way: referee(way, jpegs, terms, args) for way in ways}
    wanted = list(
        ThrownRun(GameSetup(variant=BACKGAMMON, terms=terms)).follow(shots_of(args.video))
    )
    print("transcribe: warnings at", [line["t"] for line in wanted if line["event"] == "warning"])

    def facts(lines: list[dict[str, Any]]) -> list[object]:
        keys = "event", "player", "position", "cube", "points"
        return [
            (*map(line.get, keys), sorted(line.get("dice") or ()))
            for line in lines
            if line["event"] != "warning"
        ]

    for way, lines in found.items():
        same = sum(line in facts(lines) for line in facts(wanted))
        print(f"{way}: {len(lines)} lines, with {same} of transcribe's {len(facts(wanted))}")


if __name__ == "__main__":
    main()
