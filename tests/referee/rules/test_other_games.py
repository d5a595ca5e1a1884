"""The legal plays of the other games, against GNU Backgammon and a plain second implementation.

`BGREF_ROLLS` sets how many rolls of each game are compared.
"""

import os
import random

import pytest

from companion.speech import first_telling, languages, word_ruling
from referee import Fault, InvalidPosition, Side, check_possible, judge, legal_results
from referee.formats.position_ids import Situation, gnubg_id
from referee.rules.plays import is_on_the_way, is_playable_in_full
from referee.rules.position import CHECKERS, START, Position
from referee.rules.steps import Step, apply_steps
from referee.rules.variants import TOLD_BY_SET_UP, VARIANTS, variant_named
from tests.referee.formats.gnubg import needs_gnubg, run_gnubg
from tests.referee.rules import plain_rules
from tests.referee.rules.boards import board, played, put_right

LIGHT = Side.LIGHT
ROLLS = int(os.environ.get("BGREF_ROLLS", "120"))
HYPERGAMMON = VARIANTS["hypergammon"]
STRICT_TAVLA = variant_named("tavla", no_hit_and_run=True)


def random_turns(variant, count, seed=1):
    """The turns of random games, each from the start."""
    chance, position, side = random.Random(seed), variant.start, LIGHT
    for _ in range(count):
        dice = chance.randint(1, 6), chance.randint(1, 6)
        yield position, side, dice
        position, side = chance.choice(legal_results(variant, position, side, dice)), side.opponent
        position = variant.start if variant.winner(position) else position


def gnubg_results(folder, turns, variation):
    """GNU Backgammon's start position in this variation, and its results for each turn."""
    ids = [gnubg_id(Situation(p.with_checkers(CHECKERS), side, dice)) for p, side, dice in turns]
    (start, *answers), _ = run_gnubg(
        folder,
        f"for setting in ('player 1 human', 'variation {variation}', 'automatic move off',\n"
        "    'automatic bearoff off', 'evaluation chequerplay evaluation plies 0'):\n"
        "    gnubg.command('set ' + setting)\n"
        "gnubg.command('new session')\n"
        "answer = [gnubg.board()[0]]\n"
        # It lists no plays in Hypergammon without a database that takes hours to make.
        "if sum(answer[0]) < 15:\n"
        "    gnubg.command('set variation standard')\n"
        "    gnubg.command('new session')\n"
        f"for position, match in {[each.split(':') for each in ids]}:\n"
        "    gnubg.command('set matchid ' + match)\n"
        "    gnubg.command('set board ' + position)\n"
        "    assert gnubg.positionid() == position\n"
        "    hint = gnubg.hint(10000)\n"
        "    answer.append([gnubg.parsemove(play['move']) for play in hint['hint']])",
    )
    results = [
        {apply_steps(before, side, (Step(a, max(b, 0)) for a, b in play)) for play in plays}
        or {before}
        for (before, side, _), plays in zip(turns, answers, strict=True)
    ]
    return start, results


GNUBG_VARIATIONS = {
    "hypergammon": "3-chequer-hypergammon",
    "nackgammon": "nackgammon",
    "longgammon": "standard",
}


@needs_gnubg
@pytest.mark.parametrize("name", GNUBG_VARIATIONS)
def test_the_legal_plays_are_those_of_gnu_backgammon(name, tmp_path):
    variant = VARIANTS[name]
    turns = list(random_turns(variant, ROLLS))
    start, results = gnubg_results(tmp_path, turns, GNUBG_VARIATIONS[name])
    assert start == list(variant.gnubg_start.light[1:])
    assert results == [set(legal_results(variant, *turn)) for turn in turns]


def as_lists(position, side):
    return tuple(tuple(plain_rules.checkers_of(position, each)) for each in (side, side.opponent))


def blots_at_home(count):
    """Positions made for hit and run: light is nearly home, and dark has blots there."""
    chance = random.Random(2)
    for _ in range(count):
        dark = {point: chance.choice((1, 1, 2)) for point in chance.sample(range(1, 7), 3)}
        free = [point for point in range(1, chance.randint(7, 10)) if point not in dark]
        light = {point: chance.randint(1, 2) for point in chance.sample(free, chance.randint(1, 3))}
        die = chance.randint(1, 4)
        yield board(light, dark), LIGHT, (die, chance.choice((die, chance.randint(1, 6))))


def agrees_with_plain_rules(variant, before, side, dice):
    rules = {"exact": variant.exact_bear_off, "no_hit_and_run": variant.forbids_hit_and_run}
    results = {as_lists(after, side) for after in legal_results(variant, before, side, dice)}
    ours = results, is_playable_in_full(variant, before, side, dice)
    return ours == plain_rules.plays(*as_lists(before, side), dice, **rules)


@pytest.mark.parametrize("variant", [STRICT_TAVLA, VARIANTS["european-acey-deucey"]], ids=str)
def test_the_legal_plays_are_those_of_the_plain_rules(variant):
    turns = [*random_turns(variant, ROLLS), *blots_at_home(4 * ROLLS)]
    assert [turn for turn in turns if not agrees_with_plain_rules(variant, *turn)] == []


def test_each_forbidden_play_is_named_a_hit_and_run_and_can_be_put_right():
    forbidden = [
        (*turn, after)
        for turn in blots_at_home(600)
        for after in {*legal_results(VARIANTS["tavla"], *turn)}
        - {*legal_results(STRICT_TAVLA, *turn)}
    ]
    assert len(forbidden) > 100
    for *turn, after in forbidden:
        ruling = judge(STRICT_TAVLA, *turn, after)
        assert ruling.fault is Fault.HIT_AND_RUN
        assert is_on_the_way(STRICT_TAVLA, *turn, put_right(after, ruling.put_back))


@pytest.mark.parametrize(
    ("light", "dark", "dice", "play", "fault"),
    [
        ({8: 2, 3: 2}, {5: 1}, (3, 2), "8/5 5/3", Fault.HIT_AND_RUN),
        ({8: 2, 3: 1}, {5: 1}, (3, 2), "8/5 5/3", Fault.HIT_AND_RUN),  # it covers a blot
        ({6: 2}, {4: 1}, (4, 2), "6/4 4/off", Fault.HIT_AND_RUN),
        ({8: 2, 6: 2}, {5: 1}, (3, 2), "8/5 5/3", None),  # on to an empty point
        ({8: 2, 3: 2}, {5: 1}, (3, 2), "8/6 6/3", None),  # past the blot
        ({10: 2, 5: 2}, {7: 1}, (3, 2), "10/7 7/5", None),  # not at home
        ({8: 1, 3: 2}, {5: 1, 6: 2, 1: 2}, (3, 2), "8/5 5/3", None),  # there is no other way
        ({8: 3, 2: 2}, {5: 1}, (3, 3), "8/5 8/5 8/5 5/2", None),  # another checker goes on
    ],
)
def test_no_hit_and_run(light, dark, dice, play, fault):
    before = board(light, dark)
    assert judge(STRICT_TAVLA, before, LIGHT, dice, played(before, play)).fault is fault
    assert judge(VARIANTS["tavla"], before, LIGHT, dice, played(before, play)).is_legal


def test_a_hit_and_run_is_told_with_what_to_put_back():
    before = board({8: 2, 3: 2}, {5: 1})
    ruling = judge(STRICT_TAVLA, before, LIGHT, (3, 2), played(before, "8/5 5/3"))
    assert first_telling(ruling, "en") == "Light, you may not hit on five and run on to safety."
    assert ([(s.source, s.target) for s in ruling.put_back], ruling.dice_left) == ([(3, 5)], (2,))
    assert all(word_ruling(ruling, language) for language in languages())


@pytest.mark.parametrize(
    ("name", "points"), [("backgammon", 3), ("portes", 2), ("tavla", 2), ("hypergammon", 3)]
)
def test_what_a_backgammon_is_worth(name, points):
    variant = VARIANTS[name]
    end = Position.of({}, {24: 1, 6: variant.checkers - 1}, checkers=variant.checkers)
    assert (variant.winner(end), variant.points(end, LIGHT)) == (LIGHT, points)


def test_hypergammon_has_three_checkers_a_side():
    start = HYPERGAMMON.start
    with pytest.raises(InvalidPosition, match="light has 15 checkers, not 3"):
        check_possible(HYPERGAMMON, START)
    spare = Position.of({24: 1, 21: 1, 20: 1, 6: 1}, {24: 1, 23: 1, 22: 1}, checkers=3)
    ruling = judge(HYPERGAMMON, start, LIGHT, (3, 1), spare)
    assert (ruling.fault, ruling.surplus) == (Fault.CHECKER_COUNT, 1)
    assert (
        judge(HYPERGAMMON, start, LIGHT, (3, 1), played(start, "24/19")).fault == "wrong-distance"
    )


def test_a_set_up_that_several_games_share_means_the_usual_one():
    told = {"backgammon", "acey-deucey", "hypergammon", "longgammon", "nackgammon"}
    assert {variant.name for variant in TOLD_BY_SET_UP} == told
