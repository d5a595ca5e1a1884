"""Beavers, raccoons, automatic doubles, and cubes that may not be turned."""

import pytest

from companion.game import Act
from referee.match import DiceKind, Phase, Reason, Terms, game_record
from referee.match.record import Result
from referee.rules.position import START, Position
from simulation.players import DARK, LIGHT, Players, moved

MIDDLE = moved(START, DARK, "8/5 6/5")


def doubled(**terms):
    table = Players.at(MIDDLE, None, **terms)
    table.ask(Act.DOUBLE)
    return table


def test_a_beaver_turns_the_cube_twice_and_keeps_it():
    table = doubled(money=True, beavers=True)
    table.pick("Beaver")
    assert table.said == "Dark beavers to four. Light, press to roll."
    assert (table.standing.cube, table.standing.cube_owner) == (4, DARK)
    assert Act.RACCOON not in table.console.acts
    table.press()
    assert table.standing.phase is Phase.TO_PLAY
    assert Act.DROP not in table.console.acts
    table.ask(Act.END_GAME, side=LIGHT, number=2)
    assert table.standing.result == Result(LIGHT, 8)


def test_a_raccoon_leaves_the_cube_where_it_is():
    table = doubled(money=True, beavers=True, raccoons=True)
    table.ask(Act.BEAVER)
    table.ask(Act.RACCOON)
    assert (table.standing.cube, table.standing.cube_owner) == (8, DARK)
    actions = [(entry.player, entry.action) for entry in game_record(table.game).entries]
    assert actions == [(LIGHT, "double"), (DARK, "beaver"), (LIGHT, "raccoon")]
    assert not {Act.BEAVER, Act.RACCOON, Act.DOUBLE} & table.console.acts


@pytest.mark.parametrize(
    ("acts", "result"),
    [([Act.BEAVER], Result(DARK, 2)), ([Act.BEAVER, Act.RACCOON], Result(LIGHT, 4))],
)
def test_dropping_a_beaver_or_a_raccoon_costs_the_stake_before_it(acts, result):
    table = doubled(money=True, beavers=True, raccoons=True)
    for act in (*acts, Act.DROP):
        table.ask(act)
    assert table.standing.result == result


@pytest.mark.parametrize("terms", [{"money": True}, {"length": 7, "beavers": True}])
def test_a_beaver_needs_agreement_and_money_play(terms):
    table = doubled(**terms)
    table.ask(Act.BEAVER)
    assert (table.refusal, table.standing.phase) == (Reason.NOT_NOW, Phase.DOUBLED)


@pytest.mark.parametrize(("limit", "cube"), [(0, 1), (1, 2), (2, 4), (3, 4)])
def test_opening_ties_double_the_centred_cube_up_to_the_limit(limit, cube):
    table = Players((3, 3), (1, 1), (4, 2), terms=Terms(money=True, automatic_doubles=limit))
    table.show(START)
    table.press()
    assert (table.standing.cube, table.standing.cube_owner) == (cube, None)
    assert game_record(table.game).cube == cube
    assert ("The cube goes to" in table.said) == (cube > 1)


def test_an_entered_tie_doubles_once_and_leaves_the_jacoby_rule_in_force():
    terms = Terms(money=True, jacoby=True, automatic_doubles=1, dice=DiceKind.ENTERED)
    table = Players(terms=terms)
    table.show(START)
    table.press()
    table.ask(Act.ENTER_DICE, dice=(5, 5))
    assert (table.standing.phase, table.standing.cube) == (Phase.TO_OPEN, 2)
    table.ask(Act.ENTER_DICE, dice=(2, 2))
    assert (table.refusal, table.standing.cube) == (Reason.OPENING_DOUBLE, 2)
    table.ask(Act.END_GAME, side=DARK, number=2)
    assert table.standing.result == Result(DARK, 2)


@pytest.mark.parametrize(("score", "may_double"), [((4, 2), False), ((2, 4), True)])
def test_a_player_whose_win_takes_the_match_cannot_double(score, may_double):
    table = Players.at(MIDDLE, None, length=5, score=score)
    assert (Act.DOUBLE in table.console.acts) == may_double


def test_a_cubeless_match_has_gammons_but_no_cube_and_no_crawford_game():
    table = Players.at(Position.of({1: 1}, {6: 15}), (2, 1), length=3, cubeless=True)
    table.move("1/off")
    table.press()
    assert table.standing.result == Result(LIGHT, 2)
    table.show(START)
    table.press()
    assert (table.game.setup.score, table.game.setup.is_crawford) == ((2, 0), False)
    table.play_legally()
    assert table.standing.phase is Phase.TO_PLAY
