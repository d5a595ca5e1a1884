"""Single photos of the hard kinds: how many are read right, and how many wrong with no warning."""

import argparse
import pickle
from collections import Counter
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import cv2
import numpy as np

from benchmarks.staged.checkers import Checkers
from benchmarks.staged.players import game
from benchmarks.staged.screening import decoded
from benchmarks.staged.script import SEED
from benchmarks.staged.studio import Studio
from companion.perception.locating import locate
from companion.system.errors import BadInput
from referee import ACEY_DEUCEY, BACKGAMMON
from training.pictures.chance import Array, Chance
from training.pictures.design import Viewpoint
from training.pictures.emblems import paint_emblems
from training.pictures.sheet import Sheet
from vision.checkers.doubts import unsure_places
from vision.checkers.photo import read_photo
from vision.checkers.places import BAR
from vision.checkers.reading import Reading

KINDS = ("plain", "forearm", "emblem", "stretched", "low")
_OUTCOMES = ("right", "right but unsure", "wrong where unsure", "refused", "wrong in silence")
_FIRST_UNTUNED = 1000


@dataclass(frozen=True)
class Photo:
    jpeg: Array
    corners: Array
    counts: Array  # for each point: +n for light and -n for dark


def _low_view(chance: Chance) -> Viewpoint:
    tilt, distance = np.radians(chance.between(55, 70)), chance.scale(18, 36)
    bearing = np.pi / 2 * chance.pick({1: 3, 0: 1}) + chance.spread(0.15)
    foot = distance * np.sin(tilt) * np.array([np.cos(bearing), np.sin(bearing)])
    return Viewpoint(foot, float(distance * np.cos(tilt)))


def take_photo(kind: str, number: int) -> Photo:
    """A position from a game, with no checker lying on another."""
    chance = Chance(SEED, number, 1 + KINDS.index(kind))
    studio = Studio(chance, _low_view(chance) if kind == "low" else None)
    scene = studio.scene
    checkers = Checkers(chance, scene.build, hits_beside=False, crooked=False)
    if kind == "emblem":
        paint_emblems(Sheet(scene.case.floor, scene.scale, chance), scene.build)
        checkers.show(ACEY_DEUCEY.start)
    else:
        *_, play = islice(game(chance, BACKGAMMON), chance.whole(1, 30))
        checkers.show(play.before)
    laid = [checker for checker in checkers.all if not checker.level]
    studio.lay(laid, scene.random_props(laid, cups=False))
    jpeg, corners = studio.shoot([scene.random_forearm()] * (kind == "forearm")), studio.corners
    if kind == "stretched":
        stretch: Array = chance.rng.permutation([chance.between(1, 1.5), chance.between(0.45, 0.7)])
        stretched = cv2.resize(decoded(jpeg), None, None, stretch[0], stretch[1], cv2.INTER_AREA)
        jpeg, corners = cv2.imencode(".jpg", stretched)[1], corners * stretch
    return Photo(jpeg, corners, checkers.on_the_floor)


def read(photo: Photo) -> Reading | None:
    frame = decoded(photo.jpeg)
    try:
        return read_photo(frame, locate(frame, None))
    except BadInput:
        return None


def wrong_points(photo: Photo, reading: Reading) -> Array:
    distances = np.linalg.norm(photo.corners - reading.view.placement.corners[0], axis=1)
    truth = photo.counts[::-1] if distances[2] < distances[0] else photo.counts
    # Which colour is the lighter is a matter of the lamp, where the two are nearly as bright.
    either_way = (reading.signed_counts[:BAR] != truth * sign for sign in (1, -1))
    return np.asarray(min(either_way, key=np.sum))


def outcome(photo: Photo) -> str:
    reading = read(photo)
    if reading is None:
        return "refused"
    wrong, unsure = wrong_points(photo, reading), unsure_places(reading)
    if not wrong.any():
        return "right but unsure" if unsure else "right"
    return "wrong in silence" if set(np.flatnonzero(wrong)) - set(unsure) else "wrong where unsure"


def cached(folder: Path, kind: str, number: int) -> Photo:
    path = folder / f"{kind}-{number}.pickle"
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        photo = take_photo(kind, number)
        path.write_bytes(pickle.dumps((photo.jpeg, photo.corners, photo.counts)))
    return Photo(*pickle.loads(path.read_bytes()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=_FIRST_UNTUNED)
    parser.add_argument("--photos", type=int, default=40, help="of each kind")
    parser.add_argument("--cache", type=Path, default=Path("runs/photos"))
    args = parser.parse_args()
    cv2.setNumThreads(1)
    for kind in KINDS:
        numbers = range(args.first, args.first + args.photos)
        counts = Counter(outcome(cached(args.cache, kind, number)) for number in numbers)
        print(f"{kind}:", ", ".join(f"{counts[each]} {each}" for each in _OUTCOMES), flush=True)


if __name__ == "__main__":
    main()
