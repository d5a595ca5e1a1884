"""What is wrong with the light on a board, or with the camera's view of it."""

from enum import StrEnum

import cv2
import numpy as np

from vision.board.view import View
from vision.camera.focus import edge_width
from vision.checkers.doubts import LOW_CAMERA, WELL_PLACED, covered_places
from vision.checkers.memory import Impression
from vision.checkers.reading import Reading
from vision.checkers.regions import cells_in_each, place_of_cells, row_lengths
from vision.layers import READER_STRIDE, Array, Picture, brightest_channel, quantile

_DARKEST = 40  # the grey level that the brightest parts must reach
_BURNT_OUT = 248
_WASHED_OUT = 215
_WIDER_THAN_A_CHECKER = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (11, 11))  # cells
_SMALLEST_PITCH = 20  # pixels
_ROOM = 0.15  # points; a board that is cut off seems to end just at the edge of the picture
_WIDEST_EDGE = 1.7  # canvas pixels; good photos have under 1
_LARGE_COVER = 3  # places
_CLOSE_CALL = 1.0  # nats
_MOST_CLOSE_CALLS = 3
_CHECK_EVERY = 10.0  # seconds, while the view is good and a game is on


class Advice(StrEnum):
    """What would improve the view. Directions are those of the picture."""

    NO_BOARD = "no-board"
    UNKNOWN_BOARD = "unknown-board"  # found, but it needs the backgammon set-up once
    CHECK_CORNERS = "check-corners"  # no board lies within the corners that were set by hand
    TOO_DARK = "too-dark"
    GLARE = "glare"
    COVERED = "covered"
    OUT_OF_FOCUS = "out-of-focus"
    UNREADABLE = "unreadable"  # for no reason that has a name here
    AIM_LEFT = "aim-left"
    AIM_RIGHT = "aim-right"
    AIM_UP = "aim-up"
    AIM_DOWN = "aim-down"
    MOVE_CLOSER = "move-closer"
    MOVE_AWAY = "move-away"
    TOO_LOW = "too-low"
    DICE_UNREADABLE = "dice-unreadable"  # many of those that were thrown lately


def is_too_dark(picture: Picture) -> bool:
    step = max(min(picture.shape[:2]) // 40, 1)
    return quantile(brightest_channel(picture[::step, ::step]), 0.98) < _DARKEST


def _whiteness(view: View) -> Array:
    """The level of the darkest channel in each cell."""
    return np.asarray(~brightest_channel(~view.as_shot[2::READER_STRIDE, 2::READER_STRIDE]))


def _has_burnt_patch(view: View) -> bool:
    """Among the points, since the bare middle of a white board may be burnt out harmlessly."""
    burnt = (_whiteness(view) >= _BURNT_OUT).astype(np.uint8)
    hearts = cv2.erode(burnt, _WIDER_THAN_A_CHECKER, borderValue=(0,))
    return bool(hearts[view.cells.in_field & (np.abs(view.cells.y) > 0.4)].any())


def _on_aim(view: View) -> list[Advice]:
    corners, room = view.placement.corners, _ROOM * view.placement.pitch
    left, top = corners.min(0) < room
    right, bottom = corners.max(0) > np.array(view.shape[1::-1]) - room
    if (left and right) or (top and bottom):
        return [Advice.MOVE_AWAY]
    ways = Advice.AIM_LEFT, Advice.AIM_RIGHT, Advice.AIM_UP, Advice.AIM_DOWN
    return [way for way, is_cut in zip(ways, (left, right, top, bottom), strict=True) if is_cut]


def advice_on(view: View, reading: Reading | None = None) -> list[Advice]:
    """Empty only if a game could be refereed from this view. `reading` saves making one."""
    reading, cells = reading or Reading.of(view), view.cells
    is_blurred = edge_width(view.canvas) > _WIDEST_EDGE
    covered = np.empty(0) if is_blurred else np.flatnonzero(covered_places(reading))
    regions = place_of_cells(cells, row_lengths(reading))
    is_cut_off = cells_in_each(regions, ~cells.shown) > 0
    # A corner that is covered is a guess, and may be guessed outside the picture.
    aim = _on_aim(view) if np.count_nonzero(~is_cut_off[covered.astype(int)]) < _LARGE_COVER else []
    under = _whiteness(view)[np.isin(regions, covered)]
    has_glare = _has_burnt_patch(view) or (len(under) > 0 and quantile(under, 0.7) > _WASHED_OUT)
    found = {
        Advice.TOO_DARK: is_too_dark(view.as_shot),
        **dict.fromkeys(aim, True),
        Advice.MOVE_CLOSER: view.placement.pitch < _SMALLEST_PITCH,
        Advice.TOO_LOW: view.placement.camera_tilt(view.shape)[0] > LOW_CAMERA,
        Advice.GLARE: has_glare,
        Advice.COVERED: len(covered) > 0 and not (has_glare or aim),
        Advice.OUT_OF_FOCUS: is_blurred,
    }
    close_calls = (np.sort(reading.costs, -1)[..., 1].min(1) < _CLOSE_CALL).sum()
    is_unreadable = view.fit < WELL_PLACED or close_calls > _MOST_CLOSE_CALLS
    named = [advice for advice, applies in found.items() if applies]
    return named or [Advice.UNREADABLE] * bool(is_unreadable)


class ViewAdviser:
    """Advice on one view after another, worked out afresh only when it may have changed."""

    def __init__(self) -> None:
        self._advice: tuple[Advice, ...] = ()
        self._checked: tuple[float, Array] | None = None  # when, and with the corners where

    def advice(
        self,
        view: View,
        impression: Impression | None,
        t: float,
        *,
        is_steady: bool,
        between_games: bool = False,
    ) -> tuple[Advice, ...]:
        """A hand or a passing blur changes nothing, but a board that leaves the picture does."""
        is_hidden = impression is not None and bool(impression.hidden.any())
        is_due = between_games or is_hidden or self._advice or self._is_stale(view, t)
        is_due = is_due or is_too_dark(view.as_shot)
        if self._checked and not is_steady and self._has_moved(view) and (aim := _on_aim(view)):
            self._advice = tuple(aim)
        elif self._checked is None or (is_steady and is_due):
            advice = advice_on(view, impression.reading if impression else None)
            if is_hidden and not advice:
                advice.append(Advice.COVERED)
            self._advice, self._checked = tuple(advice), (t, view.placement.corners)
        return self._advice

    def _is_stale(self, view: View, t: float) -> bool:
        return self._checked is None or t - self._checked[0] > _CHECK_EVERY or self._has_moved(view)

    def _has_moved(self, view: View) -> bool:
        corners = self._checked[1] if self._checked else view.placement.corners
        return bool(np.abs(corners - view.placement.corners).max() > _ROOM * view.placement.pitch)
