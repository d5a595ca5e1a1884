"""Saves live play as a film folder that `replay` reproduces."""

import json
import shutil
from collections.abc import Sequence
from pathlib import Path

import cv2

from companion.errors import BadInput
from companion.sight.contract import Frame, Sight
from companion.storage.codec import Json, setup_to_json, standing_to_json
from companion.table.film_events import FORMAT_VERSION
from hardware.film import FilmWriter
from hardware.frames import FRAMES_PER_SECOND, Shot
from referee.formats.json_values import position_to_json
from referee.game import Act, Did, Game, Kind, Learn, Noted, Output, Setup, Standing
from referee.game.machine import REPEAT_SECONDS
from referee.rules.position import ALL_WAITING

PROFILE = "board.json"
_HALF_FRAME = 0.5 / FRAMES_PER_SECOND  # the video rounds a frame's time by up to this
_KEPT_AS = {
    Act.NEW_GAME: Act.ABANDON,
    **{
        act: act for act in (Act.ROLL, Act.NAME_DOUBLE, Act.WAS_LEGAL, Act.LET_STAND, Act.USE_BOARD)
    },
    **{act: act for act in (Act.UNDO, Act.DOUBLE, Act.TAKE, Act.DROP, Act.RESIGN, Act.ACCEPT)},
    **{act: act for act in (Act.PLAY_ON, Act.PAUSE, Act.RESUME, Act.ABANDON, Act.STOP)},
}


def check_folder(folder: Path) -> None:
    """Raises `BadInput` unless the folder is new or empty, so that no film is overwritten."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.iterdir()):
            raise BadInput(f"{folder} is not empty; give --record a new folder")
    except OSError as error:
        raise BadInput(f"cannot record to {folder}: {error.strerror}") from error


class Recorder:
    """Writes only what took effect. A failing disk raises `OSError` or `PartFailed`."""

    def __init__(
        self, folder: Path, t: float, *, profile: Path, patience: float, game: Game | None = None
    ) -> None:
        """`game` is one that is under way already, and `profile` the eyes' file."""
        check_folder(folder)
        self._folder, self._began, self._profile, self._patience = folder, t, profile, patience
        self._video = FilmWriter(folder / "video.mp4")
        self._has_started = self._wants_picture = False
        self._last_press = -REPEAT_SECONDS
        if game and not game.is_over:
            self._start(t, game.setup, game.standing, None)

    def add_frame(self, shot: Shot) -> None:
        if self._video.started is None:
            self._video.write(Shot(self._began, shot.frame))
        self._video.write(shot)
        if self._wants_picture:
            self._save_picture(shot.frame)

    def add_camera(self, t: float, working: bool) -> None:
        self._write(self._film_time(t), "camera", working=working)

    def add(self, outputs: Sequence[Output], t: float, sight: Sight | None) -> None:
        notes = [output for output in outputs if isinstance(output, Noted)]
        kinds = [note.entry.kind for note in notes]
        before_start = notes[: kinds.index(Kind.BEGUN)] if Kind.BEGUN in kinds else notes
        for did in (output for output in outputs if isinstance(output, Did)):
            if self._has_started and (did.action is None or before_start):
                self._add_deed(did, before_start)
        if Kind.BEGUN in kinds:
            shown = any(isinstance(o, Learn) and o.position != ALL_WAITING for o in outputs)
            picture = sight.frame if sight and shown else None
            self._start(t, notes[-1].setup, notes[-1].entry.standing, picture)

    def close(self, t: float) -> None:
        try:
            self._write(self._film_time(t), "wait")
        finally:
            self._video.close()

    def _add_deed(self, did: Did, notes: Sequence[Noted]) -> None:
        t, action = self._film_time(did.t), did.action
        thrown = (n.entry.dice for n in notes if n.entry.kind in (Kind.ROLLED, Kind.NAMED))
        dice = next(thrown, None)
        if action is None:
            # With two buttons or entered dice, two presses can count within a second.
            t = self._last_press = max(t, round(self._last_press + REPEAT_SECONDS, 3))
            self._write(t, "press", dice=dice)
        elif action.act is Act.CORRECT:
            standing = notes[0].entry.standing
            self._write(
                t,
                "set",
                position=position_to_json(standing.position),
                player=standing.player,
                dice=standing.dice,
                bonus=standing.bonus or (standing.is_playing and standing.dice is None),
            )
        elif act := _KEPT_AS.get(action.act):
            self._write(
                t, "action", action=act, player=action.side, number=action.number, dice=dice
            )

    def _start(self, t: float, setup: Setup, standing: Standing, picture: Frame | None) -> None:
        is_usual = standing.position == setup.variant.start
        self._write(
            self._film_time(t),
            "start",
            variant=setup.variant.name,
            first=standing.player,
            position=None if is_usual else position_to_json(standing.position),
            version=FORMAT_VERSION,
            patience=self._patience,
            setup=setup_to_json(setup),
            standing=standing_to_json(standing),
        )
        if self._has_started:
            return
        self._has_started = self._wants_picture = True
        if picture is not None:
            self._save_picture(picture)
        elif self._profile.is_file():
            # No picture that the board can be learned from, so what was learned goes along.
            shutil.copyfile(self._profile, self._folder / PROFILE)

    def _save_picture(self, frame: Frame) -> None:
        self._wants_picture = False
        jpeg = cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, 95])[1]
        (self._folder / "start.jpg").write_bytes(jpeg.tobytes())

    def _film_time(self, t: float) -> float:
        return round(max(t - self._began, 0) + _HALF_FRAME, 3)

    def _write(self, t: float, event: str, **facts: object) -> None:
        line: Json = {"t": t, "event": event} | {k: v for k, v in facts.items() if v is not None}
        with (self._folder / "events.jsonl").open("a", encoding="utf-8") as file:
            file.write(json.dumps(line) + "\n")
