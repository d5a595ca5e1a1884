"""Observations with a reader's faults, which last for as long as the thing itself lies there."""

from collections.abc import Iterable
from dataclasses import dataclass
from random import Random

from referee.rules.position import BAR, CHECKERS, Side
from referee.tracking.evidence import NO_IDEA, Costs, Evidence
from referee.tracking.observation import CUBE_FACES, Observation, SeenCube, SeenDie
from simulation.thrown.moments import Die, Moment

_COLOURS = {None: (50.0, 10.0, -40.0), Side.LIGHT: (90.0, 0.0, 5.0), Side.DARK: (35.0, 40.0, 20.0)}
_EVERYWHERE = frozenset(range(1, BAR + 1))


@dataclass(frozen=True)
class Noise:
    """The odds of each fault."""

    faint_count: float = 0.01  # for each new count on a place; three times as often in a pile
    wrong_count: float = 0.002
    faint_die: float = 0.04
    wrong_die: float = 0.01
    missed_die: float = 0.01
    false_die: float = 0.005  # in each view
    missed_cube: float = 0.02
    missed_view: float = 0.01
    sees_dice: bool = True


PERFECT = Noise(0, 0, 0, 0, 0, 0, 0, 0)


def observed(moments: Iterable[Moment], seed: int, noise: Noise) -> list[Observation]:
    camera = Camera(Random(seed), noise)
    kept = [moment for moment in moments if camera.chance.random() >= noise.missed_view]
    return [camera.observe(number, moment) for number, moment in enumerate(kept)]


def blacked_out(views: Iterable[Observation], start: float, end: float) -> list[Observation]:
    """With nothing to be seen from `start` to `end`."""
    views = list(views)
    blank = Evidence((NO_IDEA,) * (BAR + 1), (NO_IDEA,) * (BAR + 1), _EVERYWHERE)
    return [
        *(view for view in views if view.t < start),
        Observation(-1, start, blank),
        *(view for view in views if view.t > end),
    ]


class Camera:
    def __init__(self, chance: Random, noise: Noise) -> None:
        self.chance, self._noise = chance, noise
        self._counts: dict[tuple[Side, int], tuple[int, Costs]] = {}
        self._dice: dict[int, SeenDie | None] = {}

    def observe(self, number: int, moment: Moment) -> Observation:
        def costs(side: Side) -> tuple[Costs, ...]:
            covered = {point if side is Side.LIGHT else BAR - point for point in moment.covered}
            return tuple(
                NO_IDEA if place in covered or not place else self._count(side, place, count)
                for place, count in enumerate(moment.position.counts(side))
            )

        evidence = Evidence(costs(Side.LIGHT), costs(Side.DARK), moment.covered, moment.seating)
        dice = [seen for die in moment.dice if (seen := self._die(die))]
        if self.chance.random() < self._noise.false_die:
            place = (self.chance.uniform(-1, 1), self.chance.uniform(-1, 1))
            faces = self._faces(self.chance.randrange(6), 2.0)
            dice.append(SeenDie(place, faces, self.chance.uniform(0.2, 3)))
        cube = None
        if moment.cube and self.chance.random() >= self._noise.missed_cube:
            lead = self.chance.uniform(1, 8) if self._noise.missed_cube else 8
            cube = SeenCube(
                moment.cube.place, self._faces(CUBE_FACES.index(moment.cube.face), lead)
            )
        return Observation(number, moment.t, evidence, tuple(dice) * self._noise.sees_dice, cube)

    def _count(self, side: Side, place: int, count: int) -> Costs:
        known = self._counts.get((side, place))
        if known and known[0] == count:
            return known[1]
        costs = [14.0 * abs(n - count) for n in range(CHECKERS + 1)]
        rival = count + self.chance.choice((-1, 1))
        luck = self.chance.random() / (3 if count > 5 else 1)
        if 0 <= rival <= CHECKERS and luck < self._noise.wrong_count:
            costs[count], costs[rival] = self.chance.expovariate(1 / 2), 0.0
        elif 0 <= rival <= CHECKERS and luck < self._noise.wrong_count + self._noise.faint_count:
            costs[rival] = self.chance.uniform(0, 4)
        self._counts[side, place] = count, tuple(costs)
        return tuple(costs)

    def _die(self, die: Die) -> SeenDie | None:
        if die.id not in self._dice:
            self._dice[die.id] = self._first_look_at(die)
        return self._dice[die.id]

    def _first_look_at(self, die: Die) -> SeenDie | None:
        noise, luck = self._noise, self.chance.random()
        if die.is_behind_a_checker or self.chance.random() < noise.missed_die:
            return None
        costs = list(self._faces(die.face - 1, 1.0 if die.is_cocked else 7.5))
        rival = self.chance.choice([index for index in range(6) if index != die.face - 1])
        if luck < noise.wrong_die:
            costs[die.face - 1], costs[rival] = self.chance.expovariate(1 / 1.5), 0.0
        elif luck < noise.wrong_die + noise.faint_die:
            costs[rival] = self.chance.uniform(0, 6)
        cocked = self.chance.gauss(1 if die.is_cocked else -6, 2)
        return SeenDie(die.place, tuple(costs), 8.0, _COLOURS[die.owner], cocked)

    def _faces(self, best: int, lead: float) -> Costs:
        return tuple(0.0 if n == best else lead * self.chance.uniform(0.9, 1.4) for n in range(6))
