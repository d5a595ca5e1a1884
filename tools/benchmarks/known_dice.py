"""Matches whose dice are crops of real ones: how much 20 settled turns improve their reading."""

import argparse
from collections import Counter
from collections.abc import Iterator

import cv2
import numpy as np

from benchmarks.real_dice import add_dice_options, chosen_dice, read_tile
from vision.dice import KnownDice, Piece, Pieces
from vision.dice.filters import as_picture
from vision.dice.networks import Network
from vision.layers import Array

Throw = tuple[Pieces, tuple[int, int]]  # what was read, and the truth

TURNS_LEARNT = 20
_CROPS_OF_A_MAKE = 130  # about; the sets do not say which dice are the same
_FEWEST_CROPS = 60
_PIXELS_OF_A_PIP = 12


def _looks(die: Piece) -> Array:
    """The colour of its body, and the hue of its pips. Neither tells the face."""
    top = as_picture(die.crop)[11:29, 11:29] / np.float32(255)
    pixels = cv2.cvtColor(top, cv2.COLOR_BGR2Lab).reshape(-1, 3)
    body, hues = np.median(pixels, 0), pixels[:, 1:]
    least_alike = np.argsort(-np.linalg.norm(hues - body[1:], axis=1))[:_PIXELS_OF_A_PIP]
    return np.append(body, hues[least_alike].mean(0))


def matches(dice: list[Piece], faces: list[int], of_a_make: int) -> Iterator[list[Throw]]:
    """Each is played with dice that look alike, and uses a crop once."""
    cv2.setRNGSeed(1)
    looks, count = np.array([_looks(die) for die in dice]), max(len(dice) // _CROPS_OF_A_MAKE, 1)
    until = cv2.TERM_CRITERIA_MAX_ITER, 50, 0
    makes = cv2.kmeans(looks, count, np.empty(0, np.int32), until, 3, cv2.KMEANS_PP_CENTERS)[1]
    shuffled = np.random.default_rng(0).permutation
    for make in np.flatnonzero(np.bincount(makes.ravel()) >= _FEWEST_CROPS):
        for _ in range(of_a_make):
            order = shuffled(np.flatnonzero(makes == make))
            pairs = zip(order[::2], order[1::2], strict=False)
            yield [(Pieces((dice[a], dice[b])), (faces[a], faces[b])) for a, b in pairs]


def _tally(pieces: Pieces, roll: tuple[int, int]) -> Counter[str]:
    wrong = [die for die, face in zip(pieces.all, roll, strict=True) if die.face != face]
    sure, sure_but_wrong = (sum(die.is_sure for die in it) for it in (pieces.all, wrong))
    return Counter(
        rolls=1, right=not wrong, misread=len(wrong), sure=sure, sure_but_wrong=sure_but_wrong
    )


def measure(played: Iterator[list[Throw]], network: Network, wrong_turns: int) -> None:
    before, after = Counter[str](), Counter[str]()
    for match in played:
        known = KnownDice(network)
        for turn, (pieces, (first, second)) in enumerate(match[:TURNS_LEARNT]):
            is_wrong = turn >= TURNS_LEARNT - wrong_turns
            known.learn_roll(pieces, (first % 6 + 1 if is_wrong else first, second))
        for pieces, roll in match[TURNS_LEARNT:]:
            before += _tally(pieces, roll)
            after += _tally(known.corrected(pieces), roll)
    for name, it in (("before", before), ("after", after)):
        print(
            f"{name}: {it['misread'] / it['rolls'] / 2:.2%} of faces misread, "
            f"{it['right'] / it['rolls']:.1%} of {it['rolls']} rolls right, "
            f"{it['sure']} dice sure, {it['sure_but_wrong']} sure but wrong"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_dice_options(parser)
    parser.add_argument("--wrong-turns", type=int, default=0, help="are settled as another roll")
    parser.add_argument("--matches", type=int, default=4, help="with each make of dice")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    dice, network = chosen_dice(args)
    read = [read_tile(die, network) for die in dice]
    measure(matches(read, [die.face for die in dice], args.matches), network, args.wrong_turns)


if __name__ == "__main__":
    main()
