"""Saves live play as a film folder: the frames, and a journal of the loop's other inputs."""

import json
import shutil
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import cv2

from companion.game import (
    Advised,
    Asked,
    Begin,
    CameraChanged,
    Heard,
    Hold,
    Learn,
    Output,
    Press,
    Timing,
)
from companion.perception.contract import Frame, Sight
from companion.runtime.film_events import FORMAT_VERSION
from companion.runtime.table_start import TableStart
from companion.storage.codec import Json, game_to_json, to_json
from companion.system.errors import BadInput
from hardware.cameras.film import FilmWriter
from hardware.cameras.frames import FRAMES_PER_SECOND, Shot
from referee.rules.position import START, Dice, Position

PROFILE, START_PICTURE = "board.json", "start.jpg"
_HALF_FRAME = 0.5 / FRAMES_PER_SECOND  # the video rounds a frame's time by up to this


@dataclass(frozen=True, slots=True)
class BoardFile:
    """The file that perception knows the board from: a profile, or a picture of `position`."""

    path: Path
    position: Position | None = None


def check_folder(folder: Path) -> None:
    """Raises `BadInput` unless the folder is new or empty, so that no film is overwritten."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.iterdir()):
            raise BadInput(f"{folder} is not empty; give --record a new folder")
    except OSError as error:
        raise BadInput(f"cannot record to {folder}: {error.strerror}") from error


class Recorder:
    """Writes one film folder. A failing disk raises `OSError` or `PartFailed`."""

    def __init__(
        self,
        folder: Path,
        t: float,
        table: TableStart,
        timing: Timing,
        board: BoardFile,
        *,
        keeps_all: bool = False,
    ) -> None:
        """Unless it `keeps_all`, frames are skipped while the encoder is behind."""
        self._keeps_all = keeps_all
        check_folder(folder)
        self._folder, self._began = folder, t
        self._video = FilmWriter(folder / "video.mp4")
        self._unwritten: list[Json] = []
        self._wants_any_picture = self._wants_start_picture = True
        joined: Json = {"game": game_to_json(table.game)} if table.game else {}
        joined["earlier"] = [*map(game_to_json, table.earlier)]
        header: Json = {
            "t": 0,
            "event": "start",
            "version": FORMAT_VERSION,
            "patience": timing.patience,
            "table": to_json(replace(table, game=None, earlier=())) | joined,
        }
        self._unwritten.append(header | self._copy_board(board))
        self._flush()

    def add_frame(self, shot: Shot) -> None:
        if self._video.started is None:
            self._video.write(Shot(self._began, shot.frame))
        self._video.write(shot, wait=self._keeps_all)
        if self._wants_any_picture:
            self._save_picture(shot.frame)

    def add(
        self,
        outputs: Sequence[Output],
        rolls: Sequence[Dice],
        sight: Sight | None,
        *,
        is_deciding: bool,
    ) -> None:
        """Journals what the console heard. A press waits until it is decided, for its dice."""
        for output in outputs:
            if isinstance(output, Heard):
                self._unwritten.append(self._line(output.input))
            elif isinstance(output, Learn) and output.position == START and sight:
                if self._wants_start_picture:
                    self._save_picture(sight.frame)
                self._wants_start_picture = False
        if rolls and self._unwritten:
            self._unwritten[0].setdefault("rolls", []).extend(rolls)
        if not is_deciding:
            self._flush()

    def close(self, t: float) -> None:
        try:
            self._unwritten.append({"t": self._film_time(t), "event": "wait"})
            self._flush()
        finally:
            self._video.close()

    def _copy_board(self, board: BoardFile) -> Json:
        """Copies the board's file, so that a replay's perception begins as this one did."""
        if not board.path.is_file():
            return {}
        name = PROFILE if board.path.suffix.lower() == ".json" else START_PICTURE
        shutil.copyfile(board.path, self._folder / name)
        if name == PROFILE:
            return {}
        self._wants_any_picture = self._wants_start_picture = False
        return {"position": to_json(board.position or START)}

    def _line(self, event: Advised | Asked | Press | Hold | CameraChanged | Begin) -> Json:
        facts: Json
        match event:
            case Press():
                facts = {"event": "press", "button": event.button, "dice": event.dice}
            case Advised():
                facts = {"event": "advice", "advice": to_json(event.advice)}
            case Hold():
                facts = {"event": "hold", "button": event.button}
            case CameraChanged():
                facts = {"event": "camera", "working": event.working}
            case Begin():
                setup, standing = event.setup, event.standing
                facts = {"event": "start", "variant": setup.variant.name, "first": standing.player}
                facts |= {"setup": to_json(setup), "standing": to_json(standing)}
            case Asked():
                fields = to_json(event.action)
                facts = {"event": "action", "action": fields.pop("act"), "dice": event.dice}
                facts["with"] = fields
        given = {name: fact for name, fact in facts.items() if fact is not None}
        return {"t": self._film_time(event.t)} | given

    def _save_picture(self, frame: Frame) -> None:
        self._wants_any_picture = False
        jpeg = cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, 95])[1]
        (self._folder / START_PICTURE).write_bytes(jpeg.tobytes())

    def _film_time(self, t: float) -> float:
        return round(max(t - self._began, 0) + _HALF_FRAME, 3)

    def _flush(self) -> None:
        lines, self._unwritten = self._unwritten, []
        if lines:
            with (self._folder / "events.jsonl").open("a", encoding="utf-8") as file:
                file.writelines(json.dumps(line) + "\n" for line in lines)
