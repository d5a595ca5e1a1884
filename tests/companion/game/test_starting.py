"""From switching on to the first roll."""

import pytest

from companion.game import Act, Learn
from referee.match import Opening, Phase, StartingPoint, Terms
from referee.rules.position import ALL_WAITING, START, Position
from referee.rules.variants import BACKGAMMON, AceyDeucey
from referee.tracking.evidence import Evidence
from simulation.players import DARK, EMPTY, LIGHT, Players, moved


def test_switched_on_it_says_ready_once():
    table = Players()
    table.show(START)
    assert (table.said, table.light) == ("Ready.", "green")
    table.show(START)
    assert table.said == ""


@pytest.mark.parametrize(
    ("advice", "words"),
    [("too-dark", "too dark"), ("glare", "glare"), ("aim-left", "Aim the camera further left")],
)
def test_switched_on_it_says_what_is_wrong_with_the_view(advice, words):
    table = Players()
    table.see(None, (advice,))
    assert words in table.said
    assert table.light == "amber"
    table.wait(30)
    assert table.said == ""
    table.show(START)
    assert table.said == "Ready."


def test_advice_does_not_chatter_while_the_camera_is_aimed():
    table = Players()
    table.see(None, ("aim-left",))
    table.see(None, ("aim-up",))
    assert table.said == ""
    table.wait(9)
    assert "further up" in table.said


def test_the_start_position_is_learned_when_the_game_begins():
    table = Players((5, 3))
    table.show(START)
    table.press()
    assert [lesson.position for lesson in table.outputs(Learn)] == [START]


def test_a_wrong_set_up_is_named_only_after_a_press_and_teaches_nothing():
    table = Players()
    table.show(moved(START, LIGHT, "8/7"))
    table.wait(20)
    assert table.said == ""
    table.press()
    assert table.said == (
        "The set-up is not quite right. There should be three light checkers on the second "
        "point from the bar in Light's outer board, and I see two."
    )
    table.press()
    assert "where there should be none" in table.said
    assert table.game is None
    assert not [output for output in table.all_heard if isinstance(output, Learn)]


def test_a_press_over_the_start_position_starts_backgammon_and_the_starter_rolls():
    table = Players((4, 4), (5, 3), (2, 1))
    table.show(START)
    table.press()
    assert table.said == "Light throws a five, Dark a three. Light, press to roll."
    assert table.game.setup.variant == BACKGAMMON
    assert table.console.lights.dice is None
    assert [entry.dice for entry in table.events("opened")] == [(4, 4), (5, 3)]
    table.press()
    assert (table.said, table.turn) == ("Light, two one.", (LIGHT, (2, 1)))


def test_a_press_over_an_empty_board_starts_acey_deucey_with_the_house_rules():
    rules = AceyDeucey(never_lose_bonus=True)
    table = Players((2, 6), terms=Terms(house_rules=rules))
    table.show(EMPTY)
    table.press()
    assert table.said == "Acey-Deucey. Light throws a two, Dark a six. Dark, press to roll."
    assert (table.game.setup.variant, table.standing.position) == (rules, ALL_WAITING)


def test_an_empty_board_that_it_does_not_know_needs_the_backgammon_set_up():
    table = Players()
    table.see(None, ("unknown-board",))
    table.press()
    assert "set it up for backgammon once" in table.said
    assert table.game is None


@pytest.mark.parametrize(
    ("terms", "played"),
    [
        (Terms(length=5), True),
        (Terms(money=True), True),
        (Terms(length=5, opening=Opening.REROLL), False),
        (Terms(opening=Opening.PLAY), True),
    ],
)
def test_whether_the_opening_dice_are_played_is_made_plain(terms, played):
    table = Players((3, 5), terms=terms)
    table.show(START)
    table.press()
    assert table.said.endswith("Dark starts with five three." if played else "Dark, press to roll.")
    assert table.turn == (DARK, (3, 5) if played else None)
    assert Act.DOUBLE not in table.console.acts


def test_a_start_waits_for_the_hand_that_set_up_the_board():
    table = Players((5, 3))
    table.reach()
    table.press()
    assert table.game is None
    table.see(Evidence.exactly(START))
    assert table.standing.phase is Phase.TO_ROLL


def test_a_game_starts_from_a_position_once_the_board_shows_it():
    position = Position.of({6: 3, 5: 2}, {4: 4})
    table = Players(terms=Terms(money=True), start=StartingPoint(position, DARK, (4, 1), 2, LIGHT))
    table.show(moved(position, LIGHT, "6/4"))
    table.press()
    assert "There should be three light checkers" in table.said
    table.show(position)
    table.press()
    assert (table.turn, table.standing.cube, table.standing.position) == (
        (DARK, (4, 1)),
        2,
        position,
    )


def test_the_menu_starts_a_game_from_whatever_is_on_the_board():
    position = Position.of({24: 2, 13: 4, 8: 2, 6: 4}, {24: 2, 13: 4, 8: 2, 6: 4})
    table = Players((5, 3))
    table.show(position)
    table.pick("Use this board")
    assert table.standing.position == position


@pytest.mark.parametrize(
    ("start", "reason"),
    [
        (StartingPoint(Position.of({6: 2}, {19: 2})), "impossible"),
        (StartingPoint(Position.of({}, {6: 2})), "impossible"),
        (StartingPoint(START, LIGHT, (7, 1)), "bad-value"),
        (StartingPoint(START, cube=3), "bad-value"),
    ],
)
def test_a_bad_starting_point_is_refused(start, reason):
    table = Players()
    table.ask(Act.START, start=start)
    assert (table.refusal, table.console.next_start) == (reason, START)
