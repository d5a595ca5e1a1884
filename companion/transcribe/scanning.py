"""Watches a recording from where the cache ends, and adds what it sees."""

import numpy as np

from companion.perception.thrown import ThrownDiceEyes
from companion.transcribe.ahead import DelayedWish, decoded_ahead
from companion.transcribe.cache import Bookmark, Cache
from companion.transcribe.progress import Progress
from companion.transcribe.recording import Recording
from referee.tracking.hindsight import Hindsight
from referee.tracking.observation import Observation

RATE = 5  # frames a second; a rest between two turns lasts for several of them
_BOOKMARK_EVERY = (5.0, 60.0)  # seconds of video: between two turns, and at the latest
_MOVED = 0.05  # of the board's size


def scan(recording: Recording, cache: Cache, tracker: Hindsight, progress: Progress) -> None:
    """`tracker` sees every observation, and tells the eyes which views they may learn from."""
    for fault in cache.bookmark.faults:
        recording.note(fault)
    for observation in cache.observations:
        tracker.see(observation)
        progress.show(observation.t)
    if not cache.bookmark.is_end:
        _Scan(recording, cache, tracker).run(progress)


def corners_at(bookmark: Bookmark, t: float) -> tuple[float, ...]:
    """Where the board lay in the picture at this time; empty if it was never found."""
    earlier = [place for place in bookmark.corners if place[0] <= t]
    return (earlier or bookmark.corners[:1] or [()])[-1][1:]


class _Scan:
    def __init__(self, recording: Recording, cache: Cache, tracker: Hindsight) -> None:
        self._recording, self._cache, self._tracker = recording, cache, tracker
        self._eyes = ThrownDiceEyes(cache.observations)
        self._corners = cache.bookmark.corners

    def run(self, progress: Progress) -> None:
        start = self._cache.bookmark.t
        progress.restart()
        part, more_frames = self._recording.part_at(start), DelayedWish()
        wanted = self._recording.shots(RATE, start, wants_more=more_frames.receive)
        with decoded_ahead(wanted) as shots:
            for shot in shots:
                if shot.t - self._cache.bookmark.t >= _BOOKMARK_EVERY[not self._eyes.is_idle]:
                    self._mark(shot.t)
                if part is not (part := self._recording.part_at(shot.t)):
                    self._take(self._eyes.interrupt())
                self._take(self._eyes.watch(shot.frame, shot.t))
                more_frames.send(self._eyes.wants_more_frames)
                self._note_corners()
                progress.show(shot.t)
        self._take(self._eyes.look())
        self._mark(self._recording.seconds, is_end=True)

    def _take(self, observation: Observation | None) -> None:
        if observation:
            self._tracker.see(self._cache.add(observation))
            if lesson := self._tracker.lesson:
                self._eyes.accept(*lesson)

    def _note_corners(self) -> None:
        sight = self._eyes.sight
        if sight and sight.outline:
            now, size = np.ravel(sight.outline), np.ptp(sight.outline, axis=0).max()
            if not self._corners or np.abs(now - self._corners[-1][1:]).max() > _MOVED * size:
                self._corners += ((sight.t, *now.round().tolist()),)

    def _mark(self, t: float, *, is_end: bool = False) -> None:
        faults = tuple(self._recording.faults)
        self._cache.mark(Bookmark(t, is_end, self._corners, faults))
