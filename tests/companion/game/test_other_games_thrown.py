"""The other games with thrown dice."""

import pytest

from benchmarks.other_games import follow
from companion.game import Cue
from referee import BACKGAMMON, Position, Side, variant_named
from referee.match import GameSetup, Terms
from referee.match import events as ev
from referee.rules.position import ALL_WAITING
from referee.rules.variants import TOLD_BY_SET_UP, VARIANTS
from referee.tracking.offline_decoder import OfflineDecoder
from simulation.thrown.by_hand import Club
from simulation.thrown.camera import PERFECT, observed
from simulation.thrown.moments import Habits
from simulation.thrown.players import played_match
from simulation.thrown.scoring import first_turns

LIGHT, DARK = Side


def over(position):
    """A table at which backgammon was set up first, and then this."""
    club = Club()
    club.show(position)
    club.show(position)
    return club


@pytest.mark.parametrize(
    ("name", "play"),
    [
        ("hypergammon", "24/18 18/13"),
        ("nackgammon", "24/18 23/18"),
        ("longgammon", "24/18 24/19"),
        ("acey-deucey", "26/19 26/20"),
    ],
)
def test_the_set_up_tells_the_game(name, play):
    club = over(VARIANTS[name].start)
    club.turn(LIGHT, (6, 5), play)
    club.turn(DARK, (6, 5), play)
    assert (club.game.setup.variant.name, club.plays) == (name, [(LIGHT, (6, 5)), (DARK, (6, 5))])
    assert Cue.RULING not in club.cues


def test_dice_on_the_empty_board_before_it_is_set_up_begin_no_game():
    club = over(Position.of({}, {}))
    club.throw(LIGHT, 6, 5)
    club.show(Position.of({24: 2}, {}))
    club.lift()
    club.set_up_one_by_one()
    assert (club.console.game, Cue.RULING in club.cues) == (None, False)
    club.turn(LIGHT, (3, 1), "8/5 6/5")
    assert (club.game.setup.variant, club.game.setup.number) == (BACKGAMMON, 1)


def test_a_fault_is_named_by_the_game_that_the_set_up_told():
    club = over(VARIANTS["hypergammon"].start)
    club.turn(LIGHT, (6, 5), "24/18 18/13")
    club.turn(DARK, (6, 4), "24/18 18/15")
    club.show(club.position)
    assert [warning.fault for warning in club.events(ev.Warned)] == ["wrong-distance"]


def test_a_hit_and_run_gets_its_warning():
    tavla = variant_named("tavla", no_hit_and_run=True)
    club = Club(Terms(variant=tavla), Position.of({8: 2, 3: 2}, {20: 1, 6: 5}), LIGHT)
    club.press()
    club.turn(LIGHT, (3, 2), "8/5 5/3")
    club.show(club.position)
    assert [warning.fault for warning in club.events(ev.Warned)] == ["hit-and-run"]


@pytest.mark.parametrize("how", ["in two steps", "at one go", "with the dice turned over"])
def test_a_double_and_its_opposite(how):
    club = Club(Terms(variant=VARIANTS["european-acey-deucey"], length=20))
    club.show(ALL_WAITING)
    club.turn(LIGHT, (6, 5), "26/19 26/20")
    club.throw(DARK, 3, 3)
    threes, fours = "26/22 " * 4, "26/21 " * 4
    if how != "at one go":
        club.move(DARK, threes)
    if how == "with the dice turned over":
        club.throw(DARK, 4, 4)
    club.move(DARK, threes + fours if how == "at one go" else fours)
    club.lift()
    club.turn(DARK, (6, 5), "26/19 26/20")
    assert club.plays[1:] == [(DARK, (3, 3)), (DARK, (4, 4)), (DARK, (6, 5))]
    assert club.events(ev.Warned) == []


@pytest.mark.parametrize("variant", TOLD_BY_SET_UP, ids=lambda variant: variant.name)
def test_a_transcription_tells_the_game_and_keeps_its_cube(variant):
    script = first_turns(played_match(2, Habits(variant, has_cube=variant.has_cube), games=1), 4)
    setup = GameSetup(variant=BACKGAMMON, terms=Terms(length=7))
    account = OfflineDecoder(setup, observed(script.moments, 2, PERFECT)).account()
    ((game,),) = (match.games for match in account.matches)
    assert (game.setup.variant, game.setup.uses_cube) == (variant, variant.has_cube)
    assert game.plays == sum(line["event"] == "play" for line in script.truth)


def test_a_generated_match_of_hypergammon_is_followed_to_the_right_score():
    followed = follow("hypergammon", seed=2, length=2)
    assert followed.true_results
    assert followed.stored_results == followed.true_results
