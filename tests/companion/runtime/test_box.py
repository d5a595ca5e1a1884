import io
import json
import threading

import pytest

from companion.runtime import status
from companion.runtime.box import Box
from companion.runtime.status import Status
from companion.settings import Settings
from companion.settings.schema import CameraSettings
from companion.system.errors import BadInput
from hardware.cameras.picamera import PiCamera
from hardware.events import FrameReady, PartDown, Pressed, Spoken
from hardware.lights import Display, Lamp
from hardware.voices import Sound
from tests.companion.box_fixtures import *  # noqa: F403
from tests.hardware.helpers import eventually, press


def open_box(posted, **options):
    return Box(Settings(), posted, **{"source": PiCamera, "screen": io.StringIO()} | options)


def test_every_part_reports_to_one_callback_and_closing_leaves_nothing(factory, rig, posted):
    before = set(threading.enumerate())
    with open_box(posted, screen=(screen := io.StringIO())) as box:
        box.show(Display(Lamp.GREEN, 0, (1, 1)))
        press(factory.pin(5))
        posted.expect(Pressed)
        posted.expect(FrameReady)
        posted.expect(Spoken, ticket=box.say("Ready."))
        assert factory.pin(17).state == 1
    assert screen.getvalue() == "[GREEN]  turn: light  dice: 1 1\nReady.\n"
    assert not rig.opened[0].is_open
    assert set(threading.enumerate()) <= before


def test_with_no_part_working_each_is_named_once_and_nothing_raises(
    rig, posted, sound_card, no_pins
):
    rig.connected = False
    (sound_card / "complaint").write_text("no card")
    with open_box(posted) as box:
        box.show(Display(Lamp.RED), tumble=True)
        box.beep()
        posted.expect(Spoken, ticket=box.say("Hello"), heard=False)
        posted.expect(PartDown, part="camera")
    assert sorted(fault.part for fault in posted.of(PartDown)) == ["camera", "pins", "speaker"]


def test_the_camera_changes_to_the_size_for_dice_without_a_fault(factory, rig, posted):
    with Box(Settings(camera=CameraSettings("pi")), posted, screen=io.StringIO()) as box:
        assert eventually(box.camera.take).frame.shape[0] == 900
        box.see_dice(True)
        box.see_dice(True)
        eventually(lambda: (shot := box.camera.take()) and shot.frame.shape[0] == 1296)
    assert len(rig.opened) == 2
    assert not posted.of(PartDown, part="camera")


def test_the_chime_is_short_and_soft(factory, rig, posted, sound_card):
    with open_box(posted) as box:
        box.speaker.health.known.wait(15)
        box.chime()
        assert box.speaker.wait(15)
    played = Sound.from_wav((sound_card / "played.wav").read_bytes())
    assert 0.2 < played.seconds < 0.4
    assert 2000 < played.samples.max() < 8000


def test_a_second_copy_is_refused_and_disturbs_nothing(factory, rig, posted):
    with open_box(posted) as first:
        first.show(Display(Lamp.GREEN))
        with pytest.raises(BadInput, match="already using the camera and the pins"):
            open_box(posted)
        assert factory.pin(17).state == 1
    open_box(posted).close()


def test_a_home_that_cannot_be_made_does_not_stop_the_box(factory, rig, posted, home, monkeypatch):
    (home / "file").touch()
    monkeypatch.setenv("BGREF_HOME", str(home / "file" / "home"))
    with open_box(posted) as box:
        Status(box).tick()
        press(factory.pin(5))
    assert posted.of(Pressed)


@pytest.mark.parametrize("question", [None, "{", "[]", '{"version": 2, "id": "x"}'])
def test_no_status_is_written_unless_doctor_asks(factory, rig, posted, home, question):
    with open_box(posted) as box:
        desk = Status(box)
        if question:
            (home / status.QUESTION).write_text(question)
        desk.tick()
    assert not (home / status.ANSWER).exists()


def test_a_question_of_version_1_is_answered(factory, rig, posted, home):
    with open_box(posted) as box:
        desk = Status(box)
        (home / status.QUESTION).write_text('{"version": 1, "id": "x", "test": ""}')
        desk.tick()
    answer = json.loads((home / status.ANSWER).read_text())
    assert (answer["version"], answer["id"], answer["report"]["pins"]["button"]) == (1, "x", 5)
