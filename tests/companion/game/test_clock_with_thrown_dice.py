"""The clock when the players throw their own dice."""

import pytest

from companion.game import Act
from referee.match import Terms
from referee.rules.position import Position, Side
from simulation.thrown.by_hand import Club

LIGHT, DARK = Side
MATCH = Terms(length=3, clock=True)


@pytest.fixture
def club():
    """Light has opened with 3-1, and dark is to throw."""
    club = Club(MATCH)
    club.turn(LIGHT, (3, 1), "8/5 6/5")
    return club


def face(club):
    return club.console.timekeeper.face


def running(club):
    return face(club).turn if face(club).is_running else None


def test_lifting_the_dice_switches_it(club):
    club.throw(DARK, 6, 1)
    club.move(DARK, "13/7 8/7")
    club.wait(27.5)
    assert running(club) is DARK
    club.lift()
    assert (running(club), face(club).reserves) == (LIGHT, {LIGHT: 360, DARK: 340})


def test_with_a_shared_pair_the_button_is_the_clock_hit(club):
    club.throw(DARK, 6, 1)
    club.move(DARK, "13/7 8/7")
    club.press()
    assert running(club) is LIGHT
    club.wait(20)
    club.lift()
    club.throw(DARK, 6, 5)  # light throws the same pair, on the same side
    club.move(LIGHT, "13/2")
    assert running(club) is LIGHT
    club.press()
    assert (running(club), face(club).reserves) == (DARK, {LIGHT: 346, DARK: 360})


def test_the_real_cube_switches_it(club):
    club.put_cube(2, (0.5, 0.0))
    assert running(club) is LIGHT
    club.put_cube(2, (-1.15, 0.9))
    assert (club.game.standing.cube, running(club)) == (2, DARK)


def test_it_stands_still_until_an_illegal_play_is_mended(club):
    club.turn(DARK, (4, 2), "13/9 13/10")
    club.wait(100)
    assert running(club) is None
    club.move(DARK, "10/11")
    assert (running(club), face(club).reserves[DARK]) == (LIGHT, 360)


def test_a_player_who_is_closed_out_and_does_not_throw_is_not_charged():
    closed = Position.of({1: 2, 2: 2, 3: 2, 4: 2, 5: 2, 6: 2, 13: 3}, {25: 1, 6: 14})
    club = Club(MATCH, closed, LIGHT)
    club.turn(LIGHT, (2, 1), "13/10")
    club.wait(60)
    club.throw(LIGHT, 3, 2)
    assert (running(club), face(club).reserves[DARK]) == (LIGHT, 360)


def test_play_goes_on_after_a_loss_on_time_is_overruled(club):
    club.throw(DARK, 6, 1)
    club.wait(400)
    assert club.game.lost_on_time is DARK
    club.move(DARK, "13/7")
    club.ask(Act.UNDO)
    club.move(DARK, "8/7")
    club.lift()
    assert (club.plays[1:], running(club)) == ([(DARK, (6, 1))], LIGHT)
    assert face(club).reserves[DARK] == 60
