"""Where the cube is seen, and how well that fits each way in which a game may stand."""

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
_PLAIN = 4.5  # the lead of a face
_WRONG_FACE = 5.0
_NOT_TURNED_BACK = 3.5  # a cube in the middle that does not show 64


class CubeSighting(NamedTuple):
    """Where and when the cube was last seen."""

    cube: SeenCube | None = None  # None if its place is bare
    is_hidden: bool = False
    t: float = -inf
    place: Place = (inf, inf)
    face: int | None = None  # the last that was plain to read
    turned_at: float = -inf
    since: float | None = None  # when it was put down so; -inf if that was before the first view
    came_unseen: bool = False  # it may have come to this place turns ago, or with a void double
    denied: int | None = None  # a face that a person has said means nothing
    is_void: bool = False  # it lies where a void double left it

    def after(self, observation: Observation, is_denied: bool) -> "CubeSighting":
        cube, t = observation.cube, observation.t
        since = -inf if self.since is None else self.since
        if cube and (is_denied or top_face(cube) == self.denied):
            return self._replace(cube=None, since=since, denied=top_face(cube))
        if cube is None and self.cube and observation.occlusion.covers(self.place):
            return self._replace(is_hidden=True, t=t)
        if cube is None:
            return self._replace(cube=None, since=since, is_hidden=False)
        face = plain_face(cube) or self.face
        has_moved = dist(cube.place, self.place) > _MIDDLE
        turned_at = self.turned_at if self.face in (None, face) else t
        is_same = not has_moved and turned_at == self.turned_at
        since = since if is_same or self.since is None else t
        came_unseen = t - self.t > _LONG or self.is_void if has_moved else self.came_unseen
        is_void = self.is_void and is_same
        return CubeSighting(
            cube, False, t, cube.place, face, turned_at, since, came_unseen, None, is_void
        )

    def was_touched_after(self, t: float) -> bool:
        return self.since is not None and self.since > t


def top_face(cube: SeenCube) -> int:
    return CUBE_FACES[cube.costs.index(min(cube.costs))]


def plain_face(cube: SeenCube | None) -> int | None:
    """The number on top, if there is no doubt of it."""
    is_plain = cube and cube.odds >= _SURE_ODDS and sorted(cube.costs)[1] >= _PLAIN
    return top_face(cube) if cube and is_plain else None


def due_face(standing: Standing) -> int:
    """The number that should be on top."""
    value = standing.cube * (2 if standing.phase is Phase.DOUBLED else 1)
    return 64 if value == 1 else value


def cube_misfit(cube: SeenCube | None, standing: Standing, misturned: int | None = None) -> float:
    """`misturned` is a wrong number that the cube is known to show."""
    if cube is None:
        return 0.0
    is_centred = standing.cube_owner is None and standing.phase is not Phase.DOUBLED
    most = _NOT_TURNED_BACK if is_centred else _WRONG_FACE
    face = 0.0 if top_face(cube) == misturned else _face(cube, due_face(standing), most)
    return (place_misfit(cube, standing) + face) * min(max(cube.odds, 0) / _SURE_ODDS, 1)


def place_misfit(cube: SeenCube, standing: Standing) -> float:
    if standing.phase is Phase.DOUBLED:
        return 0.0 if is_on_the_field(cube) else 4.0
    if standing.redoubler and is_on_the_field(cube):  # it awaits the answer
        return 0.0
    return _at_rest(cube, standing.cube_owner)


def is_with(cube: SeenCube | None, side: Side) -> bool:
    """Whether it plainly lies on that player's side, as after a take."""
    return cube is not None and _at_rest(cube, side) < 1 < cube.odds


def cube_as_seen(cube: SeenCube | None) -> tuple[int, Side | None]:
    """The value and owner that fit best, if nothing is known of the game."""
    if cube is None:
        return 1, None
    costs: dict[tuple[int, Side | None], float] = {(1, None): _face(cube, 64, _NOT_TURNED_BACK)}
    costs |= {(n, side): _face(cube, n, _WRONG_FACE) for n in CUBE_FACES[:-1] for side in Side}
    return min(costs, key=lambda it: costs[it] + _at_rest(cube, it[1]) + 0.3 * it[0].bit_length())


def is_on_the_field(cube: SeenCube) -> bool:
    x, y = cube.place
    return _HALF_THE_BAR < abs(x) < _EDGE and abs(y) < 1


def _face(cube: SeenCube, value: int, most: float) -> float:
    return min(cube.costs[CUBE_FACES.index(value)], most) if value in CUBE_FACES else 0.0


def _at_rest(cube: SeenCube, owner: Side | None) -> float:
    towards_light = cube.place[1]
    if owner is None:
        return 7.0 if is_on_the_field(cube) else 4.0 * (abs(towards_light) > 1.5 * _MIDDLE)
    towards_owner = towards_light if owner is Side.LIGHT else -towards_light
    if towards_owner < -_MIDDLE or (is_on_the_field(cube) and towards_owner < 2 * _MIDDLE):
        return 7.0
    return 3.5 * (is_on_the_field(cube) or towards_owner < _MIDDLE)
