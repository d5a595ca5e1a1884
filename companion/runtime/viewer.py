"""Runs perception, turns its news into the console's inputs, and keeps the pictures behind them.

At a live table perception has a thread of its own, so a slow frame never delays the button. Its
news is then collected when it is ready. A replay runs it in line, and so gives the same every time.
"""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import replace
from typing import NamedTuple

import cv2

from companion.game import Input, Learn, Seen, Stir
from companion.perception.contract import Corners, Frame, MotionStarted, Perceiver, Sight
from companion.runtime.faults import Faults, described
from companion.runtime.outlets import Outlet
from companion.speech import Book
from hardware.cameras.frames import Shot
from referee.match import Game
from referee.match.seating import Seating
from referee.tracking.evidence import Evidence
from referee.tracking.observation import SettledRoll

_News = Sight | MotionStarted | None

_PICTURE_WIDTH = 1280
_PICTURE_QUALITY = 80
_STUCK = 30.0  # seconds


class _Job(NamedTuple):
    news: Future[_News]
    t: float
    then: Input | None  # it waits for this news


class Viewer:
    def __init__(
        self,
        perception: Perceiver,
        faults: Faults,
        outlet: Outlet,
        on_news: Callable[[], None] | None = None,
    ) -> None:
        """With `on_news`, perception runs on its own thread, which calls it after each job."""
        self.perception = perception
        self.shot: Shot | None = None
        self.is_stirred = True
        self._faults, self._outlet, self._on_news = faults, outlet, on_news
        self._thread = ThreadPoolExecutor(1, "perception") if on_news else None
        self._jobs: deque[_Job] = deque()
        self._newest: _News = None  # belongs to perception's thread
        self._sights: deque[Sight] = deque(maxlen=4)
        self._latest_id = 0  # of the last sight; each gets the next number
        self._between_games, self.sees_dice = True, False
        self._is_stale = False  # the last sight was read under assumptions that no longer hold

    @property
    def sight(self) -> Sight | None:
        return self._sights[-1] if self._sights else None

    @property
    def is_busy(self) -> bool:
        """Whether there is news to come, or to collect."""
        return bool(self._jobs)

    def watch_dice(self, is_on: bool, game: Game | None) -> None:
        """`game` is the latest one, which may be unfinished."""
        self.sees_dice, last_known = is_on, None
        if game and not game.is_over and any(game.standing.position.light[1:]):
            exact = Evidence.exactly(game.standing.position)
            last_known = replace(exact, seating=Seating(game.setup.light_seat))
        self._outlet.see_dice(is_on)
        self._start(lambda: self.perception.watch_dice(is_on, last_known))
        self.forget()

    def watch(self, shot: Shot, *, between_games: bool, in_doubt: bool) -> None:
        """A frame that comes while perception is at work on another is skipped."""
        self.shot = shot
        if self._thread and self._jobs:
            if shot.t - self._jobs[0].t > _STUCK:
                self._faults.down("eyes", "broken", "it has stopped answering")
            return
        wants_look = in_doubt or self._is_stale or between_games > self._between_games
        wants_look &= not self.is_stirred
        self._between_games, self._is_stale = between_games, False

        def watch() -> _News:
            news = self.perception.watch(shot.frame, shot.t, between_games=between_games)
            return self.perception.look_again() if news is None and wants_look else news

        self._start(watch)

    def look(self, *, afresh: bool, then: Input | None = None) -> None:
        """Reads the latest frame `afresh`, or if no sight holds. `then` follows the news."""
        look = (
            self.perception.look_again if afresh and not self.is_stirred else self.perception.look
        )
        self._start(look if self.shot else lambda: None, then)

    def collect(self, t: float) -> Input | None:
        """The next input that is ready, if there is one."""
        while self._jobs and self._jobs[0].news.done():
            job = self._jobs.popleft()
            news = self._as_input(self._result_of(job), t)
            then = job.then and replace(job.then, t=t)
            if news and then:
                self._jobs.appendleft(_Job(_done(lambda: None), t, then))
            if news or then:
                return news or then
        return None

    def learn(self, lesson: Learn) -> None:
        sight = self.sight

        def accept() -> None:
            if self._newest is sight:
                self.perception.accept(lesson.position)

        if lesson.observation_id == self._latest_id and not self.is_stirred:
            self._start(accept)

    def learn_roll(self, roll: SettledRoll) -> None:
        self._start(lambda: self.perception.learn_roll(roll))

    def forget(self) -> None:
        self._start(self.perception.forget)
        self.read_afresh()

    def use_corners(self, corners: Corners | None) -> None:
        """Raises `BadInput` if perception refuses them."""
        wait([job.news for job in self._jobs])
        self.perception.use_corners(corners)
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

    def close(self) -> None:
        if self._thread:
            self._thread.shutdown(wait=False, cancel_futures=True)

    def _start(self, work: Callable[[], _News], then: Input | None = None) -> None:
        def noting() -> _News:
            news = work()
            self._newest = news or self._newest
            return news

        news = self._thread.submit(noting) if self._thread else _done(noting)
        self._jobs.append(_Job(news, self.shot.t if self.shot else float("inf"), then))
        if on_news := self._on_news:
            news.add_done_callback(lambda _: on_news())

    def _say(self, key: str) -> None:
        self._outlet.say(Book(self._outlet.language).text(key))

    def _result_of(self, job: _Job) -> _News:
        try:
            news = job.news.result()
        except Exception as error:
            self._faults.down("eyes", "broken", described(error))
            self.read_afresh()
            return None
        if isinstance(news, Sight):
            self._faults.up("eyes")
        return news

    def _as_input(self, news: _News, t: float) -> Seen | Stir | None:
        if news is None or (news is self.sight and not self.is_stirred):
            return None
        if isinstance(news, MotionStarted):
            was_stirred, self.is_stirred = self.is_stirred, True
            return None if was_stirred else Stir(t)
        self.is_stirred = False
        if news.corners_moved:
            self._say("box.corners-moved")
        self._sights.append(news)
        self._latest_id += 1
        return Seen(t, news.observation(self._latest_id, t), tuple(news.advice))


def _done(work: Callable[[], _News]) -> Future[_News]:
    news: Future[_News] = Future()
    try:
        news.set_result(work())
    except Exception as error:
        news.set_exception(error)
    return news


def as_jpeg(frame: Frame) -> bytes:
    """Small enough to keep by the thousand, and sharp enough to settle an argument."""
    scale = _PICTURE_WIDTH / max(frame.shape[:2])
    small = (
        cv2.resize(frame, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        if scale < 1
        else frame
    )
    return cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, _PICTURE_QUALITY])[1].tobytes()
