"""Tells a board at rest from one with something moving over it, and gives the best picture of it.

Shake, noise, flicker, drifting exposure and a hunting focus are not motion.
"""

import cv2
import numpy as np

from vision.board.geometry import Placement, homography, project, rectangle
from vision.camera.flicker import Deflicker
from vision.camera.focus import SOFTER, Focus
from vision.camera.pool import FramePool
from vision.camera.shake import Steadier
from vision.camera.thumbnail import Thumbnail, sampler
from vision.camera.tone import ColourTone
from vision.layers import MARGIN, READER_STRIDE, Array, Picture

REST = 0.29  # seconds without motion; quick players leave no more
_EDGE = MARGIN // READER_STRIDE - 1  # fingers drumming on the rim are not a move
_LEAST_CELLS = 5
_NOISY = 1.3  # levels of a brightened thumbnail
_NOISE_EVERY = 5  # frames of a board at rest, between two measurements
_LONGEST_SHAKE = 0.07  # of the board's diagonal; further than this, the camera is being aimed


def _is_motion(changed: Array) -> bool:
    return bool(np.count_nonzero(changed[_EDGE:-_EDGE, _EDGE:-_EDGE]) >= _LEAST_CELLS)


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
        self._pools_past_motion = pools_past_motion
        self._deflicker, self._focus, self._pool = Deflicker(), Focus(), FramePool()
        self._target: _Target | None = None
        self._frames: tuple[Picture, Picture] | None = None  # the latest, as given and levelled
        self._thumbnails: tuple[Thumbnail, ...] = ()  # where the rest began, and the latest two
        self._rested_at: Array = np.zeros((4, 2))
        self._since = 0.0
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
            self.has_sharp_picture = True
        self._target = _Target(self._frames[1], corners)
        self._thumbnails, self._rested_at = (self._target.first,) * 3, corners

    def has_moved(self, frame: Picture, t: float) -> bool:
        """Takes every frame."""
        levelled = self._deflicker.level(frame)
        self._frames, target = (frame, levelled), self._target
        if target is None or frame.shape != target.shape:
            self.aim(frame, None)
            self._since = t
            return True
        (at_rest, _, previous), now = self._thumbnails, target.follow(levelled)
        self.is_blurred = self._focus.is_lost(now.sharpness, t)
        has_moved = self._differs(now, at_rest, previous) or target.has_left(self._rested_at)
        if has_moved:
            self._since, self._rested_at, self.has_sharp_picture = t, target.corners, False
            if not self._pools_past_motion:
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

    def motion(self) -> Array:
        """The cells in which the last two frames differ."""
        _, earlier, later = self._thumbnails
        moving = self._changed(later, earlier) | self._changed(earlier, later)
        return np.asarray(cv2.blur(moving.astype(np.float32), (5, 5)) > 0.15)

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
        if may_skip and not _is_motion(self._changed(now, at_rest)):
            return False
        relit = now.lit_like(previous)
        noise = previous.noise_beside(relit)
        # Whatever else happens only adds to the difference, so this falls at once and rises slowly.
        if not np.array_equal(now.pixels, previous.pixels):  # a repeated frame tells nothing
            self._noise = min(noise, 3.0 if self._noise is None else self._noise * 1.1 + 0.02)
        if not _is_motion(self._changed(now, at_rest, relit if at_rest is previous else None)):
            return False
        if at_rest is previous or _is_motion(self._changed(now, previous, relit)):
            return True
        # The change came slowly, and may be the exposure's.
        retoned = Thumbnail(ColourTone(at_rest.pixels).applied_to(now.pixels))
        retoned.sharpness = now.sharpness
        return _is_motion(self._changed(retoned, at_rest))

    def _changed(self, now: Thumbnail, then: Thumbnail, relit: Array | None = None) -> Array:
        softer, sharper = sorted((now.sharpness, then.sharpness))
        if softer < SOFTER * sharper:
            now, then, relit = now.softened, then.softened, None
        return then.rejects(now.lit_like(then) if relit is None else relit, self._noise or 0)
