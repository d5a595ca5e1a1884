"""Shows a staged board to the real table loop, and tells how each verdict came out."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest

import cv2
import numpy as np

from benchmarks.staged.script import StagedBoard, Take
from calibration.setup import Home
from companion.game import Act, Action, Asked, Begin, Call, Press
from companion.perception.contract import Frame
from companion.perception.perception import Perception
from companion.replay.film_run import FilmRun, Reply
from companion.runtime.film_events import FilmEvent, FilmStart
from companion.runtime.outlets import Outlet
from companion.system.errors import BadInput
from hardware.cameras.frames import Shot
from referee.match import GameSetup, Standing
from referee.rules.position import START
from training.pictures.chance import Array, Chance
from training.pictures.faults import CheapCamera

_FRAME_SECONDS = 0.1
_FRAMES_OF_MOVING = 15


def decoded(jpeg: Array) -> Frame:
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR), np.uint8)


class Projector:
    """A video that is fed shot by shot, and stays on the last one when it runs out."""

    seconds = 0.0

    def __init__(self, board: StagedBoard) -> None:
        self._camera = CheapCamera(Chance(board.number), board.hardships)
        self._queue: deque[Frame | None] = deque()
        self._frame = decoded(board.start)
        self._count = 0
        self.start = self._camera.frame(self._frame, 0)

    @property
    def next_t(self) -> float:
        return self._count * _FRAME_SECONDS

    def feed(self, shots: list[tuple[Array, int]], skipped: int = 0) -> float:
        """Answers the time of the last frame. So many are left out after the first."""
        frames = [frame for jpeg, count in shots for frame in [decoded(jpeg)] * count]
        self._queue.extend(
            [frames[0], *[None] * skipped, *frames[1:], *frames[-1:] * (len(frames) == 1)]
        )
        return (self._count + len(self._queue) - 1) * _FRAME_SECONDS

    def read(self) -> Shot:
        if self._queue and (next_up := self._queue.popleft()) is not None:
            self._frame = next_up
        shot = Shot(self.next_t, self._camera.frame(self._frame, self.next_t))
        self._count += 1
        while self._queue and self._queue[0] is None:
            self._queue.popleft()
            self._count += 1
        return shot


@dataclass(frozen=True)
class Outcome:
    take: Take
    reply: Reply

    @property
    def kind(self) -> str:
        verdict, play = self.reply.verdict, self.take.play
        if verdict is None or verdict.call is Call.UNSURE:
            return "unsure"
        if play.slip:
            return "missed" if verdict.call is Call.LEGAL else "right"
        if verdict.call is Call.ILLEGAL:
            return "false alarm"
        return "right" if verdict.position == play.after else "wrong position"


def _runs_clockwise(home: Home) -> bool:
    """Light's way round, which is the same in a view that is upside down."""
    return home.is_at_bottom != home.is_on_right


def screen(board: StagedBoard) -> Iterator[Outcome]:
    """After a wrong or unsure verdict the players correct the referee, so it counts once.

    Raises `BadInput` if the board cannot be calibrated as the script has it.
    """
    perception, projector = Perception(None), Projector(board)

    def calibrate(_: object) -> None:
        perception.calibrate(projector.start, START)
        if perception.home and _runs_clockwise(perception.home) != _runs_clockwise(board.home):
            raise BadInput("the script's light is taken for dark, so no play can be scored")

    film = FilmRun(projector, perception, Outlet(), calibrate)
    for game in board.games:
        first, t = game.takes[0].play, projector.feed([(game.opening, 1)])
        film.play(
            FilmEvent(
                t,
                Begin(t, GameSetup(variant=game.variant), Standing(first.before, first.player)),
                FilmStart(START),
            )
        )
        t = projector.feed([(game.opening, 12)])
        film.play(FilmEvent(t, Press(t, None, first.dice)))
        projector.feed([(game.opening, 10)])
        for take, following in zip_longest(game.takes, game.takes[1:]):
            t = projector.feed(take.before_press, _FRAMES_OF_MOVING)
            projector.feed(take.after_press)
            dice = following.play.dice if following else first.dice
            outcome = Outcome(take, film.play(FilmEvent(t, Press(t, None, dice))))
            yield outcome
            if outcome.kind != "right" and following:
                play, t = following.play, outcome.reply.decided
                action = Action(Act.CORRECT, play.player, None, play.dice, play.before, play.bonus)
                film.play(FilmEvent(t, Asked(t, action)))
