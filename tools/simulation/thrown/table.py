"""The table loop with thrown dice, shown observations instead of frames."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from companion.perception.contract import Corners, Frame, Sight
from hardware.cameras.frames import Shot
from referee.rules.position import Position
from referee.tracking.observation import Observation

_FRAME: Frame = np.zeros((36, 64, 3), np.uint8)


class ScriptedEyes:
    """Eyes for thrown dice that answer each of `shots` with the observation behind it."""

    def __init__(self) -> None:
        self.sight: Sight | None = None
        self.corners: Corners | None = None
        self._next: Observation | None = None
        self._latest: Observation | None = None

    def opened(self, earlier: Sequence[Observation]) -> "ScriptedEyes":
        return self

    def shots(self, observations: Iterable[Observation]) -> Iterator[Shot]:
        for observation in observations:
            self._next = observation
            yield Shot(observation.t, _FRAME)

    def watch(self, frame: Frame, t: float) -> Observation | None:
        news, self._next = self._next, None
        if news:
            self.sight, self._latest = Sight(t, frame, news.evidence), news
        return news

    def look(self) -> Observation | None:
        return self._latest

    def accept(self, observation_id: int, position: Position) -> None: ...

    def forget(self) -> None: ...

    def use_corners(self, corners: Corners | None) -> None:
        self.corners = corners
