"""When the referee, the board or the camera is wrong."""

from dataclasses import replace

import pytest

from companion.game import Act, Forget, Learn
from referee.match import Phase, game_record
from referee.match.record import Acceptance, Play, Result
from referee.rules.position import START, Position
from simulation.players import DARK, EMPTY, LIGHT, Players, moved

POINT_MADE = moved(START, LIGHT, "8/5 6/5")


@pytest.fixture
def table():
    return Players.at(START, (3, 1), (6, 2), (5, 4), (4, 4))


def plays(table):
    return [entry for entry in game_record(table.game).entries if isinstance(entry, Play)]


def test_it_was_legal_takes_the_likeliest_result_and_reads_it_back(table):
    table.show(moved(POINT_MADE, LIGHT, "24/off"))  # a back checker is not seen
    table.press()
    table.pick("It was legal")
    assert table.said == ("Sorry. I take that as: eight to five and six to five. Dark, six two.")
    assert plays(table) == [Play(LIGHT, (3, 1), POINT_MADE, Acceptance.OVERRULED)]
    assert (table.outputs(Learn), table.outputs(Forget)) == ([], [Forget()])


@pytest.mark.parametrize("misread_lasts", [True, False])
def test_one_misread_never_makes_later_plays_illegal(table, misread_lasts):
    table.show(moved(POINT_MADE, LIGHT, "24/off"))
    table.press()
    table.ask(Act.WAS_LEGAL)
    if not misread_lasts:
        table.board = POINT_MADE
    table.move("24/16")
    table.press()
    assert (table.call, bool(table.outputs(Learn))) == ("legal", not misread_lasts)
    table.move("13/8 13/10")
    table.press()
    assert table.call == "illegal"
    table.move("10/9")
    table.press()
    assert (table.call, table.standing.position.light[24]) == ("legal", 2)


@pytest.mark.parametrize("truth", ["13/10 6/5", "13/10 8/7"])
def test_of_several_results_the_next_play_settles_which(table, truth):
    table.show(moved(START, LIGHT, "13/10"))  # the one was played, but is not seen
    table.press()
    table.pick("It was legal")
    assert "The next play will confirm it" in table.said
    table.show(moved(moved(START, LIGHT, truth), DARK, "24/16"))
    table.press()
    assert table.call == "legal"
    assert plays(table)[0].after == moved(START, LIGHT, truth)


def test_a_play_that_was_accepted_as_another_legal_one_is_put_right_at_the_next(table):
    table.move("13/10 8/7")
    table.press()
    truth = moved(START, LIGHT, "13/10 6/5")
    table.show(moved(truth, DARK, "24/16"))
    table.press()
    assert table.call == "legal"
    assert "I misread Light's last play" in table.said
    assert plays(table)[0].after == truth


def test_a_play_that_is_let_stand_is_taken_as_it_is(table):
    table.move("13/9 6/5")
    table.press()
    table.pick("Let it stand")
    assert plays(table) == [Play(LIGHT, (3, 1), table.board, Acceptance.LET_STAND)]
    assert (table.said, table.outputs(Learn)) == ("The play stands. Dark, six two.", [])


def test_an_impossible_position_cannot_stand(table):
    table.move("13/12")
    table.press()
    table.pick("Let it stand")
    assert ("Each side needs all its checkers" in table.said, table.game.plays) == (True, 0)


def test_undo_gives_the_play_back_and_buys_no_new_dice(table):
    table.play_legally()
    table.play_legally()
    assert table.turn == (LIGHT, (5, 4))
    table.pick("Undo")
    assert table.said == "Undone. Dark to play six two."
    table.pick("Undo")
    assert (table.turn, table.standing.position, table.game.plays) == ((LIGHT, (3, 1)), START, 0)
    assert Act.UNDO not in table.console.acts
    table = table.restarted((1, 1))
    shown = []
    for _ in range(3):
        table.play_legally()
        shown.append(table.standing.dice)
    assert shown == [(6, 2), (5, 4), (1, 1)]
    assert len(table.events("undone")) == 2


def test_an_ending_that_is_undone_does_not_happen_again_by_itself():
    position = Position.of({3: 1}, {6: 5})
    table = Players.at(position, (3, 1))
    table.move("3/off")
    table.wait(2)
    table.pick("Undo")
    table.wait(10)
    assert (table.standing.result, table.game.score(LIGHT)) == (None, 0)
    table.show(position)
    table.move("3/off")
    table.wait(2)
    assert table.standing.result == Result(LIGHT, 1)


def test_a_correction_keeps_the_turn_unless_it_names_another(table):
    table.ask(Act.CORRECT, position=POINT_MADE)
    assert (table.standing.position, table.turn) == (POINT_MADE, (LIGHT, (3, 1)))
    assert (table.outputs(Learn), table.outputs(Forget)) == ([], [Forget()])
    table.ask(Act.CORRECT, position=START, side=DARK, dice=(5, 5))
    assert table.turn == (DARK, (5, 5))
    table.ask(Act.CORRECT, position=replace(START, light=(1, *START.light[1:])))
    assert (table.refusal, table.standing.position) == ("impossible", START)


def test_after_a_restart_the_game_and_dice_come_back_and_the_board_is_checked(table):
    table.play_legally()
    table = table.restarted()
    assert table.said == "Welcome back. Dark to play six two."
    table.move("24/18")  # half the play was made before the power went
    table.wait(10)
    assert (table.said, table.light, table.rolls_made) == ("", "off", 0)


def test_a_board_that_differs_is_amber_and_gets_one_difference_at_a_time(table):
    table = table.restarted()
    table.show(moved(START, DARK, "13/11"))
    assert table.light == "amber"
    assert table.said.startswith("The board is not as I have it. There should be five dark")
    assert table.said.endswith("Hold the button to use this board, or start again.")
    table.press()
    assert table.said.startswith("I see one dark checker on")
    assert (table.call, table.events("warned")) == ("unsure", [])
    assert table.listen_to_menu()[:2] == ["Use this board", "New game"]
    table.show(START)
    assert (table.said, table.light) == ("The board is right now. Light to play three one.", "off")


def test_the_board_can_be_used_as_it_is(table):
    table = table.restarted()
    table.show(moved(START, DARK, "13/11"))
    table.pick("Use this board")
    assert (table.standing.position, table.turn) == (table.board, (LIGHT, (3, 1)))
    assert table.light == "off"


def test_a_board_that_is_swept_clear_accuses_nobody_and_a_new_game_can_start(table):
    table.play_legally()
    table.show(EMPTY)
    table.wait(5)
    assert (table.light, table.events("warned")) == ("amber", [])
    table.show(START)
    table.pick("New game")
    assert table.noted[:2] == ["abandoned", "begun"]
    assert (table.standing.position, table.game.plays) == (START, 0)


def test_a_pause_ignores_the_board_and_a_press_resumes_and_checks_it(table):
    table.pick("Pause")
    table.show(EMPTY)
    table.wait(30)
    assert (table.said, table.light) == ("", "off")
    table = table.restarted()
    assert table.said == "Welcome back. Paused. Press to go on."
    table.show(moved(START, DARK, "6/2"))
    table.press()
    assert (table.standing.paused, table.light, table.turn) == (False, "amber", (LIGHT, (3, 1)))


def test_an_abandoned_game_scores_nothing_and_can_be_had_back(table):
    table.pick("Abandon the game")
    assert (table.standing.phase, table.standing.result) == (Phase.OVER, None)
    table.pick("Undo")
    assert table.turn == (LIGHT, (3, 1))


def test_with_the_camera_down_it_rolls_and_picks_the_board_up_again(table):
    table.camera(False)
    table.press()
    assert (table.said, table.light) == ("Not checked. Dark, six two.", "amber")
    table.press()
    table.camera(True)
    board = moved(moved(POINT_MADE, DARK, "24/16"), LIGHT, "13/8 24/20")
    table.show(board)
    table.wait(10)
    assert table.light == "off"
    table.press()
    assert [(play.after, play.acceptance) for play in plays(table)] == [
        (after, Acceptance.UNCHECKED) for after in (None, None, board)
    ]
    table.move("13/10")
    table.press()
    assert table.call == "illegal"


def test_a_camera_that_returns_within_the_turn_loses_nothing(table):
    table.camera(False)
    table.camera(True)
    table.show(POINT_MADE)
    table.press()
    assert plays(table)[0].acceptance is Acceptance.LEGAL


def test_a_press_that_waits_when_the_camera_dies_still_rolls(table):
    table.reach()
    table.press()
    table.camera(False)
    assert table.turn == (DARK, (6, 2))


def test_without_a_camera_a_game_still_starts():
    table = Players((5, 3), (2, 2))
    table.camera(False)
    table.press()
    table.press()
    assert table.turn == (LIGHT, (2, 2))


def test_it_was_legal_with_no_view_of_the_play_guesses_nothing(table):
    table.reach()
    table.see(None, ("too-dark",))
    table.press()
    table.wait(21)
    assert "It is too dark" in table.said
    table.pick("It was legal")
    assert plays(table) == [Play(LIGHT, (3, 1), None, Acceptance.UNCHECKED)]


def test_after_a_restart_the_view_is_still_commented_on(table):
    in_the_dark = table.restarted()
    in_the_dark.see(None, ("too-dark",))
    assert in_the_dark.said.startswith("It is too dark")
    table.ask(Act.ABANDON)
    between_games = table.restarted()
    between_games.show(START)
    assert between_games.said == "Ready."
