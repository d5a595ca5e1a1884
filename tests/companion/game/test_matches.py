"""The cube, the score and two buttons."""

import pytest

from companion.game import Act
from referee.match import Phase, Terms, game_record
from referee.match.record import (
    Correction,
    CubeAction,
    CubeEntry,
    Resignation,
    Result,
    UnplayedRoll,
)
from referee.match.seating import Seat
from referee.rules.position import START, Position
from simulation.players import DARK, EMPTY, LIGHT, Players, moved

MIDDLE = moved(START, LIGHT, "8/5 6/5")


def win(table):
    """Dark resigns a single game."""
    table.ask(Act.RESIGN, side=DARK)
    table.ask(Act.ACCEPT)


def next_game(table):
    table.show(START)
    table.press()


def test_a_match_starts_from_the_button_alone():
    table = Players((5, 3))
    table.show(START)
    table.pick("Match length", "Seven points")
    table.press()
    assert table.said == (
        "A match to seven points. Light throws a five, Dark a three. Light starts with five three."
    )


def test_money_play_starts_from_the_button_alone():
    table = Players()
    table.show(START)
    table.pick("Money play")
    table.press()
    assert (table.game.setup.uses_cube, table.game.setup.is_match) == (True, False)


def test_with_the_cube_every_turn_takes_two_presses():
    table = Players.at(START, (3, 1), length=5)
    table.play_legally()
    assert (table.said, table.turn) == ("Dark, press to roll.", (DARK, None))
    table.press()
    assert table.turn == (DARK, (6, 5))


def test_a_take_gives_the_taker_the_cube():
    table = Players.at(MIDDLE, None, length=7)
    assert table.listen_to_menu()[0] == "Double"
    table.pick("Double")
    assert table.console.lights.turn is DARK
    assert table.listen_to_menu()[0] == "Drop"
    table.press()
    assert table.said == "Dark takes. Light, press to roll."
    assert Act.DOUBLE not in table.console.acts
    table.press()
    table.play_legally()
    table.pick("Double")
    table.pick("Drop")
    assert table.standing.result == Result(DARK, 2)
    assert game_record(table.game).entries[-2:] == (
        CubeEntry(DARK, CubeAction.DOUBLE),
        CubeEntry(LIGHT, CubeAction.DROP),
    )


def test_single_games_have_no_cube():
    table = Players.at(MIDDLE, None)
    table.ask(Act.DOUBLE)
    assert table.refusal == "no-cube"


@pytest.mark.parametrize(
    ("loser", "terms", "doubles", "points"),
    [
        ({6: 14}, {}, False, 1),
        ({6: 15}, {}, False, 2),
        ({6: 14, 19: 1}, {}, False, 3),
        ({6: 15}, {"length": 7}, True, 4),
        ({6: 15}, {"money": True, "jacoby": True}, False, 1),
        ({6: 15}, {"money": True, "jacoby": True}, True, 4),
        ({6: 15}, {"length": 7, "jacoby": True}, False, 2),
    ],
)
def test_points(loser, terms, doubles, points):
    table = Players.at(Position.of({1: 1}, loser), None, **terms)
    if doubles:
        table.ask(Act.DOUBLE)
        table.ask(Act.TAKE)
    table.press()
    table.play_legally()
    assert table.standing.result == Result(LIGHT, points)


def test_the_crawford_game_comes_once_and_still_takes_two_presses():
    table = Players.at(MIDDLE, None, length=3, score=(1, 0))
    win(table)
    next_game(table)
    assert "Crawford game: no doubling" in table.said
    table.ask(Act.ABANDON)
    next_game(table)
    table.play_legally()
    assert (table.standing.phase, Act.DOUBLE in table.console.acts) == (Phase.TO_ROLL, False)
    table.ask(Act.RESIGN, side=LIGHT)
    table.ask(Act.ACCEPT)
    next_game(table)
    table.play_legally()
    assert Act.DOUBLE in table.console.acts


def test_a_resignation_is_declined_by_a_press_and_accepted_from_the_menu():
    table = Players.at(MIDDLE, (4, 2), length=7)
    table.pick("Resign", "Light resigns a single game")
    assert table.listen_to_menu()[0] == "Accept"
    table.press()
    assert table.said == "Play goes on. Light to play four two."
    table.pick("Resign", "Light resigns a gammon")
    table.pick("Accept")
    assert table.said == "Dark wins a gammon, two points. Dark leads two to zero."
    assert game_record(table.game).entries == (UnplayedRoll(LIGHT, (4, 2)), Resignation(LIGHT, 2))


def test_the_score_survives_a_restart_and_follows_players_who_swap_colours():
    table = Players.at(MIDDLE, None, length=7, names=("Ada", "Bo"))
    win(table)
    table = table.restarted()
    assert table.said == "Welcome back. Ada leads one to zero."
    table.light_seat = Seat.FAR
    next_game(table)
    assert "Ada leads one to zero." in table.said
    assert (table.game.score(DARK), table.game.setup.name(DARK)) == (1, "Ada")
    win(table)
    assert table.game.setup.score_after(table.standing.result) == (1, 1)


def test_between_games_a_press_says_the_score_until_the_board_is_set_up():
    table = Players.at(MIDDLE, None, length=7)
    win(table)
    assert table.listen_to_menu()[:2] == ["Undo", "Stop playing"]
    table.show(EMPTY)
    table.press()
    assert table.said == "Light leads one to zero. Set up the board, and press to start."


def test_a_match_ends_and_the_next_begins_at_nothing():
    table = Players.at(MIDDLE, None, length=3, score=(2, 1))
    win(table)
    assert table.said.endswith("Light wins the match, three to one.")
    next_game(table)
    setup = table.game.setup
    assert (setup.number, setup.score, setup.terms.length) == (1, (0, 0), 3)


def test_stop_playing_ends_the_series_and_its_terms():
    table = Players.at(MIDDLE, None, length=7)
    win(table)
    table.pick("Stop playing")
    assert table.listen_to_menu()[:2] == ["Match length", "Money play"]
    next_game(table)
    assert (table.game.setup.terms, table.game.setup.score) == (Terms(), (0, 0))


def test_each_of_two_buttons_belongs_to_the_player_who_first_uses_it():
    table = Players.at(MIDDLE, None, (3, 1), length=7)
    table.press(button=1)
    table.move("13/9")
    table.press(button=0)
    assert (table.said, table.game.plays) == ("It is Light's turn.", 0)
    table.press(button=1)
    assert "Double" not in table.listen_to_menu(button=1)
    table.press(button=1)
    table.press(after=0.3, button=0)
    assert table.turn == (DARK, (6, 5))


@pytest.mark.parametrize(
    "acts",
    [(Act.DOUBLE,), (Act.DOUBLE, Act.DROP), (Act.ROLL, Act.RESIGN, Act.ACCEPT), (Act.ABANDON,)],
)
def test_the_record_leaves_out_a_double_or_an_ending_that_a_correction_took_back(acts):
    table = Players.at(MIDDLE, None, length=5)
    for act in acts:
        table.ask(act)
        assert table.refusal is None
    table.ask(Act.CORRECT, position=START, side=DARK)
    assert game_record(table.game).entries == (Correction(START),)


def test_a_double_that_outlasts_a_correction_stands_next_to_its_answer():
    table = Players.at(MIDDLE, None, length=5)
    table.ask(Act.DOUBLE)
    table.ask(Act.CORRECT, position=START)
    table.ask(Act.TAKE)
    assert game_record(table.game).entries == (
        Correction(START),
        CubeEntry(LIGHT, CubeAction.DOUBLE),
        CubeEntry(DARK, CubeAction.TAKE),
    )
