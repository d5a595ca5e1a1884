"""`play`'s loop on mock pins."""

import random
import shutil
import socket
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest

from companion.game import Act, Console, Tick
from companion.runtime import status
from companion.runtime.live import fair_dice
from companion.runtime.table_start import PlayOptions
from companion.settings.schema import SpeechSettings
from companion.storage import database_path, stored_game, stored_games, warning_picture
from companion.storage.database import open_to_write
from companion.system.errors import BadInput
from hardware.events import Cause, Held, Part, PartDown, PartFailed, PartUp, Spoken
from hardware.wiring import Wiring
from referee.match import Terms
from referee.rules.position import START
from simulation.players import DARK, LIGHT, moved
from simulation.rig import SILENT
from simulation.sketches import SketchPerception, sketch
from simulation.watched import Watched
from tests.hardware.helpers import BRISK, eventually

POINT_MADE = moved(START, LIGHT, "8/5 6/5")
ROLLS = ((5, 3), (3, 1), (6, 2))


def test_a_legal_play_an_illegal_one_and_its_correction():
    perception = SketchPerception()
    with Watched(*ROLLS, perception=perception) as rig:
        rig.begin()
        assert rig.spoken == [
            "Ready.",
            "Light throws a five, Dark a three. Light, press to roll.",
            "Light, three one.",
        ]
        rig.expect_dice((3, 1))
        rig.show(POINT_MADE)
        rig.expect_lamp("green")
        rig.press()
        assert (rig.pin("turn_light").state, rig.pin("turn_dark").state) == (0, 1)
        wrong = moved(POINT_MADE, DARK, "24/18 13/10")
        rig.show(wrong)
        rig.press()
        rig.expect_lamp("red")
        rig.expect_dice((6, 2))
        assert rig.spoken[-1].endswith("is three. You have a two.")
        assert perception.accepted == POINT_MADE
        rig.show(moved(wrong, DARK, "10/11"))
        rig.expect_lamp("green")
    (index,) = stored_game().pictures
    picture = cv2.imdecode(np.frombuffer(warning_picture(1, index), np.uint8), cv2.IMREAD_COLOR)
    assert np.abs(picture.astype(int) - sketch(wrong)).max() < 8


def test_a_roll_is_on_the_disk_before_it_is_shown():
    with Watched(*ROLLS) as rig:
        box, stored_then = rig.table.box, {}
        show = box.show

        def check_and_show(display, **how):
            if display.dice:
                stored_then.setdefault(display.dice, stored_game().game.standing.dice)
            show(display, **how)

        box.show = check_and_show
        rig.begin()
        rig.show(POINT_MADE)
        rig.press()
    assert stored_then == {(3, 1): (3, 1), (6, 2): (6, 2)}


def test_after_a_restart_the_dice_are_lit_again_whatever_the_command_line_asks():
    with Watched(*ROLLS) as rig:
        rig.begin()
    with Watched(options=PlayOptions(terms=Terms(length=5), overrides_saved_game=True)) as rig:
        rig.expect_dice((3, 1))
        assert rig.spoken == ["Welcome back. Light to play three one."]
        rig.show(moved(START, DARK, "13/11"))
        rig.expect_lamp("amber")
    with Watched(options=PlayOptions(terms=Terms(length=5), new_game=True)) as rig:
        rig.show(START)
        rig.press()
    assert [(s.game.is_over, s.game.setup.terms.length) for s in stored_games()] == [
        (True, 0),
        (False, 5),
    ]


def test_two_buttons():
    with Watched(*ROLLS, settings=replace(SILENT, pins=Wiring(second_button=6))) as rig:
        rig.begin()
        rig.show(POINT_MADE)
        rig.press(button="second_button")
        assert (rig.spoken[-1], rig.turn) == ("It is Light's turn.", (LIGHT, (3, 1)))


def test_the_volume_and_language_from_the_menu_last_until_the_settings_change():
    with Watched() as rig:
        rig.ask(Act.VOLUME, number=2)
        rig.ask(Act.LANGUAGE, text="nb")
    with Watched() as rig:
        rig.show(START)
        assert (rig.spoken, rig.table.box.speaker.volume) == (["Klar."], 40)
    with Watched(settings=replace(SILENT, speech=SpeechSettings(volume=55))) as rig:
        assert rig.table.box.speaker.volume == 55


def test_pair_a_phone_says_the_address_and_switch_off_ends_the_loop():
    with Watched() as rig:
        rig.ask(Act.PAIR)
        rig.table.handle.pairing = lambda: ["http://box.local:8080"]
        rig.ask(Act.PAIR)
        rig.ask(Act.SWITCH_OFF)
        rig.thread.join(15)
        assert not rig.thread.is_alive()
    assert rig.spoken == [
        "The page is not running.",
        "On the phone, open box dot local, port 8080. Then tap: pair this phone.",
        "Switching off. The game is kept.",
    ]


@pytest.mark.parametrize(
    ("cause", "words"),
    [
        (Cause.HUNG, "I have lost the camera"),
        (Cause.FROZEN, "picture has frozen"),
        (Cause.MISSING, "I find no camera"),
        (Cause.BUSY, "Another program is using the camera"),
        (Cause.NO_DRIVER, "software does not load"),
    ],
)
def test_a_camera_fault_is_named_the_dice_roll_and_the_board_is_picked_up(cause, words):
    with Watched(*ROLLS) as rig:
        rig.begin()
        rig.table.loop.inbox.post(PartDown(Part.CAMERA, cause, "the detail"))
        rig.press(1.1)
        rig.expect_speech(words)
        rig.expect_lamp("amber")
        assert (rig.turn, rig.snapshot.faults["camera"][1]) == ((DARK, (6, 2)), "the detail")
        rig.table.loop.inbox.post(PartUp(Part.CAMERA))
        board = moved(POINT_MADE, DARK, "24/16")
        rig.show(board)
        rig.press()
        assert (rig.snapshot.game.standing.position, rig.snapshot.faults) == (board, {})


@pytest.mark.slow
def test_a_camera_that_is_unplugged_is_reopened_and_an_unmoved_board_is_read_again(monkeypatch):
    monkeypatch.setattr(
        "hardware.cameras.camera.Patience", lambda: replace(BRISK, frame=20, frozen=20)
    )
    with Watched(*ROLLS) as rig:
        rig.begin()
        rig.show(POINT_MADE)
        rig.camera.shots.put(PartFailed(Cause.MISSING, "unplugged"))
        rig.expect_speech("I find no camera")
        rig.feed(sketch(POINT_MADE))
        rig.expect_lamp("green")
        assert rig.spoken[-1] == "The camera is back."


def test_without_sound_one_line_says_so_and_the_menu_blinks(sound_card):
    (sound_card / "complaint").write_text("no such device")
    with Watched(*ROLLS) as rig:
        eventually(lambda: "speaker" in rig.snapshot.faults)
        rig.begin()
        rig.table.loop.inbox.post(Held())
        rig.settle()
        assert (rig.snapshot.lights.number, rig.turn) == (1, (LIGHT, (3, 1)))
        (sound_card / "complaint").unlink()
        rig.table.loop.inbox.post(Held())
        rig.expect_speech("The sound is back.")


def test_pins_that_fail_are_named_and_a_phone_can_press():
    with Watched(*ROLLS) as rig:
        rig.table.loop.inbox.post(PartDown(Part.PINS, Cause.BUSY, "GPIO busy"))
        rig.show(START)
        assert rig.table.handle.submit(None).result(15).accepted
        assert rig.spoken[0].startswith("The button or the lights are not working.")
        assert rig.snapshot.game is not None


def test_a_damaged_database_is_announced_and_the_dice_still_roll(home):
    home.mkdir()
    database_path().write_text("not a database" * 100)
    with Watched(*ROLLS) as rig:
        rig.begin()
        rig.expect_dice((3, 1))
    assert [words for words in rig.spoken if "damaged" in words] == rig.spoken[:1]
    assert (home / "games-damaged-1.sqlite").read_text() == "not a database" * 100
    assert stored_game().game.standing.dice


def test_a_full_disk_is_announced_and_the_game_is_saved_when_there_is_room(monkeypatch):
    opened = []
    monkeypatch.setattr(
        "companion.storage.store.open_to_write",
        lambda path: opened.append(open_to_write(path)) or opened[-1],
    )
    with Watched(roll=fair_dice) as rig:
        database, chance = opened[-1], random.Random(1)
        database.execute("PRAGMA max_page_count = 1")
        for _ in range(15):
            rig.take_a_turn(chance)
        rig.expect_speech("The disk is full")
        database.execute("PRAGMA max_page_count = 100000")
        rig.t += 6
        rig.expect_speech("being saved again")
        assert stored_game().game == rig.snapshot.game


def fail(*_, **__):
    raise ZeroDivisionError("surprise")


def test_a_callback_that_raises_is_named_and_survived():
    perception = SketchPerception()
    with Watched(*ROLLS, perception=perception, mishaps=1) as rig:
        perception.accept = rig.table.handle.pairing = fail
        rig.begin()
        rig.ask(Act.PAIR)
        assert rig.turn == (LIGHT, (3, 1))
    assert "Something went wrong inside the referee. The game is kept." in rig.spoken


def test_eyes_that_raise_count_as_a_camera_that_is_down():
    perception = SketchPerception()
    with Watched(*ROLLS, perception=perception) as rig:
        rig.begin()
        perception.watch = perception.look_again = fail
        rig.show(POINT_MADE)
        rig.expect_lamp("amber")
        del perception.watch, perception.look_again
        rig.show(POINT_MADE)
        rig.expect_lamp("green")
    assert sum("cannot read the board" in words for words in rig.spoken) == 1


def test_a_fault_in_the_game_itself_keeps_the_game(monkeypatch):
    with Watched(*ROLLS, mishaps=1) as rig:
        rig.begin()
        rig.show(POINT_MADE)
        with monkeypatch.context() as patch:
            patch.setattr(Console, "_press", fail)
            rig.press()
        rig.feed(sketch(POINT_MADE))
        rig.press(1.1)
        assert rig.turn == (DARK, (6, 2))
        assert stored_game().game == rig.snapshot.game


def test_a_second_copy_is_refused_and_the_first_plays_on():
    with Watched(*ROLLS) as rig:
        with pytest.raises(BadInput, match="another bgref"):
            Watched()
        rig.begin()
        assert rig.turn == (LIGHT, (3, 1))


def test_the_loop_feeds_the_watchdog_and_answers_doctor(tmp_path, monkeypatch):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        monkeypatch.chdir(tmp_path)  # a socket's path must be short
        systemd.bind("notify")
        systemd.settimeout(15)
        monkeypatch.setenv("NOTIFY_SOCKET", "notify")
        with Watched() as rig:
            assert b"WATCHDOG=1" in systemd.recv(100)
            rig.show(START)
            assert status.ask(timeout=15).board_read


def test_dice_are_fair():
    rolls = [fair_dice() for _ in range(7200)]
    counts = [rolls.count((a, b)) for a in range(1, 7) for b in range(1, 7)]
    assert (
        sum((count - 200) ** 2 / 200 for count in counts) < 120
    )  # chance exceeds it once in 10^10


def test_a_hold_sounds_the_buzzer_and_opens_the_menu():
    with Watched() as rig:
        rig.pin("button").drive_low()
        rig.expect_speech("Match length.")
        assert rig.pin("buzzer").changed_at
        rig.pin("button").drive_high()
        rig.settle()
        assert rig.snapshot.menu_item.number is None  # the release picked nothing


def test_the_menu_moves_on_only_when_the_speaker_is_done():
    def item_after(seconds):
        rig.t += seconds
        rig.table.loop.inbox.post(Tick(rig.t))
        rig.settle()
        return rig.snapshot.menu_item.act

    with Watched() as rig:
        speaker = rig.table.box.speaker
        speaker.say = lambda text, **how: 7
        rig.table.loop.inbox.post(Held())
        rig.settle()
        assert item_after(5) is Act.MATCH_LENGTH
        rig.table.loop.inbox.post(Spoken(7, heard=True))
        assert (item_after(1), item_after(1)) == (Act.MATCH_LENGTH, Act.MONEY_PLAY)


def test_menu_choices_of_version_1_are_read(home):
    home.mkdir()
    shutil.copy(Path(__file__).with_name("menu-choices-v1.json"), home / "menu-choices.json")
    with Watched() as rig:
        assert (rig.table.box.speaker.language, rig.table.box.speaker.volume) == ("nb", 40)


def test_menu_choices_from_a_newer_version_are_named_and_left_untouched(home, capsys):
    home.mkdir()
    newer = '{"version": 2, "volume": {"chosen": 40, "instead_of": 80}}'
    (home / "menu-choices.json").write_text(newer)
    with Watched() as rig:
        assert rig.table.box.speaker.volume == 80
        rig.ask(Act.VOLUME, number=1)
    assert "menu-choices.json has format version 2" in capsys.readouterr().err
    assert (home / "menu-choices.json").read_text() == newer
