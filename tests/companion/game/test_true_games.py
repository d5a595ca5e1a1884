"""The public films' games, as a perfect camera would see them."""

import json

import pytest

from referee.formats.json_values import position_from_json
from referee.rules.position import Side
from referee.rules.variants import variant_named
from simulation.players import Players
from tests.shared import SHARED, needs_shared


def lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


@needs_shared
@pytest.mark.parametrize("name", ["real", "01", "03", "05", "07", "09"])
def test_every_verdict_is_right(name):
    film = SHARED / "films" / f"film-{name}"
    start, first_roll, *presses = lines(film / "events.jsonl")
    variant = variant_named(start["variant"])
    position = position_from_json(start["position"]) if "position" in start else variant.start
    table = Players.at(
        position, tuple(first_roll["dice"]), player=Side(start["first"]), variant=variant
    )
    for press, truth in zip(presses, lines(film / "truth.jsonl"), strict=True):
        assert table.turn == (truth["player"], tuple(truth["dice"]))
        table.show(position_from_json(truth))
        table.wait(2)
        table.press(dice=tuple(press["dice"]))
        assert table.call == truth["verdict"], truth["t"]
    result = table.standing.result
    assert (result and result.winner) == json.loads((film / "film.json").read_text()).get("winner")
