"""How many crops of real dice are read right, and how many are called sure and read wrong."""

import argparse
from pathlib import Path

import cv2
import numpy as np

from training.dice.real_dice import TILE_PLANE, RealDie, load_real_dice, top_face
from vision.dice.classify import NOT_COCKED, cocked_odds
from vision.dice.faces import DIE, read_face
from vision.dice.filters import refiltered
from vision.dice.networks import FACE_READER, Network
from vision.dice.pieces import Piece

_CROPS = 4  # as a die that is in doubt gets in play
_MISSES_IN_A_ROW = 12


def read_tile(die: RealDie, network: Network, *, is_level: bool = False) -> Piece:
    """The face reader's answer alone, with no finder and no board to judge the size by.

    With `is_level` it is as if the finder, too, had seen that the die is not cocked.
    """
    top = top_face(die.tile, network)
    reading = read_face(die.tile, TILE_PLANE, top.place, top.size, False, _CROPS, network)
    x, y = reading.place.tolist()
    cocked = cocked_odds(reading, NOT_COCKED) if is_level else reading.cocked
    return Piece(
        is_cube=False,
        centre=(x, y),
        size=reading.size,
        place=(0, 0),
        on_field=True,
        odds=reading.odds_of(DIE),
        costs=reading.costs(DIE, cocked),
        cocked=cocked,
        colour=reading.colour,
        crop=reading.crop.tobytes(),
    )


def add_dice_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--real-dice", type=Path, default=Path("../shared/real-dice"), help="labelled crops")
    add("--weights", type=Path, help="a face reader other than the one that ships")
    add("--set", help="all of this set; without it, the crops that training holds out")


def chosen_dice(args: argparse.Namespace) -> tuple[list[RealDie], Network]:
    dice = load_real_dice(args.real_dice)
    chosen = [it for it in dice if (it.source == args.set if args.set else it.is_held_out)]
    return chosen, Network(args.weights) if args.weights else FACE_READER


def _sheet(misses: list[tuple[RealDie, Piece]]) -> cv2.typing.MatLike:
    tiles = [cv2.resize(die.tile, (128, 128), interpolation=cv2.INTER_CUBIC) for die, _ in misses]
    for tile, (die, piece) in zip(tiles, misses, strict=True):
        words = f"{die.face} as {piece.face}: {piece.lead:.1f}"
        cv2.putText(tile, words, (2, 14), cv2.FONT_HERSHEY_SIMPLEX, 0.5, (255, 0, 255), 2)
    tiles += [np.zeros((128, 128, 3), np.uint8)] * (-len(tiles) % _MISSES_IN_A_ROW)
    starts = range(0, len(tiles), _MISSES_IN_A_ROW)
    return np.vstack([np.hstack(tiles[at : at + _MISSES_IN_A_ROW]) for at in starts])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_dice_options(parser)
    parser.add_argument("--misses", type=Path, help="a picture of them, the surest first")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    dice, network = chosen_dice(args)
    read = [(die, refiltered(read_tile(die, network), network)) for die in dice]
    for source in sorted({die.source for die in dice}):
        pairs = [(die.face == it.face, it.is_sure) for die, it in read if die.source == source]
        right, sure = np.array(pairs).T
        print(
            f"{source}: {right.sum()} of {len(right)} right ({right.mean():.1%}), "
            f"{sure.sum()} sure, {(sure & ~right).sum()} sure but wrong"
        )
    misses = sorted((it for it in read if it[0].face != it[1].face), key=lambda it: -it[1].lead)
    if args.misses and misses:
        cv2.imwrite(str(args.misses), _sheet(misses))


if __name__ == "__main__":
    main()
