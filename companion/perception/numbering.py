"""Between the camera's places and the players' point numbers."""

import numpy as np

from calibration.setup import Home
from companion.perception.contract import Corners, SeenChecker
from referee.match.seating import Seat, Seating
from referee.rules.position import BAR, Position, Side
from referee.tracking.evidence import NO_IDEA, Evidence
from vision.board.geometry import Placement, project
from vision.checkers.memory import Impression
from vision.checkers.reading import Reading
from vision.layers import Array

_RADIUS = 0.46  # of a checker, in points


def by_lights_points(position: Position) -> Array:
    """A row of light and dark for light's points 1-24, and for the bar."""
    dark = (*position.dark[BAR - 1 : 0 : -1], position.dark[BAR])
    return np.column_stack([position.light[1:], dark])


def evidence_of(impression: Impression, home: Home, *, is_blurred: bool = False) -> Evidence:
    hidden = impression.hidden[home.places]
    costs = impression.costs[home.places] * ~hidden[:, None, None]
    light, (*dark, bar) = (list(map(tuple, costs[:, colour].tolist())) for colour in (0, 1))
    return Evidence(
        (NO_IDEA, *light),
        (NO_IDEA, *reversed(dark), bar),
        frozenset(int(index) + 1 for index in np.flatnonzero(hidden)),
        Seating(Seat.NEAR if home.is_at_bottom else Seat.FAR, home.is_on_right),
        is_blurred,
        (0.0, *(impression.missing[home.places] * ~hidden).tolist()),
    )


def outline_of(placement: Placement) -> Corners:
    first, second, third, fourth = ((x, y) for x, y in placement.corners.tolist())
    return first, second, third, fourth


def checkers_of(reading: Reading, home: Home) -> tuple[SeenChecker, ...]:
    placement, seen = reading.view.placement, reading.seen
    centres = project(placement.from_canvas, reading.marks.places[seen]).tolist()
    radius, checkers = _RADIUS * placement.pitch, []
    for (x, y), place, dark in zip(
        centres, reading.shares[seen].argmax(1), reading.dark_odds[seen] > 0, strict=True
    ):
        point = home.places.index(place) + 1
        own = BAR - point if dark and point != BAR else point
        checkers.append(SeenChecker((x, y), radius, Side.DARK if dark else Side.LIGHT, own))
    return tuple(checkers)
