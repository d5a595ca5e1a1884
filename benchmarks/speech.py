"""Can the English sentences be understood? espeak-ng speaks them, and Whisper writes them down.

    pip install torch transformers
    python -m benchmarks.speech

Whisper hears each sentence alone, with no hint that it is about backgammon.
"""

import argparse
import importlib
import re

import numpy as np
from numpy.typing import NDArray

from companion.phrases.book import Book, capitalised
from hardware.voices import WORDS_PER_MINUTE, Espeak, Sound, Voice
from referee.rules.position import Side

WHISPER_RATE = 16_000
PLAIN = (
    "fault.larger-die fault.too-many-moves fault.backwards fault.blocked fault.bar-first "
    "fault.hit-not-barred fault.early-bear-off advice.too-dark advice.aim-left cue.set-up "
    "cue.no-move cue.waiting cue.differs-offer menu.let-stand box.camera-down"
)
# Spellings that no ear can tell apart.
SAME = {
    "dye": "die",
    "bare": "bear",
    "to": "two",
    "too": "two",
    "for": "four",
    "chequer": "checker",
}


def sentences() -> list[str]:
    book = Book("en")
    light, dark = book.name(Side.LIGHT), book.name(Side.DARK)
    score = {"light": light, "dark": dark, "light_number": "five", "dark_number": "three"}
    filled = [
        book.text("cue.opening", **score),
        book.text("cue.score", **score),
        book.text("cue.rolled", player=light, roll=book.roll((6, 1))),
        book.text("cue.rolled", player=dark, roll=book.roll((4, 4))),
        book.text("cue.to-play", player=dark, roll=book.roll((5, 2))),
        book.text("brief.dice-unused", player=light, dice=book.dice([3])),
        book.text("fault.wrong-distance", pips="four", dice=book.dice([5, 3])),
        book.text(
            "fault.move-back",
            checker=book.counted("words.the-dark-checker", 1),
            source=book.place(Side.DARK, 5),
            target=book.place(Side.DARK, 13),
        ),
        book.text("cue.unsure", spot=book.place(Side.LIGHT, 6)),
        book.text(
            "cue.won",
            player=dark,
            level=book.text("words.level-2"),
            points=book.counted("words.points", 2),
        ),
    ]
    return [capitalised(sentence) for sentence in (*filled, *map(book.text, PLAIN.split()))]


def words_of(text: str) -> list[str]:
    book = Book("en")
    spelled = re.sub(r"\d", lambda digit: f" {book.number(int(digit[0]))} ", text.lower())
    words = re.findall(r"[a-z]+", spelled.replace("'", "").replace("setup", "set up"))
    return [SAME.get(word, word) for word in words]


def word_errors(said: list[str], heard: list[str]) -> int:
    row = list(range(len(heard) + 1))
    for count, word in enumerate(said, 1):
        above, row = row, [count]
        for index, other in enumerate(heard):
            row.append(min(above[index] + (word != other), above[index + 1] + 1, row[-1] + 1))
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
    args = parser.parse_args()
    measure(Espeak(args.words_per_minute), sentences()[: args.first], args.model, args.accent)


if __name__ == "__main__":
    main()
