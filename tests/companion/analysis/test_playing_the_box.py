"""The box as a player, at the console."""

from dataclasses import replace

import pytest

from companion.game import Act, Advised, Light
from companion.game.advice import Choice, EngineAdvice
from referee import ACEY_DEUCEY, Position, Result
from referee.match import DiceKind, Phase, Reason, match_record
from referee.match.assistance import Level
from referee.rules.position import START
from simulation.players import DARK, LIGHT, moved
from tests.companion.analysis.advised import AdvisedPlayers

LAST_ROLL = Position.of({1: 1}, {5: 1, 2: 1})  # dark wins with 19 rolls of 36
NAMES = ("Ann", "Bo")


def against_box(engine, position, roll, *rolls, **terms):
    return AdvisedPlayers.seated(
        engine, position, roll, *rolls, opponent=Level.FULL, names=NAMES, **terms
    )


@pytest.fixture
def players(engine):
    """Ann has played, and the box is to play 6-1."""
    table = against_box(engine, START, (3, 1), (6, 1), (4, 2), money=True)
    table.move("8/5 6/5")
    table.press()
    table.think()
    return table


def test_it_decides_before_it_rolls_then_says_its_play_and_checks_it(players):
    assert [question.situation.dice for question in players.questions] == [None, (6, 1)]
    assert players.said == "Box, six one. I play thirteen to seven and eight to seven."
    players.move("13/7 8/7")
    assert players.light is Light.GREEN
    players.press()
    assert (players.turn, players.game.plays) == ((LIGHT, None), 2)
    assert match_record([players.game]).names == ("Ann", "Box full")


def test_another_legal_play_is_not_accepted_for_it(players):
    before = players.board
    players.move("24/18 24/23")
    assert players.light is Light.OFF
    players.press()
    assert players.said.startswith("That is not my play. I play thirteen to seven")
    assert players.turn == (DARK, (6, 1))
    players.show(before)
    players.press()
    assert "from the point" in players.said  # asked again, it goes by landmarks
    players.move("13/7 8/7")
    players.press()
    assert players.turn == (LIGHT, None)


@pytest.mark.parametrize("camera_works", [True, False])
def test_its_play_is_recorded_when_the_camera_misreads_it_or_is_down(players, camera_works):
    its_own = moved(players.board, DARK, "13/7 8/7")
    if camera_works:
        players.move("13/7 6/5")
        players.press()
        players.ask(Act.WAS_LEGAL)
    else:
        players.camera(False)
        players.press()
    assert (players.standing.position, players.standing.position_unknown) == (its_own, False)


def test_nobody_decides_for_it_while_it_thinks(engine):
    players = against_box(engine, START, (3, 1), money=True)
    players.move("8/5 6/5")
    players.press()
    assert "press to roll" not in players.said
    players.press()
    assert (players.said, players.turn) == ("I am thinking.", (DARK, None))
    for act, fields in (Act.DOUBLE, {}), (Act.ROLL, {}), (Act.RESIGN, {"side": DARK}):
        players.ask(act, **fields)
        assert players.refusal is Reason.NOT_NOW


def test_an_answer_that_comes_after_the_game_has_moved_on_is_ignored(engine):
    players = against_box(engine, START, (3, 1), money=True)
    players.move("8/5 6/5")
    players.press()
    players.ask(Act.UNDO)
    players.send(Advised(players.t, EngineAdvice(players.questions[0], Choice.DOUBLE)))
    assert players.turn == (LIGHT, (3, 1))


def test_it_doubles_and_an_undo_goes_back_past_that(engine):
    players = against_box(
        engine, replace(LAST_ROLL, light=Position.of({4: 1}, {}).light), (2, 1), money=True
    )
    players.move("4/1")
    players.press()
    players.think()
    assert players.standing.phase is Phase.DOUBLED
    assert players.said.startswith("Box doubles to two.")
    players.ask(Act.UNDO)
    assert players.turn == (LIGHT, (2, 1))


@pytest.mark.parametrize(
    ("position", "words", "result"),
    [
        (Position.of({5: 1, 2: 1}, {1: 1}), "Box takes.", None),
        (Position.of({2: 1, 1: 1}, {1: 1}), "Box drops.", Result(LIGHT, 1)),
    ],
)
def test_it_answers_a_double(engine, position, words, result):
    players = against_box(engine, position, None, length=5)
    players.ask(Act.DOUBLE)
    players.think()
    assert (players.said.startswith(words), players.standing.result) == (True, result)
    players.ask(Act.UNDO)
    assert (players.standing.phase, players.standing.cube) == (Phase.TO_ROLL, 1)


@pytest.mark.parametrize("money", [True, False])
def test_it_offers_to_resign_once(engine, money):
    players = against_box(engine, Position.of({1: 4}, {6: 9}), (2, 1), money=money)
    players.move("1/off 1/off")
    players.press()
    players.think()
    assert "Box resigns a single game" in players.said
    players.ask(Act.PLAY_ON)
    players.think()
    assert (players.standing.resignation, "I play" in players.said) == (None, True)


def test_it_holds_out_for_a_gammon(engine):
    players = against_box(engine, Position.of({12: 15}, {1: 4}), None, money=True)
    for level, result in (1, None), (2, Result(DARK, 2)):
        players.ask(Act.RESIGN, number=level)
        players.think()
        assert (players.standing.resignation, players.standing.result) == (None, result)
    players.ask(Act.UNDO)
    assert (players.standing.resignation, players.game.is_over) == (None, False)


def test_with_the_players_own_dice_it_asks_for_its_throw(engine):
    players = against_box(
        engine, moved(START, LIGHT, "8/5 6/5"), None, player=DARK, money=True, dice=DiceKind.ENTERED
    )
    assert Act.ENTER_DICE not in players.console.acts
    players.think()
    assert (players.said, players.rolls_made) == ("Please throw for me.", 0)
    players.ask(Act.ENTER_DICE, dice=(6, 5))
    players.think()
    assert players.said == "I play twenty-four to thirteen."


def test_in_acey_deucey_it_names_its_double_and_rolls_again():
    position = Position.of({6: 15}, {24: 2, 13: 13})
    players = against_box(None, position, None, (1, 2), (4, 3), player=DARK, variant=ACEY_DEUCEY)
    for _ in range(2):
        players.think()
        steps = players.console.guidance.play.steps
        players.move(" ".join(f"{step.source}/{step.target}" for step in steps))
        players.press()
    assert (len(players.events("named")), players.turn) == (1, (DARK, (4, 3)))


def test_it_is_chosen_from_the_menu_and_has_a_score_of_its_own(engine):
    players = AdvisedPlayers.starting(engine, (1, 6), (3, 1))
    players.pick("Play the box", "Casual level")
    players.press()
    assert players.said.startswith("I play dark, at casual level.")
    terms = players.game.setup.terms
    assert not players.game.setup.has_stakes_of(replace(terms, opponent=None))


def test_it_says_that_it_cannot_move(engine):
    closed = Position.of(dict.fromkeys(range(1, 7), 2) | {13: 3}, {25: 1, 6: 14})
    table = against_box(engine, closed, (2, 1), (6, 1))
    table.move("13/10")
    table.press()
    table.think()
    assert table.said == "I cannot move. Press to pass."
