"""Rulings, breaks and void doubles at the table."""

import pytest

from companion.game import Act, Light, TableState
from companion.game.inputs import RulingRequest
from referee.match import Phase, Reason, Terms
from referee.match.seating import Seat
from referee.rules.position import START
from simulation.players import DARK, EMPTY, LIGHT, Players, moved
from simulation.thrown.by_hand import Club

MIDDLE = moved(moved(START, LIGHT, "8/5 6/5"), DARK, "8/4 6/4")


def rule(table, **values):
    return table.ask(Act.RULING, ruling=RulingRequest("late", **values))


def scores(table):
    return table.game.score(LIGHT), table.game.score(DARK)


def reserves(table):
    return tuple(table.console.timekeeper.face.reserves.values())


def test_a_ruling_is_said_and_only_a_page_can_undo_it():
    table = Players.at(MIDDLE, None, length=5)
    rule(table, score=(4, None))
    assert table.said == (
        "The director has ruled. Light leads four to zero. Crawford game: no doubling."
    )
    assert "Undo" not in table.listen_to_menu()
    table.ask(Act.UNDO)
    assert (scores(table), table.game.setup.is_crawford) == ((0, 0), False)


def test_a_ruling_goes_by_colour_after_the_players_have_swapped():
    table = Players.at(MIDDLE, None, length=5, clock=True)
    table.ask(Act.END_GAME, side=LIGHT)
    table.light_seat = Seat.FAR
    table.show(START)
    table.press()
    rule(table, score=(2, None), reserves=(None, 30))
    assert (scores(table), table.game.setup.score, reserves(table)) == ((2, 1), (1, 2), (600, 30))


def test_a_penalty_before_the_first_game_needs_the_set_up_and_then_begins_the_match():
    table = Players((2, 5), terms=Terms(length=5, clock=True))
    table.show(EMPTY)
    rule(table, score=(1, 0))
    assert (table.refusal, table.game) == (Reason.NOT_SET_UP, None)
    table.show(START)
    rule(table, score=(6, 0))
    assert (table.refusal, table.game) == (Reason.BAD_VALUE, None)
    rule(table, score=(1, 0), reserves=(None, 420))
    table.press()
    assert (scores(table), reserves(table), table.turn) == ((1, 0), (600, 420), (DARK, (2, 5)))


def test_undoing_a_ruling_on_the_clock_leaves_the_time_used_since():
    table = Players.at(MIDDLE, (3, 1), length=1, clock=True, clock_delay=0)
    (before, _) = reserves(table)
    rule(table, reserves=(300, None))
    table.wait(10)
    assert reserves(table) == (290, 120)
    table.ask(Act.UNDO)
    assert reserves(table) == (before - 10, 120)


def test_more_time_lets_a_player_who_ran_out_play_on():
    table = Players.at(MIDDLE, (3, 1), length=1, clock=True, clock_delay=0, clock_reserve=5)
    table.wait(6)
    assert table.game.lost_on_time is LIGHT
    rule(table, reserves=(30, None))
    assert (table.turn, reserves(table), scores(table)) == ((LIGHT, (3, 1)), (30, 5), (0, 0))


def test_a_match_cannot_be_turned_into_practice_between_its_games():
    table = Players.at(MIDDLE, None, length=5, record_only=True)
    table.ask(Act.END_GAME, side=LIGHT)
    table.show(START)
    table.ask(Act.START, terms=Terms(length=5, practice=True))
    terms = table.game.setup.terms
    assert (table.game.setup.number, terms.is_rated, terms.record_only) == (2, True, True)


def test_thrown_dice_are_followed_at_the_ruled_score_and_cube():
    club = Club(Terms(length=7))
    club.turn(LIGHT, (3, 1), "8/5 6/5")
    club.throw(DARK, 4, 2)
    assert rule(club, score=(3, 2), cube=2, owner=LIGHT) is None
    club.move(DARK, "8/4 6/4")
    club.lift()
    club.put_cube(4, (0.5, 0.0))
    club.put_cube(4, (-1.15, -0.9))
    club.turn(LIGHT, (6, 5), "24/13")
    standing = club.game.standing
    assert (scores(club), standing.cube, standing.cube_owner) == ((3, 2), 4, DARK)
    assert club.plays == [(LIGHT, (3, 1)), (DARK, (4, 2)), (LIGHT, (6, 5))]


def test_with_thrown_dice_a_penalty_before_the_first_throw_holds():
    club = Club(Terms(length=5))
    assert rule(club, score=(0, 4)) is None
    club.turn(LIGHT, (3, 1), "8/5 6/5")
    assert (scores(club), club.game.setup.is_crawford, club.game.plays) == ((0, 4), True, 1)


def test_in_a_break_the_clocks_stand_and_afterwards_the_board_is_checked():
    table = Players.at(MIDDLE, (3, 1), length=5, clock=True, clock_delay=0)
    table.pick("Take a break", "Five minutes")
    assert (table.said, table.console.breaks.seconds_left) == ("A break of five minutes.", 300)
    before = reserves(table)
    table.t += 295
    table.wait(15)
    assert (table.said, table.console.breaks.seconds_left) == ("The break is over.", -10)
    table.move("24/20", DARK)
    table.press()
    assert (reserves(table), table.console.breaks.seconds_left) == (before, None)
    assert (table.console.state, table.light) == (TableState.DIFFERS, Light.AMBER)


def test_a_break_between_games_runs_on_while_the_box_is_off_and_ends_with_the_next_game():
    table = Players(terms=Terms(length=5), wall_clock=lambda: 1000.0)
    table.show(START)
    table.press()
    table.ask(Act.END_GAME, side=LIGHT)
    table.ask(Act.BREAK, number=10)
    again = Players(game=table.game, wall_clock=lambda: 1240.0)
    assert again.console.breaks.seconds_left == 360
    again.show(START)
    again.press()
    assert (again.game.setup.number, again.console.breaks.seconds_left) == (2, None)


@pytest.mark.parametrize("minutes", [0, -5, 241])
def test_a_break_has_a_sensible_length(minutes):
    table = Players.at(MIDDLE, None, length=5)
    table.ask(Act.BREAK, number=minutes)
    assert (table.refusal, table.standing.paused) == (Reason.BAD_VALUE, False)


@pytest.mark.parametrize(
    ("ruling", "sentence"),
    [
        ({"score": (4, 0)}, "No double in the Crawford game."),
        ({"cube": 2, "owner": DARK}, "No double: the other player owns the cube."),
        (
            {"score": (3, 0), "cube": 2, "owner": LIGHT},
            "No double: the cube is dead, since a win takes the match.",
        ),
    ],
)
def test_a_void_double_from_the_menu_is_refused_with_its_cause(ruling, sentence):
    table = Players.at(MIDDLE, None, length=5)
    rule(table, **ruling)
    table.pick("Double")
    assert (table.said, table.standing.phase) == (sentence, Phase.TO_ROLL)


def test_a_double_after_the_roll_or_out_of_turn_is_void():
    table = Players.at(MIDDLE, None, (3, 1), length=5)
    table.ask(Act.DOUBLE, side=DARK)
    assert table.said == "No double: it is the other player's turn."
    table.press()
    table.ask(Act.DOUBLE)
    assert (table.said, table.turn) == (
        "No double after the roll. The roll stands.",
        (LIGHT, (3, 1)),
    )


def test_a_ruled_length_is_for_one_match():
    table = Players.at(MIDDLE, None, length=7, score=(3, 1))
    rule(table, length=3)
    assert table.said.endswith("Light wins the match, three to one.")
    assert table.console.next_terms.length == 7


def test_a_ruling_needs_no_camera():
    table = Players(terms=Terms(length=7))
    rule(table, score=(3, 2))
    assert (scores(table), table.standing.phase) == ((3, 2), Phase.TO_OPEN)
