"""How soon a play shows in a hall of 64 tables, and how much CPU the hall takes for it.

    python -m benchmarks.hall [--tables 64] [--seconds 30] [--phones 10] [--browser]

`bgref hall` runs as its own process, and follows each box over HTTPS. The boxes have their real
store and page, and share this process. Every clock runs, and every table plays each 5 seconds. A
play's delay ends when the hall's event stream has it, or with --browser when Chromium has drawn it.
"""

import argparse
import contextlib
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import httpx

from benchmarks.watchers import follow
from companion.web.keys import Keys
from simulation.boxes import SimulatedBox
from simulation.rig import scratch_home

LONGEST_DELAY, MOST_CPU = 1.0, 0.5  # seconds; cores
_TURN_SECONDS = 5
_KEY = "the-halls-key"
_Play = tuple[int, int | None, int]  # the table, the game's id, and the plays in it
_NOTE_DRAWN = """() => {
    window.drawn = {};
    new MutationObserver((changes) => requestAnimationFrame(() => {
        for (const { target } of changes) drawn[target.dataset.play] ??= Date.now() / 1000;
    })).observe(document.body, { subtree: true, attributeFilter: ["data-play"] });
}"""


@contextlib.contextmanager
def _hall(links: Path) -> Iterator[tuple[int, int]]:
    """Answers its process's id and its port."""
    command = [sys.executable, "-m", "companion", "hall", str(links), "--port", "0"]
    environment = os.environ | {"BGREF_KEY": _KEY}
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as hall:
        try:
            assert hall.stderr
            found = re.search(r":(\d+)/", first := hall.stderr.readline())
            assert found, first
            yield hall.pid, int(found[1])
        finally:
            hall.terminate()


def _cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def _note_arrivals(port: int, arrived: dict[_Play, float]) -> None:
    url, headers = f"http://127.0.0.1:{port}/api/events", {"Authorization": f"Bearer {_KEY}"}
    with (
        contextlib.suppress(httpx.TransportError),
        httpx.stream("GET", url, headers=headers, timeout=None, trust_env=False) as stream,
    ):
        for line in stream.iter_lines():
            now = time.time()
            items = json.loads(line[5:]).get("items", {}) if line.startswith("data:") else {}
            for card in items.values():
                if card.get("state"):
                    game = card["state"]["game"]
                    arrived.setdefault((card["number"], game["id"], game["plays"]), now)


def _read_on(port: int) -> None:
    with follow(port, Keys(_KEY).watcher) as phone, contextlib.suppress(OSError):
        while phone.recv(1 << 20):
            pass


@contextlib.contextmanager
def _wall_screen(port: int, tables: int) -> Iterator[Callable[[], dict[_Play, float]]]:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1920, "height": 1080})
        page.goto(f"http://127.0.0.1:{port}/#watch={Keys(_KEY).watcher}")
        page.locator(".board").nth(tables - 1).wait_for(timeout=120_000)
        page.evaluate(_NOTE_DRAWN)

        def drawn() -> dict[Any, float]:
            noted = page.evaluate("() => drawn").items()
            return {tuple(map(int, play.split("/"))): then for play, then in noted}

        yield drawn


def _play(boxes: list[SimulatedBox], seconds: int) -> dict[_Play, float]:
    """The tables take their turns evenly through each second."""
    played, began = {}, time.monotonic()
    for step in range(seconds * len(boxes)):
        time.sleep(max(began + step / len(boxes) - time.monotonic(), 0))
        second, number = divmod(step, len(boxes))
        box = boxes[number]
        if (second + number) % _TURN_SECONDS:
            box.tick()
        else:
            box.play()
            played[number, box.handle.snapshot.game_id, box.game.plays] = time.time()
    return played


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    for name, usual in ("tables", 64), ("seconds", 30), ("phones", 10):
        parser.add_argument(f"--{name}", type=int, default=usual)
    parser.add_argument("--browser", action="store_true")
    args = parser.parse_args()
    with scratch_home() as home, contextlib.ExitStack() as opened:
        boxes = [
            SimulatedBox(home / f"{number}.sqlite", host="0.0.0.0", seed=number)
            for number in range(args.tables)
        ]
        for number, box in enumerate(boxes):
            box.switch_on()  # it ends with the process, which is quicker
            box.start((f"Player {2 * number + 1}", f"Player {2 * number + 2}"), length=7)
            box.tick()
        (home / "links.txt").write_text("\n".join(box.link for box in boxes))
        pid, port = opened.enter_context(_hall(home / "links.txt"))
        arrived: dict[_Play, float] = {}
        threading.Thread(target=_note_arrivals, args=(port, arrived), daemon=True).start()
        for _ in range(args.phones):
            threading.Thread(target=_read_on, args=(port,), daemon=True).start()
        deadline = time.monotonic() + 120
        while len(arrived) < args.tables:
            assert time.monotonic() < deadline, f"only {len(arrived)} tables came up"
            time.sleep(0.1)
        drawn = opened.enter_context(_wall_screen(port, args.tables)) if args.browser else None
        cpu = _cpu_seconds(pid)
        played = _play(boxes, args.seconds)
        cores = (_cpu_seconds(pid) - cpu) / args.seconds  # though a busy machine takes longer
        time.sleep(2 * LONGEST_DELAY)
        shown = drawn() if drawn else arrived
        delays = sorted(shown.get(play, float("inf")) - then for play, then in played.items())
    print(
        f"{args.tables} tables, {len(delays)} plays: median {statistics.median(delays):.2f} s, "
        f"95% within {delays[len(delays) * 95 // 100]:.2f} s, slowest {delays[-1]:.2f} s "
        f"(limit {LONGEST_DELAY:.0f} s)\n"
        f"the hall took {cores:.2f} of a core (limit {MOST_CPU}); load {os.getloadavg()[0]:.1f}"
    )
    return 0 if delays[-1] <= LONGEST_DELAY and cores < MOST_CPU else 1


if __name__ == "__main__":
    raise SystemExit(main())
