"""When a frame is worth reading. A reading costs as much as watching twenty frames."""

from collections.abc import Callable
from math import inf

from vision.camera.stillness import Stillness

THROWN_RATE = 5  # frames a second that are watched with thrown dice, as a rule

# In seconds.
_SHORTEST = 0.26  # between two readings; the decoder takes closer views for one moment
_PAST_HANDS = 1.0  # while they keep moving
_LONGEST = 3.0  # the same, while the dice lie untouched and the turn cannot be over
_LOOK_AGAIN = (0.8, 6.0)  # at first and at most, while a still view may get better or worse
_ANOTHER_LIGHT = 1.6  # times as bright or as dark


class Schedule:
    def __init__(self, stillness: Stillness) -> None:
        self.is_settled = False
        """Whether the present rest has been read."""
        self._stillness, self._busy_since = stillness, -inf
        self._read_at, self._wait, self._gain = -inf, _LOOK_AGAIN[0], 1.0

    @property
    def is_first_look(self) -> bool:
        return self._wait == _LOOK_AGAIN[0]

    def is_too_soon(self, t: float) -> bool:
        return t - self._read_at < _SHORTEST

    def unsettle(self, t: float = -inf) -> None:
        """Something has moved, at `t` if that is known."""
        self._busy_since = t if self.is_settled else self._busy_since
        self.is_settled, self._wait = False, _LOOK_AGAIN[0]

    def note_reading(self, t: float) -> None:
        self._wait = min(2 * self._wait, _LOOK_AGAIN[1]) if self.is_settled else _LOOK_AGAIN[0]
        self._read_at, self._gain = t, self._stillness.gain
        self.is_settled = self._stillness.is_still(t)

    def is_due_at_rest(self, t: float, may_change: Callable[[], bool]) -> bool:
        """Once for each rest, and again now and then if the view `may_change` with no motion."""
        stillness = self._stillness
        if not (stillness.is_still(t) and self.is_settled):
            return stillness.is_still(t)
        if t - self._read_at < self._wait:
            return False
        gains = sorted((self._gain, stillness.gain))
        return gains[1] > _ANOTHER_LIGHT * gains[0] or may_change()

    def is_due_in_motion(
        self, t: float, *, has_roll: bool, have_dice_changed: Callable[[], bool]
    ) -> bool:
        """Players never wait for the camera, so any lull must do, or no lull at all."""
        # A hand that has only just come has done nothing yet.
        stillness, since = self._stillness, t - max(self._read_at, self._busy_since)
        if not stillness.activity.has_news:
            return since >= _LONGEST and not self.is_settled
        if stillness.activity.is_lull and not stillness.is_noisy:
            return True
        return since >= (_LONGEST if has_roll else _PAST_HANDS) or have_dice_changed()
