"""Dice whose pips differ from the body only in hue, with white glints as large as a pip."""

import cv2
import numpy as np

from vision.dice import KnownDice, Piece, Pieces
from vision.dice.pips import PipModel

CORNERS = [1 + 1j, -1 - 1j, 1 - 1j, -1 + 1j]
PIPS = [[0], CORNERS[:2], [0, *CORNERS[:2]], CORNERS, [0, *CORNERS], [*CORNERS, 1j, -1j]]
FACES = [1, 2, 3, 4, 5, 6] * 4


def crop(face, seed):
    random = np.random.default_rng((face, seed))
    middle = 160 + 160j + random.normal(0, 8, 2) @ (1, 1j)
    axis = random.uniform(38, 46) * np.exp(1j * random.uniform(0, 7))

    def pixel(spot):
        return round((middle + axis * spot).real), round((middle + axis * spot).imag)

    large = np.full((320, 320, 3), 170, np.uint8)
    cv2.fillConvexPoly(large, np.array([pixel((2 + 2j) * 1j**n) for n in range(4)]), (60, 62, 58))
    for glint in random.uniform(-1.3, 1.3, (2, 2)) @ (1, 1j):
        cv2.circle(large, pixel(glint), 14, (240, 240, 240), -1)
    for spot in PIPS[face - 1]:
        cv2.circle(large, pixel(spot), 16, (40, 40, 105), -1)
    small = cv2.resize(large, (40, 40), interpolation=cv2.INTER_AREA)
    return (small + random.normal(0, 3, small.shape)).clip(0, 255).astype(np.uint8).tobytes()


def examples(first_seed=0):
    return [(crop(face, seed), face) for seed, face in enumerate(FACES, first_seed)]


def faces_by(model):
    return [int(model.scores(picture).argmax()) + 1 for picture, _ in examples(100)]


def test_pips_are_told_from_glints():
    assert faces_by(PipModel(examples())) == FACES


def test_a_few_wrong_labels_do_not_teach_that_glints_are_pips():
    mislabelled = [(crop(face, 50), face + 2) for face in (1, 2, 3)]
    assert faces_by(PipModel([*examples(), *mislabelled])) == FACES


def test_dice_that_the_face_reader_can_hardly_see_are_learnt_from_doubles():
    def unread(picture):
        return Piece(False, (0, 0), 20, (0, 0), True, odds=-1, costs=(0,) * 6, crop=picture)

    known = KnownDice()
    for seed, face in enumerate(FACES[:12]):
        dice = tuple(unread(crop(face, 2 * seed + index)) for index in range(2))
        known.learn_roll(Pieces(dice), (face, face))
    later = Pieces(tuple(unread(picture) for picture, _ in examples(100)))
    assert [die.face for die in known.corrected(later).all] == FACES
