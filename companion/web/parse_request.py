"""What a request asks for, read strictly. Anything unusable raises `BadInput`."""

from enum import StrEnum
from typing import Any, TypeVar

from companion.game import Act, Action
from companion.game.given_start import checked_start, start_from_id
from companion.perception.contract import Corners
from companion.system.errors import BadInput
from companion.web.answers import Json
from referee.errors import RefereeError
from referee.formats.json_values import dice_from_json, position_from_json
from referee.match import DiceKind, Opening, StartingPoint, Terms
from referee.match.assistance import Coaching, Level
from referee.rules.position import Side
from referee.rules.variants import BACKGAMMON, HOUSE_RULES, AceyDeucey, variant_named

_T = TypeVar("_T")
_Choice = TypeVar("_Choice", bound=StrEnum)
_KINDS = {int: "a whole number", bool: "true or false", str: "text", dict: "an object"}
_ACTION = ("act", "revision", "side", "number", "dice", "position", "bonus", "text", "terms", "id")
_TERMS = ("variant", "length", "money", "crawford", "jacoby", "opening", "names")
_DICE = {"own_dice": DiceKind.ENTERED, "thrown_dice": DiceKind.THROWN}
_COMPANY = ("opponent", "box_plays", "coaching", "both_agree")
_CLOCK_TIMES = ("clock_delay", "clock_reserve")


def revision_from(body: Json) -> int | None:
    return _value(body, "revision", int)


def action_from(body: Json, usual: Terms, on_turn: Side | None = None) -> Action:
    """A start with no terms of its own has the `usual` ones.

    A correction that names the player `on_turn` keeps their dice, unless `dice` is given as null.
    """
    _only(body, _ACTION)
    if (act := _choice(body, "act", Act)) is None:
        raise BadInput('"act" is missing')
    try:
        side = _choice(body, "side", Side)
        dice = None if body.get("dice") is None else dice_from_json(body["dice"])
        position = None if body.get("position") is None else position_from_json(body["position"])
        if act is Act.CORRECT and side is on_turn and "dice" not in body:
            side = None
        if act is not Act.START:
            number, bonus = _value(body, "number", int), _value(body, "bonus", bool)
            return Action(act, side, number, dice, position, bonus, text=_value(body, "text", str))
        given = _value(body, "terms", dict)
        terms = None if given is None else _terms(given)
        if (position_id := _value(body, "id", str)) is not None:
            terms, start, overrides_id = start_from_id(position_id, terms or usual)
            return Action(act, terms=terms, start=start, overrides_id=overrides_id)
        if position or side:
            terms = terms or usual
            position = position or (terms.variant or BACKGAMMON).start
            terms, start = checked_start(StartingPoint(position, side, dice), terms)
            return Action(act, terms=terms, start=start)
        return Action(act, terms=terms)
    except (RefereeError, ValueError) as error:
        raise BadInput(str(error)) from error


def corners_from(body: Json) -> Corners | None:
    """Clockwise, with the bar between the first two. None hands the search back to the eyes."""
    match body.get("corners", "missing"):
        case None:
            return None
        case [[_, _], [_, _], [_, _], [_, _]] as pairs if all(
            type(number) in (int, float) and abs(number) < 1e6 for pair in pairs for number in pair
        ):
            a, b, c, d = ((float(x), float(y)) for x, y in pairs)
            turn = (c[0] - a[0]) * (d[1] - b[1]) - (c[1] - a[1]) * (d[0] - b[0])
            return (a, b, c, d) if turn > 0 else (b, a, d, c)
    raise BadInput('"corners" must be four pairs of numbers, [[x, y], ...], or null')


def _terms(given: Json) -> Terms:
    _only(given, (*_TERMS, *_DICE, *_COMPANY, *HOUSE_RULES, "clock", *_CLOCK_TIMES))
    dice = [kind for name, kind in _DICE.items() if _value(given, name, bool)]
    if len(dice) > 1:
        raise BadInput('"own_dice" and "thrown_dice" cannot both be true')
    rules = {rule: bool(_value(given, rule, bool)) for rule in HOUSE_RULES}
    name = _value(given, "variant", str)
    variant = None if name is None else variant_named(name, **rules)
    money = bool(_value(given, "money", bool))
    if money and variant and not variant.has_cube:
        raise BadInput(f"{variant.title} has no cube, so it has no money play")
    match given.get("names", ["", ""]):
        case [str(light), str(dark)]:
            names = " ".join(light.split()), " ".join(dark.split())
        case _:
            raise BadInput("\"names\" must be two texts, light's and dark's")
    times: Json = {key: n for key in _CLOCK_TIMES if (n := _value(given, key, int)) is not None}
    return Terms(
        variant=variant,
        house_rules=AceyDeucey(**rules),
        length=_value(given, "length", int) or 0,
        money=money,
        crawford=_value(given, "crawford", bool) is not False,
        jacoby=bool(_value(given, "jacoby", bool)),
        opening=_choice(given, "opening", Opening) or Opening.AUTO,
        dice=dice[0] if dice else DiceKind.ELECTRONIC,
        names=names,
        opponent=_choice(given, "opponent", Level),
        box_plays=_choice(given, "box_plays", Side) or Side.DARK,
        coaching=_choice(given, "coaching", Coaching) or Coaching.OFF,
        both_agree=bool(_value(given, "both_agree", bool)),
        clock=bool(_value(given, "clock", bool)),
        **times,
    )


def _only(body: Json, known: tuple[str, ...]) -> None:
    for name in body:
        if name not in known:
            raise BadInput(f"{name!r:.40} is not one of {', '.join(known)}")


def _value(body: Json, name: str, kind: type[_T]) -> _T | None:
    value: Any = body.get(name)
    if value is None or type(value) is kind:
        return value
    raise BadInput(f'"{name}" must be {_KINDS[kind]}')


def _choice(body: Json, name: str, choices: type[_Choice]) -> _Choice | None:
    value = _value(body, name, str)
    try:
        return None if value is None else choices(value)
    except ValueError:
        raise BadInput(f'"{name}" must be one of {", ".join(choices)}') from None
