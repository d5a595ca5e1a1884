"""How well dice and cubes are read on generated boards, and what that adds to a reading's cost."""

import argparse
import statistics
import time
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, pairwise
from pathlib import Path

import cv2
import numpy as np

from calibration.finder import find_board
from training.dice.shots import DicePicture, crowded_shot, random_scene
from training.pictures.chance import Chance
from vision.board.geometry import Placement, project
from vision.board.view import View
from vision.checkers.reader import BoardReader
from vision.checkers.reading import Reading
from vision.dice import DiceReader, Piece, with_checkers_under
from vision.dice.layers import Face
from vision.dice.plane import plane_of
from vision.layers import Picture

_SEED = 1001  # not the one of training
_SIZES = (0, 11, 13, 15, 20, 100)
_MARGINS = (0, 1, 2.5, 4, 6, 100)
_FRAMES = 40
_FRAMES_APART = 5


@dataclass(frozen=True)
class Trial:
    face: Face
    pixels: float
    cocked: bool
    seen: Piece | None

    @property
    def is_right(self) -> bool:
        if self.seen is None or self.seen.face is None:
            return self.seen is not None and self.face == Face.LOGO
        first = Face.CUBE_2 if self.seen.is_cube else Face.DIE_1
        return self.face == first + self.seen.faces.index(self.seen.face)

    @property
    def is_sure(self) -> bool:
        return self.seen is not None and self.seen.is_sure


def _trials(shot: DicePicture) -> tuple[list[Trial], list[Piece]]:
    """One for each cube and each die on the playing area, and what was seen where nothing is."""
    picture, placement = shot.picture(), Placement(shot.halves)
    plane, pieces = plane_of(placement, picture.shape), DiceReader().read(picture, placement)
    pieces = with_checkers_under(pieces, View.of(picture, placement))
    rest, trials = [piece for piece in pieces.all if piece.odds > 0], []
    for true in shot.pieces:
        place = project(plane.from_picture, true["centre"])
        pixels = true["size"] * plane.pixels_in_a_point(place)
        seen = next(
            (p for p in rest if np.hypot(*(p.centre - true["centre"])) < 0.7 * pixels), None
        )
        rest = [piece for piece in rest if piece is not seen]
        on_field = plane.is_on_field(place + plane.slant(place) * true["size"])
        if true["hidden"] < 0.1 and (on_field or true["face"] >= Face.CUBE_2):
            trials.append(Trial(Face(true["face"]), pixels, bool(true["cocked"]), seen))
    return trials, [piece for piece in rest if piece.is_cube or piece.on_field]


def _row(name: str, trials: list[Trial]) -> None:
    found = sum(trial.seen is not None for trial in trials)
    right, sure = (sum(t.is_right for t in trials), sum(t.is_sure for t in trials))
    wrong = sum(trial.is_sure and not trial.is_right for trial in trials)
    print(f"{name:<28}{len(trials):>6}{found:>7}{right:>7}{sure:>7}{wrong:>16}")


def _accuracy(boards: int) -> None:
    trials, ghosts = [], []
    for number in range(boards):
        found, false = _trials(crowded_shot(random_scene(Chance(_SEED, number)), 5, 4))
        trials += found
        ghosts += false
    dice = [trial for trial in trials if trial.face < Face.CUBE_2 and not trial.cocked]
    print(f"{'':<28}{'all':>6}{'found':>7}{'right':>7}{'sure':>7}{'sure but wrong':>16}")
    for low, high in pairwise(_SIZES):
        _row(f"dice of {low} to {high} pixels", [t for t in dice if low <= t.pixels < high])
    for low_margin, high_margin in pairwise(_MARGINS):
        led = [t for t in dice if t.seen and low_margin <= sorted(t.seen.costs)[1] < high_margin]
        _row(f"dice led by {low_margin} to {high_margin} nats", led)
    _row("cocked or on a checker", [trial for trial in trials if trial.cocked])
    _row("cubes", [trial for trial in trials if trial.face >= Face.CUBE_2])
    for kind, is_cube in (("dice", False), ("cubes", True)):
        false = [ghost for ghost in ghosts if ghost.is_cube == is_cube]
        sure = sum(ghost.is_sure for ghost in false)
        print(f"{kind} seen where none is, on {boards} boards: {len(false)}, {sure} of them sure")


def _frames(path: Path) -> Iterator[Picture]:
    video = cv2.VideoCapture(str(path), cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, 1])
    while (decoded := video.read())[0]:
        yield np.asarray(decoded[1], np.uint8)


def _cost(path: Path) -> None:
    frames = islice(_frames(path), 0, 2 * _FRAMES * _FRAMES_APART, _FRAMES_APART)
    first = next(frames, None)
    view = None if first is None else find_board(first)
    if view is None or (colours := Reading.of(view).colours) is None:
        raise SystemExit(f"{path} does not begin with a board in view")
    board, dice = BoardReader(colours), DiceReader()
    times = []
    for frame in frames:
        began = time.process_time()
        board.read(View.of(frame, view.placement))
        between = time.process_time()
        dice.read(frame, view.placement)
        times.append((between - began, time.process_time() - between))
    # The first half warms the networks up.
    checkers, extra = (
        1000 * statistics.mean(part) for part in zip(*times[len(times) // 2 :], strict=True)
    )
    ratio = 1 + extra / checkers
    print(f"{path}: checkers {checkers:.1f} ms, dice {extra:.1f} ms more, ratio {ratio:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("videos", nargs="*", type=Path, help="measure the cost on these instead")
    parser.add_argument("--boards", type=int, default=300)
    args = parser.parse_args()
    cv2.setNumThreads(1)
    for video in args.videos:
        _cost(video)
    if not args.videos:
        _accuracy(args.boards)


if __name__ == "__main__":
    main()
