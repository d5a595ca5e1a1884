"""Hints and the tutor, at the console."""

from dataclasses import replace

import pytest

from companion.game import Act
from referee import ACEY_DEUCEY, Position, write_match
from referee.match import DiceKind, Phase, Reason, match_record
from referee.match.assistance import Coaching, Level
from referee.rules.position import START
from simulation.players import DARK, LIGHT, moved
from tests.companion.analysis.advised import AdvisedPlayers

WARNING = "Ann, are you sure? There is a much better play."


def coached(engine, coaching, position=START, roll=(3, 1), **terms):
    return AdvisedPlayers.seated(
        engine, position, roll, coaching=coaching, names=("Ann", "Bo"), **terms
    )


def exported(players):
    return write_match(match_record([players.game]))


def test_the_coach_is_off_unless_chosen(engine):
    players = coached(engine, Coaching.OFF)
    players.ask(Act.HINT)
    assert (players.refusal, players.questions) == (Reason.NOT_NOW, [])
    assert "coach" not in exported(players)


def test_a_hint_from_the_menu_is_said_and_marked_in_the_record(engine):
    players = coached(engine, Coaching.HINTS)
    assert players.questions == []
    players.pick("Hint")
    players.think()
    assert players.said == "The best play is eight to five and six to five."
    players.move("6/3 3/2")
    players.press()
    assert players.turn[0] is DARK  # only the tutor warns
    assert "Ann had a hint" in exported(players)
    players.ask(Act.UNDO)
    assert "helped 1 time" in exported(players)


def test_the_tutor_warns_once_and_the_player_may_ask_try_again_or_insist(engine):
    players = coached(engine, Coaching.TUTOR)
    players.think()
    players.move("6/3 3/2")
    players.press()
    assert (players.said, players.turn) == (WARNING, (LIGHT, (3, 1)))
    players.ask(Act.HINT)
    assert "eight to five" in players.said
    players.show(moved(START, LIGHT, "8/5 6/5"))
    players.press()
    assert players.turn[0] is DARK
    assert "Ann was warned of a blunder" in exported(players)


def test_a_second_press_keeps_the_blunder_and_no_turn_waits_for_the_engine(engine):
    warned, hasty = coached(engine, Coaching.TUTOR), coached(engine, Coaching.TUTOR)
    warned.think()
    for players, presses in (warned, 2), (hasty, 1):
        players.move("6/3 3/2")
        for _ in range(presses):
            players.press()
        assert players.standing.position == moved(START, LIGHT, "6/2")


def test_with_the_players_own_dice_it_warns_when_the_play_rests(engine):
    players = coached(engine, Coaching.TUTOR, roll=None, dice=DiceKind.ENTERED)
    players.ask(Act.ENTER_DICE, dice=(3, 1))
    players.think()
    players.move("6/3 3/2")
    players.wait(1.5)
    assert players.said == ""
    players.wait(5)
    assert players.said == WARNING


def test_the_tutor_warns_of_blunders_with_the_cube(engine):
    players = coached(engine, Coaching.TUTOR, Position.of({1: 6}, {1: 6}), None, money=True)
    players.think()
    players.press()
    assert ("Think about the cube" in players.said, players.turn) == (True, (LIGHT, None))
    players.ask(Act.HINT)
    assert players.said == "Double. It is a pass."
    players.ask(Act.DOUBLE)
    players.think()
    players.ask(Act.TAKE)
    assert players.standing.phase is Phase.DOUBLED
    players.ask(Act.TAKE)
    assert players.standing.cube == 2


def test_acey_deucey_has_hints_too():
    players = coached(None, Coaching.HINTS, ACEY_DEUCEY.start, (5, 5), variant=ACEY_DEUCEY)
    players.ask(Act.HINT)
    players.think()
    assert players.said.startswith("The best play is ") and "entering on twenty" in players.said


@pytest.mark.parametrize(
    ("terms", "has_coach"),
    [({}, False), ({"both_agree": True}, True), ({"opponent": Level.CASUAL}, True)],
)
def test_a_match_between_two_people_has_a_coach_only_if_both_agree(engine, terms, has_coach):
    players = AdvisedPlayers.starting(engine, (3, 1), length=3, coaching=Coaching.TUTOR, **terms)
    players.press()
    assert ("have not both agreed" not in players.said) is has_coach
    assert (Act.HINT in players.console.acts, bool(players.questions)) == (has_coach, has_coach)


def test_it_cannot_be_agreed_in_the_middle_of_a_match(engine):
    players = AdvisedPlayers.starting(engine, (3, 1), (3, 1), length=3)
    players.press()
    players.ask(Act.END_GAME, side=LIGHT)
    assert Act.COACH not in players.console.acts
    terms = replace(players.game.setup.terms, coaching=Coaching.HINTS, both_agree=True)
    players.ask(Act.START, terms=terms)
    assert (players.game.setup.score, Act.HINT in players.console.acts) == ((1, 0), False)


def test_an_agreement_from_the_menu_is_for_one_match(engine):
    players = AdvisedPlayers.starting(engine, (3, 1), (3, 1), length=1)
    players.pick("Coach", "Hints are on, and we both agree")
    players.press()
    assert Act.HINT in players.console.acts
    players.ask(Act.END_GAME, side=LIGHT)
    players.press()
    assert (players.game.is_over, Act.HINT in players.console.acts) == (False, False)
