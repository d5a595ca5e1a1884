import cv2
import numpy as np
import pytest

from vision.board.geometry import Placement, rectangle
from vision.board.view import View
from vision.checkers.colours import Colours
from vision.checkers.piles import with_unseen
from vision.checkers.reader import BoardReader
from vision.checkers.reading import Reading, count_costs

FIVE_IN_SIGHT = 10.0 * np.abs(np.arange(16) - 5)
UNTOUCHED = np.full((5, 2), -6.0)
ONE_TOUCHED = np.vstack([(4.0, 4.0), UNTOUCHED[1:]])


def bare_board():
    picture = np.full((720, 960, 3), (60, 110, 50), np.uint8)
    for x in range(12):
        for base, tip in ((70, 310), (650, 410)):
            left = 116 + 56 * (x + (x > 5))
            corners = np.array([(left, base), (left + 56, base), (left + 28, tip)])
            cv2.fillConvexPoly(picture, corners, ((90, 150, 190), (40, 50, 150))[x % 2])
    return picture


def draw_checker(picture, middle, grey):
    cv2.circle(picture, middle, 26, (grey,) * 3, -1, cv2.LINE_AA)
    cv2.circle(picture, middle, 25, (110,) * 3, 1, cv2.LINE_AA)


def test_counts_cost_what_their_chances_say():
    costs = count_costs(np.array([[0.99], [0.5], [0.1]]), sureness=10)[0]
    chances = np.array([0.0045, 0.4505, 0.4955, 0.0495])
    assert costs[:4] == pytest.approx(np.log(chances.max() / chances))


def test_no_checker_is_ever_seen_or_missed_for_certain():
    costs = count_costs(np.ones((2, 1)), sureness=6)[0]
    assert costs[:5] == pytest.approx([20, 10, 0, 6, 12])


def test_a_pile_that_looks_as_it_did_keeps_its_hidden_checkers():
    costs = with_unseen(FIVE_IN_SIGHT, 2, UNTOUCHED, is_piled=True)
    assert costs.argmin() == 7
    assert min(costs[6], costs[8]) > 5


def test_one_changed_checker_lets_a_pile_grow_or_shrink_by_one_only():
    costs = with_unseen(FIVE_IN_SIGHT, 2, ONE_TOUCHED, is_piled=True)
    assert max(costs[6], costs[8]) < 1
    assert min(costs[5], costs[9]) > 5


def test_a_short_row_is_not_suspected_of_hiding_a_checker():
    two_in_sight = 10.0 * np.abs(np.arange(16) - 2)
    assert with_unseen(two_in_sight, 0, np.full((2, 2), np.inf), is_piled=False)[3] > 4


@pytest.mark.parametrize(("across", "may_be_piled"), [(8, True), (5, False)])
def test_a_short_row_may_hide_a_checker_if_the_row_across_leaves_no_room(across, may_be_piled):
    picture = bare_board()
    for count, base, way, grey in ((3, 70, 1, 235), (across, 650, -1, 25)):
        for index in range(count):
            draw_checker(picture, (256, base + way * (26 + index * 52)), grey)
    view = View.of(picture, Placement.flat(rectangle(116, 70, 844, 650), 1))
    costs = BoardReader(Reading.of(view).colours).read(view).costs[2, 0]
    assert (costs.argmin(), costs[4] < 2) == (3, may_be_piled)


def test_colours_follow_a_change_of_light():
    light, dark = np.full(12, 2.0), np.full(12, -2.0)
    looks, is_dark = np.array([light] * 9 + [dark] * 9), np.arange(18) >= 9
    known, dimmed = Colours.of(looks, is_dark), looks - 1.5
    assert known.dark_odds(dimmed)[0] > -4
    assert (known.under_this_light(dimmed).dark_odds(dimmed)[:9] < -8).all()


def test_a_trace_alone_does_not_make_a_sixth_checker():
    traces = np.vstack([(14.0, 14.0), UNTOUCHED[1:]])
    costs = with_unseen(FIVE_IN_SIGHT, 0, traces, is_piled=False)
    assert costs.argmin() == 5
    assert costs[6] < 1


@pytest.mark.parametrize(
    ("shifts", "is_sound"),
    [((0, 0), True), ((-0.9, -0.9), True), ((-2, -2), False), ((0.5, -0.9), False)],
    ids=["as it lies", "no bar", "overlapping halves", "a tapering bar"],
)
def test_a_placement_must_have_the_shape_of_a_board(shifts, is_sound):
    halves = Placement.flat(rectangle(116, 70, 844, 650), 1).halves.copy()
    halves[1, (0, 3), 0] += 56 * np.array(shifts)
    assert Placement(halves).is_sound() == is_sound


@pytest.mark.parametrize("place", [2, 3])
def test_a_checker_between_two_points_stays_on_the_one_that_it_was_accepted_on(place):
    picture = bare_board()
    for x, y, grey in ((284, 96, 235), (144, 624, 25), (144, 572, 25), (816, 96, 235)):
        draw_checker(picture, (x, y), grey)
    view = View.of(picture, Placement.flat(rectangle(116, 70, 844, 650), 1))
    reader, held = BoardReader(Reading.of(view).colours), np.zeros((25, 2), int)
    held[place, 0], held[11, 0], held[12, 1] = 1, 1, 2
    reader.accept(reader.read(view), held)

    for x in (256, 312):  # so both places are read anew
        draw_checker(picture, (x, 148), 235)
    costs = reader.read(View.of(picture, view.placement)).costs[:, 0]
    assert (costs[place].argmin(), costs[5 - place].argmin()) == (2, 1)
