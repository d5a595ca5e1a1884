"""Tells a board at rest from one with something moving over it, and gives the best picture of it.

Shake, noise, flicker, drifting exposure, a hunting focus and a fidgeting arm are not motion.
"""

import numpy as np

from vision.board.geometry import Placement, homography, project, rectangle
from vision.camera.activity import Activity, is_on_the_board
from vision.camera.flicker import Deflicker
from vision.camera.focus import SOFTER, Focus
from vision.camera.pool import FramePool
from vision.camera.shake import Steadier
from vision.camera.thumbnail import Thumbnail, sampler
from vision.camera.tone import ColourTone
from vision.layers import Array, Picture

REST = 0.29  # seconds without motion; quick players leave no more
_NOISY = 1.3  # levels of a brightened thumbnail
_NOISE_EVERY = 5  # frames of a board at rest, between two measurements
_LONGEST_SHAKE = 0.07  # of the board's diagonal; further than this, the camera is being aimed


class _Target:
    """Where the board was when it was last read, and where shake has taken it since."""

    def __init__(self, frame: Picture, corners: Array) -> None:
        self.shape, self.aimed, self.corners = frame.shape, corners, corners
        self._sample = sampler(frame.shape, corners)
        self.first = Thumbnail.of(self._sample(frame))
        self._steadier = Steadier(self.first, corners)

    def follow(self, frame: Picture) -> Thumbnail:
        """The board in this frame, wherever it now is."""
        unsteady = Thumbnail.of(self._sample(frame))
        found = self._steadier.corners_in(unsteady)
        self.corners = self.aimed if found is None else found
        if self.corners is self.aimed:
            return unsteady
        return Thumbnail.of(sampler(frame.shape, self.corners)(frame))

    def has_left(self, corners: Array) -> bool:
        if corners is self.corners:
            return False
        diagonal = np.linalg.norm(corners[2] - corners[0])
        return bool(np.abs(self.corners - corners).max() > _LONGEST_SHAKE * diagonal)


class Stillness:
    def __init__(self, *, pools_past_motion: bool = False) -> None:
        """With `pools_past_motion`, the parts of a dim picture that lie still go on being averaged.

        Dice need that, but a faint checker that has moved can then linger where it was.
        """
        self.pools_past_motion = pools_past_motion
        self._deflicker, self._focus, self._pool = Deflicker(), Focus(), FramePool()
        self._target: _Target | None = None
        self._frames: tuple[Picture, Picture] | None = None  # the latest, as given and levelled
        self._thumbnails: tuple[Thumbnail, ...] = ()  # where the rest began, and the latest two
        self._rested_at: Array = np.zeros((4, 2))
        self._activity: Activity | None = None
        self._since = self._t = 0.0
        self._compared = 0
        self._noise: float | None = None
        self.is_noisy = False  # frames are being averaged
        self.has_sharp_picture = False  # since the last motion
        self.is_blurred = False  # the latest frame is much softer than this camera's usual

    def aim(self, frame: Picture, corners: Array | None) -> None:
        """From this frame on, watch the board with these corners, or else the whole picture."""
        if self._frames is None or frame is not self._frames[0]:
            self._frames = frame, frame
        if corners is None:
            corners = rectangle(0, 0, frame.shape[1], frame.shape[0])
        old = self._target
        if old and old.shape == frame.shape and corners is old.aimed is old.corners:
            return
        if old and old.shape == frame.shape and not old.has_left(corners):
            self._pool.rename(old.corners, corners)
        else:
            self._focus, self._noise, self.is_blurred = Focus(), None, False
            self._pool.clear()
            self._pool.add(self._frames[1], corners, is_noisy=False)
            self.has_sharp_picture, self._activity = True, None
        self._target = _Target(self._frames[1], corners)
        self._activity = self._activity or Activity(self._target.first)
        self._activity.skip(self._target.first)
        self._thumbnails, self._rested_at = (self._target.first,) * 3, corners

    def has_moved(self, frame: Picture, t: float) -> bool:
        """Takes every frame."""
        levelled = self._deflicker.level(frame)
        self._frames, target = (frame, levelled), self._target
        if target is None or frame.shape != target.shape:
            self.aim(frame, None)
            self._since = self._t = t
            return True
        (at_rest, _, previous), now = self._thumbnails, target.follow(levelled)
        self.is_blurred = self._focus.is_lost(now.sharpness, t)
        has_moved = self._differs(now, at_rest, previous) or target.has_left(self._rested_at)
        if has_moved or not self.activity.is_calm:
            self.activity.update(now, self._noise or 0, t - self._t)
        self.activity.skip(now)
        self._t = t
        if has_moved:
            self._since, self._rested_at, self.has_sharp_picture = t, target.corners, False
            if not self.pools_past_motion:
                self._pool.clear()
        if has_moved or at_rest.sharpness < SOFTER * now.sharpness:
            at_rest = now
        self._thumbnails = at_rest, previous, now
        if not self.is_blurred:
            self.is_noisy = (self._noise or 0) * at_rest.gain > _NOISY
            self._pool.add(levelled, target.corners, is_noisy=self.is_noisy)
            self.has_sharp_picture = True
        return has_moved

    def is_still(self, t: float) -> bool:
        return t - self._since >= REST

    def has_just_come_to_rest(self, t: float) -> bool:
        return REST <= t - self._since < 2 * REST

    @property
    def activity(self) -> Activity:
        assert self._activity, "there is no activity before the first frame"
        return self._activity

    @property
    def gain(self) -> float:
        """By how much the latest frame must be brightened to be read."""
        return self._thumbnails[-1].gain

    def steadied(self, placement: Placement) -> Placement:
        """The placement that was aimed at, moved to where the board is in the latest frame."""
        target = self._target
        if target is None or target.corners is target.aimed:
            return placement
        return Placement(project(homography(target.aimed, target.corners), placement.halves))

    def picture(self) -> Picture:
        """The sharp frames as one, without bands, and lined up with the latest."""
        assert self._target and self._frames, "there is no picture before the first frame"
        return self._pool.mean(self._target.corners) if self.has_sharp_picture else self._frames[1]

    def _differs(self, now: Thumbnail, at_rest: Thumbnail, previous: Thumbnail) -> bool:
        """Compared with where the rest began, so that a creeping hand is noticed too."""
        self._compared += 1
        may_skip = self._compared % _NOISE_EVERY != 2 and at_rest is not previous
        if may_skip and not self._has_changed(now, at_rest):
            return False
        relit = now.lit_like(previous)
        noise = previous.noise_beside(relit)
        # Whatever else happens only adds to the difference, so this falls at once and rises slowly.
        if not np.array_equal(now.pixels, previous.pixels):  # a repeated frame tells nothing
            self._noise = min(noise, 3.0 if self._noise is None else self._noise * 1.1 + 0.02)
        if not self._has_changed(now, at_rest, relit if at_rest is previous else None):
            return False
        if at_rest is previous or self._has_changed(now, previous, relit):
            return True
        # The change came slowly, and may be the exposure's.
        retoned = Thumbnail(ColourTone(at_rest.pixels).applied_to(now.pixels))
        retoned.sharpness = now.sharpness
        return self._has_changed(retoned, at_rest)

    def _has_changed(self, now: Thumbnail, then: Thumbnail, relit: Array | None = None) -> bool:
        changed = now.changed_since(then, self._noise or 0, relit)
        return is_on_the_board(changed & ~self.activity.fidgeting)
