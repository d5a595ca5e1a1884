"""Puts the box through its tests, directly or through the referee that is using it."""

import io
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import replace

from companion.cli.doctor import findings
from companion.cli.doctor.findings import PIN_PARTS, Finding, State
from companion.perception.contract import Sight
from companion.perception.shots import settled_shots
from companion.runtime import status
from companion.runtime.box import Box
from companion.runtime.status import Report, Status
from companion.settings import Settings
from companion.system.errors import BadInput
from companion.system.home import home_folder, profile_path
from companion.system.lock import is_referee_running
from hardware.events import Part
from hardware.host import host
from hardware.lights import TEST_SECONDS
from hardware.pins import BUTTONS

Ask = Callable[[str], Report]


class Unanswered(Exception):
    """The running referee cannot be questioned."""

    def __init__(self, detail: str, advice: str) -> None:
        self.finding = Finding("referee", State.FAILED, detail, advice)


class Person:
    """Whoever sits at the terminal: the only sensor for a dark LED or a silent speaker."""

    def tell(self, words: str) -> None:
        print(words, file=sys.stderr)

    def confirms(self, question: str) -> bool:
        print(f"{question} [Y/n] ", end="", file=sys.stderr, flush=True)
        return not sys.stdin.readline().strip().lower().startswith("n")


def examine(settings: Settings, person: Person | None) -> list[Finding]:
    if is_referee_running():
        running = Finding("referee", State.OK, "it is running, and makes the tests itself")
        try:
            return [running, *_test(_ask_referee, person)]
        except Unanswered as silence:
            return [silence.finding]
    for_dice = settings.game.thrown_dice
    with Box(settings, lambda event: None, for_dice=for_dice, screen=io.StringIO()) as box:
        own = Status(box)
        try:
            own.tick(_look(box))
        except BadInput as error:
            advice = "Move board.json away, and set up the start position once."
            view = Finding("view", State.FAILED, str(error), advice)
            return [view if f.part == "view" else f for f in _test(own.answer, person)]
        return list(_test(own.answer, person))


def _ask_referee(test: str) -> Report:
    try:
        report = status.ask(test)
    except OSError as error:
        detail = f"it is running, but no question can be left for it: {error.strerror}"
        raise Unanswered(detail, f"Make sure that {home_folder()} can be written.") from error
    if report is None:
        advice = "Try again in a moment, and then: sudo systemctl restart bgref"
        raise Unanswered("it holds the camera and the pins, but does not answer", advice)
    return report


def _look(box: Box) -> Sight | None:
    from companion.perception.perception import Perception  # loading the networks takes a while

    perception = None
    for shot in settled_shots(box):
        perception = perception or Perception(profile_path())
        # Between games it would learn the board anew, and change the stored profile.
        if isinstance(seen := perception.watch(shot.frame, shot.t, between_games=False), Sight):
            return seen
    return None


def _test(ask: Ask, person: Person | None) -> Iterator[Finding]:
    report = ask("")
    wired = len(report.pin_faults) < len(report.pins)
    if person and wired:
        person.tell(
            "Watch the box: a beep, then green, amber, red, Light's and Dark's LEDs, and each die\n"
            "counting to six. The speaker counts to three."
        )
    began = time.monotonic()
    ask("lights")
    if wired:
        time.sleep(max(0, began + TEST_SECONDS - time.monotonic()))
    report = _until(ask, lambda now: not now.speaking and not now.untried, 15)
    yield findings.camera(report)
    yield findings.view(report)
    yield findings.dice(report)

    parts = {finding.part: finding for finding in findings.pins(report)}
    sound = findings.speaker(report)
    if person:
        _question_about_lights(parts, report, person)
        _try_buttons(parts, report, ask, person)
        audible = Part.SPEAKER not in report.faults and report.volume > 0
        if audible and not person.confirms("Did the speaker count to three?"):
            advice = host.sound_cure
            sound = Finding("speaker", State.FAILED, "sound was played, but not heard", advice)
    yield from parts.values()
    yield sound


def _until(ask: Ask, done: Callable[[Report], bool], seconds: float) -> Report:
    deadline = time.monotonic() + seconds
    while not done(report := ask("")) and time.monotonic() < deadline:
        time.sleep(0.2)
    return report


def _working(parts: dict[str, Finding], key: str) -> bool:
    return PIN_PARTS[key] in parts and parts[PIN_PARTS[key]].state is State.OK


def _question_about_lights(parts: dict[str, Finding], report: Report, person: Person) -> None:
    outputs = [key for key in PIN_PARTS if key not in BUTTONS and _working(parts, key)]
    all_well = not outputs or person.confirms("Did every LED that you fitted light, in that order?")
    for key in outputs:
        name, where = PIN_PARTS[key], findings.place(report, key)
        if all_well or person.confirms(f"{name}: was it right, or not fitted?"):
            parts[name] = replace(parts[name], detail=f"{where} was tested")
        else:
            advice = "Check the pin, the resistor and the ground; an LED's long leg faces the Pi."
            parts[name] = Finding(name, State.FAILED, f"{where} was driven, in vain", advice)


def _try_buttons(parts: dict[str, Finding], report: Report, ask: Ask, person: Person) -> None:
    for number, key in enumerate(BUTTONS):
        if not _working(parts, key):
            continue
        name, where = PIN_PARTS[key], findings.place(report, key)
        try:
            ask("buttons")
            person.tell(f"Press the {name}. A game under way will not notice.")
            pressed = _was_pressed(ask, number)
        finally:
            ask("stop")
        if pressed:
            parts[name] = Finding(name, State.OK, f"{where} was pressed")
        else:
            advice = "Wire it between that pin and ground."
            parts[name] = Finding(name, State.FAILED, f"no press came on {where}", advice)


def _was_pressed(ask: Ask, button: int) -> bool:
    waited = _until(ask, lambda now: button in now.test_presses, status.BUTTON_SECONDS - 1)
    return button in waited.test_presses
