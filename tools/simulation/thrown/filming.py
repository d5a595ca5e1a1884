"""A camera that never waits for a rest: it sees the hands at work between a script's moments.

Every frame gives a view, with the faults of single frames on top of the reader's lasting ones.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise
from random import Random

from referee.rules.position import BAR, Position
from referee.tracking.evidence import NO_IDEA, Evidence
from referee.tracking.observation import Observation, Occlusion, Place, SeenDie
from simulation.thrown.camera import Camera, Noise
from simulation.thrown.moments import Moment

_GRID = [((2 * n + 1) / Occlusion.SIDE - 1) * Occlusion.REACH for n in range(Occlusion.SIDE)]
_HAND = 0.22  # half its width
_LEAVING = 0.3  # seconds before a moment, when the hand has done its work and goes
_TUMBLING = 0.4


@dataclass(frozen=True)
class Table:
    """How hard the table is to watch. Odds are for one frame, unless they say otherwise."""

    frames_a_second: float = 10
    dropped_frames: float = 0.05
    missed_die: float = 0.03
    phantom_die: float = 0.01
    hovers: float = 0.15  # for each moment: a hand waits over the board, and does nothing
    knocks: float = 0.03  # for each moment: a checker is knocked aside, and put back at once
    has_resting_arm: bool = False
    pace: float = 1.0  # below 1, the rests are shorter


@dataclass(frozen=True)
class _Arm:
    tip: Place
    side: int  # 1 from light's seat, -1 from dark's

    def covers(self, place: Place) -> bool:
        return abs(place[0] - self.tip[0]) < _HAND and (place[1] - self.tip[1]) * self.side > -0.1

    @property
    def points(self) -> set[int]:
        """In light's numbers."""
        return {point for point in range(1, BAR + 1) if self.covers(place_of(point))}


def place_of(point: int) -> Place:
    if point == BAR:
        return 0.0, 0.0
    column = point - 1 if point <= 12 else 24 - point
    return 0.92 - 0.155 * column - 0.14 * (column > 5), 0.7 if point <= 12 else -0.7


def filmed(moments: list[Moment], seed: int, noise: Noise, table: Table) -> Iterator[Observation]:
    chance = Random(seed)
    camera, number, t = Camera(chance, noise), 0, 0.0
    resting, shifts_at = None, 3.0
    for before, after in pairwise([replace(moments[0], t=0.0), *moments, _later(moments[-1])]):
        work = _Work(chance, before, after, table)
        while (t := t + 1 / table.frames_a_second) < after.t:
            if table.has_resting_arm and t >= shifts_at:
                resting = _Arm((chance.uniform(-0.8, 0.8), chance.uniform(0.6, 1.1)), 1)
                shifts_at = t + chance.uniform(3, 9)
            if chance.random() >= table.dropped_frames:
                moment, arm, tumbling = work.at(t)
                number += 1
                seen = camera.observe(number, replace(moment, t=t, covered=frozenset()))
                yield _past(chance, seen, [it for it in (arm, resting) if it], tumbling, table)
        t -= 1 / table.frames_a_second


def _later(last: Moment) -> Moment:
    return replace(last, t=last.t + 1)


class _Work:
    """What a hand does between two moments: it moves one checker at a time, and then the dice."""

    def __init__(self, chance: Random, before: Moment, after: Moment, table: Table) -> None:
        self._chance, self._before, self._after = chance, before, after
        self._side = chance.choice((-1, 1))
        self._stages = list(_stages(before.position, after.position))
        if not self._stages and chance.random() < table.knocks:
            self._stages = _knock(chance, before.position)
        self._lifted = [die for die in before.dice if die not in after.dice]
        self._landed = [die for die in after.dice if die not in before.dice]
        needed = 0.45 * len(self._stages) + 0.4 * bool(self._lifted or self._landed) + _LEAVING
        seconds = after.t - before.t
        self._start = before.t + max(seconds - needed, 0.1) * min(table.pace, 1)
        hovers = chance.random() < table.hovers
        self._hovering = _Arm(self._anywhere(), self._side) if hovers else None

    def at(self, t: float) -> tuple[Moment, _Arm | None, list[SeenDie]]:
        before, after = self._before, self._after
        done = after.t - _LEAVING
        dice_at = done - _TUMBLING * bool(self._lifted or self._landed)
        if t < min(self._start, dice_at):
            return before, self._hovering if t > before.t + 0.4 else None, []
        if t < dice_at and self._stages:
            share = (t - self._start) / (dice_at - self._start)
            position, point = self._stages[int(share * len(self._stages))]
            return replace(before, position=position), _Arm(place_of(point), self._side), []
        if t < dice_at:
            return before, self._hovering, []
        if t >= done:
            return after, _Arm((0.0, 0.9 * self._side), self._side), []
        moment = replace(before, position=after.position)
        if not self._landed:
            return moment, _Arm(self._lifted[0].place, self._side) if self._lifted else None, []
        kept = tuple(die for die in before.dice if die in after.dice)
        tumbling = [_any_die(self._chance, self._near(die.place), 5.0) for die in self._landed]
        return replace(moment, dice=kept), None, tumbling

    def _anywhere(self) -> Place:
        return self._chance.uniform(-0.9, 0.9), self._chance.uniform(-0.6, 0.6)

    def _near(self, place: Place) -> Place:
        return place[0] + self._chance.uniform(0.06, 0.3), place[1] + self._chance.gauss(0, 0.1)


def _stages(before: Position, after: Position) -> Iterator[tuple[Position, int]]:
    """Each checker is first in the hand and then on its new point. With light's point that is."""
    counts = [list(before.light), list(before.dark)]
    for side, goal in enumerate((after.light, after.dark)):
        own = counts[side]
        starts = [p for p in range(BAR, 0, -1) for _ in range(own[p] - goal[p])]
        ends = [p for p in range(BAR, 0, -1) for _ in range(goal[p] - own[p])]
        while starts or ends:
            for points, step in ((starts, -1), (ends, 1)):
                if points:
                    point = points.pop(0)
                    own[point] += step
                    stage = Position(tuple(counts[0]), tuple(counts[1]), before.waiting)
                    yield stage, point if side == 0 or point == BAR else BAR - point


def _knock(chance: Random, position: Position) -> list[tuple[Position, int]]:
    held = [point for point in range(2, 24) if position.light[point]]
    if not held:
        return []
    point, light = chance.choice(held), list(position.light)
    light[point] -= 1
    light[point + chance.choice((-1, 1))] += 1
    return [(replace(position, light=tuple(light)), BAR), (position, point)]


def _any_die(chance: Random, place: Place, most: float) -> SeenDie:
    top = chance.randrange(6)
    costs = tuple(0.0 if face == top else chance.uniform(1, most) for face in range(6))
    return SeenDie(place, costs, chance.uniform(0.2, most))


def _past(
    chance: Random, seen: Observation, arms: list[_Arm], tumbling: Iterable[SeenDie], table: Table
) -> Observation:
    def is_covered(place: Place) -> bool:
        return any(arm.covers(place) for arm in arms)

    hidden = frozenset(point for arm in arms for point in arm.points)
    mirrored = {point if point == BAR else BAR - point for point in hidden}
    light, dark = (
        tuple(NO_IDEA if point in unseen else costs for point, costs in enumerate(rows))
        for rows, unseen in ((seen.evidence.light, hidden), (seen.evidence.dark, mirrored))
    )
    dice = [die for die in (*seen.dice, *tumbling) if chance.random() >= table.missed_die]
    if chance.random() < table.phantom_die:
        dice.append(_any_die(chance, (chance.uniform(-1, 1), chance.uniform(-1, 1)), 3.0))
    occlusion = _occlusion(tuple(arms))
    return Observation(
        seen.id,
        round(seen.t, 3),
        Evidence(light, dark, hidden, seen.evidence.seating),
        tuple(die for die in dice if not occlusion.covers(die.place)),
        seen.cube if seen.cube and not is_covered(seen.cube.place) else None,
        occlusion,
    )


@lru_cache(maxsize=64)
def _occlusion(arms: tuple[_Arm, ...]) -> Occlusion:
    places = ((x, y) for arm in arms for x in _GRID if arm.covers((x, 2 * arm.side)) for y in _GRID)
    return Occlusion.at(place for place in places if any(arm.covers(place) for arm in arms))
