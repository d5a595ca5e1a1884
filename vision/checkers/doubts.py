"""Which places of a photo are hidden, or too unclear to count."""

import cv2
import numpy as np

from vision.board.pattern import obscured_points
from vision.board.view import View
from vision.checkers.marks import FAINTEST
from vision.checkers.piles import LONG_ROW
from vision.checkers.places import BAR, COLUMNS, PLACES
from vision.checkers.reading import MOST_ON_A_PLACE, Reading
from vision.checkers.regions import cells_in_each, hidden_places, place_of_cells, row_lengths
from vision.checkers.strays import strays
from vision.layers import Array, Reader

IN_A_SET = 15
LOW_CAMERA = 47.0  # degrees from straight above; from here on a rim can hide a whole checker
WELL_PLACED = 0.72  # a board with a worse fit may be a point or more out
# Nats between a place's two likeliest counts.
_CLOSE_CALL = 1.2
_CLOSE_IN_A_FULL_SET = 0.3  # fifteen a side seldom comes of a misreading
_CLOSE_IN_A_POOR_VIEW = 2.5
_TRACE_OF_A_MISSING_ONE = 5.0
_TRACE_BESIDE_A_COVER = 3.0  # under which the missing one more likely is
_PLAIN_BY_ITSELF = 4.0  # a die or a cube on a bare point can pass for a checker
# Log-odds.
_PERHAPS_COVERED = -1.5
_HINT_OF_A_PILE = -1.0
_PLAIN_PILE = 2.0


def _near_cover(view: View) -> Array:
    """The reader's cover, with its unsure edge and the checkers that it half hides."""
    _, blobs = cv2.connectedComponents((view.maps[Reader.COVER] > _PERHAPS_COVERED).astype("B"))
    whole = np.isin(blobs, blobs[view.cover]).astype(np.uint8)
    return np.asarray((cv2.dilate(whole, np.ones((3, 3), np.uint8)) > 0) & view.cells.shown)


def covered_places(reading: Reading) -> Array:
    """For each place: whether something lies over it, or glare has washed it out."""
    regions = place_of_cells(reading.view.cells, row_lengths(reading))
    return np.asarray(
        (cells_in_each(regions, _near_cover(reading.view)) > 3) | obscured_points(reading)
    )


def _behind_a_rim(view: View) -> Array:
    """The places next to the walls that face away from a low camera."""
    behind = np.zeros(PLACES, bool)
    points = behind[:BAR].reshape(2, COLUMNS)
    degrees, (right, down) = view.placement.camera_tilt(view.shape)
    if degrees > LOW_CAMERA and abs(down) > 0.5:
        points[int(down > 0)] = True
    if degrees > LOW_CAMERA and abs(right) > 0.5:
        points[:, (5, 11) if right > 0 else (0, 6)] = True
    return behind


def _may_hide_checkers(reading: Reading, is_covered: bool) -> Array:
    """Unclear piles, and the piles, long rows and blocked rows of a side that is short of fifteen.

    A checker that lies exactly on another does not show, and may as well have been borne off.
    Where the board `is_covered` in part, the missing ones are far likelier to be under the cover.
    """
    marks, places = reading.marks, reading.shares.argmax(1)
    second_layer = np.full(PLACES, FAINTEST)
    np.maximum.at(second_layer, places[marks.upper], marks.odds[marks.upper])
    unclear = places[marks.upper & (np.abs(marks.odds) < _PLAIN_PILE) & reading.seen]
    short = (reading.counts * (reading.counts.sum(0) < IN_A_SET)).max(1)
    in_column = reading.counts[:BAR].reshape(2, COLUMNS, 2).sum((0, 2))
    has_no_room = np.append(np.tile(in_column >= 2 * LONG_ROW, 2), False)
    is_full = ((short >= LONG_ROW) | has_no_room) & (not is_covered)
    hiding = (short > 0) & (is_full | (second_layer > _HINT_OF_A_PILE))
    return np.asarray(hiding | np.isin(range(PLACES), unclear))


def _may_camouflage_one(reading: Reading, is_covered: bool) -> Array:
    """The places with a trace of one more checker, of a side that is short of fifteen."""
    one_more = np.minimum(reading.counts + 1, MOST_ON_A_PLACE)[..., None]
    costs = np.take_along_axis(reading.costs, one_more, -1)[..., 0]
    is_short = np.isin(reading.counts.sum(0), range(1, IN_A_SET))
    trace = _TRACE_BESIDE_A_COVER if is_covered else _TRACE_OF_A_MISSING_ONE
    return np.asarray(((costs < trace) & is_short).any(1))


def unsure_places(reading: Reading) -> list[int]:
    view, totals = reading.view, reading.counts.sum(0)
    if view.fit < WELL_PLACED:
        return list(range(PLACES))
    regions = place_of_cells(view.cells, row_lengths(reading))
    hidden, margin = hidden_places(view.cells, regions, view.cover), _CLOSE_IN_A_FULL_SET
    is_covered = bool(hidden.any())
    unsure = hidden | _may_hide_checkers(reading, is_covered)
    unsure |= _may_camouflage_one(reading, is_covered)
    leads = np.sort(reading.costs, -1)[..., 1].min(1)
    if (totals != IN_A_SET).any():
        rims = _behind_a_rim(view)
        is_faint_and_alone = (reading.counts.sum(1) == 1) & (leads < _PLAIN_BY_ITSELF)
        unsure |= rims | covered_places(reading) | is_faint_and_alone
        margin = _CLOSE_IN_A_POOR_VIEW if rims.any() else _CLOSE_CALL
    elif (reading.marks.upper & reading.seen).any():  # a fake can make up for a hidden checker
        margin = _CLOSE_CALL
    unsure |= leads < margin
    unsure |= (reading.counts * (totals > IN_A_SET)).any(1)
    unsure[:BAR] |= reading.counts[:BAR].min(1) > 0
    unsure[reading.shares[strays(reading)].argmax(1)] = True
    return [int(place) for place in np.flatnonzero(unsure)]
