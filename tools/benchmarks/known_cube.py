"""How much better a table's cube is read once two views of each of its faces have been learnt."""

import argparse
from collections import Counter
from collections.abc import Iterator

import cv2
import numpy as np

from benchmarks.staged.screening import decoded
from benchmarks.staged.studio import Studio
from training.dice.solids import DiceSet
from training.pictures.chance import Chance
from training.pictures.design import Viewpoint
from vision.board.geometry import Placement, project
from vision.dice import DiceReader, KnownCube, Piece
from vision.dice.plane import plane_of

_SEED = 5000  # training uses others
_FACES = (64, 2, 4, 8)
_TAUGHT, _SCORED = 2, 3  # views of each face
_MOST_TILT = 40
_SOFTEST = 1.3  # pixels of blur


def views_of_a_cube(number: int) -> Iterator[tuple[int, Piece | None]]:
    """Each face in turn at any place on a generated board, and what the reader makes of it."""
    chance = Chance(_SEED, number)
    studio, look = Studio(chance, Viewpoint.random(chance, _MOST_TILT)), DiceSet.random(chance)
    build, blur = studio.scene.build, chance.between(0.3, _SOFTEST)
    placement, reader = Placement.flat(studio.corners, 2 * build.gap), DiceReader()
    for _ in range(_TAUGHT + _SCORED):
        for face in _FACES:
            x = chance.sign() * chance.between(build.gap + 1, build.width - 1)
            y = chance.between(-1, 1) * (build.depth - 1)
            cube = look.cube(face, (x, y), chance.whole(0, 2**30))
            studio.lay_solids([], [cube])
            picture = np.asarray(cv2.GaussianBlur(decoded(studio.shoot()), (0, 0), blur), np.uint8)
            seen, plane = reader.read(picture, placement).cube, plane_of(placement, picture.shape)
            foot = project(plane.to_picture, cube.place / (build.width, build.depth) * plane.extent)
            is_there = seen and np.hypot(*(seen.centre - foot)) < 2 * seen.size
            yield face, seen if is_there else None


def _outcome(face: int, seen: Piece) -> str:
    return ("clear" if seen.is_clear else "unclear") + (
        ", right" if seen.face == face else ", wrong"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=100, help="it was tuned on lower numbers")
    parser.add_argument("--cubes", type=int, default=40)
    args = parser.parse_args()
    cv2.setNumThreads(1)
    before: Counter[str] = Counter()
    after: Counter[str] = Counter()
    for number in range(args.first, args.first + args.cubes):
        known = KnownCube()
        for index, (face, seen) in enumerate(views_of_a_cube(number)):
            if seen and index < _TAUGHT * len(_FACES):
                known.learn(seen, face)
            elif seen:
                before[_outcome(face, seen)] += 1
                after[_outcome(face, known.corrected(seen))] += 1
    for name, counts in (("Without learning", before), ("With learning", after)):
        print(f"{name}:", "; ".join(f"{count} {kind}" for kind, count in sorted(counts.items())))


if __name__ == "__main__":
    main()
