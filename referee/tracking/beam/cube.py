"""How well the cube in a view fits each way in which a game may stand."""

from math import dist, inf
from typing import NamedTuple

from referee.match import Phase, Standing
from referee.rules.position import Side
from referee.tracking.observation import CUBE_FACES, Observation, Place, SeenCube

_HALF_THE_BAR = 0.07
_EDGE = 0.95  # a cube on the rim is raised, and can seem to lie just inside it
_MIDDLE = 0.3  # of the way to a player's edge
_LONG = 20.0  # seconds
_SURE_ODDS = 4.0
_WRONG_FACE = 5.0
_NOT_TURNED_BACK = 3.5  # a cube in the middle that does not show 64


class CubeSighting(NamedTuple):
    """Where and when the cube was last seen."""

    cube: SeenCube | None = None  # None if its place is bare
    is_hidden: bool = False
    t: float = -inf
    place: Place = (inf, inf)
    came_unseen: bool = False  # it turned up at this place after a long time out of sight
    denied: int | None = None  # the index of a face that a person has said means nothing

    def after(self, observation: Observation, is_denied: bool) -> "CubeSighting":
        cube, t = observation.cube, observation.t
        if cube and (is_denied or _top(cube) == self.denied):
            return self._replace(cube=None, denied=_top(cube))
        if cube is None and self.cube and observation.occlusion.covers(self.place):
            return self._replace(is_hidden=True, t=t)
        if cube is None:
            return self._replace(cube=None, is_hidden=False)
        has_moved = dist(cube.place, self.place) > _MIDDLE
        came_unseen = t - self.t > _LONG if has_moved else self.came_unseen
        return CubeSighting(cube, False, t, cube.place, came_unseen)


def _top(cube: SeenCube) -> int:
    return cube.costs.index(min(cube.costs))


def cube_misfit(cube: SeenCube | None, standing: Standing) -> float:
    if cube is None:
        return 0.0
    if standing.phase is Phase.DOUBLED:
        cost = _offered(cube, 2 * standing.cube)
    else:
        cost = _at_rest(cube, standing.cube, standing.cube_owner)
    return cost * min(max(cube.odds, 0) / _SURE_ODDS, 1)


def is_with(cube: SeenCube | None, side: Side, value: int) -> bool:
    """Whether it plainly lies on that player's side, as after a take."""
    return cube is not None and _at_rest(cube, value, side) < 1 < cube.odds


def cube_as_seen(cube: SeenCube | None) -> tuple[int, Side | None]:
    """The value and owner that fit best, if nothing is known of the game."""
    if cube is None:
        return 1, None
    states = [(1, None), *((face, side) for face in CUBE_FACES[:-1] for side in Side)]
    return min(states, key=lambda state: _at_rest(cube, *state) + 0.3 * state[0].bit_length())


def _is_on_the_field(cube: SeenCube) -> bool:
    x, y = cube.place
    return _HALF_THE_BAR < abs(x) < _EDGE and abs(y) < 1


def _face(cube: SeenCube, value: int, most: float) -> float:
    return min(cube.costs[CUBE_FACES.index(value)], most) if value in CUBE_FACES else 0.0


def _offered(cube: SeenCube, value: int) -> float:
    return (0.0 if _is_on_the_field(cube) else 3.0) + _face(cube, value, _WRONG_FACE)


def _at_rest(cube: SeenCube, value: int, owner: Side | None) -> float:
    towards_light = cube.place[1]
    if owner is None:
        place = 7.0 if _is_on_the_field(cube) else 4.0 * (abs(towards_light) > 1.5 * _MIDDLE)
        return place + _face(cube, 64 if value == 1 else value, _NOT_TURNED_BACK)
    towards_owner = towards_light if owner is Side.LIGHT else -towards_light
    if towards_owner < -_MIDDLE or (_is_on_the_field(cube) and towards_owner < 2 * _MIDDLE):
        place = 7.0
    else:
        place = 3.5 * (_is_on_the_field(cube) or towards_owner < _MIDDLE)
    return place + _face(cube, value, _WRONG_FACE)
