"""A game's values as JSON, as the database and recordings keep them.

A dataclass is stored field by field, under the keys in `stored_keys`. A new field needs a default.
"""

import dataclasses
import json
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast

from companion.storage import version_1
from companion.storage.stored_keys import fields_by_key
from referee.formats.json_values import dice_from_json, position_from_json, position_to_json
from referee.match import Entry, Game, GameSetup, Standing
from referee.match.events import EVENT_TYPES, GameBegun
from referee.rules.position import Position
from referee.rules.variants import HOUSE_RULES, Variant, variant_named

Json = dict[str, Any]
_T = TypeVar("_T")

UNREADABLE = (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError)
"""What the readers here raise for a value of the wrong shape."""


def to_json(value: Any) -> Any:
    """The JSON form of a value, without the fields that are empty by default and still are."""
    if isinstance(value, Position):
        return position_to_json(value)
    if isinstance(value, Variant):
        return {"name": value.name} | {rule: on for rule, on in value.house_rules.items() if on}
    if isinstance(value, tuple):
        return [to_json(each) for each in value]
    if not dataclasses.is_dataclass(value):
        return value
    return {
        key: to_json(content)
        for key, field in fields_by_key(cast(Any, type(value))).items()
        if (content := getattr(value, field.name)) or content != field.default
    }


def from_json(kind: type[_T], value: Json) -> _T:
    return cast(_T, _validator(cast(Any, kind))(_with_rule_values(value)))


def setup_from_json(value: Json) -> GameSetup:
    """Reads a setup of any format version."""
    return from_json(GameSetup, version_1.upgraded_setup(value))


def standing_from_json(value: Json) -> Standing:
    """Reads a standing of any format version."""
    return from_json(Standing, version_1.upgraded_standing(value))


def entry_to_json(entry: Entry) -> Json:
    """An entry's JSON. A game's setup is kept beside its entries, not in the first."""
    event = entry.event
    fields = {"t": event.t} if isinstance(event, GameBegun) else to_json(event)
    return {"kind": event.kind, **fields, "standing": to_json(entry.standing)}


def entry_from_json(stored: Json, so_far: Game) -> Entry:
    """Reads the entry that follows `so_far`. One game may hold entries of several versions."""
    value = dict(stored) if "t" in stored else version_1.upgraded_entry(stored, so_far)
    standing, kind = standing_from_json(value.pop("standing")), EVENT_TYPES[value["kind"]]
    if kind is GameBegun:
        return Entry(GameBegun(float(value["t"]), so_far.setup, standing), standing)
    return Entry(from_json(kind, value), standing)


def game_to_json(game: Game) -> Json:
    return {"setup": to_json(game.opening_setup), "entries": [*map(entry_to_json, game.entries)]}


def game_from_json(value: Json) -> Game:
    game = Game.of(setup_from_json(value["setup"]), ())
    for stored in value["entries"]:
        game = game.with_entry(entry_from_json(stored, game))
    if [n for n, entry in enumerate(game.entries) if isinstance(entry.event, GameBegun)] != [0]:
        raise ValueError("a game must have one beginning")
    return game


def row_text(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def parsed(text: object) -> Json:
    """A row's JSON object, or an empty one. U+FFFD stands for a byte that was not UTF-8."""
    try:
        value = json.loads(text) if isinstance(text, str) and "\ufffd" not in text else None
    except UNREADABLE:
        return {}
    return value if isinstance(value, dict) else {}


@cache
def _validator(kind: Any) -> Callable[[object], Any]:
    from pydantic import TypeAdapter  # slow to load, and `check` needs none of it

    return TypeAdapter(kind).validate_python


def _variant(value: Json) -> Variant:
    return variant_named(value["name"], **{rule: bool(value.get(rule)) for rule in HOUSE_RULES})


def _each_position(values: list[Json]) -> list[Position]:
    return [*map(position_from_json, values)]


_RULE_VALUES: dict[str, Callable[[Any], object]] = {
    **dict.fromkeys(("position", "seen", "play"), position_from_json),
    **dict.fromkeys(("alternatives", "sound_plays"), _each_position),
    **dict.fromkeys(("variant", "house_rules"), _variant),
    "dice": lambda value: value if isinstance(value, str) else dice_from_json(value),
}
"""By stored key: the values that the rules check, with their own messages."""


def _with_rule_values(value: Json) -> Json:
    return {
        key: _RULE_VALUES[key](content)
        if key in _RULE_VALUES and content is not None
        else _with_rule_values(content)
        if isinstance(content, dict)
        else content
        for key, content in value.items()
    }
