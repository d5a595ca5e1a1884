"""A film's `events.jsonl`: what the players did, as the game's inputs."""

import codecs
import io
import json
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from companion.errors import BadInput
from companion.storage.codec import UNREADABLE, setup_from_json, standing_from_json
from referee.errors import RefereeError
from referee.formats.json_values import dice_from_json, position_from_json
from referee.game import Act, Action, Asked, Begin, Camera, Phase, Press, Setup, Standing, Tick
from referee.rules.position import Dice, Position, Side
from referee.rules.possible import check_possible
from referee.rules.variants import ACEY_DEUCEY, Variant, variant_named

FORMAT_VERSION = 1
PATIENCE = 6.0  # seconds of film for which a press waits for a clear view
MAX_LINE = 65_536
MAX_BYTES = 10_000_000
_LATEST = 1e7  # seconds
_BETWEEN_EVENTS = re.compile(r"(?:[\s,\[\]\ufeff\x00\x1a]|(?:#|//|```)[^\n]*)*")
_TYPOGRAPHY = str.maketrans("\u201c\u201d\u201e\u00a0", '""" ')


@dataclass(frozen=True, slots=True)
class FilmEvent:
    t: float
    input: Begin | Press | Asked | Camera | Tick
    position: Position | None = None  # of a start: what `start.jpg` shows, if not the usual one
    patience: float = PATIENCE


def read_events(path: Path) -> list[FilmEvent]:
    """The whole file is checked before any of it is used. A title above the events is skipped."""
    try:
        with path.open("rb") as file, _decoded(file) as decoded:
            text = decoded.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from error
    if len(text) > MAX_BYTES:
        raise BadInput(f"{path} is past the limit of {MAX_BYTES // 1_000_000} MB")
    text = text if '"event"' in text.lower() else text.translate(_TYPOGRAPHY)
    parser, events, line, counted = _Parser(), [], 1, 0
    first = re.search(r"^[ \t\[\ufeff]*\{", text, re.MULTILINE)
    if first is None or '"event"' in text[: first.start()].lower():
        first = re.match("", text)
    index = first.start() if first else 0
    while (index := _skip(text, index)) < len(text):
        line, counted = line + text.count("\n", counted, index), index
        event, index = parser.parse(text, index, f"{path}, line {line}")
        events.append(event)
    if not events:
        raise BadInput(f"{path} holds no events")
    return events


def stream_events(stream: io.BufferedReader) -> Iterator[FilmEvent]:
    """One for each line, and nothing is read until the next is asked for."""
    text, parser = _decoded(stream), _Parser()
    for number, line in enumerate(iter(lambda: text.readline(MAX_LINE + 1), ""), 1):
        where = f"standard input, line {number}"
        if len(line) > MAX_LINE:
            raise BadInput(f"{where} is past the limit of {MAX_LINE} characters")
        if (index := _skip(line, 0)) < len(line):
            event, end = parser.parse(line, index, where)
            if _skip(line, end) < len(line):
                raise BadInput(f"{where}: there is more than one event on the line")
            yield event


def _skip(text: str, index: int) -> int:
    gap = _BETWEEN_EVENTS.match(text, index)
    return gap.end() if gap else index


def _decoded(stream: io.BufferedReader) -> io.TextIOWrapper:
    head, encoding = stream.peek(4)[:4], "utf-8"
    if head.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encoding = "utf-32"
    elif head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif b"\0" in head[:2]:
        encoding = "utf-16-be" if head[0] == 0 else "utf-16-le"
    return io.TextIOWrapper(stream, encoding, errors="replace")


class _Parser:
    def __init__(self) -> None:
        self._variant: Variant = ACEY_DEUCEY  # the more lenient, until a start says

    def parse(self, text: str, index: int, where: str) -> tuple[FilmEvent, int]:
        try:
            value, end = json.JSONDecoder().raw_decode(text, index)
        except (ValueError, RecursionError) as error:
            raise BadInput(
                f"{where} is not JSON: {getattr(error, 'msg', 'too long or deep')}"
            ) from None
        try:
            if not isinstance(value, dict):
                raise BadInput("an event must be a JSON object")
            return self._event(_folded(value)), end
        except (BadInput, RefereeError) as error:
            raise BadInput(f"{where}: {error}") from None
        except (*UNREADABLE, OverflowError) as error:
            raise BadInput(f"{where}: the recorded game is damaged ({error!r:.80})") from None

    def _event(self, value: dict[str, Any]) -> FilmEvent:
        t, kind = _seconds(value, "t"), _word(value, "event")
        if kind == "start":
            return self._start(t, value)
        if kind == "press":
            return FilmEvent(t, Press(t, None, _dice(value, "dice")))
        if kind == "set":
            position, player = self._position(value), _side(value, "player")
            dice, bonus = _dice(value, "dice"), _flag(value, "bonus")
            if bonus and not (self._variant.earns_bonus((1, 2)) and len(set(dice or (1,))) == 1):
                raise BadInput('"bonus" is only for a named double in Acey-Deucey')
            return FilmEvent(t, Asked(t, Action(Act.CORRECT, player, None, dice, position, bonus)))
        if kind == "action":
            return FilmEvent(t, Asked(t, self._action(value), _dice(value, "dice")))
        if kind == "camera":
            return FilmEvent(t, Camera(t, _flag(value, "working")))
        if kind == "wait":
            return FilmEvent(t, Tick(t))
        raise BadInput(f'"event" must be start, press or set, not {kind!r:.40}')

    def _start(self, t: float, value: dict[str, Any]) -> FilmEvent:
        if (version := value.get("version", FORMAT_VERSION)) != FORMAT_VERSION:
            raise BadInput(
                f"the film's format is version {version!r:.20}; this bgref reads {FORMAT_VERSION}"
            )
        setup = Setup(variant=variant_named(_word(value, "variant")))
        setup = setup_from_json(value["setup"]) if "setup" in value else setup
        self._variant = setup.variant
        position = self._position(value) if value.get("position") is not None else None
        standing = Standing(position or setup.variant.start, _side(value, "first"))
        standing = standing_from_json(value["standing"]) if "standing" in value else standing
        check_possible(setup.variant, standing.position)
        if setup.variant.winner(standing.position) or standing.phase is Phase.OVER:
            raise BadInput("the game is already over in this position")
        patience = _seconds(value, "patience") if "patience" in value else PATIENCE
        return FilmEvent(t, Begin(t, setup, standing), position, min(patience, 60))

    def _action(self, value: dict[str, Any]) -> Action:
        name, number = _word(value, "action"), value.get("number")
        if name not in list(Act) or name in (Act.CORRECT, Act.ENTER_DICE, Act.SWITCH_OFF):
            raise BadInput(f"{name!r:.40} is not an action that a film can hold")
        if number is not None and type(number) is not int:
            raise BadInput(f'"number" must be a whole number, not {number!r:.40}')
        return Action(Act(name), _side(value, "player") if "player" in value else None, number)

    def _position(self, value: dict[str, Any]) -> Position:
        given = _required(value, "position")
        position = position_from_json(_folded(given) if isinstance(given, dict) else given)
        check_possible(self._variant, position)
        return position


def _folded(value: dict[str, Any]) -> dict[str, Any]:
    return {key.strip().lower(): content for key, content in value.items()}


def _required(value: dict[str, Any], key: str) -> Any:
    if value.get(key) is None:
        raise BadInput(f'the event has no "{key}"')
    return value[key]


def _word(value: dict[str, Any], key: str) -> str:
    return "-".join(str(_required(value, key)).lower().replace("_", " ").split())


def _side(value: dict[str, Any], key: str) -> Side:
    if (word := _word(value, key)) not in list(Side):
        raise BadInput(f'"{key}" must be light or dark, not {word!r:.40}')
    return Side(word)


def _flag(value: dict[str, Any], key: str) -> bool:
    word = str(value.get(key) or False).strip().lower()
    if word not in ("true", "false", "1", "0"):
        raise BadInput(f'"{key}" must be true or false, not {word!r:.40}')
    return word in ("true", "1")


def _seconds(value: dict[str, Any], key: str) -> float:
    given = _required(value, key)
    try:
        seconds = math.nan if isinstance(given, bool) else float(given)
    except (TypeError, ValueError, OverflowError):
        seconds = math.nan
    if not 0 <= seconds <= _LATEST:
        raise BadInput(f'"{key}" must be a time in seconds, not {given!r:.40}')
    return seconds


def _dice(value: dict[str, Any], key: str) -> Dice | None:
    dice = value.get(key)
    if isinstance(dice, list):
        dice = [int(float(d)) if re.fullmatch(r" *[1-6](\.0+)? *", str(d)) else d for d in dice]
    return None if dice is None else dice_from_json(dice)
