"""Draws what was read on the picture that it was read from."""

import cv2
import numpy as np

from companion.perception.contract import Frame
from vision.board.geometry import project
from vision.checkers.places import COLUMNS
from vision.checkers.reading import Reading

_OUTLINE, _LIGHT, _DARK = (80, 220, 60), (255, 200, 0), (0, 140, 255)


def draw_reading(frame: Frame, reading: Reading) -> Frame:
    """A ring for each light checker, a cross for each dark one, and each point's count."""
    drawn, placement = frame.copy(), reading.view.placement
    pitch = placement.pitch
    line = max(round(pitch / 18), 1)
    cv2.polylines(
        drawn, list(placement.halves.round().astype(np.int32)), True, _OUTLINE, line, cv2.LINE_AA
    )
    centres = project(placement.from_canvas, reading.marks.places[reading.seen]).round().astype(int)
    for centre, dark in zip(centres.tolist(), reading.dark_odds[reading.seen] > 0, strict=True):
        if dark:
            cv2.drawMarker(
                drawn, centre, _DARK, cv2.MARKER_TILTED_CROSS, round(pitch / 2.4), line, cv2.LINE_AA
            )
        else:
            cv2.circle(drawn, centre, round(pitch / 4), _LIGHT, line, cv2.LINE_AA)
    for place, count in enumerate(reading.counts[: 2 * COLUMNS].sum(1).tolist()):
        half, column = divmod(place % COLUMNS, COLUMNS // 2)
        beyond = np.array([column + 0.5, -1.07 if place < COLUMNS else 1.07])
        x, y = project(placement.from_canvas @ placement.halves_to_canvas[half], beyond)
        corner = (round(x - pitch / 6), round(y + pitch / 6))
        for colour, width in (((0, 0, 0), 3 * line), ((255, 255, 255), line)) if count else ():
            cv2.putText(
                drawn,
                str(count),
                corner,
                cv2.FONT_HERSHEY_SIMPLEX,
                pitch / 60,
                colour,
                width,
                cv2.LINE_AA,
            )
    return drawn
