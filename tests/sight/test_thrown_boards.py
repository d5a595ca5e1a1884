"""The eyes for thrown dice, on generated boards that are hard to start on."""

from benchmarks.staged.throwing import ThrowingFilm
from benchmarks.thrown import BOARD_SEED
from companion.sight.thrown import ThrownDiceEyes
from referee.rules.position import START
from stand_ins.thrown.moments import Die, Moment
from training.pictures.chance import Chance

SET_UP = [Moment(t, START, (), None) for t in (1, 5, 9)]


def observations(seed, moments=SET_UP):
    """Each moment is first seen with a hand over it."""
    eyes, shots = ThrownDiceEyes(), ThrowingFilm(Chance(BOARD_SEED, seed)).shots(moments)
    return [seen for shot in shots if (seen := eyes.watch(shot.frame, shot.t))]


def misread(observation):
    """Checkers too many and too few."""
    evidence = observation.evidence
    pairs = zip(evidence.light + evidence.dark, START.light + START.dark, strict=True)
    return sum(abs(costs.index(min(costs)) - count) for costs, count in pairs)


def test_a_board_that_was_found_under_a_hand_is_placed_again_when_it_is_clear():
    assert misread(observations(113)[-1]) <= 2


def test_dice_that_are_pushed_a_little_are_found_again_at_once():
    def pair(first_id, down):
        return Die(first_id, 5, (0.5, down), None), Die(first_id + 1, 2, (0.55, down + 0.2), None)

    lying = [(), (), pair(1, 0), pair(3, -0.1)]
    moments = [Moment(1 + 2 * n, START, dice, None) for n, dice in enumerate(lying)]
    dice = observations(111, moments)[-1].dice
    assert sorted(die.costs.index(0) + 1 for die in dice) == [2, 5]


def test_a_set_up_in_deep_shadow_still_teaches_the_colours_and_the_direction():
    assert misread(observations(132)[-1]) <= 2
