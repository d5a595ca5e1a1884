"""The console with thrown dice, one situation at a table at a time."""

from dataclasses import replace

import pytest

from companion.game import Act, Cue, Light, TableState
from referee.match import DiceKind, Phase, Reason, Terms
from referee.match import events as ev
from referee.match.record import Acceptance
from referee.rules.position import START, Position, Side
from referee.rules.ruling import Fault
from referee.rules.variants import ACEY_DEUCEY
from referee.tracking.evidence import Evidence
from referee.tracking.observation import Observation
from simulation.thrown.by_hand import Club

LIGHT, DARK = Side
RACE = Position.of({3: 2, 2: 2}, {6: 5, 5: 5, 4: 3})


@pytest.fixture
def club():
    """Light has opened with 3-1, and dark is to throw."""
    club = Club()
    club.turn(LIGHT, (3, 1), "8/5 6/5")
    return club


def test_a_legal_game_is_stored_in_silence(club):
    club.turn(DARK, (6, 1), "13/7 8/7")
    club.turn(LIGHT, (6, 5), "13/2")

    assert club.plays == [(LIGHT, (3, 1)), (DARK, (6, 1)), (LIGHT, (6, 5))]
    assert club.game.standing.position == club.position
    assert {roll.source for roll in club.events(ev.Rolled)} == {ev.Source.SEEN}
    assert club.cues == [Cue.READY]
    assert club.light is Light.OFF


def test_the_dice_are_stored_and_shown_once_they_rest(club):
    club.throw(DARK, 6, 2)

    assert club.game.standing.dice == club.console.lights.dice == (6, 2)


@pytest.mark.parametrize("throws_again", [False, True])
def test_each_throws_one_die_to_start_and_a_tie_is_thrown_again(throws_again):
    club = Club()
    for light, dark in ((4, 4), (2, 5)):
        club.lift()
        club.throw(LIGHT, light)
        club.throw(DARK, dark, keep=True)
    if throws_again:
        club.lift()
        club.throw(DARK, 6, 1)
    club.move(DARK, "13/7 8/7" if throws_again else "13/8 13/11")
    club.lift()

    assert club.plays == [(DARK, (6, 1) if throws_again else (5, 2))]


def test_the_last_throw_before_a_checker_moves_counts(club):
    club.throw(DARK, 5, 5)
    club.lift()
    club.turn(DARK, (4, 2), "8/4 6/4")

    assert club.plays[1:] == [(DARK, (4, 2))]
    assert [roll.dice for roll in club.events(ev.Rolled)] == [(3, 1), (4, 2)]


def test_dice_that_are_pushed_aside_during_the_play_are_the_same_roll(club):
    club.throw(DARK, 4, 2)
    club.move(DARK, "8/4")
    club.throw(DARK, 4, 2)
    club.move(DARK, "6/4")
    club.lift()

    assert club.plays[1:] == [(DARK, (4, 2))]
    assert not club.events(ev.Warned)


def test_a_play_that_is_tried_and_changed_is_nothing(club):
    club.throw(DARK, 4, 2)
    club.move(DARK, "13/9 13/10")
    club.wait(20)
    club.move(DARK, "9/13 10/13 8/4 6/4")
    club.lift()

    assert club.game.standing.position == club.position
    assert club.cues == [Cue.READY]


def test_lifting_the_dice_on_an_illegal_play_gets_a_warning_and_mending_it_gets_green(club):
    club.throw(DARK, 4, 2)
    club.move(DARK, "13/9 13/10")
    assert club.light is Light.OFF
    club.lift()

    assert (club.light, club.cues[-1]) == (Light.RED, Cue.RULING)
    assert club.console.objection.ruling.fault is Fault.WRONG_DISTANCE
    assert club.game.standing.dice == (4, 2)

    club.move(DARK, "10/11")

    assert club.light is Light.GREEN
    assert club.events(ev.Played)[-1].acceptance is Acceptance.LEGAL
    assert len(club.events(ev.Warned)) == 1


def test_the_first_play_of_a_game_is_judged_too():
    club = Club()
    club.throw(LIGHT, 2)
    club.throw(DARK, 4, keep=True)
    club.move(DARK, "8/3 6/4")
    club.lift()

    assert [warning.side for warning in club.events(ev.Warned)] == [DARK]


def test_the_first_play_after_a_take_is_judged_at_once(club):
    club.put_cube(2, (0.5, 0.2))
    club.put_cube(2, (-1.15, 0.8))
    club.throw(DARK, 6, 2)
    club.position = Position.of({24: 2, 13: 5, 8: 2, 6: 4, 5: 2}, {24: 1, 17: 1, 13: 5, 8: 3, 6: 5})
    club.lift()

    assert club.light is Light.RED


def test_a_turn_that_begins_after_the_view_has_come_back_is_judged(club):
    club.look(Observation(-1, club.t + 0.5, Evidence.exactly(START, hidden=range(1, 26))))
    club.t += 4
    club.show(club.position)
    club.turn(DARK, (4, 2), "13/9 13/10")

    assert club.light is Light.RED


def test_a_gap_before_the_opening_throw_does_not_excuse_the_first_play():
    club = Club()
    club.look(Observation(-1, club.t + 0.5, Evidence.exactly(START, hidden=range(1, 26))))
    club.show(START)
    club.throw(DARK, 5, 3, lead=7)
    club.position = Position.of({24: 2, 13: 5, 8: 3, 6: 5}, {24: 2, 13: 5, 8: 2, 6: 4, 3: 1, 2: 1})
    club.lift()

    assert club.light is Light.RED


def test_a_die_from_a_tied_opening_throw_does_not_excuse_the_first_play():
    club = Club()
    club.throw(LIGHT, 6, lead=7)
    club.lift()
    club.throw(LIGHT, 3, lead=7)
    club.throw(DARK, 5, keep=True, lead=7)
    club.position = Position.of({24: 2, 13: 5, 8: 3, 6: 5}, {24: 2, 13: 5, 8: 2, 6: 4, 3: 1, 2: 1})
    club.lift()

    assert club.light is Light.RED


def test_a_stray_mark_that_looks_like_a_die_does_not_excuse_a_miscount(club):
    club.throw(DARK, 6, 3)
    club.throw(DARK, 2, keep=True, lead=2, odds=2.6)
    club.move(DARK, "13/11 6/5")
    club.lift()

    assert club.light is Light.RED


def test_the_opponents_throw_ends_the_turn_and_playing_on_lets_an_illegal_play_stand(club):
    club.throw(DARK, 4, 2)
    club.move(DARK, "13/9 13/10")
    club.throw(LIGHT, 6, 5, keep=True)
    assert club.light is Light.RED

    club.move(LIGHT, "24/13")
    club.lift()

    acceptances = [play.acceptance for play in club.events(ev.Played)]
    assert acceptances == [Acceptance.LEGAL, Acceptance.LET_STAND, Acceptance.LEGAL]
    assert club.light is Light.OFF


def test_a_press_ends_the_turn_and_a_second_one_tells_the_fault_again(club):
    club.throw(DARK, 4, 2)
    club.move(DARK, "13/9 13/10")
    club.press()
    club.press()
    assert club.cues[-2:] == [Cue.RULING, Cue.RULING]

    club.move(DARK, "10/11")

    assert club.game.standing.player is LIGHT


def test_dice_that_cannot_be_read_are_inferred_from_the_play(club):
    club.throw(DARK, 1, 1, lead=0)
    club.move(DARK, "13/7 8/7")
    club.lift()

    roll = club.events(ev.Rolled)[-1]
    assert (roll.dice, roll.source, club.light) == ((6, 1), ev.Source.INFERRED, Light.OFF)


def test_a_play_against_faintly_read_dice_is_asked_about_and_not_accused(club):
    club.throw(DARK, 4, 2, lead=4.7)
    club.move(DARK, "13/9 13/10")
    club.lift()

    assert (club.light, club.cues) == (Light.AMBER, [Cue.READY])


def test_an_answer_settles_which_roll_it_was(club):
    club.throw(DARK, 1, 1, lead=0)
    club.move(DARK, "13/8")
    club.lift()
    club.throw(LIGHT, 6, 5)
    choices = [choice.dice for choice in club.console.question.choices]
    assert (club.light, sorted(choices)) == (Light.AMBER, [(3, 2), (4, 1)])

    assert club.ask(Act.ANSWER, number=3) is Reason.BAD_VALUE
    assert club.ask(Act.ANSWER, number=2) is None

    assert club.plays[1] == (DARK, choices[1])
    assert (club.light, club.game.standing.dice) == (Light.OFF, (6, 5))


def test_a_question_that_is_ignored_lapses(club):
    club.throw(DARK, 1, 1, lead=0)
    club.move(DARK, "13/8")
    club.lift()
    club.turn(LIGHT, (6, 5), "24/13")
    club.turn(DARK, (6, 1), "13/7 8/7")
    club.turn(LIGHT, (4, 2), "8/4 6/4")

    assert (club.light, len(club.plays)) == (Light.OFF, 5)


@pytest.mark.parametrize(
    ("act", "dice", "acceptance"),
    [(Act.WAS_LEGAL, (4, 3), Acceptance.OVERRULED), (Act.LET_STAND, (4, 2), Acceptance.LET_STAND)],
)
def test_the_players_can_overrule_a_warning_and_the_next_fault_is_still_caught(
    club, act, dice, acceptance
):
    club.turn(DARK, (4, 2), "13/9 13/10")
    assert club.ask(act) is None

    play = club.events(ev.Played)[-1]
    assert (play.dice, play.acceptance, play.position) == (dice, acceptance, club.position)
    assert club.light is Light.OFF
    club.turn(LIGHT, (6, 5), "13/7 13/9")
    assert club.light is Light.RED


def test_a_double_and_a_take(club):
    club.put_cube(2, (0.5, 0.2))
    assert club.console.state is TableState.DOUBLED
    club.put_cube(2, (-1.15, 0.8))
    club.turn(DARK, (6, 1), "13/7 8/7")

    assert (club.game.standing.cube, club.game.standing.cube_owner) == (2, LIGHT)
    assert club.cues == [Cue.READY]


@pytest.mark.parametrize("puts_it_back", [True, False])
def test_a_drop_and_the_next_game_of_the_match(puts_it_back):
    club = Club(Terms(length=5))
    club.turn(LIGHT, (3, 1), "8/5 6/5")
    club.put_cube(2, (0.5, 0.2))
    if puts_it_back:
        club.put_cube(64, (-1.15, 0.0))
    club.show(START)
    club.put_cube(64, (-1.15, 0.0))
    assert club.game.standing.result.winner is DARK

    club.turn(LIGHT, (6, 1), "13/7 8/7")

    assert (club.game.setup.number, club.game.setup.score) == (2, (0, 1))


def test_a_board_that_is_set_up_again_is_a_concession_that_can_be_changed():
    club = Club(Terms(length=5), RACE, LIGHT)
    club.turn(LIGHT, (2, 1), "2/0 3/2")
    club.set_up_one_by_one()

    assert not club.events(ev.Warned)
    assert club.game.score(LIGHT) == 1
    assert club.cues[-1] is Cue.CHANGE_RESULT

    assert club.ask(Act.CHANGE_RESULT, side=LIGHT, number=2) is None
    club.turn(DARK, (6, 1), "13/7 8/7")
    assert club.game.setup.score == (2, 0)


def test_a_board_that_is_swept_and_put_back_as_it_was_is_the_same_game(club):
    before = club.position
    for _ in range(3):
        club.show(Position.of({}, {}))
    club.show(before)
    club.turn(DARK, (6, 1), "13/7 8/7")

    assert club.plays == [(LIGHT, (3, 1)), (DARK, (6, 1))]
    assert (club.game.setup.number, club.game.standing.result) == (1, None)


def test_the_last_checker_ends_the_game():
    club = Club(Terms(), RACE, LIGHT)
    club.throw(LIGHT, 3, 3)
    club.move(LIGHT, "3/0 3/0 2/0 2/0")
    club.lift()

    assert club.game.standing.result.winner is LIGHT
    assert club.cues.count(Cue.WON) == 1


@pytest.mark.parametrize("throws", [True, False])
def test_a_player_who_is_closed_out_passes(throws):
    closed = Position.of({**dict.fromkeys(range(1, 7), 2), 13: 3}, {25: 1, 6: 14})
    club = Club(Terms(), closed, LIGHT)
    club.turn(LIGHT, (2, 1), "13/10")
    if throws:
        club.turn(DARK, (6, 4), "")
    club.turn(LIGHT, (3, 2), "13/8")

    assert club.plays == [(LIGHT, (2, 1)), (DARK, (6, 4) if throws else None), (LIGHT, (3, 2))]


def test_acey_deucey_infers_the_double_and_gives_the_extra_roll():
    club = Club(Terms(variant=ACEY_DEUCEY))
    club.throw(LIGHT, 2, 1)
    club.move(LIGHT, "26/23 26/24")
    club.move(LIGHT, "26/20 26/20 26/20 26/20")
    club.lift()
    club.turn(LIGHT, (6, 3), "26/19 26/22")

    assert club.plays == [(LIGHT, (2, 1)), (LIGHT, (5, 5)), (LIGHT, (6, 3))]


def test_after_a_restart_the_roll_comes_back_and_the_turn_is_judged(club):
    club.throw(DARK, 4, 2)
    club.restart()
    assert club.console.lights.dice == (4, 2)

    club.move(DARK, "13/9 13/10")
    club.lift()

    assert club.light is Light.RED


def test_plays_made_while_the_box_was_off_are_worked_out(club):
    club.is_watched = False
    club.turn(DARK, (6, 1), "13/7 8/7")
    club.turn(LIGHT, (4, 2), "8/4 6/4")
    club.restart()
    club.turn(DARK, (5, 3), "8/3 6/3")

    assert club.plays[1:] == [(DARK, (6, 1)), (LIGHT, (4, 2)), (DARK, (5, 3))]
    assert not club.events(ev.Warned)


@pytest.mark.slow
def test_it_finds_its_place_within_two_turns_when_the_board_is_rearranged(club):
    club.show(Position.of({24: 2, 11: 5, 9: 3, 4: 5}, {22: 2, 10: 5, 7: 3, 5: 5}))
    club.wait(5)
    assert club.console.state is TableState.DIFFERS

    club.turn(DARK, (2, 1), "10/8 10/9")
    club.turn(LIGHT, (3, 2), "11/8 11/9")

    assert club.game.standing.position == club.position
    assert not club.events(ev.Warned)


def test_a_double_that_is_on_record_before_the_cube_moves_is_one_double(club):
    assert club.ask(Act.DOUBLE) is None
    club.show(club.position)
    club.put_cube(2, (0.5, 0.2))
    club.put_cube(2, (-1.15, 0.8))

    assert (club.game.standing.cube, club.game.standing.phase) == (2, Phase.TO_ROLL)


def test_the_menu_chooses_the_dice_between_games():
    club = Club(replace(Terms(), dice=DiceKind.ELECTRONIC), thrown=False)
    assert not club.console.has_thrown_dice

    assert club.ask(Act.THROWN_DICE) is None
    club.show(START)
    club.turn(LIGHT, (3, 1), "8/5 6/5")

    assert club.plays == [(LIGHT, (3, 1))]
    assert club.ask(Act.BOX_DICE) is Reason.NOT_NOW
