"""The decoder at tables that never rest, and where the camera misses what matters."""

from dataclasses import replace

import pytest

from referee.match import GameSetup, Terms
from referee.rules.position import START, Position, Side
from referee.rules.variants import ACEY_DEUCEY, BACKGAMMON
from referee.tracking.decoder import LIVE, Decoder
from referee.tracking.evidence import Evidence
from referee.tracking.lines import LineKind
from referee.tracking.observation import Observation, Occlusion, SeenDie
from referee.tracking.offline_decoder import OfflineDecoder
from referee.tracking.pace import Pace
from simulation.thrown.by_hand import Filmed
from simulation.thrown.camera import PERFECT, observed
from simulation.thrown.moments import Habits
from simulation.thrown.players import played_match
from simulation.thrown.scoring import first_turns, followed_live, score
from simulation.thrown.spoiling import WAYS

SETUP = GameSetup(variant=BACKGAMMON, terms=Terms(length=7))
SLIPPY = Habits(slips=0.25, hides_a_die=0, has_two_pairs=True)
LIGHT, DARK = Side


@pytest.mark.parametrize("way", sorted(set(WAYS) - {"half-the-rests"}))
def test_no_way_of_filming_gives_a_wrong_line_or_a_false_alarm(way):
    script = first_turns(played_match(2, SLIPPY, games=1), 14)
    lines = followed_live(SETUP, WAYS[way](script.moments, 2, PERFECT))
    counts = score(script.truth, lines, live=True).counts
    assert counts["wrong"] == counts["false alarm"] == 0
    assert counts["right"] >= 13 and counts["caught"] >= 3 and counts["missed"] <= 1


def test_what_happened_between_rests_that_are_far_apart_is_asked_about_and_never_accused():
    script = first_turns(played_match(73_000, Habits(has_two_pairs=True), games=1), 24)
    views = WAYS["half-the-rests"](script.moments, 0, PERFECT)
    filmed = [line for line in script.truth if line["t"] <= views[-1].t]
    counts = score(filmed, followed_live(SETUP, views), live=True).counts
    assert counts["wrong"] == counts["false alarm"] == 0 and counts["right"] >= 8


def warned(hands):
    return [
        line["player"] for line in followed_live(SETUP, hands.views) if line["event"] == "warning"
    ]


@pytest.mark.parametrize("face", [3, 4])
def test_a_die_that_lands_where_an_earlier_one_lay_belongs_to_the_new_throw(face):
    def die(face, y):
        return SeenDie((0.5, y), tuple(6.8 * (other != face) for other in range(1, 7)))

    hands = Filmed()
    hands.show(START)
    hands.put_dice(die(3, 0.0), die(1, 0.2))
    hands.move(LIGHT, "8/5 6/5")
    hands.lift()
    hands.turn(DARK, (4, 2), "8/4 6/4")
    hands.put_dice(die(face, 0.0), die(5, -0.3))
    hands.move(LIGHT, "13/8 13/11")
    hands.lift()
    assert warned(hands) == ["light"]


def test_a_take_is_not_taken_for_a_drop_while_the_next_play_is_made():
    hands = Filmed()
    hands.put_cube(64, (-1.15, 0.0))
    hands.turn(LIGHT, (3, 1), "8/5 6/5")
    hands.put_cube(2, (0.5, 0.2))
    hands.put_cube(2, (-1.15, 0.8))
    hands.turn(DARK, (2, 2), "13/11 13/11 6/4 6/1")
    assert warned(hands) == ["dark"]


@pytest.mark.parametrize("speed", [1, 15])
def test_a_time_lapse_is_decoded_at_the_pace_of_its_table(speed):
    script = first_turns(played_match(1, replace(SLIPPY, slips=0), games=1), 20)
    views = [replace(v, t=v.t / speed) for v in WAYS["2-fps"](script.moments, 1, PERFECT)]
    pace = Pace()
    for view in views:
        if not pace.is_known:
            pace.see(view)
    assert 0.6 < pace.speed / speed < 1.7
    lines = OfflineDecoder(SETUP, views, pace.speed).account().lines
    counts = score(script.truth, [n.as_json() | {"t": n.t * speed} for n in lines]).counts
    assert counts["right"] == len(lines) >= 20


def test_a_reading_that_wavers_is_no_time_lapse():
    moved, pace = Position.of({24: 1, 13: 6, 8: 3, 6: 5}, {24: 2, 13: 5, 8: 3, 6: 5}), Pace()
    for n in range(40):
        pace.see(Observation(n, n / 4, Evidence.exactly((START, moved)[n % 2])))
    assert pace.speed == 1


def test_acey_deucey_is_recognised_and_transcribed():
    habits = Habits(variant=ACEY_DEUCEY, has_cube=False, length=0, slips=0, hides_a_die=0)
    script = first_turns(played_match(2, habits, games=1), 16)
    views = observed(script.moments, 2, PERFECT)
    account = OfflineDecoder(GameSetup(variant=BACKGAMMON), views).account()
    assert account.matches[0].game.setup.variant is ACEY_DEUCEY
    counts = score(script.truth, [line.as_json() for line in account.lines]).counts
    assert counts["wrong"] == 0 and counts["asked"] <= 1 and len(account.lines) >= 16


def test_later_play_tells_which_pile_hid_a_checker_when_the_video_began():
    hands = Filmed(Position.of({13: 4, 8: 4, 6: 4, 5: 3}, {24: 2, 13: 5, 8: 3, 6: 5}))
    hands.show(hands.position)
    for roll, play, reply in [
        ((2, 1), "8/6 8/7", "24/23 24/22"),
        ((4, 3), "8/4 8/5", "13/9 13/10"),
    ]:
        hands.turn(LIGHT, roll, play)
        hands.turn(DARK, roll, reply)

    def piled(view):
        """The fourth checker on light's 8-point lies on another, for as long as there are four."""
        light = list(view.evidence.light)
        if light[8][4] == 0:
            light[8] = tuple(3.0 * abs(count - 3) for count in range(16))
            light[6] = tuple(min(cost, 2.0 * abs(n - 4)) for n, cost in enumerate(light[6]))
        return replace(view, evidence=replace(view.evidence, light=tuple(light)))

    account = OfflineDecoder(SETUP, map(piled, hands.views)).account()
    assert account.matches[0].game.entries[0].standing.position.light[8] == 4
    assert [line.is_legal for line in account.lines] == [True] * 4


def test_a_hand_over_the_dice_has_not_lifted_them():
    hands, decoder = Filmed(), Decoder(SETUP, LIVE)
    hands.show(START)
    hands.turn(LIGHT, (3, 1), "8/5 6/5")
    hands.throw(DARK, 6, 4)
    hands.move(DARK, "24/18")
    last = hands.views[-1]
    hand = Occlusion.at(die.place for die in last.dice)
    covered = [replace(last, t=last.t + n / 2, dice=(), occlusion=hand) for n in range(1, 12)]
    for view in [*hands.views, *covered]:
        decoder.see(view)
        assert decoder.best.objection is None
    for n in range(1, 4):
        decoder.see(replace(last, t=covered[-1].t + n / 2, dice=()))
    assert decoder.best.objection.player is DARK


def test_dice_that_were_caught_in_flight_are_no_turn():
    hands = Filmed()
    hands.show(START)
    hands.turn(LIGHT, (5, 4), "24/20 13/8")
    hands.turn(DARK, (3, 1), "8/5 6/5")
    hands.throw(LIGHT, 6, 5)  # it could not enter with these
    hands.t -= 1.2
    hands.throw(LIGHT, 4, 1)
    assert [line["dice"] for line in followed_live(SETUP, hands.views)] == [[5, 4], [3, 1]]


def test_a_game_that_is_given_up_while_still_open_may_have_been_a_drop_and_is_asked_about():
    hands = Filmed()
    hands.show(START)
    hands.turn(LIGHT, (6, 5), "24/13")
    hands.turn(DARK, (2, 1), "13/11 6/5")
    hands.turn(LIGHT, (6, 6), "24/18 18/12 13/7 13/7")
    for _ in range(8):
        hands.show(Position.of({}, {}))
    end = OfflineDecoder(SETUP, hands.views).account().lines[-1]
    assert end.kind is LineKind.END and not end.sure


def test_with_no_dice_in_view_two_turns_round_a_dance_are_not_taken_for_one():
    board = {6: 2, 5: 2, 4: 2, 3: 2, 13: 3, 20: 4}
    boards = [board, board | {13: 2, 10: 1}, board | {13: 2, 7: 1}]
    dark = {25: 1, 6: 5, 4: 4, 3: 5}
    views = [
        Observation(n, 4.0 * n, Evidence.exactly(Position.of(light, dark)))
        for n, light in enumerate(light for light in boards for _ in range(2))
    ]
    lines = OfflineDecoder(SETUP, views).account().lines
    plays = [line for line in lines if line.player is LIGHT]
    assert len(plays) == 2 or (plays and not any(line.sure for line in plays))
