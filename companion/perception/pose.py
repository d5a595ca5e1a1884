"""Follows the board on every frame, and searches for it when it is lost, whatever else moves."""

from math import inf

from calibration.follower import Follower
from companion.perception.contract import Frame
from hardware.cameras.frames import Shot
from vision.board.geometry import Placement
from vision.board.view import View
from vision.camera.stillness import Stillness

_BLACK = 12  # levels
# In seconds.
_MAY_BE_A_HAND = 0.5  # for so long a board that does not fit is not searched for in motion
_SEARCH_AGAIN = (0.5, 3.0)  # at first and at most


class Pose:
    def __init__(self, follower: Follower) -> None:
        self.stillness = Stillness()
        self.is_lost = False
        """Whether the latest search found no board."""
        self.latest: Shot | None = None
        self._follower = follower
        self._aimed: Placement | None = None  # what the stillness watches
        self._missing_since, self._searched_at, self._wait = inf, -inf, 0.0

    @property
    def placement(self) -> Placement | None:
        """Where the board is in the latest frame, or was when it was lost."""
        return self._aimed and self.stillness.steadied(self._aimed)

    def has_moved(self, frame: Frame, t: float) -> bool:
        """Takes every frame."""
        if self.latest and frame.shape != self.latest.frame.shape:
            self._aimed = None
        self.latest = Shot(t, frame)
        if self._follower.turn_to_the_players(frame, t):
            self.forget()
        return self.stillness.has_moved(frame, t)

    def forget(self) -> None:
        """The board may be anywhere in the next frame."""
        self._aimed, self._searched_at, self._wait = None, -inf, 0.0

    def view(self, *, is_calm: bool, flips: int) -> tuple[Frame, View | None]:
        """The best picture of the latest frame, and the board in it. Calm means free of hands."""
        assert self.latest, "there is no view before the first frame"
        frame, t = self.latest.frame, self.latest.t
        stillness, picture = self.stillness, self.stillness.picture()
        is_missed = self._aimed is None or t - self._missing_since >= _MAY_BE_A_HAND
        may_search = stillness.has_sharp_picture and (is_calm or is_missed)
        may_search &= t - self._searched_at >= self._wait or stillness.has_just_come_to_rest(t)
        near = None if self.is_lost else self.placement
        view = None
        if picture[::16, ::16].max() >= _BLACK:  # a cap on the lens is not worth a search
            view = self._follower.view(picture, search=may_search, near=near, flips=flips)
        if view:
            self._aimed, self.is_lost = view.placement, False
            self._missing_since, self._wait = inf, 0.0
            stillness.aim(frame, view.placement.corners)
        else:
            self._missing_since = min(self._missing_since, t)
        if may_search and not view:
            self._searched_at, self.is_lost = t, True
            self._wait = min(max(2 * self._wait, _SEARCH_AGAIN[0]), _SEARCH_AGAIN[1])
        return picture, view
