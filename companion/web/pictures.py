"""The camera's frames as JPEG, and what was read in them."""

import asyncio
from collections.abc import Iterable

import numpy as np

from calibration.framing import Advice
from companion.perception.contract import Frame, Sight
from companion.runtime.viewer import as_jpeg
from companion.runtime.warning_picture import involved_checkers
from companion.web.responses import Json
from referee.rules.position import Spot
from vision.board.geometry import Placement
from vision.dice import dice_advice

_USUAL_BAR = 1.0  # its width, in points
_WORTH_A_TURN = 1.15


class Encoder:
    """Encodes a frame when it is first asked for, on a worker thread, once for all who look."""

    def __init__(self) -> None:
        self._lock = asyncio.Lock()
        self._last: tuple[Frame, bytes] | None = None

    async def jpeg(self, frame: Frame) -> bytes:
        async with self._lock:
            if self._last is None or self._last[0] is not frame:
                self._last = frame, await asyncio.to_thread(as_jpeg, frame)
            return self._last[1]


def _is_crosswise(board: Placement, frame: Frame) -> bool:
    """Whether the board could be shown much larger if the camera were given a quarter turn."""
    extent, size = np.ptp(board.corners, axis=0), np.array(frame.shape[1::-1])
    return bool((size[::-1] / extent).min() > _WORTH_A_TURN * (size / extent).min())


def reading_json(frame: Frame, sight: Sight | None, involved: Iterable[Spot] = ()) -> Json:
    """In the pixels of the frame, whose JPEG may be smaller."""
    outline, checkers = (sight.outline, sight.checkers) if sight else (None, ())
    marked = involved_checkers(sight, involved) if sight else []
    board = Placement.flat(np.array(outline), _USUAL_BAR) if outline else None
    is_low = sight and Advice.TOO_LOW in sight.advice
    return {
        "size": [frame.shape[1], frame.shape[0]],
        "outline": outline,
        "corners_by_hand": bool(sight and sight.corners_by_hand),
        "dice_size": dice_advice(board) if board else None,
        "low_tilt": round(board.camera_tilt(frame.shape)[0]) if board and is_low else None,
        "is_crosswise": board is not None and _is_crosswise(board, frame),
        "checkers": [
            {
                "centre": [round(number, 1) for number in checker.centre],
                "radius": round(checker.radius, 1),
                "side": checker.side,
                "point": checker.point,
                "is_involved": checker in marked,
            }
            for checker in checkers
        ],
    }
