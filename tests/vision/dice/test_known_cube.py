import json
from dataclasses import replace
from functools import cache

import pytest

from calibration.profile import Profile
from tests.companion.perception.test_eyes import PROFILE_V1
from tests.vision.dice.tables import LOGO_LOOK, LOOK, picture, placement
from vision.dice import DiceReader, KnownCube

UNCLEAR = (0.5,) * 5


@cache
def cube(face, throw=0):
    solid = LOOK.cube(face, (2 + throw, 2 - throw), seed=3 * throw + face)
    return DiceReader().read(picture(solid), placement()).cube


def taught(*faces):
    known = KnownCube()
    for face in faces:
        known.learn(cube(face), face)
    return known


def misread(face):
    """Elsewhere and at another angle, as if the reader leaned towards 64."""
    return replace(cube(face, throw=1), costs=(*UNCLEAR, 0.0), odds=2.0)


@pytest.mark.parametrize("face", [2, 4, 8])
def test_a_face_that_was_learnt_is_known_again(face):
    assert KnownCube().corrected(misread(face)).face == 64
    corrected = taught(64, 2, 4, 8).corrected(misread(face))
    assert corrected.face == face and corrected.is_clear


def test_a_lesson_never_makes_a_face_plain_enough_to_call_a_wrong_number():
    assert taught(64, 2, 4, 8).corrected(misread(2)).lead <= 4


def test_a_face_that_was_never_learnt_is_left_as_it_was_read():
    assert taught(64).corrected(misread(4)) == misread(4)


def test_a_logo_is_learnt_as_the_face_of_a_cube_in_the_middle():
    known = KnownCube()
    first, later = (
        DiceReader().read(picture(LOGO_LOOK.cube(64, (x, 2), seed=x)), placement()).cube
        for x in (2, 3)
    )
    known.learn(first, 64)
    assert later.lead < 1
    assert known.corrected(later).costs[-1] == 0 and known.corrected(later).lead > 2


def test_a_cube_that_plainly_shows_another_number_teaches_nothing():
    known = KnownCube()
    known.learn(cube(4), 2)
    assert known.to_data() == []


def test_a_faint_thing_of_another_colour_is_no_cube_but_a_plain_one_may_be_a_new_cube():
    faint, plain = (replace(it, colour=(40, 60, 40)) for it in (misread(4), cube(4)))
    assert taught(64).corrected(faint).odds < 0 < taught(64).corrected(plain).odds


def test_what_is_learnt_comes_back_from_json():
    again = KnownCube.from_data(json.loads(json.dumps(taught(64, 2).to_data())))
    assert again.corrected(misread(2)) == taught(64, 2).corrected(misread(2)) != misread(2)


def test_a_stored_face_that_no_cube_has_is_refused():
    with pytest.raises(ValueError, match="none of"):
        KnownCube.from_data([taught(2).to_data()[0] | {"face": 3}])


def test_the_cube_is_kept_in_the_profile_of_the_board():
    profile = replace(Profile.load(PROFILE_V1), cube=taught(64, 2))
    assert Profile.from_bytes(profile.to_bytes()).cube.to_data() == taught(64, 2).to_data() != []
