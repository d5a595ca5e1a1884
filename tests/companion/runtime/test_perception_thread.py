"""Perception on its own thread: what waits for it, and what does not."""

import threading

from hardware.cameras.frames import Shot
from referee.rules.plays import legal_results
from referee.rules.position import START
from referee.rules.variants import BACKGAMMON
from simulation.sketches import SketchPerception, sketch
from simulation.watched import Watched
from tests.hardware.helpers import eventually


class Hesitant(SketchPerception):
    """It can be made to hang, or to miss that anything has moved."""

    def __init__(self):
        super().__init__()
        self.may_go_on, self.is_hanging, self.notices = threading.Event(), False, True
        self.may_go_on.set()

    def watch(self, frame, t, *, between_games):
        self.is_hanging = not self.may_go_on.is_set()
        self.may_go_on.wait()
        news = super().watch(frame, t, between_games=between_games)
        return news if self.notices else None


def a_legal_play(rig):
    return legal_results(BACKGAMMON, START, *rig.turn)[0]


def test_a_slow_frame_does_not_delay_the_press_that_ends_a_legal_play():
    with Watched(perception=(perception := Hesitant())) as rig:
        rig.begin()
        rig.show(played := a_legal_play(rig))
        perception.may_go_on.clear()
        try:
            rig.t += 1.1
            rig.camera.shots.put(Shot(rig.t, sketch(played)))
            eventually(lambda: perception.is_hanging)
            rig.pin("button").drive_low()
            rig.pin("button").drive_high()
            eventually(lambda: rig.snapshot.game.plays == 1)
        finally:
            perception.may_go_on.set()


def test_a_move_that_went_unnoticed_is_read_before_anybody_is_accused():
    with Watched(perception=(perception := Hesitant())) as rig:
        rig.begin()
        perception.notices = False
        rig.show(a_legal_play(rig))
        rig.press()
        assert rig.snapshot.objection is None and rig.snapshot.game.plays == 1
