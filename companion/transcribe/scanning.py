"""Watches a recording from where the cache ends, and adds what it sees.

What is cached depends on the video alone. Perception learns from a decoder that is told nothing
about the match, and begins anew at each bookmark, just as a run that is resumed there does.
"""

from dataclasses import replace

import numpy as np

from companion.perception.contract import Sight
from companion.perception.perception import Perception
from companion.perception.schedule import THROWN_RATE
from companion.transcribe.cache import Bookmark, Cache
from companion.transcribe.codec import Json, checkpoint_from_json, checkpoint_to_json
from companion.transcribe.prefetch import prefetched
from companion.transcribe.progress import Progress
from companion.transcribe.recording import Recording
from referee.match import GameSetup
from referee.rules.position import BAR, START
from referee.rules.variants import BACKGAMMON
from referee.tracking.decoder import NARROW, Decoder
from referee.tracking.evidence import Evidence
from referee.tracking.observation import Observation
from referee.tracking.pace import Pace

_SURVEY_RATE = 2.5
_SURVEY_SPEED = 5.0  # a survey takes its frames to lie this much further apart, and reads most
_BOOKMARK_EVERY = (10.0, 180.0)  # seconds at the table, at first and at most
_MOVED = 0.05  # of the board's size
_NOTHING = Evidence.exactly(START, hidden=range(1, BAR + 1))


def scan(recording: Recording, cache: Cache, progress: Progress) -> None:
    for fault in cache.bookmark.faults:
        recording.note(fault)
    if cache.bookmark.speed is None:
        cache.mark(_survey(recording, progress))
    if not cache.bookmark.is_end:
        _Scan(recording, cache).run(progress)


def corners_at(bookmark: Bookmark, t: float) -> tuple[float, ...]:
    """Where the board lay in the picture at this time; empty if it was never found."""
    earlier = [place for place in bookmark.corners if place[0] <= t]
    return (earlier or bookmark.corners[:1] or [()])[-1][1:]


def _perception(checkpoint: Json | None) -> Perception:
    perception = Perception()
    perception.watch_dice(True)
    if checkpoint:
        perception.take_over(checkpoint_from_json(checkpoint))
    return perception


def _survey(recording: Recording, progress: Progress) -> Bookmark:
    """A quick look at the first turns, for their pace and for what the first frames cannot tell.

    That is the colours on a board that begins empty, and which of two boards is played at.
    """
    perception, pace, checkpoint, has_board = _perception(None), Pace(), None, False
    unknown_views = 0
    with prefetched(recording, _SURVEY_RATE) as shots:
        for shot in shots:
            sight = perception.watch(shot.frame, shot.t * _SURVEY_SPEED)
            if isinstance(sight, Sight) and (observation := sight.observation(0, shot.t)):
                pace.see(observation)
                found = perception.checkpoint()
                if found and not checkpoint and (unknown_views or found.other_boards):
                    checkpoint = checkpoint_to_json(found)
            if isinstance(sight, Sight) and sight.outline:
                has_board, unknown_views = True, unknown_views + (sight.evidence is None)
            pace.wait(shot.t)
            progress.show(shot.t)
            if pace.is_known:
                break
    faults = tuple(recording.faults)
    return Bookmark(is_end=not has_board, faults=faults, speed=pace.speed, checkpoint=checkpoint)


class _Scan:
    def __init__(self, recording: Recording, cache: Cache) -> None:
        self._recording, self._cache = recording, cache
        self._speed, self._corners = cache.bookmark.speed or 1.0, cache.bookmark.corners
        self._perception = _perception(cache.bookmark.checkpoint)
        self._teacher = Decoder(GameSetup(variant=BACKGAMMON), NARROW)
        for observation in cache.observations:
            self._teach(observation)
        self._checkpoint: Json | None = None  # for a bookmark at the next frame

    def run(self, progress: Progress) -> None:
        recording, start = self._recording, self._cache.bookmark.t
        progress.restart()
        part, rate = recording.part_at(start), THROWN_RATE * self._speed
        with prefetched(recording, rate, start, self._wants_more_frames) as shots:
            for shot in shots:
                if self._checkpoint:
                    self._mark(shot.t)
                if part is not (part := recording.part_at(shot.t)):
                    self._lose_sight(shot.t)
                    self._perception.interrupt()
                self._take(self._perception.watch(shot.frame, shot.t * self._speed))
                progress.show(shot.t)
        self._take(self._perception.look())
        last = self._perception.checkpoint()  # for what it knows of the dice
        self._checkpoint = checkpoint_to_json(last) if last else self._cache.bookmark.checkpoint
        self._mark(recording.seconds, is_end=True)

    def _wants_more_frames(self) -> bool:
        return self._perception.wants_more_frames

    def _take(self, sight: object) -> None:
        if not isinstance(sight, Sight):
            return
        t = round(sight.t / self._speed, 3)
        self._note_corners(sight, t)
        observation = sight.observation(len(self._cache.observations) + 1, t)
        if observation is None:
            self._lose_sight(t)
            return
        self._teach(self._cache.add(observation))
        if lesson := self._teacher.lesson:
            self._perception.accept(lesson[1])
        for roll in self._teacher.settled_rolls:
            self._perception.learn_roll(roll)
        marked = self._cache.bookmark.t * self._speed
        waited = (sight.t - marked) / min(max(marked, _BOOKMARK_EVERY[0]), _BOOKMARK_EVERY[1])
        is_between_turns = lesson and not (observation.dice or observation.evidence.hidden)
        if waited >= (1 if is_between_turns else 3) and (found := self._perception.checkpoint()):
            self._checkpoint = checkpoint_to_json(found)

    def _lose_sight(self, t: float) -> None:
        seen = self._cache.observations
        if seen and len(seen[-1].evidence.hidden) < BAR:
            nothing = replace(_NOTHING, seating=seen[-1].evidence.seating)
            self._teach(self._cache.add(Observation(len(seen) + 1, t, nothing)))

    def _teach(self, observation: Observation) -> None:
        self._teacher.see(replace(observation, t=observation.t * self._speed))

    def _note_corners(self, sight: Sight, t: float) -> None:
        if sight.outline:
            now, size = np.ravel(sight.outline), np.ptp(sight.outline, axis=0).max()
            if not self._corners or np.abs(now - self._corners[-1][1:]).max() > _MOVED * size:
                self._corners += ((t, *now.round().tolist()),)

    def _mark(self, t: float, *, is_end: bool = False) -> None:
        faults, checkpoint = tuple(self._recording.faults), self._checkpoint
        self._cache.mark(Bookmark(t, is_end, self._corners, faults, self._speed, checkpoint))
        if not is_end:
            self._perception, self._checkpoint = _perception(checkpoint), None
