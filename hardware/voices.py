"""Turns a sentence into sound: the system's voice, espeak-ng, or Piper with a cache."""

import contextlib
import hashlib
import importlib
import io
import logging
import re
import subprocess
import tempfile
import unicodedata
import wave
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from hardware.events import Cause, PartFailed
from hardware.host import host

log = logging.getLogger(__name__)

LONGEST_TEXT = 600
WORDS_PER_MINUTE = 150
CACHE_BYTES = 50_000_000
ESPEAK_VOICES = {"en": "en-us"}  # without its r, "Dark three" is heard as "dot three"
WORD_GAP = "3"  # hundredths of a second; words that run together are misheard more often


@dataclass(frozen=True, slots=True, eq=False)
class Sound:
    samples: NDArray[np.int16]  # mono
    rate: int

    @classmethod
    def from_wav(cls, data: bytes) -> "Sound":
        with wave.open(io.BytesIO(data)) as wav:
            return cls(np.frombuffer(wav.readframes(wav.getnframes()), "<i2"), wav.getframerate())

    @classmethod
    def tone(cls, hertz: float, seconds: float, rate: int = 22050) -> "Sound":
        count = int(seconds * rate)
        swing = np.sin(2 * np.pi * hertz * np.arange(count) / rate) * np.hanning(count)
        return cls((swing * 20000).astype(np.int16), rate)

    @classmethod
    def chime(cls, rate: int = 22050) -> "Sound":
        """Two quiet rising notes that die away, unlike the menu's one loud beep."""
        t = np.arange(int(0.14 * rate)) / rate
        fade = np.minimum(t / 0.01, 1) * (1 - t / 0.14) ** 2
        notes = [np.sin(2 * np.pi * hertz * t) * fade for hertz in (523, 784)]
        return cls((np.concatenate(notes) * 8000).astype(np.int16), rate)

    @property
    def seconds(self) -> float:
        return len(self.samples) / self.rate

    def to_wav(self, gain: float = 1.0) -> bytes:
        data = io.BytesIO()
        with wave.open(data, "wb") as wav:
            wav.setparams((1, 2, self.rate, 0, "NONE", ""))
            wav.writeframes((self.samples * gain).astype("<i2").tobytes())
        return data.getvalue()


class Voice(Protocol):
    def render(self, text: str, language: str) -> Sound:
        """The sound of a sentence. Raises `PartFailed`."""


def plain_words(text: str) -> str:
    """The text without what a synthesiser would obey: [[phonemes]], <tags>, control codes."""
    kept = (" " if unicodedata.category(c)[0] == "C" or c in "[]<>" else c for c in text)
    return re.sub(r"\s+", " ", "".join(kept)).strip()[:LONGEST_TEXT]


class Espeak:
    def __init__(self, words_per_minute: int = WORDS_PER_MINUTE) -> None:
        self._speed = words_per_minute

    def render(self, text: str, language: str) -> Sound:
        # Left to play the sound itself, espeak-ng reports success with no sound device.
        voice = ESPEAK_VOICES.get(language, language)
        command = ["espeak-ng", "-v", voice, "-s", str(self._speed), "-g", WORD_GAP]
        command += ["-b1", "--stdin", "--stdout"]
        return Sound.from_wav(_synthesise(command, text, language))


class SystemVoice:
    """The voice that comes with Windows or macOS, and espeak-ng on Linux."""

    def __init__(self, words_per_minute: int = WORDS_PER_MINUTE) -> None:
        self._speed = words_per_minute

    def render(self, text: str, language: str) -> Sound:
        with tempfile.TemporaryDirectory(prefix="bgref-") as folder:
            wav = Path(folder, "speech.wav")
            if (command := host.speech_command(wav, language, self._speed)) is None:
                return Espeak(self._speed).render(text, language)
            _synthesise(command, text, language, folder)
            if not wav.exists():
                raise PartFailed(Cause.BROKEN, f"{command[0]} made no sound")
            sound = Sound.from_wav(wav.read_bytes())
        return sound if sound.seconds else Sound.tone(0, 0.05)  # players refuse an empty file


def _synthesise(command: list[str], text: str, language: str, folder: str | None = None) -> bytes:
    """The standard output of a program that reads the text."""
    words, program = (plain_words(text) or ".").encode() + b"\n", command[0]
    try:
        done = subprocess.run(
            command, input=words, capture_output=True, timeout=10, check=False, cwd=folder
        )
    except FileNotFoundError as error:
        raise PartFailed(Cause.NO_DRIVER, f"{program} is not installed") from error
    except subprocess.TimeoutExpired as error:
        raise PartFailed(Cause.HUNG, f"{program} does not answer") from error
    if done.returncode or not (done.stdout or folder):
        said = done.stderr.decode(errors="replace")
        raise PartFailed(Cause.BROKEN, f"{program} cannot speak {language!r}: {said}")
    return done.stdout


def load_piper(model: Path) -> Any:
    return importlib.import_module("piper").PiperVoice.load(str(model))


class Piper:
    """Speaks the languages that have a model, and leaves the rest, or a failure, to `fallback`.

    Piper is slow on a Pi, so each sentence is rendered once and kept in `cache`, by `write`.
    """

    def __init__(
        self,
        models: Mapping[str, Path],
        cache: Path,
        fallback: Voice,
        write: Callable[[Path, bytes], object] = Path.write_bytes,
    ) -> None:
        self._write = write
        self._models = dict(models)
        self._cache = cache
        self._fallback = fallback
        self._loaded: dict[Path, Any] = {}

    def render(self, text: str, language: str) -> Sound:
        if model := self._models.get(language):
            try:
                return self._render_with(model, text)
            except Exception as error:
                log.warning("Piper failed, so the plainer voice speaks: %s", PartFailed.of(error))
                del self._models[language]
        return self._fallback.render(text, language)

    def _render_with(self, model: Path, text: str) -> Sound:
        """Raises whatever Piper does."""
        sentences = re.split(r"(?<=[.!?]) ", plain_words(text))
        sounds = [self._sentence(model, s) for s in sentences if any(map(str.isalnum, s))]
        if not sounds:
            return Sound.tone(0, 0.05)
        pause = np.zeros(sounds[0].rate // 5, np.int16)
        pieces = [piece for sound in sounds for piece in (sound.samples, pause)]
        return Sound(np.concatenate(pieces[:-1]), sounds[0].rate)

    def _sentence(self, model: Path, sentence: str) -> Sound:
        key = f"{model}\n{model.stat().st_mtime_ns}\n{sentence}"
        kept = self._cache / f"{hashlib.sha256(key.encode()).hexdigest()[:32]}.wav"
        with contextlib.suppress(OSError, EOFError, ValueError, wave.Error):
            return Sound.from_wav(kept.read_bytes())
        if model not in self._loaded:
            self._loaded[model] = load_piper(model)
        data = io.BytesIO()
        with wave.open(data, "wb") as wav:
            self._loaded[model].synthesize_wav(sentence, wav)
        with contextlib.suppress(OSError):  # a full disk only makes it slower
            self._keep(kept, data.getvalue())
        return Sound.from_wav(data.getvalue())

    def _keep(self, path: Path, data: bytes) -> None:
        self._cache.mkdir(parents=True, exist_ok=True)
        size = len(data)
        for old in sorted(self._cache.iterdir(), key=lambda file: -file.stat().st_mtime):
            size += old.stat().st_size
            if size > CACHE_BYTES:
                old.unlink()
        self._write(path, data)
