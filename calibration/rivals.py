"""Of several boards in a picture, as with a stream's diagram, the real one has hands at it."""

from math import inf

from vision.board.cells import reaching_in
from vision.board.geometry import Placement
from vision.board.view import View
from vision.layers import Array, Picture

_A_HAND = 0.02  # of the playing area
_LOOK_EVERY = 0.6  # seconds
_LEAST_SIZE = 0.6  # of the followed board's; a smaller one with hands is the next table's


def _has_a_hand(view: View) -> bool:
    return bool(reaching_in(view.cover)[view.cells.in_field].mean() > _A_HAND)


class Rivals:
    """The other boards are watched until a hand has been seen at one, or at the followed one."""

    def __init__(self, ignored: tuple[Array, ...] = ()) -> None:
        self.ignored = ignored  # corners
        self._others: list[Placement] = []
        self._watched: list[Placement] = []
        self._is_decided, self._looked_at = bool(ignored), -inf

    def choose(self, boards: list[View]) -> View | None:
        """From a search's boards, the most prominent first."""
        boards = [it for it in boards if not any(map(it.placement.overlaps, self.ignored))]
        if boards and not self._is_decided:
            least = _LEAST_SIZE * boards[0].placement.pitch
            self._watched = [it.placement for it in boards[1:] if it.placement.pitch > least]
            self._others = [it.placement for it in boards[1:]]
        return boards[0] if boards else None

    def note(self, followed: View) -> None:
        if not self._is_decided and _has_a_hand(followed):
            self._decide(self._others)

    def with_hands(self, frame: Picture, t: float, followed: Placement | None) -> View | None:
        if not (self._watched and followed) or t - self._looked_at < _LOOK_EVERY:
            return None
        self._looked_at = t
        for placement in self._watched:
            if _has_a_hand(view := View.of(frame, placement)):
                self._decide([followed, *(it for it in self._others if it is not placement)])
                return view
        return None

    def _decide(self, others: list[Placement]) -> None:
        self.ignored = tuple(placement.corners for placement in others)
        self._is_decided, self._watched = True, []
