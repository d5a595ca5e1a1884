"""The language files, and the small words that sentences are built from."""

import re
import tomllib
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from babel import Locale

from companion.system.errors import BadInput
from referee.rules.position import BAR, Side

FOLDER = Path(__file__).parent
PLURAL_FORMS = {"zero", "one", "two", "few", "many", "other"}
_QUARTER = 6
_MOVES_IN_A_DOUBLE = 4
_SENTENCE_START = re.compile(r"(?:^|(?<=\. ))\w")
_PLACEHOLDER = re.compile(r"{(\w*)(?::([^{}]*))?}")  # a name, and perhaps a form


@cache
def languages() -> tuple[str, ...]:
    return tuple(sorted(file.stem for file in FOLDER.glob("*.toml")))


@cache
def load(language: str) -> Mapping[str, Any]:
    """A language's phrases by dotted key. Whatever a translation lacks is in English.

    Raises `BadInput` for a file that cannot be read, a placeholder that English does not have,
    or a form that the file does not give.
    """
    path, english = FOLDER / f"{language}.toml", {} if language == "en" else load("en")
    try:
        phrases = dict(_flattened(tomllib.loads(path.read_text("utf-8-sig"))))
    except ValueError as error:
        raise BadInput(f"{path} is not TOML in UTF-8: {error}") from None
    forms = {key.split(".")[1] for key in phrases if key.startswith("forms.")}
    for key in phrases.keys() & english:
        if mistake := _mistake(key, str(phrases[key]), str(english[key]), forms):
            raise BadInput(f"{path}: {key} has {mistake}")
    return {
        **english,
        "language": language,
        "browser-codes": [language],
        "piper-voice": "",
    } | phrases


def _mistake(key: str, phrase: str, english: str, forms: Collection[str]) -> str | None:
    for name, form in _PLACEHOLDER.findall(phrase):
        if name != "count" and f"{{{name}}}" not in english:
            return f"{{{name}}}, which en.toml does not have there"
        if form and key.startswith("page."):
            return f"{{{name}:{form}}}, but the page's words take no forms"
        if form and form not in forms:
            return f"{{{name}:{form}}}, but the file has no [forms.{form}]"
    return None


def _flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in table.items():
        if isinstance(value, dict) and not value.keys() <= PLURAL_FORMS:
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


@cache
def _plural_form(language: str, count: int) -> str:
    return Locale(language.partition("-")[0]).plural_form(count)


class Book:
    """One language's phrases, for one pair of players.

    `names` are light's and dark's; an empty one is said as the colour.
    `landmarks` is for players who do not know the points by their numbers.
    """

    def __init__(
        self, language: str = "en", names: tuple[str, str] = ("", ""), landmarks: bool = False
    ) -> None:
        self.language, self.landmarks = language, landmarks
        self._phrases = load(language)
        self._names = dict(zip(Side, names, strict=True))

    def __contains__(self, key: str) -> bool:
        return key in self._phrases

    def text(self, key: str, /, **words: str) -> str:
        return self._filled(str(self._phrases[key]), words)

    def counted(self, key: str, count: int, /, **words: str) -> str:
        forms: dict[str, str] = self._phrases[key]
        form = forms.get(_plural_form(self.language, count), forms["other"])
        return self._filled(form, {"count": self.number(count), **words})

    def _filled(self, phrase: str, words: Mapping[str, str]) -> str:
        return _PLACEHOLDER.sub(lambda blank: self._in_form(words[blank[1]], blank[2]), phrase)

    def _in_form(self, word: str, form: str | None) -> str:
        """The word in a case or gender; unchanged unless the file's `[forms]` list it."""
        return str(self._phrases.get(f"forms.{form}.{word}", word) if form else word)

    def capital(self, letter: str) -> str:
        return self._in_form(letter, "capital").upper()

    def capitalised(self, text: str) -> str:
        """With a capital letter at the start of each sentence."""
        return _SENTENCE_START.sub(lambda letter: self.capital(letter[0]), text)

    def number(self, number: int) -> str:
        numbers: list[str] = self._phrases["numbers"]
        return numbers[number] if 0 <= number < len(numbers) else str(number)

    def name(self, side: Side) -> str:
        return self._names[side] or self.text(f"words.{side}")

    def listed(self, parts: Sequence[str], separator: str = ", ") -> str:
        if len(parts) < 2:
            return "".join(parts)
        return self.text("words.and", first=separator.join(parts[:-1]), last=parts[-1])

    def roll(self, dice: Sequence[int]) -> str:
        """Such as "five three" or "double fours", unless the language has a name for the roll."""
        high, low = max(dice), min(dice)
        if (named := f"rolls.{high}-{low}") in self:
            return self.text(named)
        if high == low:
            return self.text("words.double", dice=self.faces(high))
        return self.text("words.roll", first=self.number(high), second=self.number(low))

    def faces(self, die: int) -> str:
        """Such as "fours"."""
        return str(self._phrases["dice-of"][die - 1])

    def dice(self, dice: Sequence[int]) -> str:
        """Such as "a five and a three" or "two fours"; all four are "double fours"."""
        if len(dice) == _MOVES_IN_A_DOUBLE:
            return self.roll(dice)
        return self.listed(
            [
                self._phrases["a-die"][die - 1]
                if count == 1
                else self.text("words.several-dice", count=self.number(count), dice=self.faces(die))
                for die, count in Counter(sorted(dice, reverse=True)).items()
            ]
        )

    def checkers(self, side: Side, count: int) -> str:
        return self.counted(f"words.{side}-checkers", count)

    def point(self, side: Side, point: int) -> str:
        """A point in `side`'s numbers, or the bar, in the way that the players prefer."""
        if self.landmarks or not 0 < point < BAR:
            return self.place(side, point)
        return self.text("place.numbered", owner=self.name(side), point=self.number(point))

    def place(self, side: Side, point: int) -> str:
        """A point in `side`'s numbers, or the bar, by its landmarks."""
        if not 0 < point < BAR:
            return self.text("place.bar")
        if point > 2 * _QUARTER:
            side, point = side.opponent, BAR - point
        is_home = point <= _QUARTER
        from_bar = _QUARTER + 1 - point if is_home else point - _QUARTER
        return self.text(
            "place.home" if is_home else "place.outer",
            point=self.text(f"place.from-bar-{from_bar}"),
            owner=self.name(side),
        )
