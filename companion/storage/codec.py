"""A game's values as JSON, as the database and recordings keep them.

A dataclass is stored field by field, under its field names. So a new field needs a default, and
renaming one changes the format.
"""

import dataclasses
import json
from collections.abc import Callable, Iterable
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, cast, get_args, get_origin, get_type_hints

from companion.storage import version_1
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
    if isinstance(value, Position):
        return position_to_json(value)
    if isinstance(value, tuple):
        return [to_json(each) for each in value]
    if not dataclasses.is_dataclass(value):
        return value
    name = {"name": value.name} if isinstance(value, Variant) else {}
    return name | {
        field.name: to_json(content)
        for field in dataclasses.fields(value)
        if (content := getattr(value, field.name)) or content != field.default
    }


def from_json(kind: type[_T], value: object) -> _T:
    return cast(_T, _reader(cast(Any, kind))(value))


def setup_from_json(value: Json) -> GameSetup:
    """Of any format version."""
    return from_json(GameSetup, version_1.upgraded_setup(value))


def standing_from_json(value: Json) -> Standing:
    """Of any format version."""
    return from_json(Standing, version_1.upgraded_standing(value))


def entry_to_json(entry: Entry) -> Json:
    """A game's setup is kept beside its entries, not in the first."""
    event = entry.event
    fields = {"t": event.t} if isinstance(event, GameBegun) else to_json(event)
    return {"kind": event.kind, **fields, "standing": to_json(entry.standing)}


def game_to_json(game: Game) -> Json:
    return {"setup": to_json(game.setup), "entries": [*map(entry_to_json, game.entries)]}


def entry_from_json(stored: Json, so_far: Game) -> Entry:
    """A game that an earlier release began holds entries of both format versions."""
    value = stored if "t" in stored else version_1.upgraded_entry(stored, so_far)
    standing, kind = standing_from_json(value["standing"]), EVENT_TYPES[value["kind"]]
    if (kind is GameBegun) == bool(so_far.entries):
        raise ValueError("a game must have one beginning")
    if kind is GameBegun:
        return Entry(GameBegun(float(value["t"]), so_far.setup, standing), standing)
    return Entry(from_json(kind, value), standing)


def game_from_json(setup_value: Json, entry_values: Iterable[Json]) -> Game:
    game = Game.of(setup_from_json(setup_value), ())
    for stored in entry_values:
        game = game.with_entry(entry_from_json(stored, game))
    if not game.entries:
        raise ValueError("a game must have one beginning")
    return game


def row_text(value: Json) -> str:
    return json.dumps(value, separators=(",", ":"))


@cache
def _reader(kind: Any) -> Callable[[Any], Any]:
    if kind is Position:
        return position_from_json
    if isinstance(kind, UnionType):
        (given,) = (each for each in get_args(kind) if each is not NoneType)
        return _optional(_reader(given))
    if get_origin(kind) is tuple:
        return _tuple_reader(get_args(kind))
    if issubclass(kind, Variant):
        return _variant
    if dataclasses.is_dataclass(kind):
        return _dataclass_reader(kind)
    return cast(Callable[[Any], Any], kind)  # a number, a text, a truth value or an enum


def _optional(read: Callable[[Any], Any]) -> Callable[[Any], Any]:
    return lambda value: None if value is None else read(value)


def _tuple_reader(kinds: tuple[Any, ...]) -> Callable[[Any], Any]:
    if kinds[-1] is ...:
        return lambda values: tuple(map(_reader(kinds[0]), values))
    return lambda values: tuple(_reader(k)(v) for k, v in zip(kinds, values, strict=True))


def _dataclass_reader(kind: Any) -> Callable[[Any], Any]:
    hints = get_type_hints(kind)
    readers = {field.name: _reader(hints[field.name]) for field in dataclasses.fields(kind)}
    if hints.get("dice") in (tuple[int, int], tuple[int, int] | None):
        readers["dice"] = _optional(dice_from_json)
    return lambda value: kind(
        **{name: readers[name](content) for name, content in value.items() if name in readers}
    )


def _variant(value: Json) -> Variant:
    rules = {rule: bool(value.get(rule)) for rule in HOUSE_RULES}
    return variant_named(value["name"], **rules)
