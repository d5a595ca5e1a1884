"""A turn, from the roll to the press that ends it."""

import pytest

from companion.game import Act, Learn, Recorded, Say, Verdict
from referee.match import DiceKind
from referee.match.record import Result
from referee.rules.position import START, Position
from referee.tracking.evidence import Evidence
from simulation.players import DARK, EMPTY, LIGHT, Players, moved, torn_between

POINT_MADE = moved(START, LIGHT, "8/5 6/5")
BLOT = moved(START, DARK, "24/20")  # on light's 5
LAST_CHECKERS = Position.of({3: 1, 1: 1}, {6: 5, 5: 5})


@pytest.fixture
def table():
    return Players.at(START, (3, 1), (6, 2))


def doubt(legal, illegal):
    """A view that leans towards the illegal play, but too little to accuse anybody."""
    torn, exact = torn_between(legal, illegal), Evidence.exactly(illegal)
    pairs = zip(torn.light, exact.light, strict=True)
    leaning = (tuple(min(a + 2, b) for a, b in zip(*rows, strict=True)) for rows in pairs)
    return Evidence(tuple(leaning), exact.dark)


@pytest.mark.parametrize(
    "board",
    [
        moved(BLOT, LIGHT, "13/10"),
        moved(BLOT, LIGHT, "13/off"),  # in the hand
        moved(BLOT, DARK, "20/bar"),  # the blot is up before the hitter lands
        Position(moved(START, LIGHT, "8/5").light, BLOT.dark),  # the hitter is down first
    ],
)
def test_a_half_made_play_raises_no_alarm(board):
    table = Players.at(BLOT, (3, 1))
    table.show(board)
    table.wait(30)
    assert (table.light, table.heard) == ("off", [])


def test_a_move_that_is_tried_and_taken_back_leaves_no_trace(table):
    mark = len(table.all_heard)
    for play in ("13/12", "12/13", "24/20", "20/24"):  # the first is onto a held point
        table.move(play)
        table.wait(2)
        assert table.light != "red"
    assert table.all_heard[mark:] == []


def test_a_finished_legal_play_is_green_before_any_press(table):
    assert table.light == "off"
    table.show(POINT_MADE)
    assert (table.light, table.heard) == ("green", [])
    table.reach(1)
    assert table.light == "off"


@pytest.mark.parametrize(("length", "light"), [(0, "red"), (7, "off")])
def test_a_board_that_rests_on_a_fault_is_red_without_speech_but_not_in_a_match(length, light):
    table = Players.at(START, (3, 1), length=length)
    table.move("13/7")
    table.wait(2)
    assert table.light == "off"
    table.wait(3)
    assert (table.light, table.said) == (light, "")
    table.press()
    assert table.light == "red"


def test_a_legal_play_is_stored_and_then_the_next_dice_are_rolled_shown_and_said(table):
    table.show(POINT_MADE)
    table.press()
    order = [type(output) for output in table.heard if isinstance(output, Recorded | Say)]
    assert (table.call, table.noted) == ("legal", ["played", "rolled"])
    assert order == [Recorded, Recorded, Say]
    assert (table.said, table.console.lights.dice) == ("Dark, six two.", (6, 2))
    assert [lesson.position for lesson in table.outputs(Learn)] == [POINT_MADE]


def test_an_illegal_play_is_red_and_explained_and_the_dice_stay(table):
    table.move("13/9 6/5")
    table.press()
    assert table.said == "Light, thirteen to nine is four. You have a three."
    assert (table.call, table.light, table.turn) == ("illegal", "red", (LIGHT, (3, 1)))
    assert (table.rolls_made, table.outputs(Learn)) == (0, [])
    assert table.events("warned")[0].fault == "wrong-distance"


@pytest.mark.parametrize("length", [0, 7])
def test_asked_again_it_offers_a_legal_play_but_never_in_a_match(length):
    table = Players.at(START, (3, 1), length=length)
    table.move("13/9 6/5")
    table.press()
    table.press()
    second = table.said
    assert second.startswith("Move the light checker on the third point from the bar in Light's")
    table.press()
    legal = "One legal play of the whole roll is: thirteen to ten and six to five."
    assert table.said == (second if length else legal)
    assert len(table.events("warned")) == 1


def test_checkers_are_put_back_one_at_a_time():
    table = Players.at(START, (6, 5))
    table.move("13/9 24/21")
    table.press()
    table.press()
    assert table.said.endswith("Then press for the next.")
    shift = table.console.objection.ruling.put_back[0]
    table.move(f"{shift.source}/{shift.target}")
    table.press()
    assert (table.said[:4], table.said.endswith("Then play a six and a five.")) == ("Move", True)
    assert len(table.events("warned")) == 1


def test_a_press_before_the_play_is_finished_is_only_a_reminder(table):
    table.press()
    assert table.said == "Light, nothing has moved. You have three one."
    table.move("6/5")
    table.press()
    assert (table.call, table.light) == ("illegal", "off")
    assert table.said == "Light, you still have a three."


def test_a_fault_that_is_put_right_is_green_again(table):
    table.move("13/9 6/5")
    table.press()
    table.reach(3)
    assert table.light == "red"
    table.move("9/13")
    assert table.light == "off"
    table.move("8/5")
    assert table.light == "green"


def test_a_fault_that_is_mended_in_one_go_gets_a_word(table):
    table.move("13/9 6/5")
    table.press()
    table.move("9/10")
    assert (table.light, table.said) == ("green", "That is legal now.")


def test_a_press_under_a_hand_waits_for_a_clear_view(table):
    table.show(POINT_MADE, hidden=range(4, 10))
    table.press()
    assert (table.call, table.light) == (None, "off")
    table.wait(3)
    assert (table.said, table.light) == ("Waiting for a clear view.", "amber")
    table.show(POINT_MADE)
    assert (table.call, table.turn) == ("legal", (DARK, (6, 2)))


def test_a_point_that_stays_hidden_is_named_in_the_end(table):
    table.show(POINT_MADE, hidden=range(4, 10))
    table.press()
    table.wait(21)
    assert (table.call, table.light, table.rolls_made) == ("unsure", "amber", 0)
    assert "I cannot see Light's five point" in table.said


def test_a_play_that_is_changed_under_the_hand_at_the_press_is_judged_as_changed(table):
    table.show(POINT_MADE)
    table.reach(0)
    table.press(after=1.2)
    assert table.call is None
    table.rest_on(moved(START, LIGHT, "13/9 6/5"))
    assert table.call == "illegal"


def test_the_next_player_reaches_in_just_before_the_press(table):
    table.show(POINT_MADE)
    table.wait(1)
    table.reach(0)
    table.press(after=0.3)
    assert (table.call, table.standing.position) == ("legal", POINT_MADE)
    assert table.outputs(Learn) == []


@pytest.mark.parametrize("rested_first", [True, False])
def test_a_mixture_of_two_plays_is_not_judged(table, rested_first):
    if rested_first:
        table.show(POINT_MADE)
    table.wait(1)
    table.reach(0)
    table.press(after=0.8, dice=None if rested_first else (6, 2))
    table.wait(2)
    table.rest_on(moved(POINT_MADE, DARK, "24/18"))
    assert (table.call, table.standing.position) == ("legal", POINT_MADE)
    assert table.outputs(Learn) == []


def test_an_opposing_checker_moved_by_the_hand_at_the_press_is_a_fault(table):
    table.show(POINT_MADE)
    table.reach(0)
    table.press(after=0.8, dice=(6, 2))
    table.wait(1)
    table.rest_on(moved(POINT_MADE, DARK, "24/22"))
    assert table.outputs(Verdict)[0].ruling.fault == "opponent-moved"


def test_hammering_never_rolls_twice_or_skips_a_turn():
    shut_out = Position.of(dict.fromkeys(range(1, 7), 2) | {13: 3}, {25: 1, 6: 14})
    table = Players.at(shut_out, (3, 1))
    table.move("13/9")
    table.press()
    for _ in range(20):
        table.press(after=0.4)
        assert table.refusal == "too-soon"
    assert (table.rolls_made, table.standing.player, table.game.plays) == (1, DARK, 1)


def test_no_legal_move_is_said_and_a_press_passes():
    shut_out = Position.of({25: 1, 6: 14}, dict.fromkeys(range(1, 7), 2))
    table = Players.at(shut_out, (3, 1))
    assert table.said == "Light, three one. No legal move. Press to pass."
    assert table.light == "green"
    table.press()
    assert (table.call, table.standing.player, table.game.plays) == ("legal", DARK, 1)


@pytest.mark.parametrize(("length", "reminders"), [(0, 1), (7, 0)])
def test_one_gentle_reminder_after_a_long_green_but_never_in_a_match(length, reminders):
    table = Players.at(START, (3, 1), length=length)
    table.show(POINT_MADE)
    table.wait(10)
    assert table.said == ""
    table.wait(100)
    assert table.said == "Light, press when you are done." * reminders


def test_the_last_checker_ends_the_game_without_a_press():
    table = Players.at(LAST_CHECKERS, (3, 1))
    table.move("3/off 1/off")
    table.wait(2)
    assert table.standing.result == Result(LIGHT, 1)
    assert table.said == "Light wins one point. Light leads one to zero."
    table.press()
    assert (table.call, table.said) == ("legal", "Light leads one to zero.")
    table.press()
    assert (table.call, table.game.plays) == (None, 1)


def test_a_last_checker_that_is_only_lifted_or_doubtful_ends_nothing():
    table = Players.at(LAST_CHECKERS, (3, 1))
    finish = moved(LAST_CHECKERS, LIGHT, "3/off 1/off")
    table.show(finish)
    table.wait(0.8)
    table.show(LAST_CHECKERS)
    table.show(finish, hidden=[1])
    table.wait(5)
    table.see(doubt(finish, moved(LAST_CHECKERS, LIGHT, "3/off")))
    table.wait(5)
    assert not table.game.is_over


def test_a_board_that_is_swept_right_after_the_last_checker_still_ends_the_game():
    table = Players.at(LAST_CHECKERS, (3, 1))
    table.move("3/off 1/off")
    table.wait(0.5)
    table.show(EMPTY)
    table.press()
    assert (table.call, table.standing.result) == ("legal", Result(LIGHT, 1))


def test_a_hit_checker_beside_the_board_counts_as_on_the_bar_with_a_reminder():
    hit = moved(BLOT, LIGHT, "8/5 6/5")
    table = Players.at(BLOT, (3, 1))
    table.reach()
    table.rest_on(moved(hit, DARK, "bar/off"))
    table.press()
    assert (table.call, table.standing.position.dark[25]) == ("legal", 1)
    assert table.said.endswith("The hit checker belongs on the bar.")
    assert table.outputs(Learn) == []


def test_a_doubt_is_looked_at_again_and_may_clear(table):
    table.reach()
    table.see(doubt(POINT_MADE, moved(START, LIGHT, "8/4 6/5")))
    table.press()
    table.wait(0.3)
    assert table.console.is_in_doubt
    table.rest_on(POINT_MADE)
    assert table.call == "legal"


def test_tidying_is_asked_for_only_at_a_press_whose_verdict_depends_on_it(table):
    table.reach()
    table.see(doubt(POINT_MADE, moved(START, LIGHT, "8/6 6/5")))
    table.wait(30)
    assert (table.said, table.light) == ("", "off")
    for place in ("Light's five point", "the second point from the bar in Light's home board"):
        table.press()
        table.wait(0.6)
        assert (table.call, table.light, table.turn) == ("unsure", "amber", (LIGHT, (3, 1)))
        assert table.said == f"Please tidy {place}, and press again."
    assert table.listen_to_menu()[0] == "It was legal"
    table.show(POINT_MADE)
    assert table.light == "green"


def test_a_bump_or_a_lamp_changes_nothing(table):
    table.show(POINT_MADE)
    table.reach(0.3)
    table.see(None, ("too-dark",))
    table.wait(2)
    table.see(Evidence.exactly(POINT_MADE))
    assert (table.light, table.said) == ("green", "")
    table.press()
    assert table.call == "legal"


def test_the_dice_stay_lit_through_faults_and_the_menu(table):
    table.move("13/7")
    table.press()
    table.wait(60)
    table.hold()
    assert (table.console.lights.dice, table.console.lights.turn) == ((3, 1), LIGHT)


def test_players_with_their_own_dice_enter_them():
    table = Players.at(START, None, dice=DiceKind.ENTERED)
    table.press()
    assert table.said == "Light, roll your dice and enter them."
    table.ask(Act.ENTER_DICE, dice=(3, 1))
    table.move("13/7")
    table.ask(Act.ENTER_DICE, dice=(2, 2))
    assert (table.call, table.turn) == ("illegal", (LIGHT, (3, 1)))
    table.show(POINT_MADE)
    table.ask(Act.ENTER_DICE, dice=(2, 2))
    assert (table.turn, table.rolls_made) == ((DARK, (2, 2)), 0)
    table.play_legally()
    table.pick("Roll for me")
    assert table.turn == (LIGHT, (6, 5))


def test_nobody_enters_dice_in_a_game_with_electronic_ones():
    table = Players.at(START, None)
    table.ask(Act.ENTER_DICE, dice=(6, 6))
    assert (table.refusal, table.standing.dice) == ("not-now", None)
