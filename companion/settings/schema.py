"""Every setting, with its default and its check. One class is one section of the file."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Literal

from companion.settings import values
from companion.settings.values import Check, between, flag, one_of, text
from companion.speech import languages
from hardware.system import is_appliance
from hardware.voices import WORDS_PER_MINUTE
from hardware.wiring import Wiring
from referee.match.assistance import Coaching, Level
from referee.match.terms import LARGEST_RESERVE, LONGEST_DELAY
from referee.rules.variants import VARIANTS

FORMAT_VERSION = 1


@dataclass(frozen=True, slots=True)
class GameSettings:
    # "auto" goes by the set-up: the start position is backgammon, an empty board Acey-Deucey.
    variant: str = "auto"
    # "play": the two opening dice are the first play. "reroll": the starter rolls both dice.
    # "auto": "play" in a match, else "reroll".
    opening: Literal["auto", "play", "reroll"] = "auto"
    names: tuple[str, str] = ("", "")  # light's and dark's; an empty one is the colour
    match: int = 0  # the points to play to; 0 for single games or money play
    money: bool = False
    crawford: bool = True
    jacoby: bool = False
    own_dice: bool = False  # the players enter their rolls on the page
    thrown_dice: bool = False  # the camera reads the players' dice, and nobody presses
    clock: bool = False
    clock_delay: int = 12  # each turn's free seconds
    clock_reserve: int = 120  # seconds for each point of the match
    bear_off_as_backgammon: bool = False  # Acey-Deucey house rule
    never_lose_bonus: bool = False  # Acey-Deucey house rule: keep the double and the extra roll
    enter_all_first: bool = False  # Acey-Deucey house rule
    one_point_win: bool = False  # Acey-Deucey house rule


@dataclass(frozen=True, slots=True)
class CoachSettings:
    opponent: str = "off"  # or the level at which the box plays
    box_plays: str = "dark"
    help: str = "off"  # or "hints" or "tutor"; a match between two people needs their word too


@dataclass(frozen=True, slots=True)
class SpeechSettings:
    language: str = "en"
    volume: int = 80
    landmarks: bool = False  # name places by landmarks from the first telling on
    tones_only: bool = False  # speak only to warn, or when asked
    voice: Literal["auto", "espeak", "piper"] = "auto"  # "auto": Piper, once it is fetched
    words_per_minute: int = WORDS_PER_MINUTE
    device: str = "auto"
    piper_models: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class CameraSettings:
    source: str = "auto"
    focus_cm: int = 65
    mains_hz: int = 50


@dataclass(frozen=True, slots=True)
class StorageSettings:
    pictures_mb: int = 200


@dataclass(frozen=True, slots=True)
class PageSettings:
    enabled: bool = True
    host: str = field(default_factory=lambda: "0.0.0.0" if is_appliance() else "127.0.0.1")
    port: int = 8080


@dataclass(frozen=True, slots=True)
class Settings:
    game: GameSettings = field(default_factory=GameSettings)
    coach: CoachSettings = field(default_factory=CoachSettings)
    speech: SpeechSettings = field(default_factory=SpeechSettings)
    camera: CameraSettings = field(default_factory=CameraSettings)
    pins: Wiring = field(default_factory=Wiring)
    storage: StorageSettings = field(default_factory=StorageSettings)
    page: PageSettings = field(default_factory=PageSettings)


CHECKS: dict[str, dict[str, Check]] = {
    "game": {
        "variant": one_of(("auto", *VARIANTS)),
        "opening": one_of(("auto", "play", "reroll")),
        "names": values.names,
        "match": values.match_length,
        "money": flag,
        "crawford": flag,
        "jacoby": flag,
        "own_dice": flag,
        "thrown_dice": flag,
        "clock": flag,
        "clock_delay": between(0, LONGEST_DELAY),
        "clock_reserve": between(1, LARGEST_RESERVE),
        "bear_off_as_backgammon": flag,
        "never_lose_bonus": flag,
        "enter_all_first": flag,
        "one_point_win": flag,
    },
    "coach": {
        "opponent": one_of(("off", *(level.value for level in Level))),
        "box_plays": one_of(("light", "dark")),
        "help": one_of(tuple(coaching.value for coaching in Coaching)),
    },
    "speech": {
        "language": values.language(languages),
        "volume": between(0, 100),
        "landmarks": flag,
        "tones_only": flag,
        "voice": one_of(("auto", "espeak", "piper")),
        "words_per_minute": between(80, 300),
        "device": text,
        "piper_models": values.paths_by_language,
    },
    "camera": {"source": values.camera, "focus_cm": between(10, 300), "mains_hz": values.mains},
    "pins": {
        **{part.name: values.optional_pin for part in fields(Wiring)},
        "button": values.pin,
        "die_1": values.die_pins,
        "die_2": values.die_pins,
    },
    "storage": {"pictures_mb": between(0, 100_000)},
    "page": {"enabled": flag, "host": text, "port": between(1, 65535)},
}
