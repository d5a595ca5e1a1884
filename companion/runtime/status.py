"""How `bgref doctor` and `bgref report` question a running referee.

Doctor leaves a question in the home folder, and the loop answers it with the status file. Nothing
is written unless somebody asks, so the card is not worn. It is no route of the page, since doctor
must work when the page is off, cannot get its port, or has a key that doctor lacks.
"""

import contextlib
import json
import secrets
import time
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from companion.perception.contract import Sight
from companion.runtime.box import Box
from companion.runtime.recent_play import RecentPlay
from companion.system.errors import BadInput
from companion.system.files import write_atomically
from companion.system.home import home_folder

FORMAT_VERSION = 1
QUESTION, ANSWER = "status-question.json", "status.json"
LOOK_EVERY = 0.25
BUTTON_SECONDS = 15.0
TEST_WORDS = "1, 2, 3."  # the same in every language


@dataclass(frozen=True, slots=True)
class Report:
    """The state of the box's parts. A fault is [cause, detail]."""

    faults: dict[str, list[str]] = field(default_factory=dict)  # by part
    untried: list[str] = field(default_factory=list)  # parts that have neither worked nor failed
    pins: dict[str, int] = field(default_factory=dict)  # as the running referee has them
    pin_faults: dict[str, list[str]] = field(default_factory=dict)
    buttons_down: list[str] = field(default_factory=list)
    test_presses: list[int] = field(default_factory=list)
    volume: int = 0
    speaking: bool = False
    frame_size: list[int] | None = None  # None until the view has come to rest
    board_read: bool = False
    advice: list[str] = field(default_factory=list)
    corners: list[list[float]] | None = None  # of the board in the frame
    for_dice: bool = False  # the frames are the larger ones for thrown dice
    saved: str = ""  # the file that `bgref report` asked for
    refusal: str = ""  # or why there is none


class Status:
    """Answers doctor's questions, inside the running referee."""

    def __init__(self, box: Box, recent: RecentPlay | None = None) -> None:
        self._box, self._recent = box, recent
        self._home = home_folder()
        self._next_look = 0.0
        self._sight: Sight | None = None
        self._answered = _read(self._home / QUESTION).get("id")  # one left by an earlier run

    def tick(self, sight: Sight | None = None) -> None:
        """Answers any question, and feeds systemd's watchdog. It never raises.

        Call it on every turn of the loop, at least twice a second, with the latest `Sight`.
        """
        self._box.watchdog.beat()
        self._sight = sight or self._sight
        if time.monotonic() < self._next_look:
            return
        self._next_look = time.monotonic() + LOOK_EVERY
        question = _read(self._home / QUESTION)
        if question.get("version") != FORMAT_VERSION or question.get("id") == self._answered:
            return
        self._answered = question.get("id")
        report = self.answer(str(question.get("test", "")))
        if question.get("test") == "report" and self._recent:
            try:
                report = replace(report, saved=str(self._recent.save(str(question.get("said")))))
            except BadInput as error:
                report = replace(report, refusal=str(error))
        with contextlib.suppress(OSError):
            _write(self._home / ANSWER, {"id": self._answered, "report": asdict(report)})

    def answer(self, test: str = "") -> Report:
        """Reports after starting a test: "lights" (with sound), "buttons", "stop", or none."""
        box, sight = self._box, self._sight
        if test == "buttons":
            box.test_presses.clear()
            box.divert_presses(BUTTON_SECONDS)
        elif test == "lights":
            box.lights.self_test()
            box.speaker.say(TEST_WORDS)
        elif test == "stop":
            box.divert_presses(0)
        pins = box.pins.wiring.pins()
        return Report(
            faults={fault.part: [fault.cause, fault.detail] for fault in box.faults},
            untried=[part for part, health in box.health.items() if not health.known.is_set()],
            pins=pins,
            pin_faults={name: [f.cause, f.detail] for name, f in box.pins.failures.items()},
            buttons_down=[name for name in pins if "button" in name and box.pins.is_down(name)],
            test_presses=sorted(box.test_presses),
            volume=box.speaker.volume,
            speaking=not box.speaker.wait(0),
            frame_size=[sight.frame.shape[1], sight.frame.shape[0]] if sight else None,
            board_read=sight is not None and sight.evidence is not None,
            advice=list(sight.advice) if sight else [],
            corners=[[*corner] for corner in sight.outline] if sight and sight.outline else None,
            for_dice=box.for_dice,
        )


def ask(test: str = "", *, said: str = "", timeout: float = 5.0) -> Report | None:
    """Asks the running referee. None if it does not answer. Raises `OSError` on a full disk."""
    home, ticket = home_folder(), secrets.token_hex(8)
    _write(home / QUESTION, {"id": ticket, "test": test, "said": said})
    try:
        deadline = time.monotonic() + timeout
        while time.monotonic() < deadline:
            answer = _read(home / ANSWER)
            if answer.get("id") == ticket:
                if answer.get("version") != FORMAT_VERSION:
                    raise BadInput("the running referee is another version; restart it")
                return Report(**answer["report"])
            time.sleep(0.05)
        return None
    finally:
        (home / QUESTION).unlink(missing_ok=True)


def _read(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            content = json.loads(file.read(65536))
    except (OSError, ValueError, RecursionError):
        return {}
    return content if isinstance(content, dict) else {}


def _write(path: Path, content: dict[str, Any]) -> None:
    write_atomically(path, json.dumps({"version": FORMAT_VERSION} | content).encode())
