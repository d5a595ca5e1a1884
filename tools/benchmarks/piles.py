"""Single photos of games in which checkers lie on others: how many points are wrong in silence."""

import argparse
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice

import cv2
import numpy as np

from benchmarks.photos import Photo, read, wrong_points
from benchmarks.staged.checkers import Checkers
from benchmarks.staged.players import game
from benchmarks.staged.script import SEED
from benchmarks.staged.studio import Studio
from referee import BACKGAMMON
from training.pictures.chance import Chance
from vision.checkers.doubts import unsure_places
from vision.checkers.places import BAR

_FIRST_UNTUNED = 2000
_PHOTOS_OF_A_BOARD = 3
_PLAYS_APART = 12
_MOST_PLAYS = 90


def photos_with_piles(number: int) -> Iterator[Photo]:
    """The moments with a pile of one game on one generated board."""
    chance = Chance(SEED, number, 9)
    studio = Studio(chance)
    checkers = Checkers(chance, studio.scene.build, hits_beside=False, crooked=False)
    plays = islice(game(chance, BACKGAMMON), chance.whole(2, 14), _MOST_PLAYS, _PLAYS_APART)
    for play in plays:
        checkers.show(play.before)
        if checkers.has_pile:
            studio.lay(checkers.all, studio.scene.random_props(checkers.all, cups=False))
            yield Photo(studio.shoot(), studio.corners, checkers.on_each_point)


def tally(photo: Photo) -> Counter[str]:
    reading = read(photo)
    if reading is None:
        return Counter({"photos refused": 1})
    wrong, unsure = wrong_points(photo, reading), np.isin(range(BAR), unsure_places(reading))
    return Counter(
        {
            "points": BAR,
            "wrong in silence": int((wrong & ~unsure).sum()),
            "wrong and unsure": int((wrong & unsure).sum()),
            "right but unsure": int((~wrong & unsure).sum()),
        }
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=_FIRST_UNTUNED)
    parser.add_argument("--boards", type=int, default=160)
    args = parser.parse_args()
    cv2.setNumThreads(1)
    boards = range(args.first, args.first + args.boards)
    photos = (islice(photos_with_piles(board), _PHOTOS_OF_A_BOARD) for board in boards)
    total = sum(map(tally, chain.from_iterable(photos)), Counter[str]())
    print(", ".join(f"{count} {name}" for name, count in total.items()))
    print(f"wrong in silence: {1000 * total['wrong in silence'] / total['points']:.2f} in 1,000")


if __name__ == "__main__":
    main()
