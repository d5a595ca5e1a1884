"""A recording that has been read already, so that a test can say just what was seen in it."""

import contextlib
from dataclasses import replace

from companion.transcribe.cache import Bookmark, Cache, folder_of
from companion.transcribe.recording import Recording
from referee.rules.position import START, Side
from referee.rules.steps import Step, apply_steps
from referee.tracking.evidence import Evidence
from referee.tracking.observation import CUBE_FACES, Observation, SeenCube, SeenDie

# Nobody sees light's second roll, and 13/8 fits both 3-2 and 4-1. Dark's 6-2 is one pip too long.
TURNS = (
    (Side.LIGHT, (3, 1), [(8, 5), (6, 5)]),
    (Side.DARK, (4, 2), [(8, 4), (6, 4)]),
    (Side.LIGHT, None, [(13, 8)]),
    (Side.DARK, (6, 2), [(24, 18), (13, 10)]),
    (Side.LIGHT, (4, 3), [(13, 9), (13, 10)]),
    (Side.DARK, (5, 2), [(13, 8), (13, 11)]),
)


def observations(turns=TURNS, seconds=4.0):
    """Each turn is seen with its dice, after the play, and with the dice lifted."""
    position, views = START, [(0.0, START, ())]
    for number, (side, roll, moves) in enumerate(turns):
        x = 0.5 if side is Side.LIGHT else -0.5
        dice = tuple(
            SeenDie(
                (x + 0.2 * n, 0.05 * number),
                tuple(9.0 * (face != top) for face in range(1, 7)),
            )
            for n, top in enumerate(roll or ())
        )
        after = apply_steps(position, side, [Step(*move) for move in moves])
        t = 1 + seconds * number
        views += [(t, position, dice), (t + 2, after, dice), (t + 3, after, ())]
        position = after
    return [
        Observation(number, t, Evidence.exactly(shown), dice)
        for number, (t, shown, dice) in enumerate(views, 1)
    ]


def with_a_double(seen, t=8.5):
    """The cube lies on dark's side, turned to 2, from before light's second turn."""
    cube = SeenCube((0.0, -1.1), tuple(8.0 * (face != 2) for face in CUBE_FACES))
    seen = sorted(
        [*seen, replace([view for view in seen if view.t < t][-1], t=t)], key=lambda view: view.t
    )
    return [
        replace(view, id=n, cube=cube if view.t >= t else None) for n, view in enumerate(seen, 1)
    ]


def note_as_read(video, seen, checkpoint=None):
    recording = Recording([video])
    with contextlib.closing(Cache(folder_of(recording))) as cache:
        for observation in seen:
            cache.add(observation)
        corners = ((0, 250, 110, 1250, 150, 1250, 970, 250, 950),)
        cache.mark(Bookmark(recording.seconds, True, corners, speed=1.0, checkpoint=checkpoint))
