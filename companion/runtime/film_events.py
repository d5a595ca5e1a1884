"""A film's events: what the players did, as the console's inputs."""

import json
import math
import re
from dataclasses import dataclass, replace
from typing import Any

from companion.game import (
    Act,
    Action,
    Advised,
    Asked,
    Begin,
    CameraChanged,
    Hold,
    Press,
    Tick,
    Timing,
)
from companion.game.advice import EngineAdvice
from companion.runtime.table_start import TableStart
from companion.storage.codec import (
    UNREADABLE,
    from_json,
    game_from_json,
    setup_from_json,
    standing_from_json,
)
from companion.system.errors import BadInput
from referee.errors import RefereeError
from referee.formats.json_values import dice_from_json, position_from_json
from referee.match import DiceKind, GameSetup, Opening, Phase, Standing
from referee.rules.position import START, Dice, Position, Side
from referee.rules.possible import check_possible
from referee.rules.variants import ACEY_DEUCEY, Variant, variant_named

FORMAT_VERSION = 2
FILM_TIMING = Timing(patience=6.0, take_delay=0.0, calls_time=False)
"""For a film of version 1, or with no version."""

_LATEST = 1e7  # seconds
_LONGEST_PATIENCE = 60.0


@dataclass(frozen=True, slots=True)
class FilmStart:
    """What a start says about the film as a whole."""

    picture: Position | None  # what `start.jpg` shows; None if the board is not learned from it
    timing: Timing = FILM_TIMING
    table: TableStart | None = None  # in a recording: how the table stood when it was switched on
    undoes_rolls_with_plays: bool = False  # as the release that made a recording of version 1 did


@dataclass(frozen=True, slots=True)
class FilmEvent:
    t: float
    input: Advised | Begin | Press | Hold | Asked | CameraChanged | Tick
    start: FilmStart | None = None
    rolls: tuple[Dice, ...] = ()  # what the box's own dice gave, in a recording


class EventParser:
    def __init__(self) -> None:
        self._variant: Variant = ACEY_DEUCEY  # the more lenient, until a start says
        self._is_journal = False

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
            value = _folded(value)
            rolls = tuple(map(dice_from_json, value.get("rolls") or ()))
            return replace(self._event(value), rolls=rolls), end
        except (BadInput, RefereeError) as error:
            raise BadInput(f"{where}: {error}") from None
        except UNREADABLE as error:
            raise BadInput(f"{where}: the recorded game is damaged ({error!r:.80})") from None

    def _event(self, value: dict[str, Any]) -> FilmEvent:
        t, kind = _seconds(value, "t"), _word(value, "event")
        if kind == "start":
            return self._start(t, value)
        if kind == "press":
            return FilmEvent(t, Press(t, _button(value), _dice(value, "dice"), is_remote=True))
        if kind == "hold":
            return FilmEvent(t, Hold(t, _button(value)))
        if kind == "set":
            position, player = self._position(value), _side(value, "player")
            dice, bonus = _dice(value, "dice"), _flag(value, "bonus")
            if bonus and not (self._variant.earns_bonus((1, 2)) and len(set(dice or (1,))) == 1):
                raise BadInput('"bonus" is only for a named double in Acey-Deucey')
            return FilmEvent(t, Asked(t, Action(Act.CORRECT, player, None, dice, position, bonus)))
        if kind == "action":
            return FilmEvent(t, Asked(t, self._action(value), _dice(value, "dice")))
        if kind == "camera":
            return FilmEvent(t, CameraChanged(t, _flag(value, "working")))
        if kind == "advice":
            return FilmEvent(t, Advised(t, from_json(EngineAdvice, value["advice"])))
        if kind == "wait":
            return FilmEvent(t, Tick(t))
        raise BadInput(f'"event" must be start, press or set, not {kind!r:.40}')

    def _start(self, t: float, value: dict[str, Any]) -> FilmEvent:
        if (version := value.get("version", 1)) not in range(1, FORMAT_VERSION + 1):
            raise BadInput(
                f"the film's format is version {version!r:.20}; this bgref reads {FORMAT_VERSION}"
            )
        timing = FILM_TIMING if version == 1 else Timing(FILM_TIMING.patience, calls_time=False)
        if "patience" in value:
            timing = replace(timing, patience=min(_seconds(value, "patience"), _LONGEST_PATIENCE))
        if "table" in value:
            return self._switching_on(t, value, timing)
        setup = GameSetup(variant=variant_named(_word(value, "variant")))
        setup = setup_from_json(value["setup"]) if "setup" in value else setup
        self._variant = setup.variant
        position = self._position(value) if value.get("position") is not None else None
        standing = Standing(position or setup.variant.start, _side(value, "first"))
        standing = standing_from_json(value["standing"]) if "standing" in value else standing
        check_possible(setup.variant, standing.position)
        if setup.variant.winner(standing.position) or standing.phase is Phase.OVER:
            raise BadInput("the game is already over in this position")
        if self._is_journal:
            return FilmEvent(t, Begin(t, setup, standing))
        is_old_recording = version == 1 and "standing" in value
        if is_old_recording and setup.terms.dice is DiceKind.ENTERED:
            setup = replace(setup, terms=replace(setup.terms, opening=Opening.REROLL))
        start = FilmStart(position or START, timing, undoes_rolls_with_plays=is_old_recording)
        return FilmEvent(t, Begin(t, setup, standing), start)

    def _switching_on(self, t: float, value: dict[str, Any], timing: Timing) -> FilmEvent:
        fields, self._is_journal = dict(value["table"]), True
        game = game_from_json(joined) if (joined := fields.pop("game", None)) else None
        earlier = tuple(map(game_from_json, fields.pop("earlier", ())))
        table = replace(from_json(TableStart, fields), game=game, earlier=earlier)
        picture = self._position(value) if "position" in value else None
        return FilmEvent(t, Tick(t), FilmStart(picture, timing, table))

    def _action(self, value: dict[str, Any]) -> Action:
        name, number = _word(value, "action"), value.get("number")
        needs_more = name in (Act.CORRECT, Act.ENTER_DICE) and "with" not in value
        if name not in list(Act) or name == Act.SWITCH_OFF or needs_more:
            raise BadInput(f"{name!r:.40} is not an action that a film can hold")
        if "with" in value:
            return from_json(Action, value["with"] | {"act": name})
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


def _button(value: dict[str, Any]) -> int | None:
    if (button := value.get("button")) not in (None, 0, 1):
        raise BadInput(f'"button" must be 0 or 1, not {button!r:.40}')
    return None if button is None else int(button)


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
