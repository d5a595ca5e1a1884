"""Between the camera's places and the players' point numbers."""

from collections.abc import Iterable

import cv2
import numpy as np

from calibration.setup import Home
from companion.perception.contract import Corners, SeenChecker, SeenPieces
from referee.match.seating import Seat, Seating
from referee.rules.position import BAR, CHECKERS, Position, Side
from referee.rules.variants import TOLD_BY_SET_UP, Variant
from referee.tracking.evidence import LEAST_PILE, NO_IDEA, Evidence
from referee.tracking.observation import Occlusion, Place, SeenCube, SeenDie
from vision.board.geometry import Placement, project
from vision.checkers.memory import Impression
from vision.checkers.reading import Reading
from vision.dice import KnownCube, KnownDice, Piece, Pieces
from vision.dice.table.picture import TablePicture
from vision.dice.table.pieces import KnownPieces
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


def table_axes(home: Home) -> tuple[int, int]:
    """The signs between the upright view's x and y and the table's, which go by light's home."""
    return 1 if home.is_on_right else -1, 1 if home.is_at_bottom else -1


def pieces_of(
    known: KnownPieces, dice: KnownDice, cube: KnownCube, picture: TablePicture, home: Home
) -> SeenPieces:
    across, down = table_axes(home)

    def on_table(place: Place) -> Place:
        return across * place[0], down * place[1]

    def seen_die(die: Piece) -> SeenDie:
        crop = die.crop if dice.awaits_lessons(die) else b""
        return SeenDie(on_table(die.place), die.costs, die.odds, die.colour, die.cocked, crop=crop)

    lying = dice.corrected(Pieces(tuple(it for it in known.in_sight if not it.is_cube)))
    corrected = (cube.corrected(it) for it in known.in_sight if it.is_cube)
    cubes = (SeenCube(on_table(it.place), it.costs, it.odds) for it in corrected if it.odds > 0)
    size = (Occlusion.SIDE, Occlusion.SIDE)  # the grid reaches as far as the canvas does
    cells = cv2.resize(picture.unseen * np.uint8(2), size, interpolation=cv2.INTER_AREA) > 1
    bits = int.from_bytes(np.packbits(cells[::down, ::across], bitorder="little"), "little")
    bits |= Occlusion.at(on_table(it.place) for it in known.hidden).bits
    return SeenPieces(tuple(map(seen_die, lying.all)), next(cubes, None), Occlusion(bits))


def as_seen_from_above(variant: Variant, totals: Array) -> Array:
    """A game's set-up by light's points, each pile with only as many as `totals` show of it."""
    counts = by_lights_points(variant.start)
    for point in variant.piles:
        for place in (point - 1, 0), (BAR - point - 1, 1):
            counts[place] = np.clip(totals[place[0]], LEAST_PILE, counts[place])
    return counts


def in_a_whole_set(differences: int, start: Array) -> float:
    """So many checkers too many and too few in this set-up are like how many among thirty."""
    return differences * 2 * CHECKERS / int(start.sum())


def nearest_start(totals: Array, games: Iterable[Variant] = TOLD_BY_SET_UP) -> tuple[Array, float]:
    """The set-up that is nearest to these totals for each place, whichever way round.

    As `as_seen_from_above` gives it, and with its differences `in_a_whole_set`.
    """
    options = (
        (counts, in_a_whole_set(np.abs(totals[home.places] - counts.sum(1)).sum(), counts))
        for variant in games
        for home in Home
        if (counts := as_seen_from_above(variant, totals[home.places])).any()
    )
    return min(options, key=lambda option: option[1])
