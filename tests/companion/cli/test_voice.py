import sys
import types
from urllib.error import URLError

import pytest

from companion.cli.doctor import software
from companion.cli.main import main
from companion.settings import load_settings
from companion.speech.voice import PIPER_VOICES, voice_of


@pytest.fixture
def hub(monkeypatch):
    """What Piper's downloader gets for each voice: its content, or an error."""
    voices = dict.fromkeys(PIPER_VOICES.values(), "whole")

    def download_voice(voice, download_dir, force_redownload=False):
        (download_dir / f"{voice}.onnx").write_text(str(voices[voice]))
        if isinstance(voices[voice], Exception):
            raise voices[voice]
        (download_dir / f"{voice}.onnx.json").write_text("{}")

    class PiperVoice:
        @classmethod
        def load(cls, path):
            with open(path) as model, open(f"{path}.json"):  # noqa: PTH123
                if model.read() != "whole":
                    raise RuntimeError("Protobuf parsing failed")
            return cls()

        def synthesize_wav(self, text, wav):
            wav.setparams((1, 2, 16000, 0, "NONE", ""))
            wav.writeframes(bytes(2000))

    downloads = types.SimpleNamespace(download_voice=download_voice)
    monkeypatch.setitem(sys.modules, "piper", types.SimpleNamespace(PiperVoice=PiperVoice))
    monkeypatch.setitem(sys.modules, "piper.download_voices", downloads)
    return voices


def piper_speaks(language):
    return voice_of(load_settings()).render("Hei", language).rate == 16000


def test_a_fetched_voice_speaks_with_no_setting_unless_espeak_is_chosen(hub, home):
    assert not piper_speaks("en")
    assert main(["voice"]) == 0
    assert piper_speaks("en")
    assert piper_speaks("nb")
    assert "Piper loads" in software.voice(load_settings())[0].detail
    (home / "settings.toml").write_text("speech.voice = 'espeak'")
    assert not piper_speaks("en")


@pytest.mark.parametrize("download", ["half", URLError("no network")])
def test_a_failed_download_leaves_nothing_and_can_be_tried_again(hub, home, capsys, download):
    hub["en_US-ljspeech-medium"] = download
    assert main(["voice"]) == 2
    assert "ljspeech-medium could not be fetched" in capsys.readouterr().err
    kept = sorted(file.name[:2] for file in (home / "voices").iterdir())
    assert kept == sorted(["de", "el", "es", "fr", "no", "tr"] * 2)
    hub["en_US-ljspeech-medium"] = "whole"
    assert main(["voice", "--language", "en"]) == 0
    assert piper_speaks("en")


def test_without_piper_it_says_how_to_get_it(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "piper.download_voices", None)
    assert main(["voice"]) == 2
    assert capsys.readouterr().err.count("install.sh --piper") == 1
