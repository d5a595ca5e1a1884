"""The last few turns, kept in memory so that a wrong verdict can be saved as a report.

A report is a zipped film folder. Its video has the pictures that were read, cut to the board, and
`report.json` has what the referee thought and what the players said. It is sent nowhere.
"""

import json
import tempfile
import zipfile
from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from datetime import datetime
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from companion.game import Console, Heard, Learn, Output, Timing, Verdict
from companion.perception.contract import Corners, Frame, Sight
from companion.runtime.recorder import START_PICTURE, BoardFile, Recorder
from companion.runtime.table_start import TableStart
from companion.system.errors import BadInput
from companion.system.files import open_atomically
from companion.system.home import home_folder
from hardware.cameras.frames import Shot
from referee.formats.json_values import position_to_json
from referee.match import Game
from referee.rules.position import Dice, Position

MOST_SAID = 2000  # characters
_KEPT = 80  # pictures and inputs
_LONGEST_PAUSE = 3.0  # seconds; a longer one is cut
_REST = 0.6  # seconds; a replay must see a picture rest before it reads it
_MARGIN = 0.2  # of the board's size, for a cube beside it
_QUALITY = (cv2.IMWRITE_JPEG_QUALITY, 90)


class _Step(NamedTuple):
    t: float
    heard: tuple[Heard, ...]
    rolls: tuple[Dice, ...]
    is_deciding: bool
    picture: Future[bytes] | None  # if it is new, or `known`
    outline: Corners | None
    known: tuple[Game, Position] | None  # what the latest picture surely shows


class RecentPlay:
    """The loop notes each step, and any thread may save."""

    def __init__(self) -> None:
        self._steps: deque[_Step] = deque(maxlen=_KEPT)
        self._sight: Sight | None = None
        self._picture: Future[bytes] | None = None  # that sight, as a JPEG
        self._encoder = ThreadPoolExecutor(1, "recent play")  # so that no press waits for one
        self._verdict: Verdict | None = None

    def note(
        self,
        t: float,
        console: Console,
        outputs: Sequence[Output],
        rolls: Sequence[Dice],
        sight: Sight | None,
    ) -> None:
        self._verdict = next((o for o in outputs if isinstance(o, Verdict)), self._verdict)
        lesson = next((output for output in outputs if isinstance(output, Learn)), None)
        heard = tuple(output for output in outputs if isinstance(output, Heard))
        is_new, self._sight = sight is not self._sight, sight
        if not (sight and (is_new or lesson or heard or rolls)):
            return
        if is_new:
            self._picture = self._encoder.submit(_as_jpeg, sight.frame)
        game, picture = console.game, self._picture if is_new or lesson else None
        known = (game, lesson.position) if lesson and game and not game.is_over else None
        step = _Step(t, heard, (*rolls,), console.is_deciding, picture, sight.outline, known)
        self._steps.append(step)

    def save(self, said: str) -> Path:
        """Raises `BadInput` if there is nothing to report, or it cannot be written."""
        if len(said) > MOST_SAID:
            raise BadInput(f"a report's words are at most {MOST_SAID} characters")
        steps = list(self._steps)
        first = next((n for n, step in enumerate(steps) if step.known and step.outline), None)
        if first is None:
            raise BadInput("there is nothing to report: no play has been seen lately")
        path = home_folder() / "reports" / f"report-{datetime.now():%Y-%m-%d-%H%M%S}.zip"
        try:
            with tempfile.TemporaryDirectory(prefix="bgref-") as scratch:
                film = _write_film(Path(scratch), steps[first:])
                path.parent.mkdir(parents=True, exist_ok=True)
                with open_atomically(path) as file, zipfile.ZipFile(file, "w") as report:
                    report.writestr("report.json", self._summary(said))
                    for part in sorted(film.iterdir()):
                        report.write(part, part.name)
        except OSError as error:
            raise BadInput(f"cannot save {path}: {error.strerror}") from error
        return path

    def _summary(self, said: str) -> str:
        verdict = self._verdict
        summary = {
            "format": 1,
            "release": version("backgammon-referee"),
            "verdict": verdict and verdict.call,
            "fault": verdict and verdict.ruling and verdict.ruling.fault,
            "position": verdict and position_to_json(verdict.position),
            "said": said,
        }
        return json.dumps(summary, indent=1)


def _as_jpeg(frame: Frame) -> bytes:
    return cv2.imencode(".jpg", frame, _QUALITY)[1].tobytes()


def _write_film(scratch: Path, steps: list[_Step]) -> Path:
    first, *later = steps
    assert first.known and first.picture
    game, position = first.known
    corners = np.concatenate([step.outline for step in steps if step.outline])
    margin = _MARGIN * np.ptp(corners, axis=0)
    (left, top), (right, bottom) = np.maximum([corners.min(0) - margin, corners.max(0) + margin], 0)

    def cut(picture: Future[bytes]) -> Frame:
        jpeg = np.frombuffer(picture.result(), np.uint8)
        frame = np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR), np.uint8)
        return frame[int(top) : int(bottom), int(left) : int(right)]

    frame, start = cut(first.picture), scratch / START_PICTURE
    start.write_bytes(_as_jpeg(frame))
    table, film = TableStart(game.setup.terms, game=game), scratch / "film"
    t = 0.0
    recorder = Recorder(film, t, table, Timing(), BoardFile(start, position), keeps_all=True)
    recorder.add_frame(Shot(t, frame))
    for before, step in zip(steps, later, strict=False):
        t += min(step.t - before.t, _LONGEST_PAUSE)
        if step.picture:
            recorder.add_frame(Shot(t, frame := cut(step.picture)))
            t += _REST
        heard = [Heard(replace(it.input, t=t)) for it in step.heard]
        recorder.add(heard, step.rolls, None, is_deciding=step.is_deciding)
    recorder.add_frame(Shot(t := t + _LONGEST_PAUSE, frame))
    recorder.close(t)
    return film
