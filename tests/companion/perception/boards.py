"""Pictures for the tests of reading: the demo film's, and generated ones."""

from functools import cache

import cv2
import numpy as np

from benchmarks.staged.checkers import Checkers
from benchmarks.staged.screening import decoded
from benchmarks.staged.script import SEED
from benchmarks.staged.studio import Studio
from companion.perception.contract import Sight
from companion.replay.film_folder import DEMO_FILM
from referee.rules.position import START
from referee.tracking.assessment import Look
from referee.tracking.observation import Observation
from referee.tracking.weighing import assess_set_up
from training.pictures.chance import Chance

START_JPG = DEMO_FILM / "start.jpg"
CORNERS = np.array([(311.4, 77.2), (929.4, 104.4), (921.7, 643.8), (278.7, 624.2)])
TOP = [5, 0, 0, 0, -3, 0, -5, 0, 0, 0, 0, 2]
BOTTOM = [-count for count in TOP]


@cache
def _start_picture():
    return cv2.imread(str(START_JPG))


def start_picture():
    return _start_picture().copy()


class Table:
    """A generated board on which any position can be laid."""

    def __init__(self, number=103):
        self.chance = Chance(SEED, number)
        self.studio = Studio(self.chance)
        build = self.studio.scene.build
        self.checkers = Checkers(self.chance, build, hits_beside=False, crooked=False)

    def picture(self, position=START, props=(), hands=()):
        self.checkers.show(position)
        self.studio.lay(self.checkers.all, props)
        return decoded(self.studio.shoot(hands))


class Watcher:
    """Shows perception one picture after another, each until it has come to rest."""

    def __init__(self, perception):
        self.perception, self.t = perception, 0.0

    def show(self, frame, between_games=False):
        news = []
        for picture in (np.zeros_like(frame), *[frame] * 5):
            self.t += 0.1
            news.append(self.perception.watch(picture, self.t, between_games=between_games))
        (sight,) = [item for item in news if isinstance(item, Sight)]
        return sight


def shows(sight, position):
    return assess_set_up(Observation(0, 0.0, sight.evidence), position, ()).look is Look.EXPECTED
