"""The table loop with thrown dice, shown observations instead of frames."""

from collections.abc import Iterable, Iterator

import numpy as np

from companion.perception.contract import Corners, Frame, SeenPieces, Sight
from hardware.cameras.frames import Shot
from referee.tracking.observation import Observation
from simulation.sketches import SketchPerception

_FRAME: Frame = np.zeros((36, 64, 3), np.uint8)


class ScriptedPerception(SketchPerception):
    """Answers each of `shots` with the observation behind it."""

    def __init__(self) -> None:
        super().__init__()
        self.outline: Corners | None = None
        self._next: Observation | None = None

    def shots(self, observations: Iterable[Observation]) -> Iterator[Shot]:
        for observation in observations:
            self._next = observation
            yield Shot(observation.t, _FRAME)

    def watch(self, frame: Frame, t: float, *, between_games: bool) -> Sight | None:
        news, self._next = self._next, None
        pieces = news and SeenPieces(news.dice, news.cube, news.occlusion)
        return news and Sight(t, frame, news.evidence, outline=self.outline, pieces=pieces)

    def look_again(self) -> None:
        return None
