from dataclasses import dataclass, field, is_dataclass
from typing import get_args, get_type_hints

import pytest

from companion.game import Action
from companion.game.advice import EngineAdvice
from companion.runtime.table_start import TableStart
from companion.storage.codec import from_json, to_json
from companion.storage.stored_keys import STORED_KEYS, fields_by_key
from referee.match import Game, GameSetup, Standing
from referee.match.clock import Clock
from referee.match.events import EVENT_TYPES, GameBegun
from referee.rules.position import Position
from referee.rules.variants import Variant


def dataclasses_in(kind):
    for part in get_args(kind):
        yield from dataclasses_in(part)
    has_own_form = isinstance(kind, type) and issubclass(
        kind, Position | Variant | Game | GameBegun
    )
    if is_dataclass(kind) and not has_own_form:
        yield kind
        for hint in get_type_hints(kind).values():
            yield from dataclasses_in(hint)


def test_every_stored_field_has_its_key_named():
    roots = *EVENT_TYPES.values(), GameSetup, Standing, Clock, Action, EngineAdvice, TableStart
    found = {k.__name__: set(fields_by_key(k)) for root in roots for k in dataclasses_in(root)}
    assert found == {name: set(keys.split()) for name, keys in STORED_KEYS.items()}


def test_a_renamed_field_must_keep_its_key():
    @dataclass
    class VideoPart:
        file: str = field(metadata={"alias": "path"})
        start: float

    assert to_json(VideoPart("a", 1.0)) == {"path": "a", "start": 1.0}
    assert from_json(VideoPart, {"path": "a", "start": 1.0}) == VideoPart("a", 1.0)

    @dataclass
    class Result:
        victor: str
        points: int

    with pytest.raises(RuntimeError, match="winner"):
        to_json(Result("light", 1))
