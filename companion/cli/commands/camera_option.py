"""`--camera`, for the commands that open one."""

import argparse
from dataclasses import replace

from companion.settings import Settings
from companion.settings.values import BadValue, camera
from companion.system.errors import BadInput
from hardware.cameras.sources import NAMES, OTHER_CHOICES


def add_camera_option(parser: "argparse._ActionsContainer") -> None:
    parser.add_argument("--camera", help=f"{', '.join(NAMES)}, {OTHER_CHOICES}")


def with_camera(settings: Settings, choice: str | None) -> Settings:
    if choice is None:
        return settings
    try:
        return replace(settings, camera=replace(settings.camera, source=camera(choice)))
    except BadValue as error:
        raise BadInput(f"--camera {choice} {error}") from error
