"""Chooses the voice that speaks, and fetches Piper's."""

import importlib
import socket
import tempfile
from pathlib import Path

from companion.settings import Settings
from companion.speech.book import languages, load
from companion.system.errors import BadInput
from companion.system.files import write_atomically
from companion.system.home import home_folder
from hardware.voices import Espeak, Piper, SystemVoice, Voice, load_piper

# From rhasspy/piper-voices on Hugging Face, about 63 MB each.
PIPER_VOICES = {code: voice for code in languages() if (voice := load(code)["piper-voice"])}
INSTALL_PIPER = "on the box: sudo install/install.sh --piper; elsewhere: pip install piper-tts"
_STALLED_SECONDS = 30


def voice_of(settings: Settings) -> Voice:
    speech = settings.speech
    plain = (Espeak if speech.voice == "espeak" else SystemVoice)(speech.words_per_minute)
    if uses_piper(settings):
        cache = home_folder() / "speech-cache"
        return Piper(piper_models(settings), cache, plain, write_atomically)
    return plain


def uses_piper(settings: Settings) -> bool:
    if settings.speech.voice == "auto":
        return any(_fetched(language).is_file() for language in PIPER_VOICES)
    return settings.speech.voice == "piper"


def piper_models(settings: Settings) -> dict[str, Path]:
    """By language: the settings' own, whose paths start in the home folder, or a fetched one."""
    models = {language: _fetched(language) for language in PIPER_VOICES}
    models = {language: model for language, model in models.items() if model.is_file()}
    for language, model in settings.speech.piper_models.items():
        models[language] = home_folder() / Path(model).expanduser()
    return models


def fetch_voice(language: str) -> Path:
    """Downloads it unless it is there. It is kept only once Piper has loaded it."""
    try:
        download_voice = importlib.import_module("piper.download_voices").download_voice
    except ImportError as error:
        raise BadInput(f"Piper is not installed ({INSTALL_PIPER})") from error
    name, model = PIPER_VOICES[language], _fetched(language)
    if model.is_file():
        return model
    model.parent.mkdir(parents=True, exist_ok=True)
    usual_timeout = socket.getdefaulttimeout()
    with tempfile.TemporaryDirectory(dir=model.parent) as scratch:
        try:
            socket.setdefaulttimeout(_STALLED_SECONDS)  # Piper's downloader sets none
            download_voice(name, Path(scratch))
            load_piper(Path(scratch, model.name))
        except Exception as error:
            raise BadInput(f"the voice {name} could not be fetched: {error}") from error
        finally:
            socket.setdefaulttimeout(usual_timeout)
        for file in f"{model.name}.json", model.name:  # the model last, as it marks the voice whole
            write_atomically(model.with_name(file), Path(scratch, file).read_bytes())
    return model


def _fetched(language: str) -> Path:
    return home_folder() / "voices" / f"{PIPER_VOICES[language]}.onnx"
