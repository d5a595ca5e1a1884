"""Reads the settings file, however an editor saved it, and names what is wrong with it."""

import difflib
import logging
import re
import tomllib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from companion.settings.schema import FORMAT_VERSION, KINDS, GameSettings, Settings
from companion.settings.values import BadValue, Whole, checked, folded, nearest, spelled
from companion.system.errors import BadInput
from companion.system.home import home_folder
from hardware.system import is_appliance
from hardware.wiring import Wiring
from referee.formats.text import decode_text
from referee.rules.variants import VARIANTS

log = logging.getLogger(__name__)

MAX_BYTES = 64 * 1024
MOST_BAD_LINES = 10
# What word processors and web pages put in place of plain quotes and spaces.
TYPOGRAPHY = str.maketrans(
    {0x201C: '"', 0x201D: '"', 0x201E: '"', 0x2018: "'", 0x2019: "'", 0xA0: " ", 0x202F: " "}
    | dict.fromkeys((0xFEFF, 0x200B, 0x1A), "")
)
BARE_VALUE = re.compile(r"""(\s*[\w.-]+\s*=\s*)([^\s"'\[{#][^"'#]*?)(\s*(?:#.*)?)""")
BARE_LIST = re.compile(r"""(\s*[\w.-]+\s*=\s*)\[([^"'#\[\]]+)\](\s*(?:#.*)?)""")
SECTION_OF = {key: section for section, keys in KINDS.items() for key in keys}


def settings_path() -> Path:
    return home_folder() / "settings.toml"


def load_settings(path: Path | None = None) -> Settings:
    """The settings; the defaults if there is no file. Raises `BadInput` for the first mistake.

    The installed box has no screen to complain on, so it logs each mistake and plays on.
    """
    settings, problems = read_settings(path)
    if problems and not is_appliance():
        more = f" (and {len(problems) - 1} more: run bgref doctor)" if problems[1:] else ""
        raise BadInput(problems[0] + more)
    for problem in problems:
        log.warning("%s", problem)
    return settings


def read_settings(path: Path | None = None) -> tuple[Settings, list[str]]:
    """The settings, with the default for each bad one, and one line for each mistake."""
    path = path or settings_path()
    problems: list[str] = []
    try:
        document = _parse(_read_text(path), problems)
        _check_version(document)
    except BadInput as error:
        return Settings(), [f"{path}: {error}"]
    chosen: dict[str, dict[str, Any]] = {section: {} for section in KINDS}
    for section, key, value in _entries(document, problems):
        try:
            if key in chosen[section]:
                raise BadValue("is set twice")
            chosen[section][key] = checked(KINDS[section][key], value)
        except BadValue as error:
            problems.append(f"{section}.{key} = {spelled(value)} {error}")
    defaults = Settings()
    settings = Settings(**{s: replace(getattr(defaults, s), **chosen[s]) for s in KINDS})
    if clashes := list(_clashes(settings.pins)):
        problems += clashes
        settings = replace(settings, pins=defaults.pins)
    if clash := _money_clash(settings.game):
        problems.append(f"game.money = true does not go with {clash}")
        settings = replace(settings, game=replace(settings.game, money=False))
    return settings, [f"{path}: {problem}" for problem in problems]


def _read_text(path: Path) -> str:
    try:
        if path.exists() and not path.is_file():
            raise BadInput("is not a file")
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError):
        return ""
    except OSError as error:
        raise BadInput(f"cannot be read: {error.strerror}") from error
    if len(data) > MAX_BYTES:
        raise BadInput(f"is larger than the limit of {MAX_BYTES // 1024} KB")
    return decode_text(data)


def _parse(text: str, problems: list[str]) -> dict[str, Any]:
    """The file's TOML. A line that cannot be parsed goes to `problems`, and the rest counts."""
    if text.startswith("{\\rtf"):
        raise BadInput("was saved as rich text; save it as plain text")
    lines = [_mended(line) for line in re.split(r"\r*\n|\r", text.rstrip("\0"))]
    while True:
        try:
            return tomllib.loads("\n".join(lines))
        except (ValueError, RecursionError) as error:
            place = re.search(r"at line (\d+)", str(error))
            index = int(place[1]) - 1 if place else "\n".join(lines).rstrip().count("\n")
            problems.append(f"is not valid TOML: {error}: {spelled(lines[index].strip())}")
            if len(problems) > MOST_BAD_LINES:
                raise BadInput(problems[0]) from error
            lines[index] = ""


def _mended(line: str) -> str:
    """Gives a line that is not TOML plain quotes, and quotes round a bare word like True."""
    if _is_toml(line):
        return line
    if line.lstrip().startswith("```"):  # copied along with an example
        return ""
    line = line.translate(TYPOGRAPHY)
    if not _is_toml(line) and (words := BARE_LIST.fullmatch(line)):
        return f"{words[1]}{[word.strip() for word in words[2].split(',')]}{words[3]}"
    bare = None if _is_toml(line) else BARE_VALUE.fullmatch(line)
    return f"{bare[1]}'{bare[2]}'{bare[3]}" if bare else line


def _is_toml(line: str) -> bool:
    try:
        tomllib.loads(line)
    except (ValueError, RecursionError):
        return False
    return True


def _check_version(document: dict[str, Any]) -> None:
    for key in [key for key in document if folded(key) == "version"]:
        value = document.pop(key)
        try:
            version = checked(Whole, value)
        except BadValue as error:
            raise BadInput(f"version = {spelled(value)} {error}") from None
        if version != FORMAT_VERSION:
            advice = "; update bgref" if version > FORMAT_VERSION else ""
            raise BadInput(
                f"has format version {version}, and this bgref reads {FORMAT_VERSION}{advice}"
            )


def _entries(document: dict[str, Any], problems: list[str]) -> Iterator[tuple[str, str, object]]:
    """Each known (section, key, value). The others go to `problems`."""
    for heading, content in document.items():
        section = folded(heading)
        if not isinstance(content, dict):
            problems.append(_unknown(heading, None))
        elif section not in KINDS:
            guess = nearest(section, KINDS)
            problems.append(f"unknown section {spelled(heading)}; the nearest is [{guess}]")
        else:
            for key, value in content.items():
                if folded(key) in KINDS[section]:
                    yield section, folded(key), value
                else:
                    problems.append(_unknown(key, section))


def _unknown(key: str, section: str | None) -> str:
    word = folded(key)
    if word in SECTION_OF:
        return f"{spelled(key)} belongs under [{SECTION_OF[word]}]"
    if word == "version":
        return '"version" belongs at the top, before the first section'
    within = [*KINDS[section]] if section else ["version", *SECTION_OF]
    guess = (
        difflib.get_close_matches(word[:60], within, n=1)
        or difflib.get_close_matches(word[:60], SECTION_OF, n=1)
        or [nearest(word, within)]
    )[0]
    home = SECTION_OF.get(guess)
    where = f" under [{home}]" if home and home != section else ""
    inside = f" in [{section}]" if section else ""
    return f'unknown key {spelled(key)}{inside}; the nearest is "{guess}"{where}'


def _money_clash(game: GameSettings) -> str | None:
    if game.money and game.match:
        return f"game.match = {game.match}; remove one"
    if game.money and (variant := VARIANTS.get(game.variant)) and not variant.has_cube:
        return f"{variant.title}, which has no cube"
    return None


def _clashes(wiring: Wiring) -> Iterator[str]:
    users: dict[int, str] = {}
    for name, pin in wiring.pins().items():
        key = name.split(".")[0]
        if pin in users:
            yield (
                f"pins.{users[pin]} and pins.{key} are both on GPIO {pin}; "
                "move one, or set one to false"
            )
        users[pin] = key
