"""What reading costs on one thread: a full reading, a quiet frame, and replaying whole films."""

import argparse
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np

from companion.perception.contract import Frame, Sight
from companion.perception.perception import Perception
from companion.perception.pictures import load_picture
from companion.replay.film_folder import DEMO_FILM
from referee import BACKGAMMON, Side
from referee.match import GameSetup, Match, Phase, Standing
from referee.match.events import GameBegun
from referee.tracking.decoder import NARROW, Decoder
from referee.tracking.observation import Observation
from vision.board.geometry import rectangle, rectify

_REPEATS = 40
_SIDE = 900
_EDGE = 60  # low enough for a checker on a point of its own colour
ONLY_DECODE = """
import cv2, sys
cv2.setNumThreads(1)
video = cv2.VideoCapture(sys.argv[1], cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, 1])
while video.read()[0]: pass
"""


def _milliseconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(_REPEATS):
        began = time.process_time()
        work()
        times.append(time.process_time() - began)
    return 1000 * statistics.median(times)


def _time_one_reading(film: Path) -> None:
    frame, perception, start = load_picture(film / "start.jpg"), Perception(None), BACKGAMMON.start
    perception.calibrate(frame)
    setup, clock = GameSetup(variant=BACKGAMMON), iter(range(10**6))
    begun = GameBegun(0, setup, Standing(start, Side.LIGHT, Phase.TO_PLAY, (4, 2)))
    decoder = Decoder(setup, NARROW)
    decoder.go_on_from(Match().apply(begun), 0)
    blank = np.zeros_like(frame)

    def watch(picture: Frame = frame) -> object:
        return perception.watch(picture, next(clock), between_games=False)

    def read() -> object:
        """From a stirred board to a weighed position: two quiet frames and one reading."""
        watch(blank), watch()
        sight = perception.watch(frame, next(clock), between_games=False)
        assert isinstance(sight, Sight) and sight.evidence
        decoder.assess(Observation(0, sight.t, sight.evidence))
        return sight.outline

    square = rectify(frame, np.array(read()), rectangle(0, 0, _SIDE, _SIDE), (_SIDE, _SIDE))
    grey = cv2.cvtColor(square, cv2.COLOR_BGR2GRAY)

    def circles(votes: int) -> int:
        found = cv2.HoughCircles(
            cv2.medianBlur(grey, 5), cv2.HOUGH_GRADIENT, 1, 50, None, _EDGE, votes, 26, 42
        )
        return 0 if found is None else found.size // 3

    votes = min(range(10, 50, 2), key=lambda votes: abs(circles(votes) - 30))
    quiet = _milliseconds(watch)
    reading, hough = _milliseconds(read) - 2 * quiet, _milliseconds(lambda: circles(votes))
    print(
        f"{film.name}: reading {reading:.1f} ms, medianBlur and HoughCircles {hough:.1f} ms "
        f"({circles(votes)} circles), ratio {reading / hough:.2f}; quiet frame {quiet:.2f} ms"
    )


def _cost_of(*arguments: str | Path) -> tuple[float, float]:
    """CPU seconds and peak megabytes of a Python process."""
    process = subprocess.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"failed: {arguments}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("films", nargs="*", type=Path, default=[DEMO_FILM], metavar="FILM")
    cv2.setNumThreads(1)
    for film in parser.parse_args().films:
        decoding, _ = _cost_of("-c", ONLY_DECODE, film / "video.mp4")
        replay, megabytes = _cost_of("-m", "companion", "replay", film, "--json")
        print(
            f"{film.name}: replay {replay:.1f} s, decoding {decoding:.1f} s, "
            f"ratio {replay / decoding:.2f}; {megabytes:.0f} MB"
        )
        _time_one_reading(film)


if __name__ == "__main__":
    main()
