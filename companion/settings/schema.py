"""Every setting, with its kind and its default. A class is a section of the file, a field a key.

`install/settings.toml` names every key, and a test holds the two together.
"""

from dataclasses import dataclass, field, fields
from typing import Annotated, Any, get_type_hints

from companion.settings import values
from companion.settings.values import Flag, Text, Whole, between, one_of
from hardware.system import is_appliance
from hardware.voices import WORDS_PER_MINUTE
from hardware.wiring import Wiring
from referee.match.assistance import Coaching, Level
from referee.match.terms import LARGEST_RESERVE, LONGEST_DELAY, MOST_AUTOMATIC_DOUBLES, Opening
from referee.rules.position import Side
from referee.rules.variants import VARIANTS

FORMAT_VERSION = 1


@dataclass(frozen=True, slots=True)
class GameSettings:
    variant: Annotated[str, one_of("auto", *VARIANTS)] = "auto"  # "auto" goes by the set-up
    opening: Annotated[str, one_of(*Opening)] = "auto"
    names: values.Names = ("", "")  # light's and dark's; an empty one is the colour
    match: values.MatchLength = 0  # the points to play to; 0 for single games or money play
    money: Flag = False
    crawford: Flag = True
    cubeless: Flag = False
    jacoby: Flag = False
    beavers: Flag = False
    raccoons: Flag = False
    automatic_doubles: Annotated[Whole, between(0, MOST_AUTOMATIC_DOUBLES)] = 0
    own_dice: Flag = False  # the players enter their rolls on the page
    thrown_dice: Flag = False  # the camera reads the players' dice, and nobody presses
    dice_on_checkers: Flag = False  # a thrown die that lies flat on a checker is valid
    practice: Flag = False  # a match in which the players may have aids
    record_only: Flag = False  # only the director's page has the verdicts
    clock: Flag = False
    clock_delay: Annotated[Whole, between(0, LONGEST_DELAY)] = 12  # each turn's free seconds
    clock_reserve: Annotated[Whole, between(1, LARGEST_RESERVE)] = 120  # seconds for each point
    # Acey-Deucey's house rules.
    bear_off_as_backgammon: Flag = False
    never_lose_bonus: Flag = False
    enter_all_first: Flag = False
    one_point_win: Flag = False
    no_hit_and_run: Flag = False  # Tavla's


@dataclass(frozen=True, slots=True)
class CoachSettings:
    opponent: Annotated[str, one_of("off", *Level)] = "off"
    box_plays: Annotated[str, one_of(*Side)] = "dark"
    help: Annotated[str, one_of(*Coaching)] = "off"


@dataclass(frozen=True, slots=True)
class SpeechSettings:
    language: values.Language = "en"
    volume: Annotated[Whole, between(0, 100)] = 80
    landmarks: Flag = False  # name places by landmarks from the first telling on
    tones_only: Flag = False  # speak only to warn, or when asked
    voice: Annotated[str, one_of("auto", "espeak", "piper")] = "auto"  # Piper, once it is fetched
    words_per_minute: Annotated[Whole, between(80, 300)] = WORDS_PER_MINUTE
    device: Text = "auto"
    piper_models: values.FilesByLanguage = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class CameraSettings:
    source: values.Camera = "auto"
    focus_cm: Annotated[Whole, between(10, 300)] = 65
    mains_hz: values.Mains = 50


@dataclass(frozen=True, slots=True)
class StorageSettings:
    pictures_mb: Annotated[Whole, between(0, 100_000)] = 200


@dataclass(frozen=True, slots=True)
class PageSettings:
    enabled: Flag = True
    host: Text = field(default_factory=lambda: "0.0.0.0" if is_appliance() else "127.0.0.1")
    port: Annotated[Whole, between(1, 65535)] = 8080


@dataclass(frozen=True, slots=True)
class Settings:
    game: GameSettings = field(default_factory=GameSettings)
    coach: CoachSettings = field(default_factory=CoachSettings)
    speech: SpeechSettings = field(default_factory=SpeechSettings)
    camera: CameraSettings = field(default_factory=CameraSettings)
    pins: Wiring = field(default_factory=Wiring)
    storage: StorageSettings = field(default_factory=StorageSettings)
    page: PageSettings = field(default_factory=PageSettings)


KINDS: dict[str, dict[str, Any]] = {
    section: get_type_hints(keys, include_extras=True)
    for section, keys in get_type_hints(Settings).items()
}
"""By section and key: the type that a value is checked as."""

KINDS["pins"] = {part.name: values.OptionalPin for part in fields(Wiring)}
KINDS["pins"] |= {"button": values.Pin, "die_1": values.DiePins, "die_2": values.DiePins}
