"""The dice and cubes of real photos that are rescaled, turned, mirrored, compressed or darkened.

The board is found in the photo as it is, so that only the reading of the pieces is measured.
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from companion.perception.dice_report import dice_answer
from companion.perception.locating import locate
from companion.perception.pictures import load_picture
from vision.board.geometry import Placement, project, rectangle
from vision.dice import read_pieces
from vision.dice.plane import rotation
from vision.layers import Array, Picture

Photo = tuple[Array, Placement]

_WARPS = {
    "three quarters the size": np.eye(2) * 0.75,
    "turned by 15°": rotation(np.radians(15)),
    "turned by 90°": rotation(np.pi / 2),
    "stretched by a quarter": np.diag([1.12, 0.9]),
    "mirrored": np.diag([-1.0, 1.0]),
}


def _warped(picture: Picture, placement: Placement, linear: Array) -> Photo:
    corners = rectangle(0, 0, picture.shape[1] - 1, picture.shape[0] - 1) @ linear.T
    warp = np.eye(3)
    warp[:2] = np.column_stack([linear, -corners.min(0)])
    size = (np.ptp(corners, axis=0).round().astype(int) + 1).tolist()
    warped = cv2.warpAffine(picture, warp[:2], size, None, cv2.INTER_CUBIC, cv2.BORDER_REPLICATE)
    halves = project(warp, placement.halves)
    return warped, Placement(halves if np.linalg.det(linear) > 0 else halves[::-1, (1, 0, 3, 2)])


def alterations(picture: Picture, placement: Placement) -> Iterator[tuple[str, Photo]]:
    yield "as it is", (picture, placement)
    for name, linear in _WARPS.items():
        yield name, _warped(picture, placement, linear)
    jpeg = cv2.imencode(".jpg", picture, (cv2.IMWRITE_JPEG_QUALITY, 40))[1]
    yield "JPEG of quality 40", (cv2.imdecode(jpeg, cv2.IMREAD_COLOR), placement)
    noise = np.random.default_rng(0).standard_normal(picture.shape, np.float32)
    yield "dark and noisy", ((picture * 0.35 + 2 * noise).clip(0, 255).astype(np.uint8), placement)


def tally(label: dict[str, Any], answer: dict[str, Any], *, is_mirrored: bool) -> Counter[str]:
    """A cube's number cannot be read in a mirror."""
    are_right = sorted(answer["dice"]) == sorted(label["dice"])
    counts = Counter({"photos": 1, "with the dice right": int(are_right)})
    if label["cube"] and not is_mirrored:
        counts.update({"cubes": 1, "cubes right": int(answer["cube"] == label["cube"])})
    if not label["cube"]:
        counts.update({"numbers where no cube shows one": int(answer["cube"] is not None)})
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, help="each with its labels.jsonl")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    totals: dict[str, Counter[str]] = {}
    for folder in args.folders:
        for label in map(json.loads, (folder / "labels.jsonl").read_text().splitlines()):
            picture = load_picture(folder / label.get("file", f"{label['id']}.jpg"))
            for name, photo in alterations(picture, locate(picture, None).placement):
                counts = tally(
                    label, dice_answer(read_pieces(*photo)), is_mirrored=name == "mirrored"
                )
                totals.setdefault(name, Counter()).update(counts)
    for name, total in (*totals.items(), ("all", sum(totals.values(), Counter[str]()))):
        print(f"{name}:", ", ".join(f"{count} {what}" for what, count in total.items()))


if __name__ == "__main__":
    main()
