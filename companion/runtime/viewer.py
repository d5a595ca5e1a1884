"""Turns the eyes' news into the console's inputs, and keeps the pictures behind it."""

from collections import deque
from collections.abc import Callable

import cv2

from companion.game import Learn, Seen, Stir
from companion.perception.contract import Corners, Eyes, Frame, Sight, Stirred
from companion.runtime.faults import Faults, described
from companion.runtime.outlets import Outlet
from companion.speech import Book
from hardware.cameras.frames import Shot
from referee.tracking.observation import Observation

_PICTURE_WIDTH = 1280
_PICTURE_QUALITY = 80


class Viewer:
    def __init__(self, eyes: Eyes, faults: Faults, outlet: Outlet) -> None:
        self.eyes = eyes
        self.shot: Shot | None = None
        self.is_stirred = True
        self._faults, self._outlet = faults, outlet
        self._sights: deque[Sight] = deque(maxlen=4)
        self._latest_id = 0  # of the last sight; each gets the next number
        self._between_games = True
        self._is_stale = False  # the last sight was read under assumptions that no longer hold

    @property
    def sight(self) -> Sight | None:
        return self._sights[-1] if self._sights else None

    def watch(self, shot: Shot, *, between_games: bool, in_doubt: bool) -> Seen | Stir | None:
        self.shot = shot
        wants_look = in_doubt or self._is_stale or between_games > self._between_games
        self._between_games, self._is_stale = between_games, False
        news = self._ask(lambda: self.eyes.watch(shot.frame, shot.t, between_games=between_games))
        if news is None and wants_look and not self.is_stirred:
            news = self._ask(self.eyes.look_again)
        return self._as_input(news, shot.t)

    def look(self, t: float) -> Seen | Stir | None:
        return self._as_input(self._ask(self.eyes.look), t) if self.shot else None

    def learn(self, lesson: Learn) -> None:
        if lesson.observation_id == self._latest_id and not self.is_stirred:
            self.eyes.accept(lesson.position)

    def forget(self) -> None:
        self.eyes.forget()
        self.read_afresh()

    def use_corners(self, corners: Corners | None) -> None:
        """Raises `BadInput` if the eyes refuse them."""
        self._set_corners(corners)
        self.read_afresh()
        self._say("box.corners-set" if corners else "box.corners-searched")

    def read_afresh(self) -> None:
        self._is_stale = True

    def sight_of(self, observation_id: int | None) -> Sight | None:
        """The view behind an observation, unless newer ones have displaced it."""
        age = len(self._sights) if observation_id is None else self._latest_id - observation_id
        return self._sights[-1 - age] if age < len(self._sights) else None

    def frame_of(self, observation_id: int | None) -> Frame | None:
        """The picture that this was read from, or else the latest one."""
        source = self.sight_of(observation_id) or self.shot
        return source.frame if source else None

    def _set_corners(self, corners: Corners | None) -> None:
        self.eyes.use_corners(corners)

    def _say(self, key: str) -> None:
        self._outlet.say(Book(self._outlet.language).text(key))

    def _ask(self, question: Callable[[], Sight | Stirred | None]) -> Sight | Stirred | None:
        try:
            news = question()
        except Exception as error:
            self._faults.down("eyes", "broken", described(error))
            self.read_afresh()
            return None
        if isinstance(news, Sight):
            self._faults.up("eyes")
        return news

    def _as_input(self, news: Sight | Stirred | None, t: float) -> Seen | Stir | None:
        if news is None or (news is self.sight and not self.is_stirred):
            return None
        if isinstance(news, Stirred):
            was_stirred, self.is_stirred = self.is_stirred, True
            return None if was_stirred else Stir(t)
        self.is_stirred = False
        if news.corners_moved:
            self._say("box.corners-moved")
        self._sights.append(news)
        self._latest_id += 1
        observation = Observation(self._latest_id, t, news.evidence) if news.evidence else None
        return Seen(t, observation, tuple(news.advice))


def as_jpeg(frame: Frame) -> bytes:
    """Small enough to keep by the thousand, and sharp enough to settle an argument."""
    scale = _PICTURE_WIDTH / max(frame.shape[:2])
    small = (
        cv2.resize(frame, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        if scale < 1
        else frame
    )
    return cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, _PICTURE_QUALITY])[1].tobytes()
