import json
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from tests.vision.dice.tables import LOOK, cube_at, picture, placement
from vision.dice import DiceReader, KnownDice, Pieces

PLACES = [(-5.5, 2), (-4, 2), (-2.5, 2), (2.5, 2), (4, 2), (5.5, 2)]
ROLLS = [(1, 2), (4, 3), (5, 6)]


@cache
def dice(throw, pair=0):
    """One of each face, by face."""
    solids = (LOOK.die(n + 1, at, 10 * throw + n, pair) for n, at in enumerate(PLACES))
    found = DiceReader().read(picture(*solids), placement()).dice
    return dict(zip(range(1, 7), sorted(found, key=lambda die: die.place), strict=True))


def thrown(roll, throw=0, pair=0):
    return Pieces(tuple(dice(throw, pair)[face] for face in sorted(roll)))


def taught():
    known = KnownDice()
    for throw in range(3):
        for roll in ROLLS:
            known.learn_roll(thrown(roll, throw), roll)
    return known


def misread(die):
    """As if the reader leaned towards the opposite face."""
    return replace(die, costs=tuple(0 if face == 7 - die.face else 1 for face in range(1, 7)))


def faces_after(known, pair=0):
    pieces = Pieces(tuple(map(misread, dice(3, pair).values())))
    return [die.face for die in known.corrected(pieces).all]


def test_settled_rolls_mend_a_misreading_of_later_throws():
    assert faces_after(KnownDice()) == [6, 5, 4, 3, 2, 1]
    assert faces_after(taught()) == [1, 2, 3, 4, 5, 6]


def test_other_dice_a_cocked_die_and_the_cube_are_left_as_they_were_read():
    cube = DiceReader().read(picture(cube_at(4, (0, 2))), placement()).cube
    pieces = Pieces((misread(dice(3, pair=1)[2]), replace(misread(dice(3)[2]), cocked=2), cube))
    assert taught().corrected(pieces) == pieces


def test_a_face_that_is_plain_to_see_is_left_as_it_was_read():
    plain = Pieces((replace(dice(3)[2], costs=(8, 8, 8, 8, 0, 8)),))
    assert taught().corrected(plain) == plain


def test_a_sure_face_loses_no_lead_to_a_make_that_agrees_with_it():
    sure = replace(dice(3)[2], costs=(6.9, 0, 6.9, 6.9, 6.9, 6.9), cocked=-3)
    assert taught().corrected(Pieces((sure,))).all == (sure,)


def test_a_change_of_dice_is_noticed_once_and_the_old_ones_are_kept():
    known = taught()
    turns = [(thrown(roll, pair=1), roll) for roll in ROLLS]
    assert [known.learn_roll(*turn) for turn in turns] == [True, False, False]
    assert faces_after(known) == [1, 2, 3, 4, 5, 6]


def test_a_roll_that_the_dice_plainly_did_not_show_teaches_nothing():
    known = KnownDice()
    known.learn_roll(thrown((1, 2)), (5, 6))
    assert known.to_data() == []


def test_dice_that_glare_has_turned_blank_are_neither_learnt_nor_given_a_face():
    crop = np.frombuffer(dice(0)[5].crop, np.uint8).reshape(40, 40, 3).copy()
    crop[9:31, 9:31] = crop[13:27, 13:27].max((0, 1))
    blank = replace(dice(0)[5], crop=crop.tobytes(), costs=(0.0,) * 6)
    known, pieces = taught(), Pieces((blank, blank))
    known.learn_roll(pieces, (5, 5))
    assert known.to_data() == taught().to_data()
    assert known.corrected(pieces) == pieces


def test_a_few_wrong_labels_do_not_undo_the_rest():
    data = taught().to_data()
    for example in data[0][:3]:
        example["face"] = 7 - example["face"]
    assert faces_after(KnownDice.from_data(data)) == [1, 2, 3, 4, 5, 6]


def test_what_is_learnt_comes_back_from_json():
    data = taught().to_data()
    again = KnownDice.from_data(json.loads(json.dumps(data)))
    assert again.to_data() == data and len(data[0]) == 18
    assert faces_after(again) == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize(
    "data", [None, [1], [[{"face": 1}]], [[{"png": "", "face": 1}]], [[{"png": "AAAA", "face": 1}]]]
)
def test_damaged_data_is_refused(data):
    with pytest.raises(ValueError, match=r"validation error|no picture"):
        KnownDice.from_data(data)
