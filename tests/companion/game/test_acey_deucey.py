"""The 1-2 bonus, and series of games."""

import pytest

from companion.game import Act
from referee.match import Phase
from referee.match.record import Result
from referee.rules.position import ALL_WAITING, Position
from referee.rules.variants import ACEY_DEUCEY, AceyDeucey
from simulation.players import DARK, EMPTY, LIGHT, Players


def after_one_two(position=ALL_WAITING, play="in/24 in/23", variant=ACEY_DEUCEY, **press):
    table = Players.at(position, (1, 2), (5, 3), variant=variant)
    table.move(play)
    table.press(**press)
    return table


def test_a_press_ends_the_one_two_and_a_double_is_owed():
    table = after_one_two()
    assert (table.said, table.standing.phase) == ("Light, play any double.", Phase.OWES_DOUBLE)
    table.press()
    assert (table.said, table.light, table.rolls_made) == ("Light, play any double.", "off", 0)
    assert table.listen_to_menu()[:6] == ["Ones", "Twos", "Threes", "Fours", "Fives", "Sixes"]


def test_a_named_double_binds_and_an_extra_roll_follows():
    table = after_one_two()
    table.pick("Fours")
    table.move("in/20 in/20 in/20 in/20")
    table.press()
    assert table.call == "illegal"
    table.move("20/21 20/21 20/21 20/21")
    table.press()
    assert (table.call, table.turn, table.standing.bonus) == ("legal", (LIGHT, (5, 3)), False)
    table.play_legally()
    assert table.standing.player is DARK


def test_a_film_names_the_double_with_the_press():
    table = after_one_two(dice=(6, 6))
    assert (table.turn, table.standing.bonus) == ((LIGHT, (6, 6)), True)


def test_a_double_that_is_simply_played_is_told():
    table = after_one_two()
    table.move("in/20 in/20")
    table.press()
    assert table.said == "Light, you still have two fives."
    table.move("in/20 in/20")
    assert table.light == "green"
    table.press()
    assert table.said == "That was double fives. Light, five three."


def test_a_double_played_in_full_is_preferred():
    # Twelve pips with one checker: four threes, or two sixes that then meet a block.
    table = after_one_two(Position.of({23: 1}, {23: 2}), "23/20")
    table.move("20/8")
    table.press()
    assert (table.events("played")[-1].dice, table.standing.player) == ((3, 3), LIGHT)


def test_an_unplayable_double_is_not_inferred_but_may_be_named():
    table = after_one_two(Position.of({23: 1}, {11: 2}), "23/20")
    table.press()
    assert table.call == "illegal"
    table.ask(Act.NAME_DOUBLE, number=6)
    assert "No legal move" in table.said
    table.press()
    assert (table.call, table.standing.player) == ("legal", DARK)


@pytest.mark.parametrize(("forgiven", "player"), [(False, DARK), (True, LIGHT)])
def test_a_one_two_that_cannot_be_played_in_full_loses_the_bonus(forgiven, player):
    blocked = Position.of({20: 1}, {6: 2, 8: 2})
    table = after_one_two(blocked, "20/18", AceyDeucey(never_lose_bonus=forgiven))
    assert (table.call, table.standing.player) == ("legal", player)
    assert ("Not played in full" in table.said) is not forgiven


def test_a_further_one_two_repeats_it():
    table = after_one_two(dice=(3, 3))
    table.move("in/22 in/22 in/22 in/22")
    table.press(dice=(2, 1))
    table.play_legally()
    assert (table.standing.player, table.standing.phase) == (LIGHT, Phase.OWES_DOUBLE)


def test_a_series_adds_up_penalty_points_to_its_target():
    last = Position.of({3: 1}, {6: 4})
    table = Players.at(last, (3, 4), variant=ACEY_DEUCEY, length=10)
    table.move("3/off")
    table.press()
    assert table.said.endswith(
        "Light wins. Dark gets four penalty points. Penalty points: Light zero, Dark four."
    )
    table.show(EMPTY)
    table.press()
    assert (table.game.setup.number, table.standing.position) == (2, ALL_WAITING)
    table.pick("Resign", "Dark resigns a single game")
    table.pick("Accept")
    assert (table.standing.result, table.game.score(LIGHT)) == (Result(LIGHT, 15), 19)
    assert table.said.endswith("Light wins the series.")


def test_the_exact_number_is_explained_when_bearing_off_begins_or_costs_a_turn():
    def said(light, **variant):
        position = Position.of(light, {6: 15})
        return Players.at(position, (6, 5), variant=AceyDeucey(**variant)).said

    assert said({6: 15}) == "Light, six five. Only the exact number bears off."
    assert said({6: 14}) == said({6: 15}, bear_off_as_backgammon=True) == "Light, six five."
    assert said({2: 3}).endswith("Only the exact number bears off. No legal move. Press to pass.")
