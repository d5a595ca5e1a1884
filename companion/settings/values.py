"""The kinds of value that settings have. Pydantic parses each, and `checked` words any mistake."""

import difflib
import json
import re
import unicodedata
from collections.abc import Collection
from functools import cache
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, PlainValidator, TypeAdapter, ValidationError

from companion.speech import language_code, languages
from hardware.cameras.sources import NAMES, OTHER_CHOICES, is_device_or_address, without_passwords
from hardware.wiring import DIE_GROUPS, HEADER_PIN
from referee.match.terms import LONGEST_MATCH, LONGEST_NAME

_YES, _NO = ("true", "yes", "on"), ("false", "no", "off")
_adapter = cache(TypeAdapter)


class BadValue(Exception):
    """The message completes "KEY = VALUE ..." and says what would be valid."""


def checked(kind: Any, value: object) -> Any:
    """The value as this annotated type. Raises `BadValue`."""
    try:
        return _adapter(kind).validate_python(value)
    except ValidationError as error:
        fault = error.errors()[0]
    if fault["type"].startswith("bool"):
        guess = "true" if nearest(folded(str(value)), _YES + _NO) in _YES else "false"
        raise BadValue(f"is neither true nor false; the nearest is {guess}")
    if fault["type"] == "int_from_float":
        raise BadValue(f"has a fraction; the nearest whole number is {round(fault['input'])}")
    if fault["type"].startswith("dict"):
        raise BadValue('must name a file for each language, as in { en = "voice.onnx" }')
    raise BadValue("must be a whole number")


def spelled(value: object) -> str:
    """A value as it would stand in the file, kept short."""
    text = without_passwords(json.dumps(value, ensure_ascii=False, default=str))
    text = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)
    return text if len(text) <= 60 else text[:57] + "..."


def folded(word: str) -> str:
    return "_".join(unicodedata.normalize("NFKC", word).casefold().replace("-", " ").split())


def nearest(word: str, valid: Collection[str]) -> str:
    return difflib.get_close_matches(word[:60], valid, n=1, cutoff=0)[0]


def one_of(*choices: str) -> PlainValidator:
    return PlainValidator(lambda value: _choice(value, choices))


def between(low: int, high: int) -> AfterValidator:
    def check(number: int) -> int:
        if number != (closest := min(max(number, low), high)):
            raise BadValue(f"is not between {low} and {high}; the nearest is {closest}")
        return number

    return AfterValidator(check)


def camera(value: object) -> str:
    word = str(value).strip()
    if word.isprintable() and is_device_or_address(word):
        return word
    try:
        return _choice(value, NAMES)
    except BadValue as error:
        raise BadValue(f"{error} ({OTHER_CHOICES} will also do)") from None


def _choice(value: object, choices: Collection[str]) -> str:
    valid, word = {folded(choice): str(choice) for choice in choices}, folded(str(value))
    if word not in valid:
        guess = valid[nearest(word, valid)]
        raise BadValue(f'is not one of {", ".join(choices)}; the nearest is "{guess}"')
    return valid[word]


def _text(value: object) -> str:
    if not isinstance(value, str) or not value.strip() or not value.isprintable():
        raise BadValue("must be one line of text in quotes")
    return value.strip()


def _language(value: object) -> str:
    return _choice(language_code(str(value)), languages())


def _names(value: object) -> tuple[str, str]:
    """Two names, as a list or as "Ann, Bo". An empty list leaves the colours."""
    given = re.split(",|&| (?:and|og|vs?[.]?) ", value) if isinstance(value, str) else value
    if given in ([], [""]):
        return "", ""
    if not (isinstance(given, list) and [type(name) for name in given] == [str, str]):
        raise BadValue('must be light\'s name and dark\'s, as in ["Ann", "Bo"]')
    light, dark = (unicodedata.normalize("NFC", " ".join(name.split())) for name in given)
    if max(len(light), len(dark)) > LONGEST_NAME or not (light + dark).isprintable():
        raise BadValue(f"has a name that is not at most {LONGEST_NAME} printable characters")
    return light, dark


def _mains(number: int) -> int:
    if number not in (50, 60):
        raise BadValue(f"is neither 50 nor 60; the nearest is {50 if number < 55 else 60}")
    return number


def _pin(value: object) -> int:
    if _is_absent(value):
        raise BadValue("must be a GPIO number: this pin cannot be left out")
    number: int = checked(Whole, re.sub(r"(?i)^\s*(GPIO|BCM)", "", str(value)))
    if number not in HEADER_PIN:
        closest = min(HEADER_PIN, key=lambda valid: abs(valid - number))
        gpio = next((gpio for gpio, place in HEADER_PIN.items() if place == number), None)
        hint = f" (header pin {number} is GPIO {gpio})" if gpio else ""
        raise BadValue(f"is not a GPIO number from 2 to 27; the nearest is {closest}{hint}")
    return number


def _die_pins(value: object) -> tuple[int, ...] | None:
    if _is_absent(value):
        return None
    if not isinstance(value, list) or len(value) != len(DIE_GROUPS):
        raise BadValue("must be four GPIO numbers, as in [13, 16, 25, 26], or false")
    return tuple(map(_pin, value))


def _is_absent(value: object) -> bool:
    return value == [] or folded(str(value)) in (*_NO, "none", "")


Flag = Annotated[bool, BeforeValidator(lambda value: folded(str(value)))]
Whole = Annotated[int, BeforeValidator(lambda value: None if isinstance(value, bool) else value)]
Text = Annotated[str, PlainValidator(_text)]
Language = Annotated[str, PlainValidator(_language)]
Names = Annotated[tuple[str, str], PlainValidator(_names)]
MatchLength = Annotated[
    Whole,
    BeforeValidator(lambda value: 0 if _is_absent(value) else value),
    between(0, LONGEST_MATCH),
]
Camera = Annotated[str, PlainValidator(camera)]
Mains = Annotated[Whole, AfterValidator(_mains)]
FilesByLanguage = dict[Annotated[str, AfterValidator(lambda code: code.strip().lower())], Text]
Pin = Annotated[int, PlainValidator(_pin)]
OptionalPin = Annotated[int | None, PlainValidator(lambda v: None if _is_absent(v) else _pin(v))]
DiePins = Annotated[tuple[int, ...] | None, PlainValidator(_die_pins)]
