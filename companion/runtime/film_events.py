"""A film's events: what the players did, as the console's inputs."""

import json
import re
from dataclasses import dataclass, replace
from typing import Annotated, Any, TypeVar

from pydantic import (
    BaseModel,
    BeforeValidator,
    Field,
    PlainValidator,
    StrictInt,
    ValidationError,
    create_model,
)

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
    Json,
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
from referee.rules.variants import ACEY_DEUCEY, HOUSE_RULES, Variant, variant_named

FORMAT_VERSION = 2
FILM_TIMING = Timing(patience=6.0, take_delay=0.0, calls_time=False)
"""For a film of version 1, or with no version."""

_T = TypeVar("_T")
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


def _dice(value: object) -> Dice:
    if isinstance(value, list):
        value = [int(float(d)) if re.fullmatch(r" *[1-6](\.0+)? *", str(d)) else d for d in value]
    try:
        return dice_from_json(value)
    except RefereeError as error:  # pydantic would take it for its own
        raise BadInput(str(error)) from None


_AS_WORD = BeforeValidator(lambda value: "-".join(str(value).lower().replace("_", " ").split()))
_Seconds = Annotated[
    float,
    Field(ge=0, le=_LATEST),
    BeforeValidator(lambda value: str(value) if isinstance(value, bool) else value),
]
_Dice = Annotated[Dice, PlainValidator(_dice)]


class _Line(BaseModel):
    """The keys of a line of `events.jsonl`. A description completes "KEY must be ..."."""

    t: _Seconds = Field(description="a time in seconds")
    event: Annotated[str, _AS_WORD]
    version: Any = 1
    patience: _Seconds | None = Field(None, description="a time in seconds")
    variant: Annotated[str, _AS_WORD] | None = None
    action: Annotated[str, _AS_WORD] | None = None
    first: Annotated[Side, _AS_WORD] | None = Field(None, description="light or dark")
    player: Annotated[Side, _AS_WORD] | None = Field(None, description="light or dark")
    position: Any = None
    dice: _Dice | None = None
    rolls: tuple[_Dice, ...] = Field((), description="a list of rolls")
    bonus: Annotated[bool, _AS_WORD] = Field(False, description="true or false")
    working: Annotated[bool, _AS_WORD] = Field(False, description="true or false")
    button: Annotated[int, Field(ge=0, le=1)] | None = Field(None, description="0 or 1")
    number: StrictInt | None = Field(None, description="a whole number")
    # Only a recording has these, in the forms of `storage.codec`.
    table: Json | None = None
    setup: Json | None = None
    standing: Json | None = None
    advice: Json | None = None
    details: Json | None = Field(None, alias="with")


_SWITCH = Annotated[bool, _AS_WORD], Field(False, description="true or false")
_HOUSE_RULE_FIELDS: dict[str, Any] = dict.fromkeys(HOUSE_RULES, _SWITCH)
_WholeLine = create_model("_WholeLine", __base__=_Line, **_HOUSE_RULE_FIELDS)


class EventParser:
    """Reads a film's events in order, since a start says how to read those that follow."""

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
            line = _line(value)
            return replace(self._event(line), rolls=line.rolls), end
        except (BadInput, RefereeError) as error:
            raise BadInput(f"{where}: {error}") from None
        except UNREADABLE as error:
            raise BadInput(f"{where}: the recorded game is damaged ({error!r:.80})") from None

    def _event(self, line: _Line) -> FilmEvent:
        t, dice, bonus = line.t, line.dice, line.bonus
        match line.event:
            case "start":
                return self._start(line)
            case "press":
                return FilmEvent(t, Press(t, line.button, dice, is_remote=True))
            case "hold":
                return FilmEvent(t, Hold(t, line.button))
            case "set":
                position, player = self._position(line), _required(line.player, "player")
                if bonus and not (
                    self._variant.earns_bonus((1, 2)) and len(set(dice or (1,))) == 1
                ):
                    raise BadInput('"bonus" is only for a named double in Acey-Deucey')
                correction = Action(Act.CORRECT, player, None, dice, position, bonus)
                return FilmEvent(t, Asked(t, correction))
            case "action":
                return FilmEvent(t, Asked(t, _action(line), dice))
            case "camera":
                return FilmEvent(t, CameraChanged(t, line.working))
            case "advice":
                advice = from_json(EngineAdvice, _required(line.advice, "advice"))
                return FilmEvent(t, Advised(t, advice))
            case "wait":
                return FilmEvent(t, Tick(t))
        raise BadInput(f'"event" must be start, press or set, not {line.event!r:.40}')

    def _start(self, line: _Line) -> FilmEvent:
        if (version := line.version) not in range(1, FORMAT_VERSION + 1):
            raise BadInput(
                f"the film's format is version {version!r:.20}; this bgref reads {FORMAT_VERSION}"
            )
        timing = FILM_TIMING if version == 1 else Timing(FILM_TIMING.patience, calls_time=False)
        if line.patience is not None:
            timing = replace(timing, patience=min(line.patience, _LONGEST_PATIENCE))
        if line.table is not None:
            self._is_journal = True
            picture = None if line.position is None else self._position(line)
            return FilmEvent(line.t, Tick(line.t), FilmStart(picture, timing, _table(line.table)))
        rules = {rule: getattr(line, rule) for rule in HOUSE_RULES}
        setup = GameSetup(variant=variant_named(_required(line.variant, "variant"), **rules))
        setup = setup_from_json(line.setup) if line.setup else setup
        self._variant = setup.variant
        position = None if line.position is None else self._position(line)
        standing = Standing(position or setup.variant.start, _required(line.first, "first"))
        standing = standing_from_json(line.standing) if line.standing else standing
        check_possible(setup.variant, standing.position)
        if setup.variant.winner(standing.position) or standing.phase is Phase.OVER:
            raise BadInput("the game is already over in this position")
        if self._is_journal:
            return FilmEvent(line.t, Begin(line.t, setup, standing))
        is_old_recording = version == 1 and line.standing is not None
        if is_old_recording and setup.terms.dice is DiceKind.ENTERED:
            setup = replace(setup, terms=replace(setup.terms, opening=Opening.REROLL))
        start = FilmStart(position or START, timing, undoes_rolls_with_plays=is_old_recording)
        return FilmEvent(line.t, Begin(line.t, setup, standing), start)

    def _position(self, line: _Line) -> Position:
        position = position_from_json(_folded(_required(line.position, "position")))
        check_possible(self._variant, position)
        return position


def _line(value: object) -> _Line:
    if not isinstance(value, dict):
        raise BadInput("an event must be a JSON object")
    try:
        return _WholeLine.model_validate(_folded(value))
    except ValidationError as error:
        fault = error.errors()[0]
    key = str(fault["loc"][0])
    if fault["type"] == "missing":
        raise BadInput(f'the event has no "{key}"')
    if not (wanted := getattr(_WholeLine.model_fields.get(key), "description", None)):
        raise BadInput(f'the recorded game is damaged in "{key}"')
    raise BadInput(f'"{key}" must be {wanted}, not {fault["input"]!r:.40}')


def _table(stored: Json) -> TableStart:
    game = game_from_json(joined) if (joined := stored.pop("game", None)) else None
    earlier = tuple(map(game_from_json, stored.pop("earlier", ())))
    return replace(from_json(TableStart, stored), game=game, earlier=earlier)


def _action(line: _Line) -> Action:
    name = _required(line.action, "action")
    needs_more = name in (Act.CORRECT, Act.ENTER_DICE) and line.details is None
    if name not in list(Act) or name == Act.SWITCH_OFF or needs_more:
        raise BadInput(f"{name!r:.40} is not an action that a film can hold")
    if line.details is None:
        return Action(Act(name), line.player, line.number)
    return from_json(Action, line.details | {"act": name})


def _folded(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    return {key.strip().lower(): content for key, content in value.items() if content is not None}


def _required(value: _T | None, key: str) -> _T:
    if value is None:
        raise BadInput(f'the event has no "{key}"')
    return value
