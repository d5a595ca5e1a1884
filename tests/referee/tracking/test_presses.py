"""What a press means, on a view of a board at rest."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee import ACEY_DEUCEY, BACKGAMMON, Position, Side, Spot
from referee.match import GameSetup, Match, Phase, Standing
from referee.match.events import GameBegun
from referee.rules.position import ALL_WAITING, START
from referee.tracking.assessment import Look
from referee.tracking.beam.board_fit import BoardFit
from referee.tracking.decoder import NARROW, Decoder
from referee.tracking.evidence import Evidence
from referee.tracking.observation import Observation
from referee.tracking.weighing import assess_set_up

OPENING = {24: 2, 13: 5, 8: 3, 6: 5}
POINT_MADE = Position.of({24: 2, 13: 5, 8: 2, 6: 4, 5: 2}, OPENING)
ONE_PIP_TOO_FAR = Position.of({24: 2, 13: 5, 8: 2, 6: 4, 5: 1, 4: 1}, OPENING)


def weighed(evidence, before=START, dice=(3, 1), variant=BACKGAMMON, misread=None):
    setup, standing = GameSetup(variant=variant), Standing(before, Side.LIGHT, Phase.TO_PLAY, dice)
    decoder = Decoder(setup, NARROW)
    decoder.go_on_from(Match().apply(GameBegun(0, setup, standing)), 0, misread=misread)
    return decoder.assess(Observation(1, 1.0, evidence))


def blurred(evidence, point, costs):
    """With other costs for some counts of light's checkers on a point."""
    light = list(evidence.light)
    light[point] = tuple(costs.get(count, 20.0) for count in range(16))
    return replace(evidence, light=tuple(light))


def test_a_legal_play_that_is_plain_to_see_is_clear():
    finding = weighed(Evidence.exactly(POINT_MADE))
    assert (finding.look, finding.position) == (Look.EXPECTED, POINT_MADE)


def test_a_miscount_is_not_rounded_to_the_legal_play_next_to_it():
    finding = weighed(Evidence.exactly(ONE_PIP_TOO_FAR))
    assert (finding.look, finding.position) == (Look.WRONG, ONE_PIP_TOO_FAR)


@pytest.mark.parametrize(
    ("against", "look", "position"),
    [
        (0.3, Look.EXPECTED, POINT_MADE),
        (2.0, Look.DOUBTFUL, ONE_PIP_TOO_FAR),
        (5.0, Look.WRONG, ONE_PIP_TOO_FAR),
    ],
)
def test_an_accusation_needs_more_than_a_lean(against, look, position):
    evidence = blurred(Evidence.exactly(POINT_MADE), 5, {1: 0, 2: against})
    finding = weighed(blurred(evidence, 4, {1: 0, 0: against}))
    assert (finding.look, finding.position) == (look, position)
    if look is Look.DOUBTFUL:
        assert set(finding.doubts) == {Spot(Side.LIGHT, 5), Spot(Side.LIGHT, 4)}


def test_fifteen_a_side_settles_a_pile_that_cannot_be_counted():
    piled = Position.of({24: 2, 13: 4, 8: 3, 6: 6}, OPENING)
    finding = weighed(blurred(Evidence.exactly(piled), 6, {5: 0, 6: 3}), dice=(5, 2))
    assert (finding.look, finding.position) == (Look.EXPECTED, piled)


def test_two_legal_plays_that_look_alike_are_a_doubt():
    before = Position.of({13: 5, 10: 1, 9: 1, 6: 4, 5: 4}, OPENING)
    first = Position.of({13: 4, 10: 1, 9: 1, 6: 4, 5: 5}, OPENING)
    second = Position.of({13: 5, 9: 1, 6: 4, 5: 4, 2: 1}, OPENING)
    evidence = Evidence.exactly(first)
    for point in (13, 10, 5, 2):
        evidence = blurred(evidence, point, {first.light[point]: 0, second.light[point]: 0.1})
    finding = weighed(evidence, before, (5, 3))
    assert finding.look is Look.DOUBTFUL
    assert finding.likeliest[:2] == (first, second)


@pytest.mark.parametrize(
    ("hidden", "look"),
    [({5}, Look.HIDDEN), ({13, 14}, Look.HIDDEN), ({15, 16}, Look.EXPECTED)],
)
def test_a_hand_holds_up_the_verdict_only_where_it_could_hide_a_move(hidden, look):
    assert weighed(Evidence.exactly(POINT_MADE, hidden)).look is look


def test_nobody_is_accused_while_a_hand_is_over_the_board():
    assert weighed(Evidence.exactly(ONE_PIP_TOO_FAR, {16})).look is Look.HIDDEN


def test_a_hit_checker_beside_the_board_counts_as_on_the_bar():
    before = Position.of(OPENING, {24: 1, 20: 1, 13: 5, 8: 3, 6: 5})
    light, rest = {24: 2, 13: 5, 8: 2, 6: 4, 5: 2}, {24: 1, 13: 5, 8: 3, 6: 5}
    finding = weighed(Evidence.exactly(Position.of(light, rest)), before)
    assert finding.position == Position.of(light, rest | {25: 1})
    assert finding.look is Look.EXPECTED
    assert finding.hit_beside_board


def test_checkers_that_are_not_on_the_board_still_wait_in_acey_deucey():
    one_entered = Position.of({21: 1}, {}, (14, 15))
    finding = weighed(Evidence.exactly(one_entered), ALL_WAITING, (5, 3), ACEY_DEUCEY)
    assert (finding.look, finding.position) == (Look.WRONG, one_entered)


def test_a_held_point_that_glare_has_bleached_makes_no_play_illegal():
    bleached = Position.of({24: 2, 13: 5, 8: 2, 6: 4, 5: 2, 1: 2}, {13: 5, 8: 3, 6: 5})
    finding = weighed(Evidence.exactly(bleached))
    assert (finding.look, finding.position) == (Look.EXPECTED, POINT_MADE)


def test_a_set_up_with_a_colour_wrong_is_not_put_down_to_glare():
    wrong = Position.of(OPENING | {1: 2, 13: 3}, {13: 5, 8: 3, 6: 5})
    assert assess_set_up(Observation(1, 0.0, Evidence.exactly(wrong)), START, ()).position == wrong


def test_a_checker_of_doubtful_colour_cannot_vanish_into_a_pile():
    short = Position.of({24: 1, 14: 1, 13: 5, 8: 3, 6: 5}, OPENING)
    evidence = blurred(blurred(Evidence.exactly(short), 13, {5: 0, 6: 1.3}), 14, {1: 0, 0: 0.1})
    dark = list(evidence.dark)
    dark[11] = (0.0, 0.1, *[20.0] * 14)
    evidence = replace(evidence, dark=tuple(dark), missing=(8.0,) * 26)
    finding = weighed(evidence, dice=(6, 5))
    assert (finding.look, finding.position) == (Look.WRONG, short)


@pytest.mark.parametrize(
    ("play", "look"), [(POINT_MADE, Look.EXPECTED), (ONE_PIP_TOO_FAR, Look.WRONG)]
)
def test_a_place_that_the_players_say_is_misread_decides_nothing_as_its_count_changes(play, look):
    def one_short(position):
        count = position.light[8] - 1
        return blurred(Evidence.exactly(position), 8, {count: 0})

    misread = BoardFit.at_rest(one_short(START)).vouched_for(START)
    finding = weighed(one_short(play), misread=misread)
    assert (finding.look, finding.position, finding.is_plain) == (look, play, False)


def test_a_blur_holds_up_an_accusation_but_not_a_play_that_is_plain_to_see():
    for position, look in ((ONE_PIP_TOO_FAR, Look.HIDDEN), (POINT_MADE, Look.EXPECTED)):
        assert weighed(replace(Evidence.exactly(position), is_blurred=True)).look is look


def test_a_view_that_nothing_explains_is_a_doubt():
    evidence = blurred(Evidence.exactly(POINT_MADE), 15, {3: 0, 2: 15, 1: 30, 0: 45})
    assert weighed(evidence).look is Look.DOUBTFUL


sides = st.lists(st.integers(0, 24), min_size=15, max_size=15).map(
    lambda points: {point: points.count(point) for point in points}
)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(sides, sides)
def test_any_position_that_is_plain_to_see_is_found(light, dark):
    position = Position.of(light, dark)
    assert weighed(Evidence.exactly(position)).position == position
