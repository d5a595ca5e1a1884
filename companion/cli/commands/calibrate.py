"""`bgref calibrate`: learns a board from one picture of the backgammon start position."""

import argparse
import json
import sys
from pathlib import Path

from companion.cli.commands.camera_option import add_camera_option, with_camera
from companion.perception.contract import Frame
from companion.perception.locating import add_corners_option, parse_corners
from companion.perception.perception import Perception
from companion.perception.pictures import load_picture
from companion.perception.shots import settled_shots
from companion.runtime.box import Box
from companion.settings import load_settings
from companion.system.errors import BadInput
from companion.system.home import profile_path
from vision.camera.stillness import Stillness

_POOLED_SECONDS = 0.5  # of rest beyond the usual, to pool frames against noise


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "image",
        nargs="?",
        type=Path,
        metavar="IMAGE",
        help="a picture from the box's camera (default: take one)",
    )
    add_camera_option(parser)
    add_corners_option(parser)
    parser.add_argument("--json", action="store_true", help="answer with one JSON object")


def _take_picture(camera: str | None) -> Frame:
    with Box(with_camera(load_settings(), camera), lambda _: None, screen=sys.stderr) as box:
        stillness, problem = Stillness(), "the camera sent no picture"
        for shot in settled_shots(box):
            stillness.has_moved(shot.frame, shot.t)
            if stillness.is_still(shot.t - _POOLED_SECONDS) and stillness.has_sharp_picture:
                return stillness.picture()
            problem = "the camera's picture never came to rest"
        if fault := box.camera.health.fault:
            problem = f"cannot take a picture: {fault.detail}"
    raise BadInput(f"{problem}; give an IMAGE instead")


def run(args: argparse.Namespace) -> int:
    corners = None if args.corners is None else parse_corners(args.corners)
    perception = Perception(profile_path(), afresh=True)
    perception.calibrate(
        load_picture(args.image) if args.image else _take_picture(args.camera), corners=corners
    )
    if args.json:
        print(json.dumps({"profile": str(profile_path()), "light_1_point": perception.home}))
    else:
        home = perception.home
        print(f"Learned the board. Light's 1-point is at the {home}. Saved in {profile_path()}")
    return 0
