"""Perception with thrown dice, on the demo's video."""

import json
from itertools import takewhile

import cv2
import numpy as np
import pytest

from companion.system.errors import BadInput
from companion.transcribe.recording import Recording
from referee.match.seating import Seat, Seating
from referee.rules.position import START, Position
from tests.companion.perception.thrown import sights, watching_dice
from tests.companion.transcribe.videos import DEMO

AFTER_THE_OPENING = Position.of({24: 1, 20: 1, 13: 4, 8: 4, 6: 5}, {24: 2, 13: 5, 8: 3, 6: 5})


@pytest.fixture(scope="module")
def frames():
    """By tenths of a second, up to dark's first throw."""
    cv2.setNumThreads(1)
    shots = takewhile(lambda shot: shot.t < 12.7, Recording([DEMO]).shots(5))
    return {round(10 * s.t): cv2.resize(s.frame, (1024, 768)) for s in shots}


def at(frames, t):
    return frames[min(frames, key=lambda tenths: abs(tenths - 10 * t))]


def rest(perception, frame, t):
    """The last sight of a second in which nothing moves."""
    return (None, *sights(perception, ((t + step / 5, frame) for step in range(6))))[-1]


def counts(observation):
    evidence = observation.evidence
    return [np.argmin(costs, 1)[1:].tolist() for costs in (evidence.light, evidence.dark)]


def counts_of(position):
    return [list(position.light[1:]), list(position.dark[1:])]


def test_dice_are_listed_from_when_they_land_until_they_are_lifted(frames):
    shots = ((tenths / 10, frame) for tenths, frame in frames.items())
    seen = [
        sight.observation(0, sight.t) for sight in sights(watching_dice(), shots) if sight.evidence
    ]
    faces = [sorted(die.costs.index(0) + 1 for die in o.dice) for o in seen]
    lifted = next(o for o in seen if o.t > 9 and not o.evidence.hidden)
    assert len(seen) < 12 and [4, 5] in faces and faces[-1] == [1, 3]
    assert not lifted.dice and lifted.t < 11 and counts(lifted) == counts_of(AFTER_THE_OPENING)
    assert all(o.cube.costs[-1] == 0 and o.cube.place[0] < -1 for o in seen)


def test_dice_that_were_first_read_in_flight_are_plain_dice_where_they_come_to_rest():
    shots = takewhile(lambda shot: shot.t < 12.7, Recording([DEMO]).shots(10, start=10))
    frames, perception = [(shot.t, shot.frame) for shot in shots], watching_dice()
    sights(perception, ((t, frame) for t, frame in frames if t < 11.15 or t == 11.4))
    rolling = perception.look_again()
    at_rest = sights(perception, (shot for shot in frames if shot[0] > 11.45))[-1]
    assert rolling.pieces.dice and rolling.pieces.dice != at_rest.pieces.dice
    assert [die.odds > 5 for die in at_rest.pieces.dice] == [True, True]


@pytest.mark.parametrize(
    ("axes", "seating"),
    [
        ((), Seating(Seat.NEAR, True)),
        ((0,), Seating(Seat.FAR, True)),
        ((1,), Seating(Seat.NEAR, False)),
    ],
)
def test_the_direction_is_learned_with_no_start_position(frames, axes, seating):
    seen = rest(watching_dice(), np.flip(at(frames, 10.4), axes).copy(), 0)
    assert (counts(seen), seen.evidence.seating) == (counts_of(AFTER_THE_OPENING), seating)


def test_swapped_colours_are_noticed_and_a_covered_lens_is_too_dark(frames):
    perception, start = watching_dice(), at(frames, 2)
    assert rest(perception, start, 0).evidence.seating.light is Seat.NEAR
    blind = [o for t in range(2, 12) if (o := perception.watch(np.zeros_like(start), t))]
    assert blind and all(o.evidence is None and o.advice == ("too-dark",) for o in blind)
    swapped = [rest(perception, start[::-1].copy(), t) for t in (16, 18)]
    seen = next(filter(None, reversed(swapped)))
    assert (counts(seen), seen.evidence.seating.light) == (counts_of(START), Seat.FAR)


def test_a_checker_that_the_view_does_not_show_is_not_remembered(frames):
    perception = watching_dice()
    rest(perception, at(frames, 2), 0)
    perception.accept(Position.of({24: 2, 13: 5, 8: 3, 6: 6}, {24: 2, 13: 5, 8: 3, 6: 5}))
    assert counts(perception.look_again()) == counts_of(START)


def test_the_board_and_corners_set_by_hand_outlast_a_restart(frames, tmp_path):
    perception, start = watching_dice(profile=tmp_path / "board.json"), at(frames, 2)
    with pytest.raises(BadInput, match="has not sent a picture"):
        perception.use_corners(((0, 0), (99, 0), (99, 99), (0, 99)))
    perception.use_corners(rest(perception, start, 0).outline)
    assert json.loads((tmp_path / "board.json").read_text())["light_home"] == "bottom-right"
    perception = watching_dice(profile=tmp_path / "board.json")
    seen = rest(perception, start, 0)
    assert counts(seen) == counts_of(START) and seen.corners_by_hand
