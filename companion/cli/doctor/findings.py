"""What a report from the box means, and the cure for each failure."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from calibration.framing import Advice
from companion.runtime.status import Report
from hardware.events import Cause, Part
from hardware.host import host
from hardware.wiring import HEADER_PIN
from vision.board.geometry import Placement
from vision.dice import GOOD_DIE_PIXELS, dice_advice, die_pixels


class State(StrEnum):
    OK = "ok"
    FAILED = "failed"
    UNCHECKED = "unchecked"


@dataclass(frozen=True, slots=True)
class Finding:
    part: str
    state: State
    detail: str
    advice: str | None = None


REINSTALL = "Run sudo apt full-upgrade, then the installer again."
RIBBON = "Switch off, and seat the camera's ribbon at both ends; or plug the webcam in again."
CURES = {
    Part.CAMERA: {
        Cause.MISSING: host.camera_cure,
        Cause.OFFLINE: "Try the address in a video player on this computer. The camera must be on "
        "the same network, not a guest one, and no firewall or VPN may stand between.",
        Cause.BUSY: "Close the program that has the camera; sudo fuser -v /dev/video* names it.",
        Cause.DENIED: "Run sudo adduser $USER video, and log in again.",
        Cause.NO_DRIVER: REINSTALL,
        Cause.STUCK: "Switch the box off and on. If it happens again, replace the camera's cable.",
        Cause.BROKEN: RIBBON,
    },
    Part.PINS: {
        Cause.BUSY: "Stop the program that has the pin, turn SPI off in raspi-config "
        "(it takes GPIO 7 to 11), or choose another pin in the settings.",
        Cause.DENIED: "Run sudo adduser $USER gpio, and log in again.",
        Cause.BROKEN: f"{REINSTALL} Until then, use the button on the phone's page.",
    },
    Part.SPEAKER: {
        Cause.BUSY: "Close the program that is playing sound, or give bgref its own USB speaker.",
        Cause.DENIED: "Run sudo adduser $USER audio, and log in again.",
        Cause.NO_DRIVER: "Run sudo apt install espeak-ng alsa-utils.",
        Cause.BROKEN: host.sound_cure,
    },
}
VIEW = {
    Advice.NO_BOARD: ("no board is in view", "Open the board under the camera."),
    Advice.TOO_DARK: ("the picture is too dark", "Switch on a lamp."),
    Advice.GLARE: ("there is glare on the board", "Move the lamp to one side, or shade it."),
    Advice.AIM_LEFT: ("the board is cut off", "Aim the camera to its picture's left."),
    Advice.AIM_RIGHT: ("the board is cut off", "Aim the camera to its picture's right."),
    Advice.AIM_UP: ("the board is cut off", "Aim the camera towards the top of its picture."),
    Advice.AIM_DOWN: ("the board is cut off", "Aim the camera towards the bottom of its picture."),
    Advice.MOVE_CLOSER: ("the board is small in the picture", "Lower the camera."),
    Advice.CHECK_CORNERS: (
        "the board is not within the corners that were set by hand",
        "On the page's Camera tab, set them again or let the referee search.",
    ),
    Advice.COVERED: ("a part of the board is covered", "Clear the board of all but checkers."),
    Advice.OUT_OF_FOCUS: ("the picture is out of focus", "Clean the lens, or adjust its focus."),
    Advice.UNREADABLE: ("the checkers cannot be made out", "Try other light, or move the camera."),
    Advice.DICE_UNREADABLE: (
        "the dice are often unreadable",
        "Move the lamp or the camera, or use dice with bolder pips.",
    ),
    Advice.TOO_LOW: ("the camera is too low", "Put it more nearly above the board."),
    Advice.MOVE_AWAY: ("the board does not fit in the picture", "Raise the camera."),
}
PIN_PARTS = {
    "button": "button",
    "second_button": "second button",
    "green": "green LED",
    "amber": "amber LED",
    "red": "red LED",
    "turn_light": "Light's LED",
    "turn_dark": "Dark's LED",
    "die_1": "die 1",
    "die_2": "die 2",
    "buzzer": "buzzer",
}


def failed(name: str, part: Part, fault: list[str]) -> Finding:
    cause, detail = fault
    cures = CURES[part]
    if not host.is_linux and cause != Cause.OFFLINE:  # only Linux tells the other causes apart
        cures = {Cause.BROKEN: host.camera_cure if part is Part.CAMERA else host.sound_cure}
    return Finding(name, State.FAILED, detail, cures.get(Cause(cause), cures[Cause.BROKEN]))


def camera(report: Report) -> Finding:
    if fault := report.faults.get(Part.CAMERA):
        if fault[0] == Cause.WAITING:
            advice = "Run bgref play --camera phone, and scan its QR code with the phone."
            return Finding("camera", State.UNCHECKED, fault[1], advice)
        return failed("camera", Part.CAMERA, fault)
    if Part.CAMERA in report.untried:
        return failed("camera", Part.CAMERA, [Cause.HUNG, "it has sent no frame yet"])
    size = " of {}x{}".format(*report.frame_size) if report.frame_size else ""
    return Finding("camera", State.OK, f"it sends frames{size}")


def view(report: Report) -> Finding:
    if camera(report).state is not State.OK:
        return Finding("view", State.UNCHECKED, "it needs the camera")
    if report.frame_size is None:
        advice = "Keep hands away, steady the camera's arm, and check camera.mains_hz."
        return Finding("view", State.FAILED, "the picture never comes to rest", advice)
    problems = [VIEW[advice] for advice in map(Advice, report.advice) if advice in VIEW]
    if problems:
        details, cures = (dict.fromkeys(column) for column in zip(*problems, strict=True))
        return Finding("view", State.FAILED, "; ".join(details), " ".join(cures))
    if report.board_read:
        return Finding("view", State.OK, "the board is found and read")
    advice = "Set up the backgammon start position while bgref is playing, and it will learn it."
    return Finding("view", State.OK, "a board is found, but not yet learnt", advice)


def dice(report: Report) -> Finding:
    """Judges the size of dice in the view. Small ones fail only those who throw their own."""
    if report.corners is None:
        return Finding("thrown dice", State.UNCHECKED, "it needs a view of the board")
    placement = Placement.flat(np.array(report.corners), 1.0)
    detail = f"a 16 mm die would be about {die_pixels(placement):.0f} pixels wide"
    if (size := dice_advice(placement)) is None:
        return Finding("thrown dice", State.OK, f"{detail}, which is enough")
    detail += f"; {GOOD_DIE_PIXELS:.0f} read well"
    if not report.for_dice:
        advice = "With thrown dice the camera gives larger frames. Run doctor again in that mode."
        return Finding("thrown dice", State.UNCHECKED, detail, advice)
    advice = (
        "Lower the camera until the board fills the picture, or use a 1080p one or larger dice."
    )
    return Finding("thrown dice", State.FAILED if size == "too-small" else State.OK, detail, advice)


def place(report: Report, key: str) -> str:
    pins = [pin for name, pin in report.pins.items() if name.split(".")[0] == key]
    header = ", ".join(str(HEADER_PIN[pin]) for pin in pins)
    return f"GPIO {', '.join(map(str, pins))} (header {header})"


def pins(report: Report) -> Iterator[Finding]:
    """One finding for each fitted part. Only a person can tell whether an LED really lights."""
    if any(cause == Cause.MISSING for cause, _ in report.pin_faults.values()):
        detail = "they need a Raspberry Pi; here the space bar and the terminal stand in"
        yield Finding("button, LEDs", State.UNCHECKED, detail)
        return
    for key in dict.fromkeys(name.split(".")[0] for name in report.pins):
        name = PIN_PARTS[key]
        faults = [fault for pin, fault in report.pin_faults.items() if pin.split(".")[0] == key]
        if faults:
            cause, detail = faults[0]
            yield failed(name, Part.PINS, [cause, f"{place(report, key)}: {detail}"])
        elif key in report.buttons_down:
            advice = "It must be normally open. On a four-legged button, use two opposite corners."
            yield Finding(name, State.FAILED, f"{place(report, key)} is always pressed", advice)
        else:
            yield Finding(name, State.OK, f"{place(report, key)} is open for use")


def speaker(report: Report) -> Finding:
    if fault := report.faults.get(Part.SPEAKER):
        return failed("speaker", Part.SPEAKER, fault)
    if Part.SPEAKER in report.untried:
        return failed("speaker", Part.SPEAKER, [Cause.HUNG, "it has played nothing yet"])
    if report.volume == 0:
        return Finding("speaker", State.OK, "the volume is 0", "Raise it in the button's menu.")
    return Finding("speaker", State.OK, f"sound was played, at volume {report.volume}")
