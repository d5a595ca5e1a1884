"""One checker's move, and how players write it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from referee.rules.position import BAR, OFF, Counts, Position, Side

WAITING = 26
"""Where an Acey-Deucey checker is before it enters. It enters as if from the bar."""

HOME = 6
"""The highest point of the home board."""


@dataclass(frozen=True, slots=True)
class Step:
    """A checker goes from `source` to `target`, in its own side's numbers."""

    source: int
    target: int
    hit: bool = False

    @property
    def distance(self) -> int:
        """Pips gained; negative for a step backwards."""
        return min(self.source, BAR) - min(self.target, BAR)

    def __str__(self) -> str:
        return f"{place_name(self.source)}/{place_name(self.target)}{'*' * self.hit}"


def place_name(place: int) -> str:
    return {OFF: "off", BAR: "bar", WAITING: "in"}.get(place, str(place))


def notation(steps: Iterable[Step]) -> str:
    """A play as players write it, such as `bar/22 13/10*(2)`."""
    steps = tuple(steps)
    repeats = Counter((step.source, step.target) for step in steps)
    hits = {(step.source, step.target) for step in steps if step.hit}
    return " ".join(
        f"{Step(*way, hit=way in hits)}{f'({times})' if times > 1 else ''}"
        for way, times in repeats.items()
    )


def places(position: Position, side: Side) -> Counts:
    """A side's counts, with its waiting checkers at index `WAITING`."""
    return (*position.counts(side), position.waiting_of(side))


def position_from(side: Side, own: Counts, other: Counts) -> Position:
    """The inverse of `places`, given those of `side` and of its opponent."""
    light, dark = (own, other) if side is Side.LIGHT else (other, own)
    return Position(light[:WAITING], dark[:WAITING], (light[WAITING], dark[WAITING]))


def apply_steps(position: Position, side: Side, steps: Iterable[Step]) -> Position:
    """Makes the steps, legal or not. A blot that is landed on goes to the bar, marked or not."""
    own, other = list(places(position, side)), list(places(position, side.opponent))
    for step in steps:
        own[step.source] -= 1
        own[step.target] += 1
        if OFF < step.target < BAR and other[BAR - step.target] == 1:
            other[BAR - step.target] = 0
            other[BAR] += 1
    return position_from(side, tuple(own), tuple(other))


def net_change(before: Counts, after: Counts) -> tuple[list[int], list[int]]:
    """The places that lost and that gained a checker, once for each checker, highest first."""
    changes = [(place, after[place] - before[place]) for place in reversed(range(len(before)))]
    lost = [place for place, change in changes for _ in range(-change)]
    gained = [place for place, change in changes for _ in range(change)]
    return lost, gained


def pip_count(position: Position, side: Side) -> int:
    """The pips that `side` needs to bear everything off."""
    return sum(min(place, BAR) * count for place, count in enumerate(places(position, side)))
