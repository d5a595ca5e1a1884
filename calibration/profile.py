"""A calibrated board, and the file in which it is kept.

The file holds a picture of the board with where its checkers are, and pictures of its dice and
cube. It has nothing that a network computed, so it outlasts a change of weights.
"""

import base64
import json
from dataclasses import dataclass, field, replace
from pathlib import Path

import cv2
import numpy as np

from calibration.setup import Home
from vision.board.geometry import Placement
from vision.board.view import View
from vision.checkers.colours import Colours, looks_of
from vision.checkers.reading import Reading
from vision.dice import KnownCube, KnownDice
from vision.layers import CANVAS, Array, Picture, cell_of
from vision.networks import run_reader

FORMAT = 2  # 1 lacks `by_hand`, and always knows the checkers
_LARGEST_FILE = 4_000_000


class ProfileError(ValueError):
    """The file is not a profile that this release can use."""


@dataclass(frozen=True, eq=False)
class Profile:
    size: tuple[int, int]  # of the camera's frames
    placement: Placement
    home: Home | None  # None, with no checkers, until a set-up has been seen
    canvas: Picture
    light: Array  # the middles of the checkers on the canvas
    dark: Array
    by_hand: bool = False  # the players gave the corners
    dice: KnownDice = field(default_factory=KnownDice)
    cube: KnownCube = field(default_factory=KnownCube)

    @classmethod
    def of(cls, reading: Reading, home: Home, *, by_hand: bool = False) -> "Profile":
        places, dark = reading.marks.places[reading.seen], reading.dark_odds[reading.seen] > 0
        place = cls.of_place(reading.view, by_hand=by_hand)
        return replace(place, home=home, light=places[~dark], dark=places[dark])

    @classmethod
    def of_place(cls, view: View, *, by_hand: bool) -> "Profile":
        """For a board of which only the corners are known."""
        size, nowhere = (view.shape[1], view.shape[0]), np.empty((0, 2))
        return cls(size, view.placement, None, view.canvas, nowhere, nowhere, by_hand)

    def colours(self) -> Colours:
        places = np.concatenate([self.light, self.dark])
        row, column = cell_of(places)
        values = run_reader(self.canvas)[:, row, column].T
        dark = np.arange(len(places)) >= len(self.light)
        colours = Colours.of_a_set(looks_of(self.canvas, places, values), dark)
        assert colours, "a profile has checkers of each colour"
        return colours

    def placement_in(self, frame: Picture) -> Placement:
        """Where the board was, in frames that may since have changed size."""
        return self.placement.resized(self.size, frame.shape[1::-1])

    def to_bytes(self) -> bytes:
        """The content of the profile's file."""
        jpeg = cv2.imencode(".jpg", self.canvas, (cv2.IMWRITE_JPEG_QUALITY, 95))[1]
        content = {
            "format": FORMAT,
            "size": self.size,
            "halves": self.placement.halves.round(2).tolist(),
            "by_hand": self.by_hand,
            "light_home": self.home,
            "light": (self.light / CANVAS).round(4).tolist(),
            "dark": (self.dark / CANVAS).round(4).tolist(),
            "picture": base64.b64encode(jpeg.tobytes()).decode(),
            "dice": self.dice.to_data(),
            "cube": self.cube.to_data(),
        }
        return json.dumps(content).encode()

    @classmethod
    def load(cls, path: Path) -> "Profile":
        try:
            if path.stat().st_size > _LARGEST_FILE:
                raise ProfileError("is too large to be a board's profile")
            return cls.from_bytes(path.read_bytes())
        except OSError as error:
            raise ProfileError(f"cannot be read: {error.strerror}") from error

    @classmethod
    def from_bytes(cls, data: bytes) -> "Profile":
        try:
            content = json.loads(data)
            if content["format"] not in (1, FORMAT):
                raise ProfileError(
                    f"has format {content['format']}, and this release reads 1 and {FORMAT}"
                )
            jpeg = np.frombuffer(base64.b64decode(content["picture"]), np.uint8)
            canvas = cv2.resize(cv2.imdecode(jpeg, cv2.IMREAD_COLOR), CANVAS).astype(np.uint8)
            placement = Placement(np.array(content["halves"], np.float64).reshape(2, 4, 2))
            light, dark = (
                np.array(content[side], np.float64).reshape(-1, 2) for side in ("light", "dark")
            )
            width, height = map(int, content["size"])
            home = None if content["light_home"] is None else Home(content["light_home"])
            on_canvas = not home or all(
                len(p) and ((p >= 0) & (p < 1)).all() for p in (light, dark)
            )
            if not (placement.can_be_read() and on_canvas and min(width, height) > 0):
                raise ProfileError("is damaged: its measurements are impossible")
            return cls(
                (width, height),
                placement,
                home,
                canvas,
                light * CANVAS,
                dark * CANVAS,
                content.get("by_hand") is True,
                KnownDice.from_data(content.get("dice", [])),
                KnownCube.from_data(content.get("cube", [])),
            )
        except ProfileError:
            raise
        except (ValueError, KeyError, TypeError, OverflowError, RecursionError, cv2.error) as error:
            raise ProfileError("is damaged") from error
