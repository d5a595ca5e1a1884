from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.vision.dice.tables import LOOK, SCALE, picture
from training.dice.prints import pip_print
from training.dice.shots import crowded_shot, random_scene
from training.pictures.chance import Chance


@pytest.mark.parametrize("face", range(1, 7))
def test_a_die_shows_as_many_pips_on_top_as_was_asked(face):
    small_pips = replace(LOOK.pairs[0], print=pip_print(Chance(3), flat=1.3))
    large = replace(LOOK.die(face, (3, 2.2), seed=1), size=2.0, style=small_pips)
    drawn, empty = picture(large), picture()
    body = ((drawn != empty).any(-1) & (drawn.min(-1) > 150)).astype(np.uint8)
    outlines, family = cv2.findContours(body, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_NONE)
    holes = [it for it, links in zip(outlines, family[0], strict=True) if links[3] >= 0]
    round_ones = [it for it in holes if min(cv2.minAreaRect(it)[1]) > 0.22 * SCALE]
    assert len(round_ones) == face


def test_a_seed_gives_the_same_shot_each_time():
    first, second = (crowded_shot(random_scene(Chance(5)), 10, 30) for _ in range(2))
    assert first.encoded.tobytes() == second.encoded.tobytes()
    assert len(first.pieces) >= 8
