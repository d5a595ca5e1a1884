"""What the box decides in backgammon."""

import pytest

from companion.analysis.opponent import BackgammonOpponent, BeforeRoll
from referee import Position, Side, Situation
from referee.match.assistance import Level
from referee.rules.position import START
from tests.referee.rules.boards import played

LIGHT, DARK = Side
LAST_ROLL = Position.of({5: 1, 2: 1}, {1: 1})  # 19 rolls of 36 win


def box(engine, level=Level.FULL, uses_cube=True, seed=0):
    return BackgammonOpponent(engine, level, uses_cube=uses_cube, seed=seed)


def test_a_beginner_strays_from_the_book_and_repeats_itself_after_an_undo(engine):
    opening, book = Situation(START, dice=(3, 1)), played(START, "8/5 6/5")
    assert box(engine).play(opening) == book
    plays = [box(engine, Level.BEGINNER, seed=seed).play(opening) for seed in range(8)]
    assert book in plays and len(set(plays)) > 2
    assert plays[:3] == [box(engine, Level.BEGINNER, seed=seed).play(opening) for seed in range(3)]


def test_it_doubles_only_where_it_may_and_should(engine):
    assert box(engine).before_roll(Situation(LAST_ROLL)) == BeforeRoll(doubles=True)
    for opponent, situation in [
        (box(engine), Situation(START)),
        (box(engine, uses_cube=False), Situation(LAST_ROLL)),
        (box(engine), Situation(LAST_ROLL, cube=2, cube_owner=DARK)),
        (box(engine), Situation(LAST_ROLL, length=3, score=(0, 2), is_crawford=True)),
    ]:
        assert opponent.before_roll(situation) == BeforeRoll()


def test_after_the_crawford_game_the_trailer_doubles_at_once(engine):
    situation = Situation(played(START, "13/8 13/9", DARK), length=5, score=(1, 4))
    assert box(engine).before_roll(situation).doubles


def test_the_score_decides_a_take(engine):
    three_rolls = Position.of({1: 6}, {1: 6})  # the doubler wins 79%
    assert box(engine).takes(Situation(LAST_ROLL))
    assert not box(engine).takes(Situation(three_rolls))
    assert box(engine).takes(Situation(three_rolls, length=5, score=(3, 0), cube=2))


@pytest.mark.parametrize(
    ("own", "jacoby", "level"),
    [
        ({6: 9}, False, 1),
        ({12: 15}, False, 2),
        ({12: 15}, True, 1),
        ({22: 15}, False, 3),
        ({7: 1, 6: 14}, False, 0),  # it may yet save the gammon
        ({1: 4}, False, 0),  # it may yet win
    ],
)
def test_it_resigns_what_is_lost_whatever_the_dice_do(engine, own, jacoby, level):
    situation = Situation(Position.of(own, {1: 2}), jacoby=jacoby)
    assert box(engine).before_roll(situation).resigns == level


@pytest.mark.parametrize("dice", [None, (2, 1)])
@pytest.mark.parametrize("on_roll", Side)
def test_it_accepts_no_single_game_when_a_gammon_is_coming(engine, on_roll, dice):
    situation = Situation(Position.of({1: 4}, {12: 15}), on_roll, dice)
    assert [box(engine).accepts(situation, LIGHT, level) for level in (1, 2)] == [False, True]
    wins_match = Situation(situation.position, on_roll, dice, length=3, score=(2, 2))
    assert box(engine).accepts(wins_match, LIGHT, 1)
