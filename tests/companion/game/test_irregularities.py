"""Irregularities with thrown dice, from the camera's views to the words and the record."""

from dataclasses import replace
from math import log

import pytest

from companion.game import Act, Cue, Light, TableState
from companion.game.inputs import RulingRequest
from companion.game.thrown.irregularities import announcement
from companion.speech import word
from referee.match import Phase, Terms
from referee.match import events as ev
from referee.match.game_record import game_record
from referee.match.irregularity import Irregularity
from referee.match.record import Acceptance, Play, Resignation
from referee.rules.position import START, Side
from referee.tracking.observation import SeenDie
from simulation.thrown.by_hand import Club

LIGHT, DARK = Side
MATCH = Terms(length=5, clock=True)
MIDDLE, OFFERED, WITH_LIGHT, WITH_DARK = (-1.15, 0.0), (0.5, 0.2), (-1.15, 0.8), (-1.15, -0.8)


def opened(terms=MATCH, **start):
    """Light has opened with 3-1, and dark is to throw."""
    club = Club(terms, START if start else None, **start)
    club.turn(LIGHT, (3, 1), "8/5 6/5")
    club.cues.clear()
    return club


@pytest.fixture
def club():
    return opened()


def is_held(club):
    return club.light is Light.AMBER and not club.console.timekeeper.face.is_running


def remarks(club):
    return [comment.text for comment in game_record(club.game).comments]


def light_owns_the_cube(club):
    club.put_cube(2, OFFERED)
    club.put_cube(2, WITH_LIGHT)


def test_a_double_in_the_crawford_game_is_void():
    club = opened(score=(4, 2), is_crawford=True)
    club.put_cube(2, OFFERED)
    club.show(club.position)
    assert club.cues == [Cue.VOID_IN_CRAWFORD] and is_held(club)

    club.put_cube(64, MIDDLE)
    assert club.console.timekeeper.face.is_running
    club.turn(DARK, (6, 1), "13/7 8/7")

    assert (club.plays[-1], club.game.standing.cube) == ((DARK, (6, 1)), 1)
    assert remarks(club) == ["A double in the Crawford game was void"]


def test_a_double_with_a_dead_cube_is_void():
    club = opened(score=(2, 4))
    club.put_cube(2, OFFERED)

    assert club.cues == [Cue.VOID_DEAD_CUBE] and is_held(club)
    assert club.game.standing.phase is Phase.TO_ROLL


def test_a_redouble_by_the_player_who_does_not_own_the_cube_is_void(club):
    light_owns_the_cube(club)
    club.put_cube(4, OFFERED)
    assert club.cues == [Cue.VOID_NOT_OWNER] and is_held(club)

    club.put_cube(2, WITH_LIGHT)
    club.turn(DARK, (6, 1), "13/7 8/7")
    club.put_cube(4, OFFERED)

    assert [event.side for event in club.events(ev.Doubled)] == [DARK, LIGHT]
    assert club.cues == [Cue.VOID_NOT_OWNER]


@pytest.mark.parametrize("lifts_the_dice", [False, True])
def test_a_double_after_the_roll_is_void_and_the_roll_stands(club, lifts_the_dice):
    club.throw(DARK, 6, 1)
    if lifts_the_dice:
        club.lift()
    club.put_cube(2, OFFERED)

    assert club.cues == [Cue.VOID_AFTER_ROLL] and is_held(club)
    assert club.game.standing.dice == (6, 1) and not club.events(ev.Doubled)


def test_a_void_double_that_is_left_lying_is_not_the_next_players(club):
    club.throw(DARK, 6, 1)
    club.put_cube(2, OFFERED)
    club.move(DARK, "13/7 8/7")
    club.lift()
    club.turn(LIGHT, (4, 2), "8/4 6/4")

    assert len(club.plays) == 3 and not club.events(ev.Doubled)
    assert (club.cues, club.light) == ([Cue.VOID_AFTER_ROLL], Light.OFF)


def test_a_cube_that_is_only_put_aside_or_cannot_be_read_is_no_void_double():
    club = opened(score=(4, 2), is_crawford=True)
    club.put_cube(64, OFFERED)
    club.put_cube(2, (-0.5, 0.0), lead=2)
    club.turn(DARK, (6, 1), "13/7 8/7")

    assert (club.cues, len(club.plays)) == ([], 2)


@pytest.mark.parametrize("offered_at", [4, 2])
def test_a_cube_that_is_turned_to_the_wrong_number_counts_as_twice_the_old(club, offered_at):
    club.put_cube(offered_at, OFFERED)
    for _ in range(12):
        club.show(club.position)
    assert club.game.standing.phase is Phase.DOUBLED
    club.put_cube(4, WITH_LIGHT)
    club.show(club.position)
    assert club.cues == [Cue.WRONG_NUMBER] and is_held(club)
    assert club.console.irregularity.cube == club.game.standing.cube == 2

    club.put_cube(2, WITH_LIGHT)

    assert (club.light, club.game.standing.cube_owner) == (Light.OFF, LIGHT)


def test_a_valid_roll_stands_when_it_is_thrown_again(club):
    club.throw(DARK, 6, 1)
    club.lift()
    club.throw(DARK, 5, 5)
    assert club.cues == [Cue.THROWN_AGAIN] and is_held(club)
    assert club.game.standing.dice == club.console.lights.dice == (6, 1)
    club.press()
    assert club.cues == [Cue.THROWN_AGAIN] * 2

    club.move(DARK, "13/7 8/7")
    club.lift()

    assert (club.plays[-1], club.light) == ((DARK, (6, 1)), Light.OFF)
    assert remarks(club) == ["Dark threw again after a valid 6-1"]


def test_a_play_of_the_second_roll_is_asked_about_and_not_accused(club):
    club.throw(DARK, 6, 1)
    club.lift()
    club.turn(DARK, (4, 2), "8/4 6/4")
    assert [choice.dice for choice in club.console.question.choices] == [(4, 2), (6, 1)]
    assert not club.events(ev.Warned)

    club.ask(Act.ANSWER, number=2)

    play = club.events(ev.Played)[-1]
    assert (play.dice, play.acceptance) == ((6, 1), Acceptance.LET_STAND)
    assert remarks(club) == ["Dark threw again after a valid 6-1"]


@pytest.mark.parametrize(
    ("faces", "reading"),
    [((6, 1), {"cocked": 1}), ((6, 1), {"cocked": -1.5}), ((6, 1), {"lead": 3}), ((6,), {})],
)
def test_a_throw_that_may_have_been_spoilt_is_thrown_again_in_silence(club, faces, reading):
    club.throw(DARK, *faces, **reading)
    club.lift()
    club.turn(DARK, (4, 2), "8/4 6/4")

    assert (club.plays[-1], club.cues, club.light) == ((DARK, (4, 2)), [], Light.OFF)


def put_dice(club, *dice):
    """Each is its place, its face, and the share of doubt that the reader gives it."""
    seen = []
    for place, face, doubt in dice:
        costs = (0.0 if other == face else log(6 / doubt - 5) for other in range(1, 7))
        seen.append(SeenDie(place, tuple(costs), cocked=log(doubt / (1 - doubt))))
    club.put_dice(*seen)


IN_THE_OPEN = (-0.6, 0.0), 6, 1e-4


@pytest.mark.parametrize(
    "place", [(-0.84, 0.1), (-0.3, -0.36), (-0.12, 0.0), (-0.5, 0.93), OFFERED]
)
def test_a_die_that_may_lean_on_something_or_is_across_the_bar_may_be_thrown_again(club, place):
    put_dice(club, IN_THE_OPEN, (place, 1, 1e-4))
    club.lift()
    club.turn(DARK, (4, 2), "8/4 6/4")

    assert (club.plays[-1], club.cues, club.light) == ((DARK, (4, 2)), [], Light.OFF)


@pytest.mark.parametrize("is_valid", [False, True])
def test_a_setting_says_whether_a_die_on_a_checker_is_valid(is_valid):
    club = opened(replace(MATCH, dice_on_checkers=is_valid))
    put_dice(club, IN_THE_OPEN, ((-0.92, 0.6), 1, 0.9))
    club.lift()
    club.throw(DARK, 4, 2)

    assert club.cues == [Cue.THROWN_AGAIN] * is_valid
    assert club.game.standing.dice == ((6, 1) if is_valid else (4, 2))


def test_the_starter_of_a_match_may_throw_both_dice_again():
    club = Club(MATCH)
    club.throw(LIGHT, 6, 1)
    club.lift()
    club.turn(LIGHT, (4, 2), "8/4 6/4")

    assert club.plays == [(LIGHT, (4, 2))] and not club.events(ev.Irregular)


@pytest.mark.parametrize(("before", "after"), [("", "8/4 6/4"), ("8/4", "6/4")])
def test_the_mover_may_finish_after_an_early_throw_which_stands(club, before, after):
    club.throw(DARK, 4, 2)
    club.move(DARK, before)
    club.throw(LIGHT, 6, 5, keep=True)
    for _ in range(8):
        club.show(club.position)
    assert club.cues == [Cue.EARLY_THROW] and is_held(club)
    assert (club.game.standing.player, club.game.standing.dice) == (DARK, (4, 2))

    club.move(DARK, after)
    club.lift(2)
    assert (club.game.standing.dice, club.light) == ((6, 5), Light.OFF)
    club.move(LIGHT, "24/13")
    club.lift()

    assert club.plays[1:] == [(DARK, (4, 2)), (LIGHT, (6, 5))]
    assert remarks(club) == ["Light threw before the opponent had finished"]
    assert not club.events(ev.Warned)


def test_a_mover_who_does_not_finish_after_an_early_throw_is_warned(club):
    club.throw(DARK, 4, 2)
    club.move(DARK, "8/4")
    club.throw(LIGHT, 6, 5, keep=True)
    club.lift(2)

    assert [warning.side for warning in club.events(ev.Warned)] == [DARK]


def test_a_throw_after_a_finished_play_is_not_early(club):
    club.throw(DARK, 4, 2)
    club.move(DARK, "8/4 6/4")
    club.throw(LIGHT, 6, 5, keep=True)

    assert (club.cues, club.game.standing.dice) == ([], (6, 5))


@pytest.fixture
def reset(club):
    """The board has been set up again after three turns."""
    club.turn(DARK, (6, 1), "13/7 8/7")
    club.turn(LIGHT, (4, 2), "8/4 6/4")
    club.set_up_one_by_one()
    for _ in range(3):
        club.show(START)
    return club


def test_a_board_that_is_set_up_again_in_an_open_game_gives_no_point_until_someone_answers(reset):
    assert reset.cues == [Cue.SET_UP_AGAIN, Cue.SAY_WHO_WON]
    assert (reset.light, reset.game.is_over, reset.game.standing.result) == (
        Light.AMBER,
        True,
        None,
    )

    assert reset.ask(Act.CHANGE_RESULT, side=DARK, number=2) is None

    assert (reset.game.score(DARK), reset.console.irregularity) == (2, None)
    assert [type(entry) for entry in game_record(reset.game).entries] == [*[Play] * 3, Resignation]


def test_the_answer_about_such_a_game_can_come_during_the_next(reset):
    reset.turn(DARK, (6, 1), "13/7 8/7")
    assert (reset.game.setup.number, reset.game.setup.score, reset.light) == (2, (0, 0), Light.OFF)

    assert reset.ask(Act.CHANGE_RESULT, side=LIGHT) is None
    reset.turn(LIGHT, (3, 1), "8/5 6/5")

    assert (reset.game.setup.score, len(reset.plays)) == ((1, 0), 2)


@pytest.mark.parametrize("is_disturbed", [False, True])
def test_the_clocks_stand_in_a_break_and_the_board_is_checked_afterwards(club, is_disturbed):
    assert club.ask(Act.BREAK, number=5) is None
    reserves = club.console.timekeeper.face.reserves
    club.wait(200)
    club.move(DARK, "13/8" * is_disturbed)
    assert club.console.timekeeper.face.reserves == reserves
    club.press()
    club.wait(0.25)
    assert (club.console.state is TableState.DIFFERS, is_held(club)) == (is_disturbed,) * 2
    assert (Cue.DIFFERENCE in club.cues) == is_disturbed

    club.move(DARK, "8/13" * is_disturbed)
    assert club.console.timekeeper.face.is_running
    club.turn(DARK, (6, 1), "13/7 8/7")

    assert club.plays[1:] == [(DARK, (6, 1))] and not club.events(ev.Warned)


def test_players_who_throw_over_a_board_that_differs_after_a_break_are_followed_again(club):
    club.ask(Act.BREAK, number=5)
    club.move(LIGHT, "13/11")
    club.press()
    club.turn(DARK, (6, 1), "13/7 8/7")
    club.turn(LIGHT, (4, 2), "8/4 6/4")
    club.turn(DARK, (4, 2), "8/4 6/4")

    assert club.game.standing.position == club.position
    assert not club.events(ev.Warned)


def test_a_ruling_closes_an_irregularity_and_no_later_throw_undoes_the_ruling(club):
    club.throw(DARK, 6, 1)
    club.lift()
    club.throw(DARK, 5, 5)
    assert club.ask(Act.RULING, ruling=RulingRequest("play on")) is None
    assert club.console.irregularity is None

    club.move(DARK, "13/7 8/7")
    club.lift()

    assert (club.plays[-1], len(club.game.rulings)) == ((DARK, (6, 1)), 1)


@pytest.mark.parametrize("what", Irregularity)
def test_each_is_said_in_one_breath(what):
    sentence = word(announcement(ev.Irregular(0, what, DARK, (6, 1), 2)), "en")
    assert 4 < len(sentence.split()) <= 16 and "{" not in sentence


MONEY = Terms(money=True, beavers=True, raccoons=True, automatic_doubles=1)


@pytest.mark.parametrize("place", [WITH_LIGHT, OFFERED])
def test_a_beaver_and_a_raccoon_by_the_real_cube(place):
    club = opened(MONEY)
    club.put_cube(2, OFFERED)
    club.put_cube(4, place)
    assert [event.side for event in club.events(ev.Beavered)] == [LIGHT]
    club.put_cube(8, place)
    club.put_cube(8, WITH_LIGHT)
    club.turn(DARK, (6, 1), "13/7 8/7")

    assert [event.side for event in club.events(ev.Raccooned)] == [DARK]
    assert (club.game.standing.cube, club.game.standing.cube_owner) == (8, LIGHT)
    assert (club.cues, len(club.plays)) == ([], 2)


def test_a_beaver_can_be_dropped():
    club = opened(MONEY)
    club.put_cube(2, OFFERED)
    club.put_cube(4, WITH_LIGHT)
    club.put_cube(64, MIDDLE)
    club.show(START)

    assert [event.side for event in club.events(ev.Dropped)] == [DARK]
    assert club.game.score(LIGHT) == 2


def test_where_beavers_are_not_played_the_cube_shows_the_wrong_number():
    club = opened(replace(MONEY, beavers=False, raccoons=False))
    club.put_cube(2, OFFERED)
    club.put_cube(4, WITH_LIGHT)
    club.show(club.position)

    assert (club.game.standing.cube, club.cues) == (2, [Cue.WRONG_NUMBER])


@pytest.mark.parametrize(("face_at_first", "cube"), [(64, 2), (2, 1)])
def test_an_automatic_double_needs_the_cube_to_be_turned_after_the_tie(face_at_first, cube):
    club = Club(MONEY)
    club.put_cube(face_at_first, MIDDLE)
    club.throw(LIGHT, 4, 4)
    club.lift()
    club.put_cube(2, MIDDLE)
    club.turn(LIGHT, (3, 1), "8/5 6/5")
    club.turn(DARK, (6, 1), "13/7 8/7")

    assert (club.game.standing.cube, club.game.standing.cube_owner) == (cube, None)
    assert (game_record(club.game).cube, len(club.plays)) == (cube, 2)
