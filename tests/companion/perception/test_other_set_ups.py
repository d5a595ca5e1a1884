"""The set-ups of other games, on a board that has never been seen."""

from dataclasses import replace

import pytest

from companion.perception.perception import Perception
from referee import Position
from referee.rules.position import START
from referee.rules.variants import VARIANTS
from tests.companion.perception.boards import Table, Watcher, shows

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("name", ["hypergammon", "longgammon"])
def test_its_set_up_teaches_the_colours_and_the_direction(name):
    variant, perception = VARIANTS[name], Perception(None)
    sight = Watcher(perception).show(Table().picture(variant.start), between_games=True)
    assert perception.home is not None
    assert shows(replace(sight, evidence=sight.evidence.with_piles(variant.piles)), variant.start)


def test_the_end_of_a_bear_off_is_no_hypergammon_set_up_with_the_colours_swapped():
    table, perception, t = Table(), Perception(None), 0.0
    perception.watch_dice(True)
    ending = Position.of({1: 1, 2: 1, 3: 1}, {1: 1, 2: 1, 3: 1})
    for position in (START, ending):
        frame, sights = table.picture(position), []
        for _ in range(12):
            t += 0.3
            sights.append(perception.watch(frame, t))
        assert shows([sight for sight in sights if sight][-1], position)
