"""Undo, corrections, own dice and forgotten presses never lose or bend the record."""

import pytest

from companion.game import Act, Press, Verdict
from companion.game.given_start import start_from_id
from referee import ACEY_DEUCEY, Acceptance, Play, Position, Result, Situation, xgid
from referee.match import DiceKind, Phase, Terms, game_record
from referee.rules.position import ALL_WAITING, START
from simulation.players import DARK, LIGHT, Players, moved

POINT_MADE = moved(START, LIGHT, "8/5 6/5")
OWN = DiceKind.ENTERED


def win(table):
    table.ask(Act.RESIGN, side=DARK)
    table.ask(Act.ACCEPT)


def test_a_new_name_between_games_keeps_the_score():
    table = Players.at(POINT_MADE, None, money=True, score=(0, 7), names=("Ann", "Bo"))
    win(table)
    table.show(START)
    table.ask(Act.START, terms=Terms(money=True, names=("Anne", "Bo")))
    setup = table.game.setup
    assert (setup.number, setup.score, setup.name(LIGHT)) == (2, (1, 7), "Anne")


def test_other_stakes_start_a_new_score_and_say_so():
    table = Players.at(POINT_MADE, None, money=True, score=(0, 7))
    win(table)
    table.show(START)
    table.ask(Act.START, terms=Terms(length=5))
    assert (table.game.setup.score, "new-score" in table.cues) == ((0, 0), True)


def test_nobody_doubles_knowing_the_roll_not_even_after_a_restart():
    table = Players.at(START, (3, 1), (6, 6), length=7)
    table.show(POINT_MADE)
    table.press()
    table.press()
    table.ask(Act.UNDO)
    table.press()
    table = table.restarted((1, 2))
    table.ask(Act.DOUBLE)
    assert (table.refusal, Act.DOUBLE in table.console.acts) == ("roll-known", False)
    table.press(dice=(2, 3))
    assert table.turn == (DARK, (6, 6))


def test_with_the_cube_players_with_their_own_dice_make_the_opening_throw():
    table = Players(terms=Terms(length=5, dice=OWN))
    table.show(START)
    table.press()
    assert (table.standing.phase, table.console.lights.turn) == (Phase.TO_OPEN, None)
    table.ask(Act.ENTER_DICE, dice=(3, 3))
    assert table.refusal == "opening-double"
    table.ask(Act.ENTER_DICE, dice=(5, 3))
    table.ask(Act.UNDO)
    table.ask(Act.ENTER_DICE, dice=(3, 5))
    assert (table.turn, table.rolls_made) == ((DARK, (3, 5)), 0)


def test_a_match_opens_with_no_double_when_the_starter_is_given():
    entered = Players.at(START, None, length=5, dice=OWN)
    entered.ask(Act.ENTER_DICE, dice=(3, 3))
    rolled = Players.at(START, None, (3, 3), (4, 1), length=5)
    rolled.press()
    assert (entered.refusal, rolled.turn) == ("opening-double", (LIGHT, (4, 1)))


@pytest.mark.parametrize("terms", [{}, {"length": 5}])
def test_undo_takes_back_a_mistyped_roll_and_nothing_else(terms):
    table = Players.at(START, (3, 1), dice=OWN, **terms)
    table.show(POINT_MADE)
    table.press()
    table.ask(Act.ENTER_DICE, dice=(6, 2))
    table.move("24/18 13/10")
    table.ask(Act.UNDO)
    assert (table.turn, table.game.plays, table.light) == ((DARK, None), 1, "off")
    table.ask(Act.ENTER_DICE, dice=(6, 3))
    assert table.light == "green"


def test_a_box_roll_keeps_its_turn_when_an_entered_one_before_it_is_mended():
    table = Players.at(START, (3, 1), (6, 2), dice=OWN)
    table.play_legally()
    table.ask(Act.ROLL)
    table.ask(Act.UNDO)
    table.ask(Act.UNDO)
    table.show(START)
    table.ask(Act.ENTER_DICE, dice=(4, 2))
    table.play_legally()
    assert table.turn == (DARK, (6, 2))


@pytest.mark.parametrize("has_pressed", [False, True])
@pytest.mark.parametrize("has_camera", [False, True])
def test_after_one_two_only_a_double_can_be_entered(has_pressed, has_camera):
    table = Players.at(ALL_WAITING, (1, 2), variant=ACEY_DEUCEY, dice=OWN)
    table.camera(has_camera)
    table.move("in/24 in/23")
    if has_pressed:
        table.press()
    table.ask(Act.ENTER_DICE, dice=(5, 3))
    assert (table.refusal, "double" in table.said) == ("double-owed", True)
    table.ask(Act.ENTER_DICE, dice=(5, 5))
    assert (table.turn, table.standing.bonus) == ((LIGHT, (5, 5)), True)


def test_undo_withdraws_an_offer_to_resign():
    table = Players.at(START, (3, 1))
    table.play_legally()
    table.ask(Act.RESIGN)
    table.ask(Act.UNDO)
    assert (table.standing.resignation, table.game.plays) == (None, 1)


def test_undo_in_a_pause_only_says_what_it_would_take_back():
    table = Players.at(START, (3, 1))
    table.play_legally()
    table.ask(Act.PAUSE)
    table.ask(Act.UNDO)
    assert (table.refusal, table.game.plays, "Light's play" in table.said) == ("paused", 1, True)


def test_a_correction_to_not_rolled_leaves_no_dice():
    table = Players.at(START, (3, 1))
    table.ask(Act.CORRECT, position=START, side=LIGHT)
    assert (table.turn, table.standing.phase) == ((LIGHT, None), Phase.TO_ROLL)


def test_a_correction_is_amber_until_the_board_matches():
    corrected = moved(START, DARK, "13/11")
    table = Players.at(START, (3, 1))
    table.ask(Act.CORRECT, position=corrected)
    table.wait(10)
    table.press()
    assert (table.light, table.call) == ("amber", "unsure")
    table.ask(Act.LET_STAND)
    assert (table.refusal, table.standing.position) == ("not-now", corrected)
    table.show(corrected)
    assert table.light == "off"


@pytest.mark.parametrize("position", [None, START])
def test_correcting_only_the_dice_leaves_an_unseen_position_unknown(position):
    table = Players.at(START, (3, 1))
    table.camera(False)
    table.press()
    table.ask(Act.CORRECT, position=position, side=DARK, dice=(4, 2))
    assert (table.turn, table.standing.position_unknown) == ((DARK, (4, 2)), True)


@pytest.mark.parametrize(
    "situation",
    [
        Situation(POINT_MADE, DARK, None, 1, None, (3, 2)),
        Situation(POINT_MADE, DARK, None, 2, None, (1, 4), 7),
        Situation(POINT_MADE, DARK, None, 2, DARK, (1, 4), 7, is_doubled=True),
    ],
)
def test_an_id_brings_its_score_length_cube_and_double(situation):
    terms, start, overrides_id = start_from_id(xgid(situation), Terms())
    table = Players()
    table.show(POINT_MADE)
    table.ask(Act.START, terms=terms, start=start)
    setup, now = table.game.setup, table.standing
    assert (setup.score, setup.terms.length) == (situation.score, situation.length)
    assert (setup.uses_cube, now.cube, now.cube_owner) == (
        True,
        situation.cube,
        situation.cube_owner,
    )
    assert (now.phase is Phase.DOUBLED, overrides_id) == (situation.is_doubled, False)


def test_terms_that_override_those_of_an_id_are_said():
    given = xgid(Situation(POINT_MADE, DARK, None, 1, None, (1, 4), 7))
    terms, start, overrides_id = start_from_id(given, Terms(length=3))
    table = Players()
    table.ask(Act.START, terms=terms, start=start, overrides_id=overrides_id)
    assert "id-overridden" in table.cues


def test_a_phone_that_presses_while_the_menu_is_open_presses():
    table = Players.at(START, (3, 1))
    table.play_legally()
    table.move("24/13")
    table.hold()
    table.send(Press(table.t + 1.1, is_remote=True))
    assert (table.game.plays, table.console.menu.item) == (2, None)


@pytest.mark.parametrize(
    ("reply", "roll", "call"), [("13/9 13/11", (4, 2), "unsure"), ("24/13", (6, 5), "illegal")]
)
def test_two_plays_with_no_press_between_can_both_stand(reply, roll, call):
    table = Players.at(START, (3, 1), (2, 1))
    table.show(moved(POINT_MADE, DARK, reply))
    table.press()
    assert (table.call, table.outputs(Verdict)[0].ruling, table.cues) == (call, None, ["two-turns"])
    table.pick("Let it stand")
    assert game_record(table.game).entries[:2] == (
        Play(LIGHT, (3, 1), POINT_MADE),
        Play(DARK, roll, table.board, Acceptance.LET_STAND),
    )
    assert (table.turn, table.events("rolled")[1].source) == ((LIGHT, (2, 1)), "inferred")


def test_a_press_out_of_habit_after_a_double_does_not_take():
    table = Players.at(POINT_MADE, None, length=7)
    table.ask(Act.DOUBLE)
    table.press(after=1.5)
    assert (table.standing.phase, table.cues) == (Phase.DOUBLED, ["doubled"])
    table.press(after=1.5)
    assert table.standing.cube == 2


def test_with_no_camera_the_players_give_the_winner_and_the_value():
    table = Players.at(POINT_MADE, None, length=7)
    table.camera(False)
    table.ask(Act.DOUBLE)
    table.ask(Act.TAKE)
    table.pick("End the game", "Dark wins", "A gammon")
    assert table.standing.result == Result(DARK, 4)


def test_the_menu_counts_no_acey_deucey_penalty_from_a_stale_board():
    table = Players.at(Position.of({6: 9}, {6: 9}), (4, 1), variant=ACEY_DEUCEY)
    table.camera(False)
    table.press()
    assert "Resign" not in table.listen_to_menu()
    table.pick("End the game", "Light wins", "Three penalty points")
    assert table.standing.result == Result(LIGHT, 3)


def test_all_of_an_id_holds_when_the_board_is_used_in_place_of_its_position():
    table = Players.at(START, (3, 1), length=5, names=("Ann", "Bo"))
    table.ask(Act.ABANDON)
    given = Situation(POINT_MADE, DARK, (4, 2), 2, LIGHT, (1, 4), 7)
    terms, start, _ = start_from_id(xgid(given), Terms(names=("Cy", "Di")))
    table.ask(Act.START, terms=terms, start=start)
    assert (table.console.names, table.console.starting_point) == (("Cy", "Di"), start)
    table.show(board := moved(POINT_MADE, LIGHT, "24/23"))
    table.ask(Act.USE_BOARD)
    now, setup = table.standing, table.game.setup
    assert (now.position, *table.turn, now.cube, now.cube_owner) == (board, DARK, (4, 2), 2, LIGHT)
    assert (setup.score, setup.terms.length) == ((1, 4), 7)
    assert table.said == "A match to seven points. Di leads four to one. Di to play four two."
