"""Request bodies, checked strictly. Anything unusable raises `BadInput`, which names the field."""

from dataclasses import replace
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, Strict, ValidationError, create_model

from companion.game import Act, Action
from companion.game.given_start import checked_start, start_at_score, start_from_id
from companion.game.inputs import RulingRequest
from companion.perception.contract import Corners
from companion.system.errors import BadInput
from companion.web.responses import Json
from referee.errors import RefereeError
from referee.formats.json_values import dice_from_json, position_from_json
from referee.formats.sheet import one_line
from referee.match import DiceKind, Opening, StartingPoint, Terms
from referee.match.assistance import Coaching, Level
from referee.rules.position import Side
from referee.rules.variants import ACEY_DEUCEY, BACKGAMMON, HOUSE_RULES, variant_named

_BY_VALUE = Strict(False)  # lets a text stand for an enum's member, and a list for a tuple
_EXPECTED = {
    "int_type": "a whole number",
    "bool_type": "true or false",
    "string_type": "text",
    "model_type": "an object",
    "dict_type": "an object",
}
_Pixel = Annotated[float, Field(gt=-1e6, lt=1e6)]
_Corner = Annotated[tuple[_Pixel, _Pixel], _BY_VALUE]


class Body(BaseModel):
    """A JSON object. A field's `description` says what it must be, where its type does not."""

    model_config = ConfigDict(strict=True, extra="forbid", defer_build=True)

    @classmethod
    def read(cls, content: Json) -> Self:
        """A null stands for a field that was left out, unless the field is required."""
        required = {name for name, field in cls.model_fields.items() if field.is_required()}
        given = {key: value for key, value in content.items() if value is not None}
        try:
            return cls.model_validate(dict.fromkeys(required & content.keys()) | given)
        except ValidationError as errors:
            error = errors.errors()[0]
        name = str(error["loc"][0])
        if error["type"] == "extra_forbidden":
            raise BadInput(f"{name!r:.40} is not one of {', '.join(cls.model_fields)}")
        expected = cls.model_fields[name].description or _EXPECTED.get(error["type"])
        if error["type"] == "missing" and len(error["loc"]) == 1:
            raise BadInput(f'"{name}" is missing')
        if choices := error.get("ctx", {}).get("expected"):
            expected = "one of " + choices.replace("'", "").replace(" or ", ", ")
        raise BadInput(f'"{name}" must be {expected}' if expected else f'"{name}": {error["msg"]}')


class Revision(Body, extra="ignore"):
    revision: int | None = None


_Side = Annotated[Side, _BY_VALUE]
_Seconds = Annotated[float, Field(gt=-1e9, lt=1e9)]
_SCORE = 'whole numbers, as in {"light": 3, "dark": 2}'


class _Ruling(Body):
    act: str
    revision: int | None = None
    reason: str
    score: dict[_Side, int] = Field({}, description=_SCORE)
    length: int | None = None
    cube: int | None = None
    owner: _Side | None = None
    reserve: dict[_Side, _Seconds] | _Seconds = Field(
        {}, description='seconds, as in {"light": 300, "dark": 240}'
    )
    crawford: bool | None = None


class _Action(Body):
    act: Annotated[Act, _BY_VALUE]
    revision: int | None = None
    side: Annotated[Side, _BY_VALUE] | None = None
    number: int | None = None
    dice: Any = None
    position: Any = None
    bonus: bool | None = None
    text: str | None = None
    terms: Json | None = None
    id: str | None = None
    game: int | None = None
    score: dict[_Side, int] | None = Field(None, description=_SCORE)
    crawford: bool = False


Names = Annotated[tuple[str, str], _BY_VALUE, Field(description="two texts, light's and dark's")]


class _CommonTerms(Body):
    """What is left out gets the default of `Terms`."""

    variant: str | None = None
    names: Names = ("", "")
    own_dice: bool = False
    thrown_dice: bool = False
    length: int | None = None
    money: bool | None = None
    crawford: bool | None = None
    jacoby: bool | None = None
    cubeless: bool | None = None
    beavers: bool | None = None
    raccoons: bool | None = None
    automatic_doubles: int | None = None
    dice_on_checkers: bool | None = None
    opening: Annotated[Opening, _BY_VALUE] | None = None
    opponent: Annotated[Level, _BY_VALUE] | None = None
    box_plays: Annotated[Side, _BY_VALUE] | None = None
    coaching: Annotated[Coaching, _BY_VALUE] | None = None
    both_agree: bool | None = None
    practice: bool | None = None
    record_only: bool | None = None
    clock: bool | None = None
    clock_delay: int | None = None
    clock_reserve: int | None = None


_HOUSE_RULE_FIELDS: dict[str, Any] = dict.fromkeys(HOUSE_RULES, (bool, False))
_Terms = create_model("_Terms", __base__=_CommonTerms, **_HOUSE_RULE_FIELDS)


class _Corners(Body, extra="ignore"):
    corners: Annotated[tuple[_Corner, _Corner, _Corner, _Corner], _BY_VALUE] | None = Field(
        description="four pairs of numbers, [[x, y], ...], or null"
    )


def action_from(content: Json, usual: Terms, on_turn: Side | None = None) -> Action:
    """The action that a request asks for. A start with no terms of its own has the `usual` ones.

    A correction that names the player `on_turn` keeps their dice, unless `dice` is given as null.
    """
    if content.get("act") == Act.RULING:
        return Action(Act.RULING, ruling=_ruling(content))
    body = _Action.read(content)
    act, side = body.act, body.side
    try:
        dice = None if body.dice is None else dice_from_json(body.dice)
        position = None if body.position is None else position_from_json(body.position)
        if act is Act.CORRECT and side is on_turn and "dice" not in content:
            side = None
        if act is not Act.START:
            fields = side, body.number, dice, position, body.bonus
            return Action(act, *fields, text=body.text, game=body.game)
        terms = None if body.terms is None else _terms(body.terms)
        start, overrides_id = None, False
        if body.id is not None:
            terms = terms or replace(usual, length=0, money=False)  # so the ID's own stakes hold
            terms, start, overrides_id = start_from_id(body.id, terms)
        elif position or side:
            terms = terms or usual
            position = position or (terms.variant or BACKGAMMON).start
            terms, start = checked_start(StartingPoint(position, side, dice), terms)
        if body.score is not None or body.crawford:
            light, dark = ((body.score or {}).get(each, 0) for each in Side)
            terms, start = start_at_score(start, terms or usual, (light, dark), body.crawford)
        return Action(act, terms=terms, start=start, overrides_id=overrides_id)
    except (RefereeError, ValueError) as error:
        raise BadInput(str(error)) from error


def corners_from(content: Json) -> Corners | None:
    """The board's corners, clockwise, with the bar between the first two. None is a search."""
    if (corners := _Corners.read(content).corners) is None:
        return None
    a, b, c, d = corners
    turn = (c[0] - a[0]) * (d[1] - b[1]) - (c[1] - a[1]) * (d[0] - b[0])
    return (a, b, c, d) if turn > 0 else (b, a, d, c)


def tidied(name: str) -> str:
    return " ".join(name.split())


def _ruling(content: Json) -> RulingRequest:
    """A cube keeps its owner, unless `owner` is given as null."""
    body = _Ruling.read(content)
    given = body.reserve if isinstance(body.reserve, dict) else dict.fromkeys(Side, body.reserve)
    light, dark = (round(given[side]) if side in given else None for side in Side)
    return RulingRequest(
        one_line(body.reason),
        (body.score.get(Side.LIGHT), body.score.get(Side.DARK)),
        body.length,
        body.cube,
        body.owner,
        centres_cube="owner" in content and body.owner is None,
        reserves=(light, dark),
        crawford=body.crawford,
    )


def _terms(content: Json) -> Terms:
    fields = _Terms.read(content).model_dump(exclude_none=True)
    is_entered, is_thrown = fields.pop("own_dice"), fields.pop("thrown_dice")
    if is_entered and is_thrown:
        raise BadInput('"own_dice" and "thrown_dice" cannot both be true')
    if is_entered or is_thrown:
        fields["dice"] = DiceKind.ENTERED if is_entered else DiceKind.THROWN
    rules = {rule: fields.pop(rule) for rule in HOUSE_RULES}
    if "variant" in fields:
        variant = fields["variant"] = variant_named(fields["variant"], **rules)
        if fields.get("money") and not variant.has_cube:
            raise BadInput(f"{variant.title} has no cube, so it has no money play")
    fields["names"] = tuple(map(tidied, fields["names"]))
    return Terms(**fields, house_rules=ACEY_DEUCEY.with_house_rules(rules))
