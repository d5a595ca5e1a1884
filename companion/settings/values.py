"""Checks of one value each. A check answers the value to use, or raises `BadValue`."""

import difflib
import json
import math
import re
import unicodedata
from collections.abc import Callable, Collection, Mapping

from hardware.wiring import DIE_GROUPS, HEADER_PIN
from referee.match.terms import LONGEST_MATCH, LONGEST_NAME

Check = Callable[[object], object]

YES, NO = ("true", "yes", "on"), ("false", "no", "off")
LANGUAGES = {"english": "en", "no": "nb", "norsk": "nb", "norwegian": "nb", "bokmål": "nb"}


class BadValue(Exception):
    """The message completes "KEY = VALUE ..." and says what would be valid."""


def spelled(value: object) -> str:
    """As it would stand in the file, kept short."""
    text = json.dumps(value, ensure_ascii=False, default=str)
    text = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)
    return text if len(text) <= 60 else text[:57] + "..."


def folded(word: str) -> str:
    return "_".join(unicodedata.normalize("NFKC", word).casefold().replace("-", " ").split())


def nearest(word: str, valid: Collection[str]) -> str:
    return difflib.get_close_matches(word[:60], valid, n=1, cutoff=0)[0]


def flag(value: object) -> bool:
    word = folded(str(value))
    if word not in (*YES, *NO, "0", "1"):
        guess = "true" if nearest(word, YES + NO) in YES else "false"
        raise BadValue(f"is neither true nor false; the nearest is {guess}")
    return word in (*YES, "1")


def text(value: object) -> str:
    if not isinstance(value, str) or not value.strip() or not value.isprintable():
        raise BadValue("must be one line of text in quotes")
    return value.strip()


def one_of(choices: Callable[[], Collection[str]] | Collection[str]) -> Check:
    def check(value: object) -> str:
        valid = {folded(c): c for c in (choices() if callable(choices) else choices)}
        word = folded(str(value))
        if word not in valid:
            others = ", ".join(valid.values())
            raise BadValue(
                f'is not one of {others}; the nearest is "{valid[nearest(word, valid)]}"'
            )
        return valid[word]

    return check


def language(known: Callable[[], Collection[str]]) -> Check:
    def check(value: object) -> object:
        word = folded(str(value))
        plain = word.split("_")[0]  # as in nb_NO
        return one_of(known)(word if word in map(folded, known()) else LANGUAGES.get(plain, plain))

    return check


def whole(value: object, wanted: str) -> int:
    try:
        if isinstance(value, int | float | str) and not isinstance(value, bool):
            number = float(value)
            if number.is_integer():
                return int(number)
            if math.isfinite(number):
                raise BadValue(f"must be {wanted}; the nearest whole number is {round(number)}")
    except (ValueError, OverflowError):
        pass
    raise BadValue(f"must be {wanted}")


def between(low: int, high: int) -> Check:
    def check(value: object) -> int:
        number = whole(value, f"a whole number from {low} to {high}")
        if not low <= number <= high:
            closest = min(max(number, low), high)
            raise BadValue(f"is not between {low} and {high}; the nearest is {closest}")
        return number

    return check


def names(value: object) -> tuple[str, str]:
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


def match_length(value: object) -> object:
    return 0 if _absent(value) else between(0, LONGEST_MATCH)(value)


def mains(value: object) -> int:
    number = whole(value, "50 or 60")
    if number not in (50, 60):
        raise BadValue(f"is neither 50 nor 60; the nearest is {50 if number < 55 else 60}")
    return number


def camera(value: object) -> str:
    word = str(value).strip()
    if word.isprintable() and (word.isdecimal() or word.startswith("/")):
        return word
    try:
        return str(one_of(("auto", "pi", "usb"))(value))
    except BadValue as error:
        raise BadValue(f"{error} (a webcam's number or path will also do)") from None


def paths_by_language(value: object) -> Mapping[str, str]:
    if not isinstance(value, dict):
        raise BadValue('must name a file for each language, as in { en = "voice.onnx" }')
    return {language.strip().lower(): text(path) for language, path in value.items()}


def pin(value: object) -> int:
    if _absent(value):
        raise BadValue("must be a GPIO number: this pin cannot be left out")
    if isinstance(value, str):
        value = value.strip().upper().removeprefix("GPIO").removeprefix("BCM")
    number = whole(value, "a GPIO number from 2 to 27")
    if number not in HEADER_PIN:
        closest = min(HEADER_PIN, key=lambda valid: abs(valid - number))
        hint = "".join(
            f" (header pin {h} is GPIO {g})" for g, h in HEADER_PIN.items() if h == number
        )
        raise BadValue(f"is not a GPIO number from 2 to 27; the nearest is {closest}{hint}")
    return number


def optional_pin(value: object) -> int | None:
    return None if _absent(value) else pin(value)


def die_pins(value: object) -> tuple[int, ...] | None:
    if _absent(value):
        return None
    if not isinstance(value, list) or len(value) != len(DIE_GROUPS):
        raise BadValue("must be four GPIO numbers, as in [13, 16, 25, 26], or false")
    return tuple(map(pin, value))


def _absent(value: object) -> bool:
    return value == [] or folded(str(value)) in (*NO, "none", "")
