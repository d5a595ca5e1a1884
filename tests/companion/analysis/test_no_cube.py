"""Advice in games with no cube, where the engine's own values do not hold."""

import json

import pytest

from companion.analysis.engine import Chances, Engine
from companion.analysis.engine.cubeless import cubeless_prices, match_chance
from companion.cli.main import main
from referee import BACKGAMMON, Position, Side, Situation, variant_named, xgid
from referee.rules.position import START
from tests.referee.formats.gnubg import needs_gnubg
from tests.referee.rules.boards import board, played

PORTES = variant_named("portes")
STRICT_TAVLA = variant_named("tavla", no_hit_and_run=True)


@pytest.fixture(scope="module")
def engine():
    with Engine() as running:
        yield running


def test_the_match_table_counts_gammons_and_no_cube():
    # The trailer wins a gammon at once, or a single game and then the last one.
    assert match_chance(2, 1, most=2) == pytest.approx(0.5 * 0.27 + 0.25 * 0.73)
    assert match_chance(3, 5, most=3) + match_chance(5, 3, most=3) == pytest.approx(1)


def test_prices_follow_the_game_and_the_score():
    certain_backgammon = Chances(1, 1, 1, 0, 0)
    for variant, worth in (BACKGAMMON, 3), (PORTES, 2):
        assert cubeless_prices(variant, Situation(START)).equity(certain_backgammon) == worth
    needs_two = cubeless_prices(PORTES, Situation(START, Side.DARK, score=(4, 3), length=5))
    assert (needs_two.wins, needs_two.losses) == ((1, 3, 3), (1, 1, 1))
    assert needs_two.match_chances == (0, 0.5)


@needs_gnubg
def test_with_no_backgammon_to_fear_the_last_checker_stays_for_a_shot(engine):
    position = Position.of({24: 1, 13: 2, **dict.fromkeys(range(1, 7), 2)}, {2: 2, 3: 2})
    situation = Situation(position, dice=(6, 4))
    best = {
        variant: engine.plays(situation, plies=1, uses_cube=False, variant=variant)[0]
        for variant in (BACKGAMMON, PORTES)
    }
    play = best[PORTES]
    assert (play.after.light[24], best[BACKGAMMON].after.light[24]) == (1, 0)
    assert play.equity == pytest.approx(
        2 * play.chances.win - 1 + play.chances.win_gammon - play.chances.lose_gammon
    )


@needs_gnubg
def test_a_forbidden_hit_and_run_is_neither_advised_nor_rated_against(engine):
    before = board({8: 1, 6: 4, 4: 3, 3: 3, 2: 2, 1: 2}, {5: 1, 19: 3, 20: 3, 21: 3, 22: 3, 23: 2})
    situation, run = Situation(before, dice=(3, 2), length=5), played(before, "8/5 5/3")
    assert engine.plays(situation, plies=0, uses_cube=False, variant=PORTES)[0].after == run
    made = played(before, "8/6 6/3")
    turn = engine.rate(situation, made, plies=0, uses_cube=False, variant=STRICT_TAVLA)
    assert (turn.made.after, run in [play.after for play in turn.plays]) == (made, False)


@needs_gnubg
def test_hint_takes_the_game_and_refuses_what_no_engine_knows(capsys):
    opening = xgid(Situation(START, dice=(3, 1)))
    assert main(["hint", opening, "--variant", "Tavla", "--plies", "0", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["plays"][0]["steps"] == "8/5 6/5"
    refusals = {
        "cannot analyse hypergammon": [opening, "--variant", "hypergammon"],
        "nothing else to decide": [xgid(Situation(START)), "--cubeless"],
        "needs --variant tavla": [opening, "--no-hit-and-run"],
    }
    for cause, arguments in refusals.items():
        assert (main(["hint", *arguments]), cause in capsys.readouterr().err) == (2, True)
