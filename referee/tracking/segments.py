"""Cuts the stream of views into segments in which the table looks the same.

The beam takes one step for each segment, so neither the frame rate nor a repeated view changes what
it makes of a match.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import dist, inf

from referee.rules.position import Side
from referee.tracking.dice_tracks import SAME_PLACE, KnownDie
from referee.tracking.evidence import Costs
from referee.tracking.observation import Observation, SeenCube

# In seconds.
_SHORTEST, _LONGEST = 0.25, 2.5
_CHARGED_FOR = 1.0  # looking at the same thing for longer does not make it truer
_LASTING_COVER = 6.0
_SILENCE = 4.0  # hands at work give a view sooner
_A_TURN = 6.5
_MOST_UNDER_AN_ARM = 7  # places
_PLAIN = 3.0  # nats
_BY_HITS, _BY_A_PLAY = 2, 8  # counts that differ, for one side


def _gist(costs: Costs) -> tuple[int, bool]:
    """The likeliest value, and whether it is plain."""
    return costs.index(min(costs)), sorted(costs)[1] > _PLAIN


def has_skipped(before: Observation, after: Observation) -> bool:
    """Whether views are missing in between: more has changed than hands do in one go."""
    if after.t - before.t < _SILENCE:
        return False
    moved = []
    for side in Side:
        places = zip(before.evidence.costs(side), after.evidence.costs(side), strict=True)
        moved.append(sum(abs(_gist(a)[0] - _gist(b)[0]) for a, b in places if any(a) and any(b)))
    deeds = any(moved) + _has_other_dice(before, after) + _has_other_dice(after, before)
    is_too_much = deeds > (1 if after.t - before.t > _A_TURN else 2)
    return is_too_much or min(moved) > _BY_HITS or max(moved) > _BY_A_PLAY


def _has_other_dice(one: Observation, other: Observation) -> bool:
    """Whether `one` shows a sure die at a place that is bare in `other`."""
    return any(
        all(dist(die.place, each.place) > SAME_PLACE for each in other.dice)
        for die in one.dice
        if die.odds > _PLAIN and not other.occlusion.covers(die.place)
    )


@dataclass(frozen=True, slots=True)
class Segments:
    """The present segment, as one view leaves it."""

    is_new: bool = False  # it began with this view
    span: float = 1.0  # the share that it pays of what is charged by the second
    _began: float = -inf
    _content: tuple[object, ...] = ()
    _hidden: tuple[tuple[float, int], ...] = ()  # how many places recent segments hid, and when

    @property
    def is_open(self) -> bool:
        """Whether no more is hidden than has been all the while, as by a resting arm."""
        (began, _), (t, now) = self._hidden[0], self._hidden[-1]
        least = min(count for _, count in self._hidden)
        is_lasting = least > 0 and t - began >= _LASTING_COVER / 2
        return now == 0 or (is_lasting and now <= min(least + 1, _MOST_UNDER_AN_ARM))

    def broken(self) -> "Segments":
        """The next view begins a new segment, whatever it shows."""
        return replace(self, _began=-inf)

    def after(
        self,
        observation: Observation,
        dice: Sequence[KnownDie],
        cube: SeenCube | None,
        *,
        is_forced: bool,
        is_urgent: bool,
    ) -> "Segments":
        """While a warning may be due, `is_urgent` cuts a segment that merely lasts."""
        t, evidence = observation.t, observation.evidence
        seconds = t - self._began
        if seconds < _SHORTEST and not is_forced:
            return replace(self, is_new=False)
        content = (
            evidence.seating,
            evidence.hidden,
            *map(_gist, evidence.light + evidence.dark),
            frozenset((die.id, _gist(die.costs)) for die in dice),
            cube and (_gist(cube.costs), round(cube.place[0], 1), round(cube.place[1], 1)),
        )
        if content == self._content and seconds < _LONGEST and not (is_forced or is_urgent):
            return replace(self, is_new=False)
        recent = sum(when > t - _LASTING_COVER for when, _ in self._hidden)
        hidden = (*self._hidden[-recent - 1 :], (t, len(evidence.hidden)))
        return Segments(True, min(seconds / _CHARGED_FOR, 1), t, content, hidden)
