"""The clock, as the players meet it."""

from dataclasses import replace

import pytest

from companion.game import Act, Timing
from companion.storage.export import export_match
from referee.formats.checking import check_match
from referee.match import DiceKind, GameSetup, Terms, match_record
from referee.match.clock import Clock
from referee.match.record import Result
from referee.match.seating import Seat
from referee.rules.position import START
from referee.rules.variants import BACKGAMMON
from simulation.players import DARK, EMPTY, LIGHT, Players

MATCH = Terms(length=5, clock=True, names=("Ann", "Bo"))
QUICK = replace(MATCH, length=3, clock_delay=2, clock_reserve=5)


def begun(terms=MATCH, **options):
    """Ann is to play 3-1, and her clock has just started."""
    table = Players((3, 1), terms=terms, **options)
    table.show(START)
    table.press()
    return table


def face(table):
    return table.console.timekeeper.face


def times(table):
    return face(table).reserves[LIGHT], face(table).reserves[DARK], face(table).delay


def running(table):
    return face(table).turn if face(table).is_running else None


def test_there_is_no_clock_unless_it_is_asked_for():
    table = begun(Terms(length=1))
    table.wait(200)
    assert (face(table), table.game.is_over) == (None, False)


def test_the_delay_is_used_first_and_is_not_saved_up():
    table = begun()
    assert "Each has ten minutes on the clock." in table.said
    table.wait(5)
    assert (running(table), times(table)) == (LIGHT, (600, 600, 7))
    table.play_legally()
    assert (running(table), times(table)) == (DARK, (600, 600, 12))
    table.press(after=10)  # rolling is part of the turn
    table.wait(22)
    assert (running(table), times(table)) == (DARK, (600, 580, 0))


def test_a_double_and_its_take_each_switch_it():
    table = begun()
    table.play_legally()
    table.wait(14)
    table.ask(Act.DOUBLE)
    table.wait(17)
    assert (running(table), times(table)) == (LIGHT, (595, 598, 0))
    table.ask(Act.TAKE)
    assert (running(table), times(table)) == (DARK, (595, 598, 12))


def object_to_a_play(table):
    table.move("13/9 6/5")
    table.press()


def mend_the_play(table):
    table.show(START)
    table.move("8/5 6/5")


STOPS = {
    "paused": (lambda t: t.ask(Act.PAUSE), lambda t: t.ask(Act.RESUME)),
    "an offer": (lambda t: t.ask(Act.RESIGN), lambda t: t.ask(Act.PLAY_ON)),
    "an objection": (object_to_a_play, mend_the_play),
    "no camera": (lambda t: t.camera(False), lambda t: (t.camera(True), t.show(START))),
    "no light": (lambda t: t.see(None, ("too-dark",)), lambda t: t.show(START)),
    "a swept board": (lambda t: (t.show(EMPTY), t.press()), lambda t: t.show(START)),
}


@pytest.mark.parametrize("reason", STOPS)
def test_it_stands_still_and_then_goes_on_with_no_new_delay(reason):
    table, (stop, go_on) = begun(), STOPS[reason]
    table.wait(20)
    stop(table)
    before = times(table)
    table.wait(30)
    assert (running(table), times(table)) == (None, before)
    go_on(table)
    table.wait(3)
    assert running(table) is LIGHT
    assert before[0] - 5 <= times(table)[0] <= before[0] - 3


def test_neither_an_early_press_nor_a_hand_over_the_board_stops_it():
    table = begun()
    table.move("8/5")
    table.press()
    table.wait(5)
    assert running(table) is LIGHT
    table.reach(30)
    assert (running(table), times(table)[0]) == (LIGHT, 575)


def test_the_spoken_menu_costs_no_time():
    table = begun()
    table.pick("Pause")
    assert times(table) == (600, 600, 11)


def test_it_waits_for_the_players_own_opening_throw():
    table = begun(replace(MATCH, dice=DiceKind.ENTERED))
    table.wait(30)
    assert (running(table), times(table)) == (None, (600, 600, 12))
    table.ask(Act.ENTER_DICE, dice=(2, 5))
    assert running(table) is DARK


@pytest.mark.parametrize(
    ("terms", "reserves"), [(MATCH, (600, 582)), (replace(MATCH, length=0, money=True), (120, 120))]
)
def test_a_reserve_lasts_for_the_match_and_follows_its_owner(terms, reserves):
    table = begun(terms)
    table.wait(30)
    table.ask(Act.END_GAME, side=DARK)
    table.wait(60)
    table.light_seat = Seat.FAR
    table.show(START)
    table.press()
    assert (table.game.setup.name(DARK), times(table)) == ("Ann", (*reserves, 12))


def test_a_match_begun_at_a_score_gets_the_time_for_the_points_that_are_left():
    setup = GameSetup(variant=BACKGAMMON, terms=MATCH, score=(3, 0))
    assert Clock.for_game(setup).reserves == (420, 420)


def test_each_warning_is_given_once_and_the_score_tells_the_times():
    table = begun(replace(MATCH, length=1))
    table.wait(12 + 50)
    table.ask(Act.SCORE)
    assert table.said.endswith("Ann has one minute and ten seconds. Bo has two minutes.")
    table.wait(65)
    assert table.said == "Ann, one minute left. Ann, 30 seconds left. Ann, ten seconds left."


def test_running_out_loses_the_match_and_the_record_is_sound():
    table = begun(QUICK)
    table.play_legally()
    table.wait(16.9)
    assert not table.game.is_over
    table.wait(0.1)
    assert table.said == "Bo is out of time. Ann wins the match. Undo to play on."
    assert (table.standing.result, table.game.is_decided) == (Result(LIGHT, 3), True)
    report = check_match(export_match(match_record([table.game])).text.encode())
    assert (report.record.score, report.illegal, report.damaged) == ((3, 0), (), ())


def test_outside_a_match_it_loses_the_game_at_the_cubes_value():
    table = begun(replace(QUICK, length=0, money=True))
    table.play_legally()
    table.ask(Act.DOUBLE)
    table.ask(Act.TAKE)
    table.wait(7)
    assert (table.standing.result, table.game.lost_on_time) == (Result(LIGHT, 2), DARK)


def test_the_players_can_overrule_it_with_the_button():
    table = begun(QUICK)
    table.wait(17)
    table.pick("Undo")
    assert (table.turn, table.game.lost_on_time) == ((LIGHT, (3, 1)), None)
    assert (running(table), times(table)) == (LIGHT, (60, 15, 2))


def test_an_undo_gives_no_time_back():
    table = begun()
    table.wait(30)
    table.play_legally()
    spent = times(table)[0]
    table.ask(Act.UNDO)
    assert times(table) == (spent, 600, 12)


def test_after_a_power_cut_it_goes_on_once_the_board_is_seen():
    table = begun()
    table.wait(12 + 43)
    again = Players(game=table.game, clock=table.console.timekeeper.checkpoint)
    again.t = 5000.0
    again.wait(30)
    assert (running(again), times(again)) == (None, (560, 600, 0))
    again.show(START)
    again.wait(10)
    assert times(again) == (550, 600, 0)


def test_a_replay_leaves_the_loss_to_its_journal():
    table = begun(QUICK, timing=Timing(calls_time=False))
    table.wait(30)
    assert not table.game.is_over
    table.ask(Act.OUT_OF_TIME)
    assert table.game.lost_on_time is LIGHT


@pytest.mark.parametrize("leaving", [Act.RESUME, Act.CORRECT])
def test_a_pause_in_mid_play_to_correct_the_position_costs_nothing(leaving):
    table = begun()
    table.move("8/5")
    table.ask(Act.PAUSE)
    before = times(table)[:2]
    table.wait(30)
    table.ask(leaving)
    assert (times(table)[:2], running(table), table.turn) == (before, LIGHT, (LIGHT, (3, 1)))
    table.move("6/5")
    table.press()
    assert table.call == "legal"
