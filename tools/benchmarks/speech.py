"""Can the English sentences be understood? A voice speaks them, and Whisper writes them down.

    pip install torch transformers
    python -m benchmarks.speech [--piper MODEL.onnx]

Whisper hears each sentence alone, with no hint that it is about backgammon.
"""

import argparse
import importlib
import re
import tempfile
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from companion.game import Cue, Say
from companion.speech import Book, first_telling, second_telling, word
from hardware.voices import WORDS_PER_MINUTE, Espeak, Piper, Sound, Voice, load_piper
from referee import BACKGAMMON, Position, Ruling, Side, Spot, Step, apply_steps, judge
from referee.rules.position import BAR, START, Dice

LIGHT, DARK = Side
WHISPER_RATE = 16_000
PLAIN = "advice.too-dark cue.set-up cue.no-move cue.differs-offer menu.pair box.camera-down"
# Spellings that no ear can tell apart.
SAME = {
    "dye": "die",
    "bare": "bear",
    "to": "two",
    "too": "two",
    "for": "four",
    "chequer": "checker",
}


def _ruling(side: Side, dice: Dice, play: str, own: dict[int, int] | None = None) -> Ruling:
    before = START if own is None else Position.of(own, {6: 15})
    steps = [Step(int(source), int(target)) for source, target in re.findall(r"(\d+)/(\d+)", play)]
    return judge(BACKGAMMON, before, side, dice, apply_steps(before, side, steps))


def sentences() -> list[str]:
    rulings = [
        _ruling(DARK, (3, 1), "13/9 6/5"),
        _ruling(LIGHT, (6, 6), "24/13"),
        _ruling(DARK, (5, 3), "8/2 6/3"),
        _ruling(LIGHT, (3, 1), "8/5"),
        _ruling(DARK, (5, 2), "24/19 13/11"),
        _ruling(LIGHT, (3, 1), "13/16 6/5"),
        _ruling(DARK, (2, 2), "13/11 " * 5),
        _ruling(LIGHT, (3, 1), "8/5", {25: 1, 8: 2}),
        _ruling(LIGHT, (5, 1), "5/0", {9: 1, 5: 2}),
    ]
    announcements = [
        Say(Cue.OPENING, {"light": LIGHT, "dark": DARK, "light_die": 5, "dark_die": 3}),
        Say(Cue.STARTS, {"player": LIGHT, "roll": (5, 3)}),
        Say(Cue.SCORE, {"player": DARK, "more": 3, "fewer": 1}),
        Say(Cue.ROLLED, {"player": LIGHT, "roll": (6, 1)}),
        Say(Cue.ROLLED, {"player": DARK, "roll": (4, 4)}),
        Say(Cue.DOUBLED, {"player": DARK, "opponent": LIGHT, "cube": 4}),
        Say(Cue.UNSURE, {"spot": Spot(LIGHT, 6)}),
        Say(Cue.WON_GAMMON, {"player": DARK, "level": 2, "points": 2}),
    ]
    spoken = [*map(first_telling, rulings), second_telling(rulings[0]), *map(word, announcements)]
    return [*spoken, *map(Book().text, PLAIN.split())]


def words_of(text: str) -> list[str]:
    book = Book("en")

    def spelled(digits: re.Match[str]) -> str:
        """A number that is no point is read as dice."""
        numbers = [int(digits[0])] if int(digits[0]) < BAR else map(int, digits[0])
        return f" {' '.join(map(book.number, numbers))} "

    text = re.sub(r"\d+", spelled, text.lower())
    words = re.findall(r"[a-z]+", text.replace("'", "").replace("setup", "set up"))
    return [SAME.get(each, each) for each in words]


def word_errors(said: list[str], heard: list[str]) -> int:
    row = list(range(len(heard) + 1))
    for count, spoken in enumerate(said, 1):
        above, row = row, [count]
        for index, other in enumerate(heard):
            row.append(min(above[index] + (spoken != other), above[index + 1] + 1, row[-1] + 1))
    return row[-1]


def resampled(sound: Sound) -> NDArray[np.float32]:
    length = round(sound.seconds * WHISPER_RATE)
    wave = np.fft.irfft(np.fft.rfft(sound.samples / 32768), length) * WHISPER_RATE / sound.rate
    return np.pad(wave, WHISPER_RATE // 4).astype(np.float32)


def measure(voice: Voice, texts: list[str], model_name: str, language: str = "en") -> None:
    importlib.import_module("torch").set_num_threads(1)
    transformers = importlib.import_module("transformers")
    transformers.logging.set_verbosity_error()
    processor = transformers.WhisperProcessor.from_pretrained(model_name)
    model = transformers.WhisperForConditionalGeneration.from_pretrained(model_name)
    errors = []
    for text in texts:
        wave = resampled(voice.render(text, language))
        features = processor(wave, sampling_rate=WHISPER_RATE, return_tensors="pt").input_features
        tokens = model.generate(features, language="en", task="transcribe", max_new_tokens=48)
        heard = processor.batch_decode(tokens, skip_special_tokens=True)[0].strip()
        errors.append(word_errors(words_of(text), words_of(heard)))
        if errors[-1]:
            print(f"said:  {text}\nheard: {heard}", flush=True)
    total = sum(len(words_of(text)) for text in texts)
    print(
        f"{errors.count(0)} of {len(texts)} sentences word for word; "
        f"{sum(errors)} errors in {total} words ({sum(errors) / total:.1%})"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Whisper listens to the English sentences.")
    parser.add_argument("--model", default="openai/whisper-base", help="a name or a folder")
    parser.add_argument("--words-per-minute", type=int, default=WORDS_PER_MINUTE)
    parser.add_argument("--accent", default="en", help="an espeak-ng voice, such as en-gb")
    parser.add_argument("--first", type=int, help="only so many sentences")
    parser.add_argument("--piper", type=Path, metavar="MODEL", help="instead of espeak-ng")
    args = parser.parse_args()
    voice: Voice = Espeak(args.words_per_minute)
    with tempfile.TemporaryDirectory() as cache:
        if args.piper:
            load_piper(args.piper)  # a failure must not pass for espeak-ng's figure
            voice = Piper({args.accent: args.piper}, Path(cache), voice)
        measure(voice, sentences()[: args.first], args.model, args.accent)


if __name__ == "__main__":
    main()
