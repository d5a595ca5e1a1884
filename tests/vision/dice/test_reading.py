from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.vision.dice.tables import (
    LOGO_LOOK,
    LOOK,
    SCALE,
    build,
    cube_at,
    die_on_a_checker,
    picture,
    placement,
)
from vision.board.geometry import Placement
from vision.board.view import View
from vision.dice import (
    DiceReader,
    Pieces,
    dice_advice,
    die_pixels,
    pooled,
    read_pieces,
    with_checkers_under,
)


def read(*solids, **options):
    return DiceReader().read(picture(*solids, **options), placement())


def faces(pieces):
    return [die.face for die in sorted(pieces.dice, key=lambda die: die.place)]


def beside_the_board():
    return (build().outline()[0, 0] - 0.6, 1)


def test_an_empty_board_shows_no_dice_and_no_cube():
    pieces = read()
    assert (pieces.dice, pieces.cube) == ((), None)


@pytest.mark.parametrize("pair", [0, 1])
def test_reads_each_face(pair):
    places = [-5.5, -4, -2.5, 2.5, 4, 5.5]
    pieces = read(*(LOOK.die(n + 1, (x, 0), n, pair) for n, x in enumerate(places)))
    assert faces(pieces) == [1, 2, 3, 4, 5, 6]
    assert all(die.is_sure for die in pieces.dice)


def test_says_where_a_die_lies_and_how_large_it_is():
    (die,) = read(LOOK.die(5, (3, 1), 1)).dice
    assert die.place == pytest.approx((3 / build().width, 1 / build().depth), abs=0.03)
    assert die.size == pytest.approx(LOOK.die_size * SCALE, rel=0.15)


def test_two_pairs_differ_in_colour():
    dice = read(LOOK.die(2, (-3, 0), 1), LOOK.die(2, (3, 0), 2, pair=1)).dice
    white, red = sorted(dice, key=lambda die: die.place)
    assert red.colour[1] > 30 > abs(white.colour[1])


def test_dice_that_touch_are_read_apart():
    for face in range(1, 7):
        pair = LOOK.die(face, (3, 2), face), LOOK.die(7 - face, (3.48, 2.1), face)
        assert faces(read(*pair)) == [face, 7 - face]


def test_dice_on_the_bar_or_the_table_do_not_count():
    on_bar = LOOK.die(3, (0, 1), 1, foot=build().height)
    pieces = read(on_bar, LOOK.die(4, beside_the_board(), 2), LOOK.die(5, (3, 0), 3))
    assert faces(pieces) == [5]
    assert 3 in [die.face for die in pieces.all if die.odds > 0 and not die.on_field]


def test_a_die_on_a_checker_is_not_sure_and_one_beside_it_is():
    beside = LOOK.die(4, (build().column_x(3), -3.2), 2, pair=1)
    photo = picture(die_on_a_checker(5), beside)
    pieces = with_checkers_under(DiceReader().read(photo, placement()), View.of(photo, placement()))
    assert sorted((die.face, die.is_sure) for die in pieces.dice) == [(4, True), (5, False)]


def test_blur_makes_doubt_and_no_sure_mistake():
    dice = [LOOK.die(n + 1, (x, 0), n) for n, x in enumerate([-5.5, -4, -2.5, 2.5, 4, 5.5])]
    known = read(*dice)
    blurred = DiceReader().reread(picture(*dice, blur=5), placement(), known)
    assert not any(die.is_sure for die in blurred.all)


@pytest.mark.parametrize("number", [2, 4, 8, 16, 32, 64])
def test_reads_the_cube_on_the_bar_the_field_and_the_table(number):
    place = [(0, 2), (-3, 1), beside_the_board()][number.bit_length() % 3]
    pieces = read(cube_at(number, place))
    assert (pieces.cube.face, pieces.dice) == (number, ())


def test_a_cube_with_its_logo_up_has_no_number():
    cube = read(cube_at(64, (0, 2), LOGO_LOOK)).cube
    assert cube.face is None
    assert not cube.is_sure


def test_the_cube_is_followed_from_one_reading_to_the_next():
    reader, (x, _) = DiceReader(), beside_the_board()
    views = [[cube_at(64, (x, 0))]] * 2 + [[], [cube_at(2, (x, 3))]] * 2
    cubes = [reader.read(picture(*solids), placement()).cube for solids in views]
    assert [cube and cube.face for cube in cubes] == [64, 64, None, 2, None, 2]


def test_a_cube_that_looks_smaller_in_its_new_place_is_still_the_cube():
    reader, raised = DiceReader(), picture(cube_at(64, beside_the_board()))
    assert [reader.read(raised, placement()).cube.face for _ in range(2)] == [64, 64]
    offered = picture(replace(cube_at(2, (-3, 1)), size=0.6))
    assert reader.read(offered, placement()).cube.face == 2


def test_a_cube_that_is_brought_to_the_table_later_is_found():
    reader, with_cube = DiceReader(), picture(cube_at(2, beside_the_board()))
    reader.read(picture(), placement())
    assert [reader.read(with_cube, placement()) for _ in range(6)][-1].cube.face == 2


@pytest.mark.parametrize("seed", range(3))
def test_a_die_that_the_finder_passes_over_is_read_where_it_is_known_to_lie(seed):
    photo = picture(LOOK.die(6, (3, 0), seed, pair=1))  # red on red wood, inside an inlaid ring
    about = np.array(read(LOOK.die(5, (3, 0), seed)).dice[0].centre)
    pixels = about + np.array([(9, 7), (-4, 6), (-12, -9)])
    pieces = DiceReader().read_near(photo, placement(), pixels)
    assert faces(pieces) == [6]
    assert [die.lead > 4 for die in pieces.all] == [True]


@pytest.mark.parametrize("pair", [0, 1])
def test_a_die_that_is_turned_where_it_lies_is_read_afresh(pair):
    reader, order = DiceReader(), [1, 3, 2, 2, 4, 5, 6, 4]
    views = (picture(LOOK.die(face, (3, 0), 2, pair)) for face in order)
    assert [faces(reader.read(view, placement())) for view in views] == [[face] for face in order]


def test_rereading_tells_a_lifted_die_from_a_turned_one():
    known = Pieces(read(LOOK.die(2, (-3, 0), 1), LOOK.die(5, (3, 0), 2)).dice)
    again = DiceReader().reread(picture(LOOK.die(6, (3, 0), 2)), placement(), known)
    lifted, turned = sorted(again.all, key=lambda die: die.place)
    assert lifted.odds < -2
    assert (turned.face, turned.is_sure) == (6, True)


def test_pooling_ignores_a_covered_view_and_gains_nothing_from_repeats():
    first = Pieces(read(LOOK.die(5, (3, 0), 2)).dice)
    covered = DiceReader().reread(picture(), placement(), first)
    (die,) = pooled([first, first, covered, first]).dice
    assert die.costs == pytest.approx(first.all[0].costs, abs=0.2)


@pytest.mark.parametrize("zoom", [0.65, 4])
def test_a_photo_may_be_small_or_huge(zoom):
    photo = picture(LOOK.die(4, (-3, 0), 1), LOOK.die(1, (3, 0), 2), cube_at(8, (0, 2)))
    photo = cv2.resize(photo, None, None, zoom, zoom, cv2.INTER_AREA)
    pieces = read_pieces(photo, Placement(placement().halves * zoom))
    assert (faces(pieces), pieces.cube.face) == ([4, 1], 8)


def test_a_board_that_has_left_the_picture_shows_nothing():
    gone = Placement(placement().halves + 5000)
    assert DiceReader().read(picture(), gone).all == ()


@pytest.mark.parametrize(("width", "advice"), [(300, "too-small"), (480, "marginal"), (900, None)])
def test_advice_follows_the_boards_size_in_the_picture(width, advice):
    board = Placement.flat(np.array([(0, 0), (1, 0), (1, 0.8), (0, 0.8)]) * width, 1)
    assert die_pixels(board) == pytest.approx(0.36 * width / 13)
    assert dice_advice(board) == advice


def test_advice_believes_dice_that_are_in_view():
    small = Placement(placement().halves / 2)
    assert dice_advice(small) == "too-small"
    assert dice_advice(small, read(LOOK.die(4, (-3, 0), 1))) is None
