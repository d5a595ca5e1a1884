import contextlib
import io
import json
import shutil
import sys
import threading
import types

import gpiozero
import numpy as np
import pytest

from calibration.framing import Advice
from companion.cli.doctor import examine, findings, software
from companion.cli.main import main
from companion.perception.contract import Sight
from companion.runtime import status
from companion.runtime.box import Box
from companion.runtime.status import Report, Status
from companion.settings import load_settings
from companion.system.lock import claim_home
from hardware.events import Cause, Part, Pressed
from tests.hardware.helpers import press

pytestmark = pytest.mark.skipif(not shutil.which("espeak-ng"), reason="espeak-ng is absent")

READ = Sight(0, np.zeros((900, 1600, 3), np.uint8), evidence=object())


@pytest.fixture(autouse=True)
def _brisk(home, monkeypatch):
    (home / "settings.toml").write_text("camera.source = 'pi'")
    monkeypatch.setattr("companion.perception.shots.SETTLING_SECONDS", 0)
    monkeypatch.setattr(examine, "TEST_SECONDS", 0)
    monkeypatch.setattr(status, "LOOK_EVERY", 0)
    monkeypatch.setattr(software.Engine, "plays", lambda *_, **__: ())


@pytest.fixture
def perception(monkeypatch):
    class Perception:
        sight = READ

        def __init__(self, profile_path):
            pass

        def watch(self, frame, t, *, between_games):
            assert not between_games, "that would change the stored profile"
            return self.sight

    module = types.SimpleNamespace(Perception=Perception)
    monkeypatch.setitem(sys.modules, "companion.perception.perception", module)
    return Perception


@pytest.fixture
def doctor(capsys):
    def run():
        code = main(["doctor", "--json"])
        answer = json.loads(capsys.readouterr().out)
        failed = {c["part"]: c for c in answer["checks"] if c["state"] == "failed"}
        assert (code, answer["ok"]) == ((1, False) if failed else (0, True))
        assert all(check["advice"] for check in failed.values())
        return failed, {check["part"]: check for check in answer["checks"]}

    return run


@contextlib.contextmanager
def running_referee(post):
    stop = threading.Event()

    def loop():
        while not stop.wait(0.01):
            desk.tick(READ)

    with Box(load_settings(), post, screen=io.StringIO()) as box:
        desk = Status(box)
        thread = threading.Thread(target=loop)
        thread.start()
        try:
            yield box
        finally:
            stop.set()
            thread.join()


def test_with_no_hardware_each_missing_part_is_named(rig, no_pins, sound_card, capsys):
    rig.connected = False
    (sound_card / "complaint").write_text("no card")
    assert main(["doctor"]) == 1
    report = capsys.readouterr().out
    assert report.splitlines()[-1] == "Failed: camera, speaker."
    assert "unchecked button, LEDs   they need a Raspberry Pi" in report


def test_a_sound_box_passes(factory, rig, perception, doctor, sound_card):
    failed, checks = doctor()
    assert not failed
    assert {"camera", "view", "button", "red LED", "speaker", "storage"} <= checks.keys()
    assert (sound_card / "played.wav").stat().st_size > 20_000
    assert not rig.opened[0].is_open


def test_the_real_eyes_say_when_there_is_no_board(factory, rig, doctor, home):
    failed, _ = doctor()
    assert list(failed) == ["view"]
    assert "no board" in failed["view"]["detail"]
    assert not (home / "board.json").exists()


def test_a_damaged_profile_fails_the_view_alone(factory, rig, doctor, home):
    (home / "board.json").write_text("{")
    failed, _ = doctor()
    assert list(failed) == ["view"]
    assert "board.json" in failed["view"]["detail"]


def test_a_poor_view_and_a_busy_pin_get_their_cures(factory, rig, perception, doctor):
    perception.sight = Sight(0, READ.frame, None, (Advice.TOO_DARK, Advice.MOVE_AWAY))
    with gpiozero.LED(9):
        failed, _ = doctor()
    assert list(failed) == ["view", "die 2"]
    assert failed["view"]["advice"] == "Switch on a lamp. Raise the camera."
    assert "SPI" in failed["die 2"]["advice"]


@pytest.mark.parametrize(
    ("width", "for_dice", "state", "advice"),
    [
        (900, True, "ok", None),
        (480, True, "ok", "Lower the camera"),
        (330, True, "failed", "Lower the camera"),
        (330, False, "unchecked", "With thrown dice"),
    ],
)
def test_dice_that_are_too_small_are_named_with_the_cure(
    factory, rig, posted, width, for_dice, state, advice
):
    outline = (0, 0), (width, 0), (width, 0.8 * width), (0, 0.8 * width)
    with Box(load_settings(), posted, for_dice=for_dice, screen=io.StringIO()) as box:
        desk = Status(box)
        desk.tick(Sight(0, READ.frame, None, (), outline))
        found = findings.dice(desk.answer())
    assert (found.state, found.advice and found.advice[:16]) == (state, advice)
    assert f"about {0.36 * width / 13:.0f} pixels" in found.detail


def test_every_cause_and_every_advice_has_a_cure():
    for part in Part:
        assert all(findings.failed("x", part, [cause, "y"]).advice for cause in Cause)
    for advice in Advice:
        assert findings.view(Report(frame_size=[4, 3], advice=[advice])).advice


def test_it_works_through_a_referee_that_holds_the_camera_and_the_pins(
    factory, rig, posted, doctor, sound_card
):
    with running_referee(posted):
        failed, checks = doctor()
        assert not failed
        assert "1600x900" in checks["camera"]["detail"]
        assert len(rig.opened) == 1
        assert (sound_card / "played.wav").stat().st_size > 20_000

        factory.pin(5).drive_low()
        (sound_card / "complaint").write_text("Device or resource busy")
        assert list(doctor()[0]) == ["button", "speaker"]


def test_a_referee_that_does_not_answer_is_named(doctor, monkeypatch):
    monkeypatch.setitem(status.ask.__kwdefaults__, "timeout", 0.1)
    with claim_home("in use"):
        assert "does not answer" in doctor()[0]["referee"]["detail"]


class Tester(examine.Person):
    __test__ = False

    def __init__(self, button, denied=()):
        self.button, self.denied = button, denied

    def tell(self, words):
        if words.startswith("Press") and self.button:
            press(self.button)

    def confirms(self, question):
        return not any(word in question for word in self.denied)


def test_a_test_press_never_reaches_the_game_but_the_next_does(factory, rig, posted):
    with running_referee(posted):
        found = examine.examine(load_settings(), Tester(factory.pin(5)))
        assert "was pressed" in next(f.detail for f in found if f.part == "button")
        assert not posted.of(Pressed)
        press(factory.pin(5))
        assert posted.of(Pressed)


def test_what_only_a_person_can_notice_fails_too(factory, rig, perception, monkeypatch):
    monkeypatch.setattr(status, "BUTTON_SECONDS", 1)
    found = examine.examine(load_settings(), Tester(None, ("every LED", "amber", "speaker")))
    assert [f.part for f in found if f.state == "failed"] == ["button", "amber LED", "speaker"]


def test_settings_the_voice_and_a_damaged_database_are_named(
    factory, rig, perception, doctor, home
):
    (home / "settings.toml").write_text("camera.source='pi'\nspeech.voice='piper'\npage.prot=1")
    (home / "games.sqlite").write_bytes(b"not a database" * 100)
    failed, _ = doctor()
    assert list(failed) == ["settings", "voice", "storage"]
    assert '"port"' in failed["settings"]["detail"]
    assert (home / "games.sqlite").read_bytes() == b"not a database" * 100


def test_a_nearly_full_disk_fails(monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: types.SimpleNamespace(free=9_000_000))
    assert "only 9 MB" in software.storage().detail
