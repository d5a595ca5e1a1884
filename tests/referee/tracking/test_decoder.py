"""Whole scripted games, followed from observations alone."""

import random
from dataclasses import replace

import pytest

from referee import BACKGAMMON, legal_results
from referee.formats.json_values import position_from_json
from referee.match import GameSetup, Terms
from referee.rules.position import Side
from referee.tracking.beam.throws import ROLLS
from referee.tracking.decoder import LIVE, Decoder
from referee.tracking.evidence import Evidence
from referee.tracking.observation import Observation
from simulation.thrown.by_hand import Filmed
from simulation.thrown.camera import PERFECT, observed
from simulation.thrown.moments import Habits
from simulation.thrown.players import played_match


def followed(views, habits):
    decoder = Decoder(GameSetup(variant=habits.variant, terms=Terms(length=7)), LIVE)
    return [line for view in views for line in decoder.see(view)] + decoder.finish()


# These games hold no turn that is ambiguous without dice, such as one beside a turn with no move.
@pytest.mark.parametrize("seed", [1, 3, 5, 6])
@pytest.mark.slow
def test_with_no_dice_and_no_presses_it_finds_each_play_and_each_miscount_that_no_roll_explains(
    seed,
):
    habits = Habits(
        slips=0.3, lets_stand=1, tries_a_play=0, pauses_half_way=0, covers_a_part=0, doubles=0
    )
    script = played_match(seed, habits, games=1)
    views = observed(script.moments, seed, replace(PERFECT, sees_dice=False))
    assert not any(view.dice for view in views)

    found = {(line.player, line.position): line for line in followed(views, habits)[::-1]}

    before, beyond_any_roll = habits.variant.start, 0
    for true in (line for line in script.truth if line["event"] == "play"):
        player, after = Side(true["player"]), position_from_json(true["position"])
        if after != before:
            results = (legal_results(habits.variant, before, player, roll) for roll in ROLLS)
            has_a_roll = any(after in legal for legal in results)
            assert found[player, after].is_legal == has_a_roll, true
            assert found[player, after].inferred
            beyond_any_roll += not has_a_roll
        before = after
    assert beyond_any_roll >= 2


def test_a_game_whose_dice_are_never_in_view_is_still_a_game_with_one_view_a_turn():
    chance, player, boards = random.Random(1), Side.DARK, [BACKGAMMON.start]
    for _ in range(20):
        roll = chance.choice(ROLLS[:15])
        boards.append(chance.choice(legal_results(BACKGAMMON, boards[-1], player, roll)))
        player = player.opponent
    views = [Observation(n, 5.0 * n, Evidence.exactly(board)) for n, board in enumerate(boards)]
    played = {line.position for line in followed(views, Habits())}
    assert played >= set(boards[1:])


def test_a_take_is_asked_about_if_the_cube_was_out_of_sight_for_some_turns():
    habits = Habits(doubles=0.3, drops=0, slips=0)
    script = played_match(2, habits, games=1)
    taken = next(line["t"] for line in script.truth if line["event"] == "take")
    views = [view for view in observed(script.moments, 2, PERFECT) if view.t < taken + 60]
    views = [replace(view, cube=None) if 5 < view.t < taken + 15 else view for view in views]
    first = next(line for line in followed(views, habits) if line.kind == "double")
    assert first.t > taken and not first.sure


def test_a_settled_roll_says_what_the_cube_shows_unless_that_has_been_touched_since():
    table, decoder, faces = Filmed(), Decoder(GameSetup(variant=BACKGAMMON), LIVE), []
    table.put_cube(64, (-1.15, 0.0))
    table.turn(Side.LIGHT, (3, 1), "8/5 6/5")
    table.turn(Side.DARK, (4, 2), "8/4 6/4")
    table.turn(Side.LIGHT, (6, 1), "13/7 8/7")
    table.turn(Side.DARK, (5, 3), "8/3 6/3")
    table.put_cube(2, (0.5, 0.0))
    table.put_cube(2, (-1.15, -0.8))
    for side, dice, steps in [
        *((side, (6, 5), "24/13") for side in Side),
        *((side, (2, 1), "13/10") for side in Side),
        *((side, (4, 3), "13/6") for side in Side),
    ]:
        table.turn(side, dice, steps)
    for view in table.views:
        decoder.see(view)
        faces += [(roll.dice, roll.cube_face) for roll in decoder.settled_rolls]

    before, after = faces[:4], faces[4:]
    assert before[0] == ((3, 1), 64) and {face for _, face in before} <= {64, None}
    assert after and {face for _, face in after} == {2}
