import shutil
import sys
import threading
import types
from contextlib import closing

import numpy as np
import pytest

from hardware import speaker as driver
from hardware import voices
from hardware.events import Cause, PartDown, PartFailed, PartUp, Spoken
from hardware.speaker import Speaker, sound_device
from hardware.voices import Espeak, Piper, Sound
from tests.hardware.helpers import eventually

needs_espeak = pytest.mark.skipif(not shutil.which("espeak-ng"), reason="espeak-ng is absent")


class Hum:
    def __init__(self):
        self.rendered, self.go = [], threading.Event()
        self.go.set()

    def render(self, text, language):
        if text:
            self.rendered.append((text, language))
            self.go.wait()
        return Sound(np.full(100, 10_000, np.int16), 22050)


def test_sentences_are_played_in_order_at_the_volume_on_the_device(sound_card, posted):
    voice = Hum()
    with closing(Speaker(voice, posted, volume=50, device="plughw:CARD=X")) as speaker:
        first = speaker.say("one")
        speaker.language = "nb"
        second = speaker.say("to")
        third = speaker.say("drei", language="de")
        assert speaker.wait(15)
    assert posted.events == [Spoken(first, True), Spoken(second, True), Spoken(third, True)]
    assert voice.rendered == [("one", "en"), ("to", "nb"), ("drei", "de")]
    assert Sound.from_wav((sound_card / "played.wav").read_bytes()).samples.max() == 2500
    assert "--device=plughw:CARD=X" in (sound_card / "arguments").read_text()


def test_a_newer_sentence_cuts_the_present_one_short_and_drops_the_waiting(sound_card, posted):
    voice = Hum()
    with closing(Speaker(voice, posted)) as speaker:
        assert speaker.health.known.wait(15)
        (sound_card / "slow").touch()
        speaker.say("long")
        speaker.say("waiting")
        eventually((sound_card / "started").exists)
        (sound_card / "slow").unlink()
        speaker.say("news", interrupt=True)
        assert speaker.wait(15)
    assert posted.events == [Spoken(1, False), Spoken(2, False), Spoken(3, True)]
    assert [text for text, _ in voice.rendered] == ["long", "news"]


def test_a_sentence_that_waited_too_long_is_dropped(sound_card, posted, monkeypatch):
    voice, clock = Hum(), types.SimpleNamespace(monotonic=lambda: 0)
    monkeypatch.setattr(driver, "time", clock)
    voice.go.clear()
    with closing(Speaker(voice, posted)) as speaker:
        speaker.say("slow")
        speaker.say("stale")
        eventually(lambda: voice.rendered)
        clock.monotonic = lambda: 60
        voice.go.set()
        assert speaker.wait(15)
    assert posted.events == [Spoken(1, True), Spoken(2, False)]


def test_a_flood_never_blocks_and_every_ticket_comes_back_once(sound_card, posted):
    voice = Hum()
    voice.go.clear()
    with closing(Speaker(voice, posted)) as speaker:
        tickets = [speaker.say("word") for _ in range(100)]
        voice.go.set()
        assert speaker.wait(15)
    assert sorted(event.ticket for event in posted.events) == tickets
    assert len(voice.rendered) <= driver.MOST_WAITING + 1


@pytest.mark.parametrize(
    ("complaint", "cause"),
    [
        ("No such file or directory", Cause.MISSING),
        ("Device or resource busy", Cause.BUSY),
        ("Permission denied", Cause.DENIED),
    ],
)
def test_no_sound_is_named_once_and_picked_up_unasked(sound_card, posted, complaint, cause):
    (sound_card / "complaint").write_text(f"ALSA lib noise\naplay: audio open error: {complaint}")
    with closing(Speaker(Hum(), posted, retry=0.02)) as speaker:
        assert complaint in posted.expect(PartDown, cause=cause).detail
        assert not posted.expect(Spoken, ticket=speaker.say("lost")).heard
        assert not speaker.audible
        assert len(posted.of(PartDown)) == 1
        (sound_card / "complaint").unlink()
        posted.expect(PartUp)
        assert speaker.audible


def test_a_sound_device_that_hangs_is_given_up_on(sound_card, posted, monkeypatch):
    monkeypatch.setattr(driver, "PLAYING_SLACK", 0.1)
    (sound_card / "slow").touch()
    with closing(Speaker(Hum(), posted)):
        posted.expect(PartDown, cause=Cause.HUNG)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have no aplay")
@pytest.mark.parametrize(("voice", "program"), [(Hum(), "aplay"), (Espeak(), "espeak-ng")])
def test_a_missing_program_is_named(posted, monkeypatch, tmp_path, voice, program):
    monkeypatch.setenv("PATH", str(tmp_path))
    with closing(Speaker(voice, posted)):
        assert program in posted.expect(PartDown, cause=Cause.NO_DRIVER).detail


def test_a_pi_prefers_a_usb_speaker_to_hdmi_and_to_a_webcams_microphone(tmp_path, monkeypatch):
    (tmp_path / "cards").write_text(
        " 0 [vc4hdmi0       ]: vc4-hdmi - vc4-hdmi-0\n                      vc4-hdmi-0\n"
        " 1 [Headphones     ]: bcm2835_headpho - bcm2835 Headphones\n"
        " 2 [C920           ]: USB-Audio - HD Pro Webcam C920\n"
        " 3 [UACDemoV10     ]: USB-Audio - UACDemoV1.0\n"
    )
    for stream in "card0/pcm0p", "card1/pcm0p", "card2/pcm0c", "card3/pcm0p":
        (tmp_path / stream).mkdir(parents=True)
    monkeypatch.setattr(driver, "ALSA", tmp_path)
    monkeypatch.setattr(driver, "on_raspberry_pi", lambda: True)
    assert sound_device("auto") == "plughw:CARD=UACDemoV10"
    (tmp_path / "card3/pcm0p").rmdir()
    assert sound_device("auto") == "plughw:CARD=Headphones"


@needs_espeak
@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Light to play", "en"),
        ("Mørk må slå", "nb"),
        ("Weiß würfelt", "de"),
        ("Άσπρα: εξάρες", "el"),
        ("Aún tienes un dos", "es"),
        ("À Noir de lancer", "fr"),
        ("Siyah, şeş beş", "tr"),
    ],
)
def test_espeak_speaks_each_language(text, language):
    sound = Espeak().render(text, language)
    assert 0.5 < sound.seconds < 3
    assert sound.samples.max() > 5000


@needs_espeak
@pytest.mark.parametrize(
    ("text", "words"), [("[[hello]] there", "hello there"), ("a \x01200S b", "a 200S b")]
)
def test_a_name_is_never_markup(text, words):
    assert np.array_equal(Espeak().render(text, "en").samples, Espeak().render(words, "en").samples)


@needs_espeak
def test_a_name_is_never_an_option():
    assert Espeak().render("--version", "en").samples.max() > 5000


@needs_espeak
def test_a_language_without_a_voice_is_named():
    with pytest.raises(PartFailed, match="cannot speak 'zz'"):
        Espeak().render("hello", "zz")


@pytest.fixture
def piper(tmp_path, monkeypatch):
    class PiperVoice:
        spoken = []  # noqa: RUF012

        @classmethod
        def load(cls, path):
            return cls()

        def synthesize_wav(self, text, wav):
            self.spoken.append(text)
            wav.setparams((1, 2, 16000, 0, "NONE", ""))
            wav.writeframes(bytes(2000))

    monkeypatch.setitem(sys.modules, "piper", types.SimpleNamespace(PiperVoice=PiperVoice))
    (tmp_path / "voice.onnx").touch()
    return Piper({"en": tmp_path / "voice.onnx"}, tmp_path / "cache", Hum()), PiperVoice.spoken


def test_piper_renders_each_sentence_once_and_its_cache_is_capped(piper, tmp_path, monkeypatch):
    voice, spoken = piper
    monkeypatch.setattr(voices, "CACHE_BYTES", 7000)
    voice.render("Light. Three and one.", "en")
    voice.render("Dark. Three and one.", "en")
    assert spoken == ["Light.", "Three and one.", "Dark."]
    voice.render("A. B. C. D.", "en")
    assert len(list((tmp_path / "cache").iterdir())) == 3


def test_espeak_speaks_where_piper_cannot(piper, tmp_path, caplog):
    voice, _ = piper
    assert voice.render("Hei", "nb").rate == 22050
    (tmp_path / "voice.onnx").unlink()
    assert voice.render("Hello", "en").rate == voice.render("Again", "en").rate == 22050
    assert caplog.text.count("Piper failed") == 1
